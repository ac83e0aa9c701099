"""The side of an evaluation that sees only the shown reviews: it fits methods and makes their lists."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from graphrec.learn.rules import Rules
from graphrec.learn.scoring import batches
from graphrec.learn.training import ablations, train
from graphrec.methods.contract import Method
from graphrec.methods.data import Data
from graphrec.methods.lists import totals_of
from graphrec.model import Floats, Ints, Model
from graphrec.progress import Progress
from graphrec.shape import Shape


class Trial:
    """Makes a row of `shape.top` game numbers for each of `users`, filled up with -1."""

    def __init__(self, data: Data, listings: pl.DataFrame, shape: Shape, users: Ints, progress: Progress) -> None:
        self._data, self._top, self._users, self._progress = data, shape.top, users, progress
        self._rules = Rules(data.catalogue, data.histories, data.users, listings, shape)

    def hybrid(self, ablate: bool = False) -> Iterator[tuple[str | None, Ints]]:
        """The lists of the whole hybrid, under None, and with `ablate` those without each part."""
        dataset, progress = self._data.dataset, self._progress
        for part, model in ablations(dataset, progress) if ablate else [(None, train(dataset, progress))]:
            yield part, self._choose(f"hybrid without {part}" if part else "hybrid", self._hybrid_totals(model))

    def _hybrid_totals(self, model: Model) -> Iterator[tuple[Floats, Ints]]:
        for scores in batches(model, self._data.catalogue, self._data.histories, self._users):
            yield scores.totals(), scores.users

    def classic(self, name: str, method: Method) -> Ints:
        with self._progress.step(f"Fitting {name}"):
            method.fit(self._data)
        people = self._data.batches(self._users)
        return self._choose(name, ((totals_of(method.parts(some), self._data), some.rows) for some in people))

    def _choose(self, name: str, scored: Iterable[tuple[Floats, Ints]]) -> Ints:
        lists, done = np.full((len(self._users), self._top), -1), 0
        with self._progress.step(f"Ranking by {name}", len(lists)) as advance:
            for totals, users in scored:
                games, _ = self._rules.choose(totals, users, self._top)
                lists[done : done + len(users), : games.shape[1]] = games
                done += len(users)
                advance(len(users))
        return lists

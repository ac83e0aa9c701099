"""The side of an evaluation that sees only the shown reviews: it fits methods and makes their lists."""

from collections.abc import Iterable, Iterator

import numpy as np

from graphrec.arrays import Ints
from graphrec.core.shape import Shape
from graphrec.learn.training import ablations, train
from graphrec.methods.contract import Method
from graphrec.methods.method_ranker import totals_of
from graphrec.methods.training_data import TrainingData
from graphrec.progress import Progress
from graphrec.rank.ranker import Ranker
from graphrec.rank.rules import Rules


class Runner:
    """Makes a row of `shape.top` game numbers for each of `users`, filled up with -1."""

    def __init__(
        self, data: TrainingData, shape: Shape, users: Ints, progress: Progress
    ) -> None:
        self._data, self._top, self._users, self._progress = (
            data,
            shape.top,
            users,
            progress,
        )
        self._shape, self._rules = (
            shape,
            Rules(data.catalogue, data.histories, data.users, shape),
        )

    def hybrid(self, ablate: bool = False) -> Iterator[tuple[str | None, Ints]]:
        """The lists of the whole hybrid, under None, and with `ablate` those without each part."""
        data, dataset, progress = self._data, self._data.dataset, self._progress
        for part, model in (
            ablations(dataset, progress)
            if ablate
            else [(None, train(dataset, progress))]
        ):
            rules = Rules(
                data.catalogue, data.histories, data.users, self._shape, model.add_on
            )
            ranker = Ranker(
                model, data.catalogue, data.histories, rules, self._shape.popularity
            )
            chosen = (lists.games for _, lists in ranker.lists(self._users, self._top))
            yield (
                part,
                self._gather(f"hybrid without {part}" if part else "hybrid", chosen),
            )

    def classic(self, name: str, method: Method) -> Ints:
        with self._progress.step(f"Fitting {name}"):
            method.fit(self._data)
        scored = (
            (totals_of(method.parts(some), self._data), some.rows)
            for some in self._data.batches(self._users)
        )
        return self._gather(
            name,
            (
                self._rules.choose(totals, users, self._top).games
                for totals, users in scored
            ),
        )

    def _gather(self, name: str, batches: Iterable[Ints]) -> Ints:
        lists, done = np.full((len(self._users), self._top), -1), 0
        with self._progress.step(f"Ranking by {name}", len(lists)) as advance:
            for games in batches:
                lists[done : done + len(games), : games.shape[1]] = games
                done += len(games)
                advance(len(games))
        return lists

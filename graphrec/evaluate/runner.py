"""Fitting methods and making their lists.

This side of an evaluation sees only the shown reviews, so no answer can leak into it.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from graphrec.arrays import Ints
from graphrec.core.model import Model
from graphrec.core.shape import Shape
from graphrec.learn.training import ablations, train
from graphrec.methods.contract import Method
from graphrec.methods.method_ranker import total_scores
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.progress import Progress
from graphrec.rank.ranker import Ranker
from graphrec.rank.rules import Rules


class Runner:
    """Makes a row of `shape.top` game numbers for each of `users`, padded with -1."""

    def __init__(
        self, data: TrainingData, shape: Shape, users: Ints, progress: Progress
    ) -> None:
        self._data = data
        self._shape = shape
        self._users = users
        self._progress = progress
        self._rules = Rules(data.catalogue, data.histories, data.users, shape)

    def hybrid(self, ablate: bool = False) -> Iterator[tuple[str | None, Ints]]:
        """Pairs of the part that was dropped, and the hybrid's lists without it.

        The part is None for the whole hybrid, which is the only pair unless `ablate`.
        """
        if ablate:
            for part, model in ablations(self._data.dataset, self._progress):
                name = f"hybrid without {part}" if part else "hybrid"
                yield part, self._lists_of(name, model)
        else:
            model = train(self._data.dataset, self._progress)
            yield None, self._lists_of("hybrid", model)

    def _lists_of(self, name: str, model: Model) -> Ints:
        data, shape = self._data, self._shape
        rules = Rules(data.catalogue, data.histories, data.users, shape, model.add_on)
        ranker = Ranker(model, data.catalogue, data.histories, rules, shape.popularity)
        batches = ranker.lists(self._users, shape.top)
        return self._gather(name, (lists.games for _, lists in batches))

    def classic(self, name: str, method: Method) -> Ints:
        """Fit a classic method, and return its lists."""
        with self._progress.step(f"Fitting {name}"):
            method.fit(self._data)

        def rank(users: UserBatch) -> Ints:
            scores = total_scores(method.parts(users), self._data)
            return self._rules.choose(scores, users.rows, self._shape.top).games

        return self._gather(name, map(rank, self._data.batches(self._users)))

    def _gather(self, name: str, batches: Iterable[Ints]) -> Ints:
        """Stack the batches' lists as they are made, and report the progress."""
        lists = np.full((len(self._users), self._shape.top), -1)
        done = 0
        with self._progress.step(f"Ranking by {name}", len(lists)) as advance:
            for games in batches:
                lists[done : done + len(games), : games.shape[1]] = games
                done += len(games)
                advance(len(games))
        return lists

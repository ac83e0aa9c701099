"""Fitting methods and making their lists.

This side of an evaluation sees only the shown reviews, so no answer can leak into it.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from graphrec.arrays import Floats, Ints
from graphrec.core.model import Model
from graphrec.core.shape import Shape
from graphrec.learn.training import ablations, train
from graphrec.methods.contract import Method
from graphrec.methods.method_ranker import total_scores
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.progress import Progress
from graphrec.rank.ranker import Ranker
from graphrec.rank.rules import Rules

# For each cut-off, a row of that many game numbers for each user, padded with -1.
Lists = dict[int, Ints]


class Runner:
    """Makes the lists of `users`, in each of `shapes`.

    The shapes differ in length alone. A short list is not just the start of a long one,
    in which a series may take more places.
    """

    def __init__(
        self,
        data: TrainingData,
        shapes: Sequence[Shape],
        users: Ints,
        progress: Progress,
    ) -> None:
        self._data = data
        self._shapes = shapes
        self._users = users
        self._progress = progress
        self._rules = {
            shape.top: Rules(data.catalogue, data.histories, data.users, shape)
            for shape in shapes
        }

    def hybrid(self, ablate: bool = False) -> Iterator[tuple[str | None, Lists]]:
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

    def _lists_of(self, name: str, model: Model) -> Lists:
        data = self._data

        def batches() -> Iterator[tuple[int, Ints]]:
            for shape in self._shapes:
                rules = Rules(
                    data.catalogue, data.histories, data.users, shape, model.add_on
                )
                ranker = Ranker(
                    model, data.catalogue, data.histories, rules, shape.popularity
                )
                for _, lists in ranker.lists(self._users, shape.top):
                    yield shape.top, lists.games

        return self._gather(name, batches())

    def classic(self, name: str, method: Method) -> Lists:
        """Fit a classic method, and return its lists."""
        if caveat := method.caveat(self._data):
            self._progress.note(caveat)
        with self._progress.step(f"Fitting {name}"):
            method.fit(self._data)
        return self.best(
            name, lambda users: total_scores(method.parts(users), self._data)
        )

    def best(self, name: str, score: Callable[[UserBatch], Floats]) -> Lists:
        """The best allowed games by `score`, which gives a user-by-game array."""

        def batches() -> Iterator[tuple[int, Ints]]:
            for users in self._data.batches(self._users):
                scores = score(users)
                for top, rules in self._rules.items():
                    yield top, rules.choose(scores, users.rows, top).games

        return self._gather(name, batches())

    def _gather(self, name: str, batches: Iterator[tuple[int, Ints]]) -> Lists:
        """Stack each cut-off's batches as they are made, and report the progress."""
        users = len(self._users)
        lists = {top: np.full((users, top), -1) for top in self._rules}
        done = dict.fromkeys(lists, 0)
        with self._progress.step(f"Ranking by {name}", users * len(lists)) as advance:
            for top, games in batches:
                lists[top][done[top] : done[top] + len(games), : games.shape[1]] = games
                done[top] += len(games)
                advance(len(games))
        return lists

"""Lists for many users at once, under the same rules and with the same reasons as recommend.cypher gives one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.arrays import Ints
from graphrec.dataset import Dataset
from graphrec.diversity import diversify, number_series
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.describing import Describer
from graphrec.learn.histories import Histories
from graphrec.learn.kernels import Lists
from graphrec.learn.matrices import in_pieces, matrix
from graphrec.learn.rules import Rules
from graphrec.learn.scoring import Ranker
from graphrec.model import Model
from graphrec.results import Recommendation
from graphrec.shape import Shape

# In entries of lists.
DESCRIBED_AT_ONCE, DIVERSIFIED_AT_ONCE = 2**16, 2**13


def rank_everyone(
    model: Model, dataset: Dataset, listings: pl.DataFrame, shape: Shape, popularity: float = 1.0
) -> Iterator[tuple[str, list[Recommendation]]]:
    """Each user and their list. `listings` has each game's `id`, `work` and `hidden`."""
    batches = Batches(model, dataset, listings, shape, popularity)
    describer = Describer(batches.model, batches.catalogue, batches.histories)
    for users, lists in batches:
        yield from zip(batches.users[users].to_list(), describer.lists(users, lists), strict=True)


class Batches:
    """Gives each batch of users with their lists."""

    def __init__(
        self, model: Model, dataset: Dataset, listings: pl.DataFrame, shape: Shape, popularity: float = 1.0
    ) -> None:
        self.catalogue = Catalogue(dataset.games)
        self.users = dataset.reviews["user"].unique(maintain_order=True)
        self.model = widened(model, self.catalogue)
        self.histories = Histories.of(dataset.reviews, self.users, self.catalogue.ids)
        rules = Rules(self.catalogue, self.histories, self.users, listings, shape)
        self._ranker = Ranker(self.model, self.catalogue, self.histories, rules, popularity)
        self._series = number_series(self.catalogue.games["title"].to_list() if shape.diversity else [])
        self._shape = shape

    def __iter__(self) -> Iterator[tuple[Ints, Lists]]:
        size = (DIVERSIFIED_AT_ONCE if self._shape.diversity else DESCRIBED_AT_ONCE) // self._shape.depth + 1
        for users, lists in self._ranker.lists(np.arange(len(self.users)), self._shape.depth):
            for rows in in_pieces(np.arange(len(users)), size):
                yield users[rows], self._diversified(Lists(*(column[rows] for column in lists)))

    def _diversified(self, lists: Lists) -> Lists:
        shape, (games, scores, parts) = self._shape, lists
        if not shape.diversity:
            return lists
        picks = diversify(scores, self.model.target[games], self._series[games], shape.top, shape.diversity)
        picked = np.arange(len(games))[:, None], picks
        return Lists(np.where(picks < 0, -1, games[picked]), scores[picked], parts[picked])


def widened(model: Model, catalogue: Catalogue) -> Model:
    """The model with a row for each of today's games. One that it has not seen has only a prior."""
    if len(model.games) == catalogue.size:
        return model
    rows = np.flatnonzero(catalogue.ids.is_in(model.games).to_numpy())
    spread = matrix(1, rows, np.arange(len(rows)), (catalogue.size, len(rows)))
    unseen = spread.sum(axis=1) == 0
    return replace(
        model,
        games=catalogue.ids.to_list(),
        source=spread @ model.source,
        target=spread @ model.target,
        prior=np.where(unseen[:, None], np.array(model.unseen_prior, np.float32), spread @ model.prior),
        lists={name: spread @ table @ spread.T for name, table in model.lists.items()},
        followed=(spread @ model.followed @ spread.T).astype(bool),
        borrowed=unseen | (spread @ model.borrowed > 0),
    )

"""Lists for many users at once, under the same rules and with the same reasons as recommend.cypher gives one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.arrays import Flags, Ints
from graphrec.arrays.operations import matrix
from graphrec.arrays.parallel import in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.diversity import diversify, number_series
from graphrec.core.histories import Histories
from graphrec.core.model import QUALITY_SIGNAL, Model
from graphrec.core.shape import Shape
from graphrec.rank.ranker import Ranker
from graphrec.rank.recommendations import RecommendationBuilder
from graphrec.rank.rules import Rules
from graphrec.rank.top_k import Lists
from graphrec.results import Recommendation

# In entries of lists.
DESCRIBED_AT_ONCE, DIVERSIFIED_AT_ONCE = 2**16, 2**13


def rank_everyone(
    model: Model, catalogue: Catalogue, reviews: pl.DataFrame, shape: Shape
) -> Iterator[tuple[str, list[Recommendation]]]:
    """Each user and their list."""
    batches = Batches(model, catalogue, reviews, shape)
    describer = RecommendationBuilder(batches.model, catalogue, batches.ranker)
    for users, lists in batches:
        yield from zip(
            batches.users[users].to_list(), describer.lists(users, lists), strict=True
        )


class Batches:
    """Gives each batch of users with their lists."""

    def __init__(
        self, model: Model, catalogue: Catalogue, reviews: pl.DataFrame, shape: Shape
    ) -> None:
        self.users = reviews["user"].unique(maintain_order=True)
        unseen = ~catalogue.ids.is_in(model.games).to_numpy()
        self.model = _widened(model, catalogue, unseen) if unseen.any() else model
        histories = Histories.of(reviews, self.users, catalogue.ids)
        rules = Rules(catalogue, histories, self.users, shape, self.model.add_on)
        self.ranker = Ranker(
            self.model, catalogue, histories, rules, shape.popularity, unseen
        )
        self._series = number_series(
            catalogue.listings["series"].to_list() if shape.diversity else []
        )
        self._shape = shape

    def __iter__(self) -> Iterator[tuple[Ints, Lists]]:
        size = (
            DIVERSIFIED_AT_ONCE if self._shape.diversity else DESCRIBED_AT_ONCE
        ) // self._shape.depth + 1
        for users, lists in self.ranker.lists(
            np.arange(len(self.users)), self._shape.depth
        ):
            for rows in in_pieces(np.arange(len(users)), size):
                yield users[rows], self._diversified(lists.of_users(rows))

    def _diversified(self, lists: Lists) -> Lists:
        shape, (games, scores, parts) = self._shape, lists
        if not shape.diversity:
            return lists
        picks = diversify(
            scores,
            self.model.target[games],
            self._series[games],
            shape.top,
            shape.diversity,
        )
        picked = np.arange(len(games))[:, None], picks
        return Lists(
            np.where(picks < 0, -1, games[picked]), scores[picked], parts[picked]
        )


def _widened(model: Model, catalogue: Catalogue, unseen: Flags) -> Model:
    """The model with a row for each of today's games. One that it has not seen has only a prior."""
    rows = np.flatnonzero(~unseen)
    spread = matrix(1, rows, np.arange(len(rows)), (catalogue.size, len(rows)))
    prior = spread @ model.prior
    prior[unseen] = model.unseen_prior
    prior[unseen, QUALITY_SIGNAL] += (
        catalogue.listings["reputation"].fill_null(0).to_numpy()[unseen]
    )
    return replace(
        model,
        games=catalogue.ids.to_list(),
        source=spread @ model.source,
        target=spread @ model.target,
        prior=prior,
        neighbours={
            name: spread @ table @ spread.T for name, table in model.neighbours.items()
        },
        counts={
            name: spread @ table @ spread.T for name, table in model.counts.items()
        },
        borrowed=unseen | (spread @ model.borrowed > 0),
        add_on=spread @ model.add_on > 0,
    )

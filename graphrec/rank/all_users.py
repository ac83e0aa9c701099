"""Everyone's lists, with the rules and reasons that recommend.cypher has for one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.arrays import Flags, Ints
from graphrec.arrays.operations import matrix
from graphrec.arrays.parallel import in_pieces
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import by_whole_users, users_of
from graphrec.core.diversity import diversify, number_series
from graphrec.core.histories import Histories
from graphrec.core.model import QUALITY_SIGNAL, Model
from graphrec.core.shape import Shape
from graphrec.rank.ranker import Ranker
from graphrec.rank.recommendations import RecommendationBuilder
from graphrec.rank.rules import Rules
from graphrec.rank.top_k import NONE, Lists
from graphrec.results import Recommendation

# How many entries of lists a batch has. Diversifying takes more memory for each.
ENTRIES_AT_ONCE = 2**16
DIVERSIFIED_AT_ONCE = 2**13


def rank_everyone(
    model: Model, catalogue: Catalogue, reviews: pl.DataFrame, shape: Shape
) -> Iterator[tuple[str, list[Recommendation]]]:
    """Each user and their list."""
    for piece in by_whole_users(reviews):
        batches = Batches(model, catalogue, piece, shape)
        builder = RecommendationBuilder(batches.model, catalogue, batches.ranker)
        for users, lists in batches:
            ids = batches.users[users].to_list()
            yield from zip(ids, builder.lists(users, lists), strict=True)


class Batches:
    """Yields the users' numbers, a batch at a time, with their lists as arrays."""

    def __init__(
        self, model: Model, catalogue: Catalogue, reviews: pl.DataFrame, shape: Shape
    ) -> None:
        self.users = users_of(reviews)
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
        depth = self._shape.depth
        entries = DIVERSIFIED_AT_ONCE if self._shape.diversity else ENTRIES_AT_ONCE
        for users, lists in self.ranker.lists(np.arange(len(self.users)), depth):
            for rows in in_pieces(np.arange(len(users)), entries // depth + 1):
                yield users[rows], self._diversified(lists.of_users(rows))

    def _diversified(self, lists: Lists) -> Lists:
        shape = self._shape
        if not shape.diversity:
            return lists
        vectors, series = self.model.target[lists.games], self._series[lists.games]
        picks = diversify(lists.scores, vectors, series, shape.top, shape.diversity)
        rows = np.arange(len(picks))[:, None]
        return Lists(
            games=np.where(picks < 0, NONE, lists.games[rows, picks]),
            scores=lists.scores[rows, picks],
            parts=lists.parts[rows, picks],
        )


def _widened(model: Model, catalogue: Catalogue, unseen: Flags) -> Model:
    """The model with a row for every game. An unseen one has only a prior."""
    rows = np.flatnonzero(~unseen)
    # Multiplying by it moves each of the model's rows to its row in the catalogue.
    spread = matrix(1, rows, np.arange(len(rows)), (catalogue.size, len(rows)))
    prior = spread @ model.prior
    prior[unseen] = model.unseen_prior
    reputation = catalogue.listings["reputation"].fill_null(0).to_numpy()
    prior[unseen, QUALITY_SIGNAL] += reputation[unseen]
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

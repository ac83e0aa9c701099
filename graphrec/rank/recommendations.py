"""From the Ranker's arrays to Recommendations, with the reason for each entry."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphrec.arrays import Flags, Ints
from graphrec.arrays.kernels import Rows, shared_columns
from graphrec.arrays.operations import diagonal, entries, row_numbers
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.histories import Taste
from graphrec.core.model import COUNTS, Model
from graphrec.core.reasons import (
    KEYWORDS_CITED,
    LEAST_RARITY,
    Circumstances,
    Grounds,
    Source,
    because,
)
from graphrec.core.score_parts import NEIGHBOUR_NAMES, NEIGHBOUR_PARTS, PARTS, TEXT
from graphrec.rank import top_k
from graphrec.rank.ranker import VECTOR_COLUMN, Ranker
from graphrec.rank.top_k import NONE, Lists
from graphrec.results import Recommendation

DECIMALS = 6
REASONS_CACHED = 2**18
# Entries become Python objects so few at a time that they stay in the CPU's cache.
ENTRIES_AT_ONCE = 500


class Entries(NamedTuple):
    """The entries of many lists, one list after another."""

    ranks: Ints
    games: Ints
    scores: NDArray[np.float64]
    # A column for each of PARTS.
    parts: NDArray[np.float64]


class Evidence(NamedTuple):
    """For each entry, all that its reason depends on, in the order `_worded` takes."""

    # The user's game that the reason cites, or NONE.
    cited: Ints
    # How many users enjoyed both games, and how many of them the entry later.
    players: Ints
    followers: Ints
    same_series: Flags
    same_words: Flags
    borrowed: Flags
    # As `_packed` gives them.
    grounds: Ints
    # A row for each of the KEYWORDS_CITED that the two games share, or NONE.
    keywords: Ints


class RecommendationBuilder:
    """Turns the games that a Ranker chose into Recommendations."""

    def __init__(self, model: Model, catalogue: Catalogue, ranker: Ranker) -> None:
        self._model, self._ranker = model, ranker
        self._sources = top_k.Sources(
            vectors=model.source,
            keywords=Rows.of(catalogue.keywords),
            speaking_for=tuple(
                Rows.of(model.neighbours[name].T.tocsr()) for name in NEIGHBOUR_NAMES
            ),
            uses_whole_history=np.array(
                [part.whole_history for part in NEIGHBOUR_PARTS]
            ),
        )
        rare_keywords = catalogue.keywords @ diagonal(catalogue.rarity >= LEAST_RARITY)
        self._rare_keywords = Rows.of(rare_keywords.sorted_indices())
        # Series are numbered from 1, and 0 is none.
        series = catalogue.listings["series"].rank("dense").fill_null(0)
        self._series = series.to_numpy()
        details = [column.to_list() for column in catalogue.list_details]
        self._details = np.array(details, object)
        self._titles, self._keyword_names = catalogue.titles, catalogue.keyword_names
        # Most entries repeat the reason of an earlier one.
        self._reason = lru_cache(REASONS_CACHED)(self._worded)

    def lists(self, users: Ints, lists: Lists) -> Iterator[list[Recommendation]]:
        """A list for each of `users`, from their row of `lists`."""
        rows, places = np.nonzero(lists.games != NONE)
        scores = lists.scores[rows, places].astype(float).round(DECIMALS)
        weighted = lists.parts[rows, places].astype(float).round(DECIMALS)
        popular = (scores - weighted.sum(axis=1)).round(DECIMALS)
        # Adding 0.0 turns -0.0 into 0.0.
        parts = np.column_stack([weighted, popular]) + 0.0
        found = Entries(places + 1, lists.games[rows, places], scores, parts)
        built = self._recommendations(found, self._evidence(users, rows, found))
        lengths = np.bincount(rows, minlength=len(users))
        return (list(islice(built, length)) for length in lengths.tolist())

    def _recommendations(
        self, found: Entries, evidence: Evidence
    ) -> Iterator[Recommendation]:
        # There can be millions of entries, so `map` does the looping, and not Python.
        arguments = np.vstack(evidence).astype(np.int64)
        for start in range(0, len(found.games), ENTRIES_AT_ONCE):
            piece = slice(start, start + ENTRIES_AT_ONCE)
            ids, titles, *details = self._details[:, found.games[piece]].tolist()
            parts = map(dict, map(zip, repeat(PARTS), found.parts[piece].tolist()))
            reasons = map(self._reason, *arguments[:, piece].tolist())
            ranks, scores = found.ranks[piece].tolist(), found.scores[piece].tolist()
            yield from map(
                Recommendation, ranks, ids, titles, scores, parts, reasons, *details
            )

    def _evidence(self, users: Ints, rows: Ints, found: Entries) -> Evidence:
        """`rows` has each entry's place among `users`."""
        model, games, series = self._model, found.games, self._series
        taste = self._ranker.taste(users)
        cited = self._cited_games(users, taste, rows, games)
        players, followers = (
            entries(model.counts[name], cited, games).astype(np.int64)
            for name in COUNTS
        )
        # Only recent games count towards `text` and `keywords`.
        is_recent = entries(taste.recent, rows, cited) > 0
        shares_words = entries(model.neighbours[TEXT.name], cited, games) > 0
        keywords = shared_columns(
            self._rare_keywords, cited.clip(0), games, KEYWORDS_CITED
        )
        keywords[~is_recent] = NONE
        parts = dict(zip(PARTS, np.ascontiguousarray(found.parts.T), strict=True))
        return Evidence(
            cited=cited,
            players=players,
            followers=followers,
            same_series=(series[cited] == series[games]) & (series[games] > 0),
            same_words=is_recent & shares_words,
            borrowed=model.borrowed[games],
            grounds=_packed(Grounds.of(parts)),
            keywords=keywords.T,
        )

    def _cited_games(self, users: Ints, taste: Taste, rows: Ints, games: Ints) -> Ints:
        """For each entry, the user's game that its reason cites, or NONE."""
        # Of two games that add the same, the one with the lower number is then cited.
        whole = taste.whole.sorted_indices()
        weights = self._ranker.weights(users)
        weights[:, VECTOR_COLUMN] *= CONSTANTS.vector_in_reasons
        reviews = top_k.Reviews(
            whole=Rows.of(whole),
            shares=entries(taste.recent, row_numbers(whole), whole.indices),
            part_weights=weights,
        )
        by_game = np.argsort(games)
        cited = np.empty(len(games), np.int64)
        cited[by_game] = top_k.cited_games(
            self._ranker.games, self._sources, reviews, rows[by_game], games[by_game]
        )
        return cited

    def _worded(
        self,
        cited: int,
        players: int,
        followers: int,
        same_series: int,
        same_words: int,
        borrowed: int,
        grounds: int,
        *keywords: int,
    ) -> str:
        """The reason for one entry of an Evidence."""
        source = None
        if cited != NONE:
            source = Source(
                title=self._titles[cited],
                players=players,
                followers=followers,
                same_series=bool(same_series),
                same_words=bool(same_words),
                keywords=[self._keyword_names[n] for n in keywords if n != NONE],
            )
        model = self._model
        about = Circumstances(bool(borrowed), model.graded, model.memory.ordered)
        return because(_unpacked(grounds), source, about)


def _packed(grounds: Grounds) -> Ints:
    """Each entry's grounds as the bits of one number, which is quick to look up."""
    return np.asarray(sum(holds << bit for bit, holds in enumerate(grounds)))


@lru_cache(None)
def _unpacked(bits: int) -> Grounds:
    return Grounds(*(bool(bits >> bit & 1) for bit in range(len(Grounds._fields))))

"""Many lists at once, with the reason for each entry."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphrec.arrays import Ints
from graphrec.arrays.kernels import Rows, shared_columns
from graphrec.arrays.operations import diagonal, entries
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
from graphrec.core.score_parts import (
    NEIGHBOUR_NAMES,
    NEIGHBOUR_PARTS,
    PARTS,
    TEXT,
    VECTOR,
)
from graphrec.rank.ranker import Ranker
from graphrec.rank.top_k import Lists, cited_games
from graphrec.results import Recommendation

SENTENCES_KEPT = 2**18
# So few entries become Python's objects at a time that they stay in the processor's cache.
ENTRIES_AT_ONCE = 500


class RecommendationBuilder:
    """Turns the games that a Ranker chose into Recommendations."""

    def __init__(self, model: Model, catalogue: Catalogue, ranker: Ranker) -> None:
        self._model, self._ranker = model, ranker
        self._games = ranker.games._replace(
            neighbours=tuple(
                Rows.of(model.neighbours[name].T.tocsr()) for name in NEIGHBOUR_NAMES
            )
        )
        self._in_history = model.source, Rows.of(catalogue.keywords)
        self._telling = Rows.of(
            (
                catalogue.keywords @ diagonal(catalogue.rarity >= LEAST_RARITY)
            ).sorted_indices()
        )
        self._series = (
            catalogue.listings["series"].rank("dense").fill_null(0).to_numpy()
        )
        details = catalogue.list_details
        self._details = np.array([column.to_list() for column in details], object)
        self._titles, self._keyword_names = catalogue.titles, catalogue.keyword_names
        # Most entries repeat the reason of an earlier one.
        self._reason = lru_cache(SENTENCES_KEPT)(self._worded)

    def lists(self, users: Ints, lists: Lists) -> Iterator[list[Recommendation]]:
        rows, places = np.nonzero(lists.games >= 0)
        games, scores = (
            lists.games[rows, places],
            lists.scores[rows, places].astype(float).round(6),
        )
        weighted = lists.parts[rows, places].T.astype(float, "C").round(6)
        parts = np.vstack([weighted, (scores - weighted.sum(axis=0)).round(6)]) + 0.0
        evidence = self._evidence(
            users, rows, games, Grounds.of(dict(zip(PARTS, parts, strict=True)))
        )
        found = self._entries(places + 1, games, scores, parts, evidence)
        return (
            list(islice(found, length))
            for length in np.bincount(rows, minlength=len(users)).tolist()
        )

    def _entries(self, *columns: NDArray[Any]) -> Iterator[Recommendation]:
        for start in range(0, len(columns[0]), ENTRIES_AT_ONCE):
            ranks, games, scores, parts, evidence = (
                each[..., start : start + ENTRIES_AT_ONCE] for each in columns
            )
            ids, titles, *details = self._details[:, games].tolist()
            named = map(dict, map(zip, repeat(PARTS), parts.T.tolist()))
            reasons = map(self._reason, *evidence.tolist())
            yield from map(
                Recommendation,
                ranks.tolist(),
                ids,
                titles,
                scores.tolist(),
                named,
                reasons,
                *details,
            )

    def _evidence(self, users: Ints, rows: Ints, games: Ints, grounds: Grounds) -> Ints:
        """A row for each argument of `_worded`, and a column for each entry."""
        model, taste = self._model, self._ranker.taste(users)
        sources = self._sources(users, taste, rows, games)
        # An older review speaks only through other players.
        is_recent = entries(taste.recent, rows, sources) > 0
        players, followers = (
            entries(model.counts[name], sources, games) for name in COUNTS
        )
        same_series = (self._series[sources] == self._series[games]) & (
            self._series[games] > 0
        )
        same_words = is_recent & (
            entries(model.neighbours[TEXT.name], sources, games) > 0
        )
        flags = sum(
            flag << bit
            for bit, flag in enumerate(
                [*grounds, same_series, same_words, model.borrowed[games]]
            )
        )
        keywords = shared_columns(self._telling, sources.clip(0), games, KEYWORDS_CITED)
        keywords[~is_recent] = -1
        return np.vstack([sources, players, followers, flags, keywords.T]).astype(
            np.int64
        )

    def _sources(self, users: Ints, taste: Taste, rows: Ints, games: Ints) -> Ints:
        """For each entry, the user's game that its reason cites, or -1."""
        recent, whole = taste
        whole.sort_indices()
        shares = entries(
            recent,
            np.repeat(np.arange(len(users)), np.diff(whole.indptr)),
            whole.indices,
        )
        tastes = Rows.of(whole)._replace(values=shares), Rows.of(whole)
        weights = self._ranker.weights(users)
        weights[:, PARTS.index(VECTOR.name)] *= CONSTANTS.vector_in_reasons
        uses_whole = np.array([part.whole_history for part in NEIGHBOUR_PARTS])
        sources, by_game = np.empty(len(games), np.int64), np.argsort(games)
        asked = rows[by_game], games[by_game], len(self._keyword_names)
        sources[by_game] = cited_games(
            self._games, self._in_history, tastes, uses_whole, weights, asked
        )
        return sources

    def _worded(
        self, game: int, players: int, followers: int, flags: int, *keywords: int
    ) -> str:
        """`flags` has a bit for each of the grounds, and then three more."""
        *grounds, same_series, same_words, borrowed = [
            bool(flags >> bit & 1) for bit in range(len(Grounds._fields) + 3)
        ]
        shared = [self._keyword_names[keyword] for keyword in keywords if keyword >= 0]
        source = (
            Source(
                self._titles[game], players, followers, same_series, same_words, shared
            )
            if game >= 0
            else None
        )
        return because(
            Grounds(*grounds),
            source,
            Circumstances(borrowed, self._model.graded, self._model.memory.ordered),
        )

"""Many lists at once, with the reason for each entry."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphrec.arrays import Ints, entries
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.evidence import closest_sources, listing_sources, shared_keywords
from graphrec.learn.histories import Histories
from graphrec.learn.kernels import Lists, Rows
from graphrec.learn.matrices import diagonal, scaled
from graphrec.model import Model
from graphrec.reasons import COMMONPLACE, KEYWORDS_CITED, Grounds, sentence
from graphrec.results import FROM_GAMES, LISTS, PARTS, Recommendation

SENTENCES_KEPT = 2**18
# So few entries become Python's objects at a time that they stay in the processor's cache.
ENTRIES_AT_ONCE = 500


class Describer:
    """Turns chosen games into Recommendations."""

    def __init__(self, model: Model, catalogue: Catalogue, histories: Histories) -> None:
        self._model, self._histories = model, histories
        self._listed_by = {name: Rows.of(model.lists[name].T.tocsr()) for name in LISTS}
        telling = catalogue.keyword_table["games"].to_numpy() <= COMMONPLACE * catalogue.size
        self._keywords = (catalogue.keywords @ diagonal(telling)).sorted_indices()
        details = catalogue.games.select("id", "title", "url", "image", "price", "year")
        self._details = np.array([column.to_list() for column in details], object)
        self._reason = _wording(catalogue)

    def lists(self, users: Ints, lists: Lists) -> Iterator[list[Recommendation]]:
        rows, places = np.nonzero(lists.games >= 0)
        games, scores = lists.games[rows, places], lists.scores[rows, places].astype(float).round(6)
        personal = lists.parts[rows, places].T.astype(float, "C").round(6)
        parts = np.vstack([personal, (scores - personal.sum(axis=0)).round(6)]) + 0.0
        evidence = self._evidence(users, rows, games, Grounds.of(dict(zip(PARTS, parts, strict=True))))
        found = self._entries(places + 1, games, scores, parts, evidence)
        return (list(islice(found, length)) for length in np.bincount(rows, minlength=len(users)).tolist())

    def _entries(self, *columns: NDArray[Any]) -> Iterator[Recommendation]:
        for start in range(0, len(columns[0]), ENTRIES_AT_ONCE):
            ranks, games, scores, parts, evidence = (each[..., start : start + ENTRIES_AT_ONCE] for each in columns)
            ids, titles, *details = self._details[:, games].tolist()
            named = [  # Three times as fast as zipping with PARTS.
                {"next": a, "together": b, "text": c, "vector": d, "keywords": e, "popular": f}
                for a, b, c, d, e, f in zip(*parts.tolist(), strict=True)
            ]
            reasons = map(self._reason, *evidence.tolist())
            yield from map(Recommendation, ranks.tolist(), ids, titles, scores.tolist(), named, reasons, *details)

    def _evidence(self, users: Ints, rows: Ints, games: Ints, grounds: Grounds) -> Ints:
        """A row for each argument of `_reason`, and a column for each entry."""
        model, (recent, whole) = self._model, self._histories.taste(self._model.memory, users)
        sources, by_game = np.full(len(games), -1), np.argsort(games)
        for lead, part in enumerate(FROM_GAMES):
            led = by_game[grounds.lead[by_game] == lead]
            histories = Rows.of(self._signed(whole if part == "together" else recent, part, users))
            if part in LISTS:
                sources[led] = listing_sources(histories, self._listed_by[part], rows[led], games[led])
            else:
                sources[led] = closest_sources(histories, model.source, model.target, rows[led], games[led])
        followed, led = np.zeros(len(games), bool), grounds.lead == FROM_GAMES.index("next")
        followed[led] = entries(model.followed, sources[led], games[led])
        profiles, held = Rows.of(self._signed(recent, "keywords", users) @ self._keywords), Rows.of(self._keywords)
        keywords = shared_keywords(profiles, held, self._keywords.shape[1], rows, games, KEYWORDS_CITED)
        keywords[~grounds.keywords] = -1
        is_popular = grounds.popularity & (sources < 0)  # Nothing else asks, and so fewer sentences differ.
        return np.vstack([grounds.lead, sources, is_popular, followed, model.borrowed[games], keywords.T])

    def _signed(self, histories: csr_array, part: str, users: Ints) -> csr_array:
        """Under a negative weight, what is least like a game speaks for it. Sorted, so that ties break by id."""
        a, b = self._model.weights[part]
        return scaled(histories, np.sign(a + b * self._histories.log_length[users])).sorted_indices()


def _wording(catalogue: Catalogue) -> Callable[..., str]:
    """`sentence` for games and keywords by their numbers. Most entries repeat the reason of an earlier one."""
    names = [*catalogue.games.select(pl.coalesce("title", "id")).to_series().to_list(), None]
    keyword_names = catalogue.keyword_table["name"].to_list()

    @lru_cache(SENTENCES_KEPT)
    def worded(lead: int, source: int, is_popular: bool, followed: bool, borrowed: bool, *keywords: int) -> str:
        shared = [keyword_names[keyword] for keyword in keywords if keyword >= 0]
        return sentence(lead, names[source], shared, is_popular, followed, borrowed)

    return worded

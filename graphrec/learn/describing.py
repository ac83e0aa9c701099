"""The evidence behind many lists at once."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories
from graphrec.learn.kernels import Lists
from graphrec.learn.matrices import entries
from graphrec.model import Floats, Ints, Model
from graphrec.reasons import COMMONPLACE, KEYWORDS_CITED, because
from graphrec.results import FROM_GAMES, PARTS, Recommendation


class Describer:
    """Turns chosen games into Recommendations, finding the evidence for each reason."""

    def __init__(self, model: Model, catalogue: Catalogue, histories: Histories) -> None:
        self._model, self._histories, self._keywords = model, histories, catalogue.keywords
        self._games = catalogue.games.select("id", "title", "url", "image", "price", "year").rows()
        self._names = np.array([*catalogue.games.select(pl.coalesce("title", "id")).to_series(), None], object)
        self._keyword_names = np.array([*catalogue.keyword_table["name"], None], object)
        self._telling = catalogue.keyword_table["games"].to_numpy() <= COMMONPLACE * catalogue.size

    def lists(self, users: Ints, lists: Lists) -> Iterator[list[Recommendation]]:
        games, (recent, whole) = lists.games, self._histories.taste(self._model.memory, users)
        score, personal = (
            np.where(games < 0, 0, lists.scores).astype(float).round(6),
            lists.parts.astype(float).round(6),
        )
        values = np.dstack([personal, (score - personal.sum(axis=2)).round(6)])
        sources = self._sources(users, recent, whole, games)
        columns = (
            games,
            score,
            values + 0.0,
            self._names[sources],
            self._keyword_names[self._shared_keywords(users, recent, games)],
            entries(self._model.followed, sources[..., 0], games),
            self._model.borrowed[games],
        )
        for user in zip(*(column.tolist() for column in columns), strict=True):
            found: list[Recommendation] = []
            for game, total, amounts, names, keywords, followed, borrowed in zip(*user, strict=True):
                if game < 0:
                    break
                parts = dict(zip(PARTS, amounts, strict=True))
                reason = because(parts, names, list(filter(None, keywords)), followed, borrowed)
                id_, title, *details = self._games[game]
                found.append(Recommendation(len(found) + 1, id_, title, total, parts, reason, *details))
            yield found

    def _sources(self, users: Ints, recent: csr_array, whole: csr_array, games: Ints) -> Ints:
        """For each chosen game and each part in FROM_GAMES, the user's game that gave the most, or -1."""
        found = []
        for part in FROM_GAMES:
            history = (whole if part == "together" else recent).tocoo()
            if part == "vector":
                given = (self._model.target[games][history.row] @ self._model.source[history.col, :, None])[..., 0]
                given *= self._signs(part, users)[history.row, None]
            else:
                given = entries(self._model.lists[part], history.col[:, None], games[history.row])
            found.append(_leaders(given * history.data[:, None], history.row, history.col, len(games)))
        return np.stack(found, axis=2)

    def _signs(self, part: str, users: Ints) -> Floats:
        a, b = self._model.weights[part]
        return np.sign(a + b * self._histories.log_length[users])

    def _shared_keywords(self, users: Ints, recent: csr_array, games: Ints) -> Ints:
        held = self._keywords[games.ravel()].tocoo()
        user = held.row // games.shape[1]
        paths = held.data * (recent @ self._keywords).toarray()[user, held.col]
        given = (paths * self._telling[held.col] * self._signs("keywords", users)[user])[:, None]
        found = []
        for _ in range(KEYWORDS_CITED):
            found.append(_leaders(given, held.row, held.col, games.size)[:, 0])
            given[found[-1][held.row] == held.col] = 0
        return np.stack(found, axis=1).reshape(*games.shape, KEYWORDS_CITED)


def _leaders(values: Floats, group: Ints, labels: Ints, groups: int) -> Ints:
    """For each group of rows and each column, the lowest label of the largest value, or -1 if none is positive."""
    found = np.full((groups, values.shape[1]), -1)
    if len(group):
        present, starts, place = np.unique(group, return_index=True, return_inverse=True)
        peak = np.maximum.reduceat(values, starts)
        leader = np.minimum.reduceat(np.where(values == peak[place], labels[:, None], labels.max()), starts)
        found[present] = np.where(peak > 0, leader, -1)
    return found

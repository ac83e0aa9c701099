"""Lists for many users at once, under the same rules and with the same reasons as recommend.cypher gives one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from graphrec.dataset import Dataset
from graphrec.diversity import diversify, number_series
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories
from graphrec.learn.matrices import matrix
from graphrec.learn.rules import Rules
from graphrec.learn.scoring import Scores, entries, in_batches
from graphrec.model import Floats, Ints, Model
from graphrec.reasons import COMMONPLACE, KEYWORDS_CITED, because
from graphrec.results import FROM_GAMES, PARTS, Recommendation
from graphrec.shape import Shape


def rank_everyone(
    model: Model, dataset: Dataset, listings: pl.DataFrame, shape: Shape, popularity: float = 1.0
) -> Iterator[tuple[str, list[Recommendation]]]:
    """Each user and their list. `listings` has each game's `id`, `work` and `hidden`."""
    chooser = Chooser(model, dataset, listings, shape, popularity)
    describer = Describer(chooser.model, chooser.catalogue, popularity)
    for scores, games, totals in chooser:
        yield from zip(chooser.users[scores.users], describer.lists(scores, games, totals), strict=True)


class Chooser:
    """Gives, for each batch of users, their Scores, their chosen games and those games' totals."""

    def __init__(
        self, model: Model, dataset: Dataset, listings: pl.DataFrame, shape: Shape, popularity: float = 1.0
    ) -> None:
        self.catalogue = Catalogue(dataset.games)
        self.users = dataset.reviews["user"].unique(maintain_order=True)
        self.model = widened(model, self.catalogue)
        self._histories = Histories.of(dataset.reviews, self.users, self.catalogue.ids)
        self._rules = Rules(self.catalogue, self._histories, self.users, listings, shape)
        self._series = number_series(self.catalogue.games["title"].to_list() if shape.diversity else [])
        self._shape, self._popularity = shape, popularity

    def __iter__(self) -> Iterator[tuple[Scores, Ints, Floats]]:
        return in_batches(self._choose, self.model, self.catalogue, self._histories, np.arange(len(self.users)))

    def _choose(self, scores: Scores) -> tuple[Scores, Ints, Floats]:
        shape = self._shape
        games, totals = self._rules.choose(scores.totals(self._popularity), scores.users, shape.depth)
        if shape.diversity:
            picks = diversify(totals, self.model.target[games], self._series[games], shape.top, shape.diversity)
            games, totals = (np.where(picks < 0, -1, np.take_along_axis(each, picks, 1)) for each in (games, totals))
        return scores, games, totals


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


class Describer:
    """Turns chosen games into Recommendations, finding the evidence for each reason."""

    def __init__(self, model: Model, catalogue: Catalogue, popularity: float) -> None:
        self._model, self._popularity = model, popularity
        self._games = catalogue.games.select("id", "title", "url", "image", "price", "year").rows()
        self._names = np.array([*catalogue.games.select(pl.coalesce("title", "id")).to_series(), None], object)
        self._keyword_names = np.array([*catalogue.keyword_table["name"], None], object)
        self._telling = catalogue.keyword_table["games"].to_numpy() <= COMMONPLACE * catalogue.size

    def lists(self, scores: Scores, games: Ints, totals: Floats) -> Iterator[list[Recommendation]]:
        values = np.stack(list(scores.parts(games, self._popularity).values()), axis=2).astype(float).round(6)
        score = np.where(games < 0, 0, totals).astype(float).round(6)
        values[..., -1] = (score - values[..., :-1].sum(axis=2)).round(6)
        sources = self._sources(scores, games)
        columns = (
            games,
            score,
            values + 0.0,
            self._names[sources],
            self._keyword_names[self._shared_keywords(scores, games)],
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

    def _sources(self, scores: Scores, games: Ints) -> Ints:
        """For each chosen game and each part in FROM_GAMES, the user's game that gave the most, or -1."""
        found = []
        for part in FROM_GAMES:
            history = (scores.whole if part == "together" else scores.recent).tocoo()
            if part == "vector":
                given = (self._model.target[games][history.row] @ self._model.source[history.col, :, None])[..., 0]
                given *= np.sign(scores.weights[part])[history.row, None]
            else:
                given = entries(self._model.lists[part], history.col[:, None], games[history.row])
            found.append(_leaders(given * history.data[:, None], history.row, history.col, len(games)))
        return np.stack(found, axis=2)

    def _shared_keywords(self, scores: Scores, games: Ints) -> Ints:
        held = scores.paths(games)
        given = (held.data * self._telling[held.col] * scores.weights["keywords"][held.row // games.shape[1]])[:, None]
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

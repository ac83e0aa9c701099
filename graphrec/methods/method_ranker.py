"""From any method's scores to lists that keep the rules."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, unit, unit_rows
from graphrec.core.diversity import diversify, number_series
from graphrec.core.shape import Shape
from graphrec.methods.algebra import directions
from graphrec.methods.contract import Method, Parts
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.rank.rules import Rules
from graphrec.results import Recommendation

# The most that popularity adds. It orders the games that a method cannot tell apart, and so fills up short lists.
TIE_BREAK = 1e-4


def totals_of(parts: Parts, data: TrainingData) -> Floats:
    """The scores as `Rules` takes them: a row for each person and a column for each game."""
    first, *others = parts.values()
    popularity = np.log1p(data.histories.count)
    nudge = (0 if "popular" in parts else TIE_BREAK / popularity.max()) * popularity
    totals: Floats = np.add(first, nudge, order="C", dtype=np.float32)
    for part in others:
        totals += part
    return totals


class MethodRanker:
    """Makes the lists of a fitted method."""

    def __init__(self, method: Method, rules: Rules, shape: Shape) -> None:
        self._method, self._data, self._rules, self._shape = (
            method,
            method.data,
            rules,
            shape,
        )
        self._games = method.data.catalogue.list_details.rows()

    def lists(self, people: UserBatch, places: Ints) -> Iterator[list[Recommendation]]:
        """`places` are the people's numbers in the rules."""
        parts = self._method.parts(people)
        games, totals, _ = self._rules.choose(
            totals_of(parts, self._data), places, self._shape.depth
        )
        if self._shape.diversity:
            games, totals = self._diversified(games, totals)
        reasons = self._method.reasons(people, games.clip(0))
        amounts = np.stack(
            [np.take_along_axis(part, games, 1) for part in parts.values()], axis=2
        ).tolist()
        for row, (chosen, scores) in enumerate(
            zip(games.tolist(), totals.tolist(), strict=True)
        ):
            yield [
                self._entry(
                    n + 1,
                    game,
                    scores[n],
                    dict(zip(parts, amounts[row][n], strict=True)),
                    reasons[row * len(chosen) + n],
                )
                for n, game in enumerate(chosen)
                if game >= 0
            ]

    def _entry(
        self,
        rank: int,
        game: int,
        score: float,
        amounts: dict[str, float],
        reason: str | None,
    ) -> Recommendation:
        parts = {
            name: round(amount, 6) + 0.0
            for name, amount in amounts.items()
            if name != "popular"
        }
        for_popularity = self._data.histories.count[game] > 0 and not any(
            parts.values()
        )
        score = round(score, 6) + 0.0
        parts["popular"] = (
            round(score - sum(parts.values()), 6) + 0.0
        )  # It takes up the rounding.
        id_, title, *details = self._games[game]
        reason = reason or (
            "popular overall" if for_popularity else "nothing closer is left"
        )
        return Recommendation(rank, id_, title, score, parts, reason, *details)

    def _diversified(self, games: Ints, totals: Floats) -> tuple[Ints, Floats]:
        # Each method has a scale of its own, so the penalty is in standard deviations of a person's candidates.
        spread = np.ma.masked_invalid(totals).std(axis=1, keepdims=True).filled(0)
        scores = totals * np.where(spread > 0, inverse(spread), 1)
        vectors, series = self._likeness
        picks = diversify(
            scores,
            vectors[games],
            series[games],
            self._shape.top,
            self._shape.diversity,
        )
        return np.where(
            picks < 0, -1, np.take_along_axis(games, picks, 1)
        ), np.take_along_axis(totals, picks, 1)

    @cached_property
    def _likeness(self) -> tuple[Floats, Ints]:
        catalogue = self._data.catalogue
        traits = sparse.hstack(
            [unit_rows(self._data.everyone.owned.T), unit_rows(catalogue.has)],
            format="csr",
        )
        return unit(traits @ directions(traits, self._data.seed)), number_series(
            catalogue.listings["series"].to_list()
        )

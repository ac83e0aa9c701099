"""From a classic method's scores to lists that keep the hybrid's rules."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import inverse, unit, unit_rows
from graphrec.core.diversity import diversify, number_series
from graphrec.core.shape import Shape
from graphrec.methods.algebra import principal_axes
from graphrec.methods.contract import Method, Parts
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.rank.rules import Rules
from graphrec.results import Recommendation

# The most that popularity adds to a score. It orders the games that a method cannot
# tell apart, and so fills up short lists.
TIE_BREAK = 1e-4


def total_scores(parts: Parts, data: TrainingData) -> Floats:
    """The sum of the parts and the tie-break, as `Rules.choose` takes it."""
    popularity = np.log1p(data.histories.count)
    factor = 0 if "popular" in parts else TIE_BREAK / popularity.max()
    first, *others = parts.values()
    totals: Floats = np.add(first, factor * popularity, order="C", dtype=np.float32)
    for part in others:
        totals += part
    return totals


class MethodRanker:
    """Makes the lists of a fitted method."""

    def __init__(self, method: Method, rules: Rules, shape: Shape) -> None:
        self._method = method
        self._data = method.data
        self._rules = rules
        self._shape = shape
        self._details = method.data.catalogue.list_details.rows()

    def lists(self, users: UserBatch, places: Ints) -> Iterator[list[Recommendation]]:
        """Each user's list. `places` are the numbers that the rules know them by."""
        parts = self._method.parts(users)
        all_scores = total_scores(parts, self._data)
        games, scores, _ = self._rules.choose(all_scores, places, self._shape.depth)
        if self._shape.diversity:
            games, scores = self._diversified(games, scores)

        reasons = iter(self._method.reasons(users, games.clip(0)))
        listed = [np.take_along_axis(part, games, 1) for part in parts.values()]
        # By user, entry and part.
        amounts = np.stack(listed, axis=2)
        for row in range(len(games)):
            columns = games[row].tolist(), scores[row].tolist(), amounts[row].tolist()
            entries: list[Recommendation] = []
            for game, score, own_amounts in zip(*columns, strict=True):
                reason = next(reasons)
                if game >= 0:
                    named = dict(zip(parts, own_amounts, strict=True))
                    rank = len(entries) + 1
                    entries.append(self._entry(rank, game, score, named, reason))
            yield entries

    def _entry(
        self,
        rank: int,
        game: int,
        score: float,
        amounts: dict[str, float],
        reason: str | None,
    ) -> Recommendation:
        score = _rounded(score)
        parts = {name: _rounded(amounts[name]) for name in amounts if name != "popular"}
        if not reason:
            is_reviewed = self._data.histories.count[game] > 0
            only_popular = is_reviewed and not any(parts.values())
            reason = "popular overall" if only_popular else "nothing closer is left"
        # This part takes up the rounding, so that the parts add up to the score.
        parts["popular"] = _rounded(score - sum(parts.values()))
        game_id, title, *details = self._details[game]
        return Recommendation(rank, game_id, title, score, parts, reason, *details)

    def _diversified(self, games: Ints, scores: Floats) -> tuple[Ints, Floats]:
        # Each method has a scale of its own, so the penalty is in standard deviations
        # of the scores of the user's candidates.
        spread = np.ma.masked_invalid(scores).std(axis=1, keepdims=True).filled(0)
        picks = diversify(
            scores * np.where(spread > 0, inverse(spread), 1),
            self._item_vectors[games],
            self._series[games],
            self._shape.top,
            self._shape.diversity,
        )
        picked = np.where(picks < 0, -1, np.take_along_axis(games, picks, 1))
        return picked, np.take_along_axis(scores, picks, 1)

    @cached_property
    def _item_vectors(self) -> Floats:
        """Vectors from each game's players and keywords, as few methods have any."""
        players = unit_rows(self._data.everyone.owned.T)
        keywords = unit_rows(self._data.catalogue.has)
        features = sparse.hstack([players, keywords], format="csr")
        return unit(features @ principal_axes(features, self._data.seed))

    @cached_property
    def _series(self) -> Ints:
        return number_series(self._data.catalogue.listings["series"].to_list())


def _rounded(amount: float) -> float:
    # Adding 0.0 turns -0.0 into 0.0.
    return round(amount, 6) + 0.0

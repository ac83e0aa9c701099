"""Matrix factorisation: of ratings, and of who has what."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from threadpoolctl import threadpool_limits

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import unit
from graphrec.methods.citations import cite, likeness
from graphrec.methods.contract import (
    Method,
    Parts,
    RatingMethod,
    Reasons,
    between,
    lacking_ratings,
)
from graphrec.methods.training_data import TrainingData, UserBatch


@dataclass
class Uv(RatingMethod):
    """rating = mean + user's bias + game's bias + u · v, by alternating least squares on the given ratings."""

    factors: int = between(1, 40, 10)
    penalty: float = between(0.001, 1000.0, 10.0)
    rounds: int = between(1, 1000, 10)

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_ratings(data)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        by_user = data.everyone.stated
        by_game = by_user.T.tocsr()
        start = np.random.default_rng(data.seed).normal(
            0, 0.1, (data.catalogue.size, 1 + self.factors)
        )
        self._games: Floats = start.astype(np.float32)
        for _ in range(self.rounds):
            self._games = self._solve(by_game, self._solve(by_user, self._games))

    @property
    def _step(self) -> float:
        """Fitting counts ratings in quarters of the scale, so that one penalty suits every scale."""
        low, high = self.data.everyone.ends
        return (high - low) / 4

    def _solve(self, ratings: csr_array, others: Floats) -> Floats:
        """The best bias and factors for each row, given those of the columns. The bias comes first."""
        inputs = np.column_stack([np.ones(len(others)), others[:, 1:]])
        width, residuals, ones = inputs.shape[1], ratings.copy(), ratings.copy()
        residuals.data = (ratings.data - self.data.mean_rating) / self._step - others[
            ratings.indices, 0
        ]
        ones.data[:] = 1
        gram = np.empty((ratings.shape[0], width, width))
        for n in range(width):
            gram[:, n] = ones @ (inputs * inputs[:, [n]])
        gram += self.penalty * np.eye(width)
        solved: Floats = np.linalg.solve(gram, (residuals @ inputs)[..., None])[
            ..., 0
        ].astype(np.float32)
        return solved

    def parts(self, people: UserBatch) -> Parts:
        users, games, shape = (
            self._solve(people.stated, self._games),
            self._games,
            people.owned.shape,
        )
        return {
            "taste": self._step * users[:, 1:] @ games[:, 1:].T,
            "game": np.broadcast_to(self._step * games[:, 0], shape),
            "user": np.broadcast_to(
                self.data.mean_rating + self._step * users[:, :1], shape
            ),
        }

    def predict(self, people: UserBatch) -> Floats:
        taste, game, user = self.parts(people).values()
        return taste + game + user

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        ratings = np.take_along_axis(self.predict(people), games, 1).clip(*people.ends)
        return [f"predicted rating {rating:.1f}" for rating in ratings.ravel().tolist()]


@dataclass
class Als(Method):
    """A review is a 1 that is trusted `confidence` times as much as the 0 of every other game."""

    factors: int = between(1, 512, 64)
    penalty: float = between(0.001, 10_000.0, 10.0)
    confidence: float = between(1.0, 10_000.0, 10.0)
    rounds: int = between(1, 1000, 15)

    def fit(self, data: TrainingData) -> None:
        from implicit.cpu.als import AlternatingLeastSquares

        super().fit(data)
        # implicit runs its own threads, which those of BLAS would only fight.
        with threadpool_limits(1, "blas"):
            self._model = AlternatingLeastSquares(
                self.factors,
                self.penalty,
                self.confidence,
                iterations=self.rounds,
                random_state=data.seed,
            )
            self._model.fit(csr_matrix(data.everyone.owned), show_progress=False)
        self._directions = unit(self._model.item_factors)

    def parts(self, people: UserBatch) -> Parts:
        return {"taste": self._tastes(people) @ self._model.item_factors.T}

    def _tastes(self, people: UserBatch) -> Floats:
        """Solving for a person is slow, so the fitted factors serve where the reviews are the fitted ones."""
        tastes: Floats = self._model.user_factors[people.rows]
        if (people.rows < 0).any() or (
            people.owned != self.data.everyone.owned[people.rows]
        ).nnz:
            with threadpool_limits(1, "blas"):
                tastes = self._model.recalculate_user(
                    np.arange(len(people)), csr_matrix(people.owned)
                )
        return tastes

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        return cite(
            "close in taste to {}",
            likeness(people.owned, self._directions, games),
            self.data.catalogue.titles,
        )

"""Matrix factorisation: of ratings, and of who has what."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from threadpoolctl import threadpool_limits

from graphrec.arrays import Floats, Ints
from graphrec.arrays.operations import unit
from graphrec.methods.citations import cite, history_cosines
from graphrec.methods.contract import (
    Method,
    Parts,
    RatingMethod,
    Reasons,
    between,
    lacking_ratings,
)
from graphrec.methods.training_data import Feedback, TrainingData, UserBatch

# The standard deviation of UV's random start.
START_SPREAD = 0.1


@dataclass
class Uv(RatingMethod):
    """rating = mean + user's bias + game's bias + u · v, by alternating least squares.

    Only the ratings that were given are fitted. A user or a game is one row of
    numbers: its bias, and then its factors.
    """

    factors: int = between(1, 40, 10, (2, 10, 30))
    penalty: float = between(0.001, 1000.0, 10.0, (1.0, 3.0, 10.0, 30.0, 100.0))
    rounds: int = between(1, 1000, 10)

    def lacks(self, data: TrainingData) -> str | None:
        return lacking_ratings(data)

    def fit(self, data: TrainingData) -> None:
        super().fit(data)
        by_user = data.everyone.given_ratings
        by_game = by_user.T.tocsr()
        random = np.random.default_rng(data.seed)
        start = random.normal(0, START_SPREAD, (data.catalogue.size, 1 + self.factors))
        self._game_rows: Floats = start.astype(np.float32)
        for _ in range(self.rounds):
            user_rows = self._solve(by_user, self._game_rows)
            self._game_rows = self._solve(by_game, user_rows)

    @property
    def _unit(self) -> float:
        """Ratings are fitted in quarters of the scale, so one penalty suits all."""
        low, high = self.data.everyone.ends
        return (high - low) / 4

    def _solve(self, ratings: csr_array, others: Floats) -> Floats:
        """Each row's bias and factors by ridge regression, given the columns' own."""
        other_biases, other_factors = others[:, 0], others[:, 1:]
        inputs = np.column_stack([np.ones(len(others)), other_factors])
        centred = (ratings.data - self.data.mean_rating) / self._unit
        targets = ratings.copy()
        targets.data = centred - other_biases[ratings.indices]
        is_rated = ratings.copy()
        is_rated.data[:] = 1

        # The normal equations of all rows at once.
        width = inputs.shape[1]
        gram = np.empty((ratings.shape[0], width, width))
        for column in range(width):
            gram[:, column] = is_rated @ (inputs * inputs[:, [column]])
        gram += self.penalty * np.eye(width)
        solved = np.linalg.solve(gram, (targets @ inputs)[..., None])
        return solved[..., 0].astype(np.float32)

    def parts(self, users: UserBatch) -> Parts:
        user_rows = self._solve(users.given_ratings, self._game_rows)
        user_bias, user_factors = user_rows[:, :1], user_rows[:, 1:]
        game_bias, game_factors = self._game_rows[:, 0], self._game_rows[:, 1:]
        user_mean = self.data.mean_rating + self._unit * user_bias
        return {
            "taste": self._unit * user_factors @ game_factors.T,
            "game": np.broadcast_to(self._unit * game_bias, users.owned.shape),
            "user": np.broadcast_to(user_mean, users.owned.shape),
        }

    def predict(self, users: UserBatch) -> Floats:
        taste, game, user = self.parts(users).values()
        return taste + game + user

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        ratings = np.take_along_axis(self.predict(users), games, 1).clip(*users.ends)
        return [f"predicted rating {rating:.1f}" for rating in ratings.ravel().tolist()]


@dataclass
class Als(Method):
    """Implicit-feedback ALS, from the library `implicit`.

    A review is a 1, which is trusted `confidence` times as much as any other game's 0.
    Graded feedback multiplies that by the review's weight, and makes a bad review a 0.
    """

    penalty: float = between(0.001, 10_000.0, 10.0, (1.0, 10.0, 30.0, 100.0, 300.0))
    confidence: float = between(
        1.0, 10_000.0, 10.0, (1.0, 3.0, 10.0, 30.0, 100.0, 300.0)
    )
    # Tuning goes in this order, so it settles the above on fits that are still quick.
    factors: int = between(1, 512, 64, (4, 16, 64, 256))
    rounds: int = between(1, 1000, 15)
    feedback: Feedback = "graded"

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
            self._model.fit(self._history(data.everyone), show_progress=False)
        self._item_vectors = unit(self._model.item_factors)

    def _history(self, users: UserBatch) -> csr_matrix:
        # implicit takes a negative entry for a 0 that it should be so sure of.
        return csr_matrix(users.feedback(self.feedback))

    def parts(self, users: UserBatch) -> Parts:
        return {"taste": self._user_factors(users) @ self._model.item_factors.T}

    def _user_factors(self, users: UserBatch) -> Floats:
        """Solving for users is slow, so the fitted factors serve where they can."""
        factors: Floats
        if self._was_fitted_on(users):
            factors = self._model.user_factors[users.rows]
        else:
            rows, history = np.arange(len(users)), self._history(users)
            with threadpool_limits(1, "blas"):
                factors = self._model.recalculate_user(rows, history)
        return factors

    def _was_fitted_on(self, users: UserBatch) -> bool:
        """Whether all these users were in the training data, with the same reviews."""
        if (users.rows < 0).any():
            return False
        fitted = self.data.everyone.feedback(self.feedback)[users.rows]
        return not (self._history(users) != fitted).nnz

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        gains = history_cosines(
            users.feedback(self.feedback), self._item_vectors, games
        )
        return cite("close in taste to {}", gains, self.data.catalogue.titles)

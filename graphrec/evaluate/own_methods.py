"""Running a method that the caller wrote. See OwnMethod in graphrec/evaluation.py."""

import runpy
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from graphrec.arrays import Floats, Ints
from graphrec.core.ids import as_id
from graphrec.errors import InputError, cause_and_place
from graphrec.evaluate.tables import games_table, reviews_table
from graphrec.evaluation import OwnMethod
from graphrec.methods.training_data import TrainingData, UserBatch


def from_file(typed: str) -> Any:
    """The object that "FILE.py:NAME" means. This runs the file."""
    path, _, name = typed.rpartition(":")
    if not path.endswith(".py"):
        raise InputError(f"Name the method in the file too: {typed}:NAME")
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file.")
    with _blamed(path):
        defined = runpy.run_path(path)
    if not isinstance(defined.get(name), OwnMethod):
        raise InputError(
            f'{path} defines no "{name}" with fit(reviews, games) and recommend(user).'
        )
    return defined[name]


def instance_of(method: Any) -> OwnMethod:
    """The method or, for its class, an instance."""
    with _blamed(name_of(method)):
        made: OwnMethod = method() if isinstance(method, type) else method
    return made


def name_of(method: object) -> str:
    kind = method if isinstance(method, type) else type(method)
    name = getattr(method, "name", None)
    return name if isinstance(name, str) and name else kind.__name__


@contextmanager
def _blamed(what: str) -> Iterator[None]:
    """Say where the caller's code failed, as the command line shows no traceback."""
    try:
        yield
    except Exception as error:
        raise InputError(f"{what} raised {cause_and_place(error)}") from error


class FittedOwnMethod:
    """Fits the caller's method, and turns its answers into user-by-game arrays."""

    def __init__(self, name: str, method: OwnMethod, data: TrainingData) -> None:
        self._name, self._method, self._data = name, method, data
        self._numbers = {game: n for n, game in enumerate(data.catalogue.ids)}
        self.predicts = callable(getattr(method, "predict", None))
        reviews = reviews_table(data.dataset.reviews, data.scale)
        with _blamed(f"{name}.fit"):
            method.fit(reviews, games_table(data.catalogue.games))

    def scores(self, users: UserBatch) -> Floats:
        """A game that the method leaves out gets -inf, and is never listed."""
        scores = np.full(users.owned.shape, -np.inf, np.float32)
        for row, user in zip(scores, self._data.users[users.rows], strict=True):
            call = f"{self._name}.recommend({user!r})"
            with _blamed(call):
                answer = self._method.recommend(user)
                if isinstance(answer, Iterator):
                    answer = list(answer)
            try:
                self._fill(row, answer)
            except (InputError, TypeError, ValueError) as error:
                raise InputError(
                    f"{call} must return game ids with the best first, a dict of ids "
                    f"and scores, or an array with a float for each game. {error}"
                ) from error
        return scores

    def _fill(self, row: Floats, answer: Any) -> None:
        if isinstance(answer, np.ndarray) and answer.dtype.kind == "f":
            if answer.size != len(row):
                raise ValueError(f"It has {answer.size} scores for {len(row)} games.")
            row[:] = answer.ravel()
        elif hasattr(answer, "items"):
            scored: Mapping[Any, float] = dict(answer.items())
            row[self._numbers_of(scored)] = list(scored.values())
        elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes):
            games = list(dict.fromkeys(self._numbers_of(answer)))
            row[games] = -np.arange(len(games))
        else:
            raise TypeError(f"It returned {answer!r:.60}.")

    def _numbers_of(self, games: Iterable[Any]) -> list[int]:
        numbers = self._numbers
        try:
            return [numbers[game if game in numbers else as_id(game)] for game in games]
        except KeyError as error:
            raise ValueError(f"The data has no game {error}.") from None

    def ratings(self, users: UserBatch, rows: Ints, games: Ints) -> list[float]:
        """What the method's optional `predict` says of each pair."""
        whose = self._data.users[users.rows[rows]]
        return list(map(self._rating, whose, self._data.catalogue.ids[games]))

    def _rating(self, *ids: str) -> float:
        with _blamed(f"{self._name}.predict{ids!r}"):
            rating = float(self._method.predict(*ids))  # type: ignore[attr-defined]
        if not np.isfinite(rating):
            raise InputError(f"{self._name}.predict{ids!r} returned {rating}.")
        return rating

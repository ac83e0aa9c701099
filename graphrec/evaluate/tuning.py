"""Choosing a classic method's options on a validation split.

It is given only the reviews that the method will be fitted on, so it cannot see the
answers that the method is then scored on.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from graphrec.core.dataset import Dataset
from graphrec.core.shape import Shape
from graphrec.errors import InputError
from graphrec.evaluate.runner import Runner
from graphrec.evaluate.scorer import Scorer
from graphrec.evaluate.splits import hold_out_for_validation
from graphrec.evaluation import EVERYONE, Split, Trial, Validation
from graphrec.learn.row_order import in_true_order
from graphrec.methods.contract import Method
from graphrec.methods.registry import grid_of
from graphrec.methods.training_data import TrainingData
from graphrec.progress import SILENT, Progress

# So many users tell two settings apart, as both are scored on the same ones.
VALIDATION_USERS = 10_000


class Tuner:
    """Cuts a split of the kind `split` from `shown`, and scores settings on it."""

    def __init__(
        self, shown: TrainingData, split: Split, shape: Shape, metric: str
    ) -> None:
        holdout = hold_out_for_validation(in_true_order(shown.dataset), split)
        holdout = holdout.sampled(VALIDATION_USERS, shown.seed)
        self._data = TrainingData(
            Dataset(holdout.shown, shown.dataset.games),
            shown.scale,
            shown.seed,
            shown.catalogue.listings,
        )
        self._scorer = Scorer(self._data, holdout)
        self._runner = Runner(self._data, [shape], self._scorer.users, SILENT)
        self.validation = Validation(
            holdout.split, metric, len(holdout.shown), len(self._scorer.users)
        )

    def tune(
        self, typed: str, method: Method, progress: Progress
    ) -> tuple[Method, list[Trial]]:
        """The best setting of the options that `typed` leaves open, and all tried."""
        grid = grid_of(typed, self._data)
        if not grid:
            return method, []
        with progress.step(f"Tuning {typed}"):
            tried = climb(asdict(method), grid, lambda each: self._score(method, each))
        trials = [Trial(options, value) for options, value in tried if value >= 0]
        # Of equals, `max` takes the first, which is the nearest to the defaults.
        best = max(trials, key=lambda trial: trial.value, default=None)
        return (replace(method, **best.options) if best else method), trials

    def _score(self, method: Method, options: dict[str, Any]) -> float:
        """The metric on the validation split, or -1 for a setting that cannot run."""
        candidate = replace(method, **options)
        if candidate.lacks(self._data):
            return -1
        try:
            (lists,) = self._runner.classic("a trial", candidate).values()
        except InputError:
            return -1
        return self._scorer.measure(lists)[EVERYONE][self.validation.metric].value


def climb(
    start: dict[str, Any],
    grid: dict[str, Sequence[Any]],
    score: Callable[[dict[str, Any]], float],
) -> list[tuple[dict[str, Any], float]]:
    """Hill climbing: change one option at a time for as long as the score rises.

    It returns each setting that was tried, with its score. Where every combination
    would be hundreds of fits, this is a dozen or two.
    """
    best, best_score = start, score(start)
    tried = [(best, best_score)]

    def improves(option: str) -> bool:
        nonlocal best, best_score
        for value in _steps(grid[option], best[option]):
            setting = best | {option: value}
            if all(setting != earlier for earlier, _ in tried):
                tried.append((setting, found := score(setting)))
                if found > best_score:
                    best, best_score = setting, found
                    return True
        return False

    previous = None
    while best != previous:
        previous = best
        for option in grid:
            while improves(option):
                pass
    return tried


def _steps(values: Sequence[Any], current: Any) -> Iterator[Any]:
    """Every other choice, or the next number up and the next number down."""
    if isinstance(current, str):
        yield from (value for value in values if value != current)
    else:
        yield from sorted(value for value in values if value > current)[:1]
        yield from sorted(value for value in values if value < current)[-1:]

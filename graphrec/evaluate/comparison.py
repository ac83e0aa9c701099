"""An evaluation from start to end."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass, field

import numpy as np
import polars as pl

from graphrec.arrays import Floats
from graphrec.core.dataset import Dataset
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.errors import InputError
from graphrec.evaluate.evaluation_data import EvaluationData
from graphrec.evaluate.intervals import Statistic, figures
from graphrec.evaluate.runner import Runner
from graphrec.evaluate.scorer import Measured, Scorer
from graphrec.evaluate.splits import Holdout, hold_out
from graphrec.evaluation import (
    BASELINE,
    HYBRID,
    SCORED_USERS,
    Evaluation,
    Protocol,
    RatingResult,
    Result,
    Split,
)
from graphrec.learn.row_order import in_true_order
from graphrec.methods.contract import Method, RatingMethod
from graphrec.methods.registry import METHODS, USUAL, need_runnable, parse, runnable
from graphrec.methods.training_data import TrainingData, UserBatch
from graphrec.progress import SILENT, Progress

ALL_METHODS = "all"
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Plan:
    """What to measure. A wrong name is refused here, before any data is read."""

    split: Split | None = None
    methods: Sequence[str] = ()
    # The method that the others are compared with.
    against: str = HYBRID
    shape: Shape = field(default_factory=Shape)
    # Whether also to measure the hybrid without each of its parts.
    ablate: bool = False
    seed: int = 0
    # The most users to score.
    users: int = SCORED_USERS

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"seed is from 0 to {LARGEST_SEED}, not {self.seed}.")
        if self.users < 1:
            raise InputError(f"users is at least 1, not {self.users}.")
        named = [name for name in self.methods if name != ALL_METHODS]
        for name in (self.against, *named):
            if name != HYBRID:
                parse(name)

    def names(self, data: TrainingData) -> list[str]:
        """The methods to run, with `against` first.

        One that cannot run on the data is left out, unless it was asked for by name.
        """
        names = [self.against]
        for name in self.methods:
            if name == ALL_METHODS:
                names += [HYBRID, *runnable(METHODS, data)]
            else:
                names.append(name)
        if self.ablate:
            names.append(HYBRID)
        elif not self.methods:
            names += runnable(USUAL, data)
        return list(dict.fromkeys(names))


def evaluate(
    data: EvaluationData, plan: Plan, progress: Progress = SILENT
) -> Evaluation:
    """Split the reviews, fit each method on the shown ones, and score its lists."""
    holdout = hold_out(in_true_order(data.dataset), plan.split)
    sample = holdout.sampled(plan.users, plan.seed)
    shown = Dataset(sample.shown, data.dataset.games)
    training = TrainingData(shown, data.scale, plan.seed, data.listings)
    names = plan.names(training)
    classic = {
        name: need_runnable(parse(name), name, training)
        for name in names
        if name != HYBRID
    }
    scorer = Scorer(training, sample.answers, sample.rated)
    runner = Runner(training, plan.shape, scorer.users, progress)

    # By method, and for ablations by the part that was dropped.
    measured: dict[str, Measured] = {}
    ablated: dict[str, Measured] = {}
    if HYBRID in names:
        for dropped, lists in runner.hybrid(plan.ablate):
            if dropped:
                ablated[dropped] = scorer.measure(lists)
            else:
                measured[HYBRID] = scorer.measure(lists)

    errors = {}
    for name, unfitted in classic.items():
        # A copy is fitted, so that only one fitted method is in memory at a time.
        method = copy(unfitted)
        measured[name] = scorer.measure(runner.classic(name, method))
        if isinstance(method, RatingMethod) and training.rated and scorer.ratings:
            errors[name] = scorer.errors(method.predict)

    return Evaluation(
        protocol=_protocol(data, plan, holdout, sample),
        groups=scorer.groups,
        results=[
            _result(name, classic.get(name), measured[name], measured[plan.against])
            for name in names
        ],
        ablations=[
            _result(part, None, ablated[part], measured[HYBRID]) for part in ablated
        ],
        ratings=_rating_results(errors, scorer, training) if errors else [],
    )


def _result(
    name: str, method: Method | None, measured: Measured, reference: Measured
) -> Result:
    options = asdict(method) if method else {}
    by_group = {key: figures(measured[key], reference[key]) for key in measured}
    return Result(name, options, by_group)


def _rating_results(
    errors: dict[str, dict[str, Statistic]], scorer: Scorer, training: TrainingData
) -> list[RatingResult]:
    """Each method's rating errors, beside those of always guessing the mean."""

    def guess_the_mean(users: UserBatch) -> Floats:
        return np.full(users.owned.shape, training.mean_rating, np.float32)

    baseline = scorer.errors(guess_the_mean)
    return [
        RatingResult(name, scorer.ratings, figures(statistics, baseline))
        for name, statistics in {BASELINE: baseline, **errors}.items()
    ]


def _protocol(
    data: EvaluationData, plan: Plan, holdout: Holdout, sample: Holdout
) -> Protocol:
    reviews = data.dataset.reviews
    works = data.listings["work"]
    return Protocol(
        source=data.source,
        split=sample.split,
        cut=sample.cut,
        top=plan.shape.top,
        seed=plan.seed,
        against=plan.against,
        editions=plan.shape.editions,
        users=reviews["user"].n_unique(),
        games=len(data.dataset.games),
        works=works.drop_nulls().n_unique() + works.null_count(),
        reviews=len(reviews),
        duplicates=data.duplicates,
        training=len(sample.shown),
        held_out_users=holdout.answers["user"].n_unique(),
        scored_users=sample.answers["user"].n_unique(),
        answers=len(sample.answers),
        barred_answers=_barred_answers(sample, data.listings, plan.shape),
        popularity=plan.shape.popularity,
        kind=str(plan.shape.kind or Kind.game),
    )


def _barred_answers(holdout: Holdout, listings: pl.DataFrame, shape: Shape) -> int:
    """How many answers are hidden, of another kind, or editions of a user's games."""
    answers = holdout.answers.join(listings, left_on="game", right_on="id")
    allowed = answers.filter(
        ~pl.col("hidden").fill_null(False),
        pl.col("kind").fill_null(Kind.game.value).is_in(list(shape.kinds)),
    )
    if not shape.editions:
        shown = holdout.shown.join(listings, left_on="game", right_on="id")
        allowed = allowed.join(shown, on=["user", "work"], how="anti")
    return len(answers) - len(allowed)

"""An evaluation from start to end."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass

import numpy as np
import polars as pl

from graphrec.core.dataset import Dataset
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.errors import InputError
from graphrec.evaluate.evaluation_data import EvaluationData
from graphrec.evaluate.intervals import Statistic, figures
from graphrec.evaluate.runner import Runner
from graphrec.evaluate.scorer import Scorer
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
from graphrec.methods.training_data import TrainingData
from graphrec.progress import SILENT, Progress

ALL_METHODS = "all"
Measured = dict[str, dict[str, Statistic]]


@dataclass(frozen=True)
class Plan:
    """What to measure. A wrong name is refused here, before any data is read."""

    split: Split | None = None
    methods: Sequence[str] = ()
    against: str = HYBRID
    shape: Shape = Shape()  # noqa: RUF009
    ablate: bool = False
    seed: int = 0
    users: int = SCORED_USERS

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 2**32:
            raise InputError(f"seed is from 0 to {2**32 - 1}, not {self.seed}.")
        if self.users < 1:
            raise InputError(f"users is at least 1, not {self.users}.")
        for name in (
            self.against,
            *(name for name in self.methods if name != ALL_METHODS),
        ):
            if name != HYBRID:
                parse(name)

    def names(self, data: TrainingData) -> list[str]:
        """The reference first. Methods that were not asked for by name are left out where they cannot run."""
        asked = [
            self.against,
            *(self.methods or runnable([] if self.ablate else USUAL, data)),
        ]
        every = [HYBRID, *runnable(METHODS, data)]
        names = [
            each
            for name in asked
            for each in (every if name == ALL_METHODS else [name])
        ]
        return list(dict.fromkeys([*names, HYBRID] if self.ablate else names))


def evaluate(
    material: EvaluationData, plan: Plan, progress: Progress = SILENT
) -> Evaluation:
    whole = hold_out(in_true_order(material.dataset), plan.split)
    held = whole.sampled(plan.users, plan.seed)
    data = TrainingData(
        Dataset(held.shown, material.dataset.games),
        material.scale,
        plan.seed,
        material.listings,
    )
    names = plan.names(data)
    methods = {
        name: need_runnable(parse(name), name, data) for name in names if name != HYBRID
    }
    scorer = Scorer(data, held.answers, held.rated)
    runner = Runner(data, plan.shape, scorer.users, progress)

    hybrids = (
        {part: scorer.measure(lists) for part, lists in runner.hybrid(plan.ablate)}
        if HYBRID in names
        else {}
    )
    measured, errors = {HYBRID: hybrids[None]} if hybrids else {}, {}
    for name, unfitted in methods.items():
        method = copy(
            unfitted
        )  # So that only one fitted method is in memory at a time.
        measured[name] = scorer.measure(runner.classic(name, method))
        if isinstance(method, RatingMethod) and data.rated and scorer.ratings:
            errors[name] = scorer.errors(method.predict)
    return Evaluation(
        protocol=_protocol(material, plan, whole, held),
        groups=scorer.groups,
        results=[
            _result(name, methods.get(name), measured[name], measured[plan.against])
            for name in names
        ],
        ablations=[
            _result(part, None, found, hybrids[None])
            for part, found in hybrids.items()
            if part
        ],
        ratings=_rating_results(errors, scorer, data) if errors else [],
    )


def _result(
    name: str, method: Method | None, found: Measured, reference: Measured
) -> Result:
    options = asdict(method) if method else {}
    return Result(
        name,
        options,
        {group: figures(found[group], reference[group]) for group in found},
    )


def _rating_results(
    errors: Measured, scorer: Scorer, data: TrainingData
) -> list[RatingResult]:
    baseline = scorer.errors(
        lambda people: np.full(people.owned.shape, data.mean_rating, np.float32)
    )
    return [
        RatingResult(name, scorer.ratings, figures(found, baseline))
        for name, found in {BASELINE: baseline, **errors}.items()
    ]


def _protocol(
    material: EvaluationData, plan: Plan, whole: Holdout, held: Holdout
) -> Protocol:
    reviews, works = material.dataset.reviews, material.listings["work"]
    return Protocol(
        source=material.source,
        split=held.split,
        cut=held.cut,
        top=plan.shape.top,
        seed=plan.seed,
        against=plan.against,
        editions=plan.shape.editions,
        users=reviews["user"].n_unique(),
        games=len(material.dataset.games),
        works=works.drop_nulls().n_unique() + works.null_count(),
        reviews=len(reviews),
        duplicates=material.duplicates,
        training=len(held.shown),
        held_out_users=whole.answers["user"].n_unique(),
        scored_users=held.answers["user"].n_unique(),
        answers=len(held.answers),
        barred_answers=_barred_answers(held, material.listings, plan.shape),
        popularity=plan.shape.popularity,
        kind=str(plan.shape.kind or Kind.game),
    )


def _barred_answers(held: Holdout, listings: pl.DataFrame, shape: Shape) -> int:
    shown, answers = (
        each.join(listings, left_on="game", right_on="id")
        for each in (held.shown, held.answers)
    )
    allowed = answers.filter(
        ~pl.col("hidden").fill_null(False),
        pl.col("kind").fill_null(Kind.game.value).is_in(list(shape.kinds)),
    )
    return len(answers) - len(
        allowed
        if shape.editions
        else allowed.join(shown, on=["user", "work"], how="anti")
    )

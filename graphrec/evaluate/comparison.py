"""An evaluation from start to end."""

from collections.abc import Iterator
from copy import copy
from dataclasses import asdict

import numpy as np
import polars as pl

from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.evaluate.evaluation_data import EvaluationData
from graphrec.evaluate.intervals import Statistic, figures
from graphrec.evaluate.own_methods import FittedOwnMethod
from graphrec.evaluate.plan import Plan
from graphrec.evaluate.planned_split import of_listed_users, planned_split
from graphrec.evaluate.runner import Lists, Runner
from graphrec.evaluate.scorer import Measured, Predictor, Scorer
from graphrec.evaluate.split_folder import write_split
from graphrec.evaluate.splits import Holdout
from graphrec.evaluate.tuning import Tuner
from graphrec.evaluation import (
    BASELINE,
    HYBRID,
    Evaluation,
    ListsSummary,
    OwnMethod,
    Protocol,
    RatingResult,
    Result,
    Tuning,
)
from graphrec.methods.contract import Method, RatingMethod
from graphrec.methods.registry import as_typed, need_runnable, parse
from graphrec.options import DEFAULT_TOP, LONGEST_LIST
from graphrec.progress import SILENT, Progress
from graphrec.system.text import quoted

# By the name of a method or a part, and then by cut-off.
Measurements = dict[str, dict[int, Measured]]


def evaluate(
    data: EvaluationData, plan: Plan, progress: Progress = SILENT
) -> Evaluation:
    """Split the reviews, fit each method on the shown ones, and score its lists."""
    holdout = planned_split(data, plan.split, progress)
    if plan.save_split:
        write_split(plan.save_split, data, holdout)
        scale = f" --scale {data.scale}" if data.scale else ""
        progress.note(
            "Wrote the split. To use it again: "
            f"graphrec evaluate --split {quoted(plan.save_split)}{scale}"
        )
    return _Comparison(data, plan, holdout, progress).run()


class _Comparison:
    def __init__(
        self, data: EvaluationData, plan: Plan, holdout: Holdout, progress: Progress
    ) -> None:
        self._data, self._plan, self._holdout = data, plan, holdout
        self._progress = progress
        self._sample = of_listed_users(holdout, data.lists).sampled(
            plan.users, plan.seed
        )
        self._training = data.training_data(self._sample, plan.seed)
        self._names = plan.names(self._training)
        self._classic = {
            name: need_runnable(parse(name), name, self._training)
            for name in self._names
            if plan.is_classic(name)
        }
        # Popularity is given as many places as the lists that it stands beside.
        lengths = [min(each.longest, LONGEST_LIST) for each in data.lists]
        shapes = plan.shapes(default_top=min(lengths, default=DEFAULT_TOP))
        self._cut_offs = [shape.top for shape in shapes]
        self._scorer = Scorer(self._training, self._sample)
        self._runner = Runner(self._training, shapes, self._scorer.users, progress)
        self._tuner = None
        if plan.tune:
            self._tuner = Tuner(self._training, holdout.most_like, shapes[0], plan.tune)

        self._measured: Measurements = {}
        self._ablated: Measurements = {}
        self._errors: dict[str, dict[str, Statistic]] = {}

    def run(self) -> Evaluation:
        summaries = list(self._score_given_lists())
        # The caller's code runs first, so that a slip in it shows at once.
        for name, own in self._plan.own.items():
            self._score_own(name, own)
        tuning = list(self._tune(self._tuner)) if self._tuner else []
        if HYBRID in self._names:
            self._score_hybrid()
        for name, method in self._classic.items():
            # A copy is fitted, so that only one fitted method is in memory at a time.
            self._score_classic(name, copy(method))

        in_order = {name: self._measured[name] for name in self._names}
        return Evaluation(
            protocol=self._protocol(),
            groups=self._scorer.groups,
            results=self._results(in_order, self._plan.reference),
            ablations=self._results(self._ablated, HYBRID),
            ratings=self._rating_results() if self._errors else [],
            lists=summaries,
            tuning=tuning,
        )

    def _measure(self, lists: Lists) -> dict[int, Measured]:
        return {top: self._scorer.measure(games) for top, games in lists.items()}

    def _score_given_lists(self) -> Iterator[ListsSummary]:
        training, scorer = self._training, self._scorer
        for given in self._data.lists:
            games = given.as_array(training, scorer.users, max(self._cut_offs))
            lists = {top: games[:, :top] for top in self._cut_offs}
            self._measured[given.name] = self._measure(lists)
            yield given.summary(training, scorer.hits(games))

    def _score_hybrid(self) -> None:
        for dropped, lists in self._runner.hybrid(self._plan.ablate):
            if dropped:
                self._ablated[dropped] = self._measure(lists)
            else:
                self._measured[HYBRID] = self._measure(lists)

    def _score_classic(self, name: str, method: Method) -> None:
        self._measured[name] = self._measure(self._runner.classic(name, method))
        if isinstance(method, RatingMethod):
            self._score_ratings(
                name, lambda users, rows, games: method.predict(users)[rows, games]
            )

    def _score_own(self, name: str, method: OwnMethod) -> None:
        with self._progress.step(f"Fitting {name}"):
            fitted = FittedOwnMethod(name, method, self._training)
        self._measured[name] = self._measure(self._runner.best(name, fitted.scores))
        if fitted.predicts:
            self._score_ratings(name, fitted.ratings)

    def _score_ratings(self, name: str, predict: Predictor) -> None:
        if self._training.rated and self._scorer.ratings:
            self._errors[name] = self._scorer.errors(predict)

    def _tune(self, tuner: Tuner) -> Iterator[Tuning]:
        """Replace each classic method with its best setting."""
        for name, method in self._classic.items():
            self._classic[name], trials = tuner.tune(name, method, self._progress)
            if trials:
                yield Tuning(name, as_typed(name, asdict(self._classic[name])), trials)

    def _results(self, measurements: Measurements, against: str) -> list[Result]:
        results = []
        for top in self._cut_offs:
            for name, by_cut_off in measurements.items():
                own, reference = by_cut_off[top], self._measured[against][top]
                by_group = {key: figures(own[key], reference[key]) for key in own}
                is_classic = measurements is not self._ablated and name in self._classic
                options = asdict(self._classic[name]) if is_classic else {}
                results.append(Result(name, options, by_group, top))
        return results

    def _rating_results(self) -> list[RatingResult]:
        """Each method's rating errors, beside those of always guessing the mean."""
        mean = self._training.mean_rating
        baseline = self._scorer.errors(lambda _, rows, __: np.full(len(rows), mean))
        return [
            RatingResult(name, self._scorer.ratings, figures(statistics, baseline))
            for name, statistics in {BASELINE: baseline, **self._errors}.items()
        ]

    def _protocol(self) -> Protocol:
        data, plan, sample = self._data, self._plan, self._sample
        reviews = data.all_reviews
        works = data.listings["work"]
        return Protocol(
            source=data.source,
            split=sample.split,
            cut=sample.cut,
            top=self._cut_offs[0],
            cut_offs=self._cut_offs,
            seed=plan.seed,
            against=plan.reference,
            editions=plan.shape.editions,
            users=reviews["user"].n_unique(),
            games=len(data.dataset.games),
            works=works.drop_nulls().n_unique() + works.null_count(),
            reviews=len(reviews),
            duplicates=data.duplicates,
            training=len(sample.shown),
            held_out_users=self._holdout.answers["user"].n_unique(),
            scored_users=sample.answers["user"].n_unique(),
            answers=len(sample.answers),
            barred_answers=_barred_answers(sample, data.listings, plan.shape),
            popularity=plan.shape.popularity,
            kind=str(plan.shape.kind or Kind.game),
            validation=self._tuner.validation if self._tuner else None,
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

"""Tuning, methods and splits of one's own, and several cut-offs."""

import re

import numpy as np
import polars as pl
import pytest
from support import ROOT, SAMPLE, run, write

import graphrec
from graphrec.evaluate.tuning import climb
from graphrec.evaluation import NAMED_SPLITS

REVIEWS = pl.read_csv(SAMPLE[0]).head(1500)


def evaluate(*sources, methods=("popular",), **options):
    options.setdefault("against", methods[0])
    return graphrec.connect().evaluate(*sources, methods=methods, **options)


def recall(result):
    return result.figures["all"]["recall"].value


def test_the_search_follows_a_ridge_and_tries_nothing_twice():
    def score(setting):
        a, b = setting["a"], setting["b"]
        return 4 * min(a, b) + max(a, b) - 0.9 * (a - b) ** 2 + (setting["c"] == "y")

    grid = {"a": range(6), "b": range(6), "c": "xyz"}
    tried = climb({"a": 1, "b": 1, "c": "x"}, grid, score)
    assert max(tried, key=lambda each: each[1])[0] == {"a": 5, "b": 5, "c": "y"}
    assert len({str(setting) for setting, _ in tried}) == len(tried) < 6 * 6 * 3 / 3


def test_tuning_fits_the_best_trial_and_keeps_what_was_set():
    found = evaluate(REVIEWS, methods=["ease:feedback=plain"], tune="ndcg")
    (tuning,), (result,) = found.tuning, found.results
    best = max(tuning.trials, key=lambda trial: trial.value)
    assert result.options == best.options != tuning.trials[0].options
    assert {trial.options["feedback"] for trial in tuning.trials} == {"plain"}
    assert found.protocol.validation.training < found.protocol.training
    (again,) = evaluate(REVIEWS, methods=[tuning.chosen]).results
    assert again.figures == result.figures


@pytest.mark.parametrize("split", NAMED_SPLITS)
def test_changing_every_answer_changes_no_trial(split, tmp_path):
    options = {"methods": ["ease"], "split": split, "tune": True}
    found = evaluate(REVIEWS, save_split=tmp_path, **options)
    test = pl.read_csv(tmp_path / "test.csv")
    is_held_out = pl.struct("user", "game").is_in(
        test.select(pl.struct("user", "game")).to_series().implode()
    )
    other = "new " + pl.col("game")
    changed = REVIEWS.with_columns(
        game=pl.when(is_held_out).then(other).otherwise("game")
    )
    blind = evaluate(changed, **options)
    assert blind.tuning == found.tuning
    assert blind.protocol.validation.split == split
    assert recall(blind.results[0]) == 0 < recall(found.results[0])


def test_too_few_reviews_to_tune_on_is_said():
    with pytest.raises(graphrec.InputError, match="too few reviews to tune on"):
        evaluate(pl.DataFrame({"user": ["ann"] * 2, "game": ["a", "b"]}), tune=True)


def test_several_cut_offs_score_as_a_run_for_each_does():
    methods = ["popular", "item-knn"]
    together = evaluate(REVIEWS, SAMPLE[1], methods=methods, top=[20, 3]).results
    apart = [evaluate(REVIEWS, SAMPLE[1], methods=methods, top=n) for n in (20, 3)]
    assert together == apart[0].results + apart[1].results
    assert [each.top for each in together] == [20, 20, 3, 3]


@pytest.mark.parametrize("split", NAMED_SPLITS)
def test_a_split_that_is_written_out_and_read_back_gives_the_same_scores(
    split, tmp_path
):
    awkward = REVIEWS.with_columns(
        user="-" + pl.col("user"),
        rating=pl.when(pl.col("timestamp") % 7 > 0).then("rating"),
        event=pl.when(pl.col("timestamp") % 7 == 0).then(pl.lit("view")),
    )
    methods = ["als:factors=4", "tfidf", "uv"]
    sources = awkward, SAMPLE[1]
    first = evaluate(*sources, methods=methods, split=split, save_split=tmp_path)
    assert "\n-" not in (tmp_path / "train.csv").read_text()
    for again in (
        evaluate(methods=methods, split=tmp_path),
        evaluate(*sources, methods=methods, split=tmp_path),
    ):
        assert (again.results, again.ratings) == (first.results, first.ratings)


def test_a_saved_split_never_replaces_another_file(tmp_path):
    for _ in range(2):
        evaluate(REVIEWS, split="last", save_split=tmp_path)
    with pytest.raises(graphrec.InputError, match=r"train\.csv exists already"):
        evaluate(REVIEWS, split="time", save_split=tmp_path)


def test_a_folders_hidden_games_stay_out_of_lists(tmp_path):
    write(tmp_path, train="user,game / ann,a / bob,b", test="user,game / ann,b")
    assert recall(evaluate(split=tmp_path).results[0]) == 1
    write(tmp_path, hidden="game / b")
    assert recall(evaluate(split=tmp_path).results[0]) == 0


def test_every_method_serves_held_out_users_who_have_no_history():
    test = REVIEWS.filter(pl.col("user").is_in(["u1", "u2"]))
    found = evaluate(
        REVIEWS.head(400), SAMPLE[1], split=test, methods=["all"], against="hybrid"
    )
    assert found.protocol.training == 400 - len(test)
    for result in found.results:
        assert result.figures["history 0"]["coverage"].value > 0


class Counts:
    """Popularity, in each of the forms that `recommend` may return."""

    def __init__(self, form=dict):
        self.form = form

    def fit(self, reviews, games):
        counts = dict(reviews["game"].value_counts().rows())
        self.scores = {game: float(counts.get(game, 0)) for game in games["game"]}
        self.mean = reviews["rating"].mean()

    def recommend(self, user):
        return self.form(self.scores)

    def predict(self, user, game):
        return self.mean


def test_a_method_of_ones_own_is_held_to_the_same_rules_as_ours():
    own = [
        Counts,
        Counts(lambda scores: sorted(scores, key=lambda game: -scores[game])),
        Counts(lambda scores: np.array(list(scores.values()))),
    ]
    found = evaluate(REVIEWS, SAMPLE[1], methods=["popular", *own])
    popular, *results = found.results
    assert [each.method for each in results] == ["Counts", "Counts 2", "Counts 3"]
    for result in results:
        for figure in result.figures["all"].values():
            assert figure.difference.value == 0
    assert recall(popular) > 0
    mean, first, *_ = found.ratings
    assert first.figures["mae"].value == pytest.approx(mean.figures["mae"].value)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (object(), "which is not text or an object with fit and recommend"),
        (Counts(lambda _: None), "must return game ids.*It returned None"),
        (Counts(lambda _: ["nonesuch"]), "The data has no game 'nonesuch'"),
        (Counts(lambda _: np.zeros(3)), "It has 3 scores for"),
        (Counts(lambda _: 1 / 0), r"raised ZeroDivisionError.*test_research.py, line"),
        ("absent.py:Mine", "absent.py: no such file"),
    ],
)
def test_a_faulty_method_of_ones_own_is_named(method, message):
    with pytest.raises(graphrec.InputError, match=message):
        evaluate(REVIEWS.head(200), methods=["popular", method])


def test_the_manuals_own_method_runs_from_a_file(tmp_path):
    manual = (ROOT / "docs/evaluate.md").read_text("utf-8")
    (file := tmp_path / "recent.py").write_text(
        re.search(r"class Recent.*?\n\n\n", manual, re.DOTALL)[0]
    )
    own = f"{file}:Recent"
    done = run("evaluate", *SAMPLE, "--against", own, "--method", "ease", "--tune")
    assert re.search(r"\nRecent +\.0[1-9]", done.stdout)
    assert re.search(r"Tuning +for recall@10, on a time split.*\n +ease", done.stdout)

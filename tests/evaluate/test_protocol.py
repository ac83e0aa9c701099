"""The splits, that they agree with an outside judge, and that nothing held out reaches
training.
"""

import csv
import gzip
import runpy
import shutil

import numpy as np
import polars as pl
import pytest
from support import ROOT, SAMPLE, real_data

import graphrec
from graphrec.core.dataset import REVIEWS
from graphrec.evaluate.scorer import Scorer
from graphrec.evaluate.splits import hold_out
from graphrec.evaluation import NAMED_SPLITS, Split
from graphrec.methods.registry import METHODS


def log(text):
    """Reviews from "user game day, ...", where a day of - is no date."""
    rows = [entry.split() for entry in text.split(",")]
    table = [
        {"user": user, "game": game, "at": None if day == "-" else int(day)}
        for user, game, day in rows
    ]
    return pl.DataFrame(table, REVIEWS)


def games(reviews):
    return "".join(reviews["game"])


def test_last_holds_out_each_final_review_but_no_only_one():
    held = hold_out(log("ann a -, ann b -, ann c -, bob d -"))
    assert (held.split, games(held.shown), games(held.answers)) == ("last", "abd", "c")


def test_only_an_enjoyed_game_is_an_answer():
    reviews = log("ann a -, ann b -, bob a -, bob c -, cy a -, cy d -").with_columns(
        liked=pl.Series([None, 0.25, None, 1, None, None], dtype=pl.Float64),
        hours=pl.Series([9.0, 9, 9, 9, 9, 0]),
    )
    held = hold_out(reviews)
    assert (games(held.shown), games(held.answers), games(held.held_out)) == (
        "aaa",
        "c",
        "bcd",
    )
    with pytest.raises(graphrec.InputError, match="Only an enjoyed game is an answer"):
        hold_out(reviews.head(2))


def test_only_a_sample_of_many_users_is_scored_and_the_rest_stay_held_out():
    few, every = (
        graphrec.connect().evaluate(
            *SAMPLE, split="last", against="popular", methods=["popular"], users=n
        )
        for n in (100, 10**6)
    )
    assert (few.protocol.scored_users, few.groups[0].users) == (100, 100)
    assert few.protocol.held_out_users == every.protocol.scored_users > 100
    assert few.protocol.training == every.protocol.training


def test_time_is_the_default_with_dates_and_scores_only_known_users():
    held = hold_out(log("ann a 1, ann b -, ann c 9, ann d 9, bob e 2, cy f 9"))
    assert (held.split, games(held.shown), games(held.answers)) == ("time", "ae", "cd")


def test_dates_that_are_all_alike_fall_back_to_last():
    assert hold_out(log("ann a 1, ann b 1")).split == "last"


@pytest.mark.parametrize(
    ("reviews", "split", "message"),
    [
        ("ann a -, ann b -", Split.time, "needs dates"),
        ("ann a 1, ann b 1", Split.time, "Try --split last"),
        ("ann a 1, bob b 2", None, "at least two reviews"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(reviews, split, message):
    with pytest.raises(graphrec.InputError, match=message):
        hold_out(log(reviews), split)


@pytest.fixture
def seen(monkeypatch):
    """Listens in on an evaluation: the judge, and the lists that it is handed."""
    heard, measure = [], Scorer.measure

    def listening(judge, lists):
        heard.append((judge, lists))
        return measure(judge, lists)

    monkeypatch.setattr(Scorer, "measure", listening)
    return heard


@pytest.mark.parametrize("split", NAMED_SPLITS)
@pytest.mark.parametrize("name", ["sample", "steam-reviews"])
def test_splits_and_figures_agree_with_the_outside_judge(name, split, seen, tmp_path):
    if not (path := ROOT.parent / "shared/tools/holdout.py").exists():
        pytest.skip(f"the outside judge is not at {path}")
    tool, out = runpy.run_path(path), tmp_path / "out"
    folder = tmp_path if name == "sample" else real_data(name)
    if name == "sample":
        shutil.copy(SAMPLE[0], folder)
        (folder / "games.csv.gz").write_bytes(gzip.compress(SAMPLE[1].read_bytes()))
    found = graphrec.connect().evaluate(
        folder, split=split, against="item-knn", methods=["item-knn"]
    )
    ((judge, lists),) = seen
    data = judge._data
    tool["split"](folder, split, out)
    # For these splits the judge takes any review for an answer, and we only an enjoyed
    # one.
    source = list(csv.DictReader(tool["read_text"](folder, "reviews").splitlines()))
    best = max(float(row["rating"]) for row in source)
    enjoyed = {
        (row["user"], row["game"]) for row in source if tool["enjoyed"](row, best)
    }
    answers = [
        row
        for row in tool["read_rows"](out / "answers.csv")
        if (row["user"], row["game"]) in enjoyed
    ]
    tool["write_rows"](out / "answers.csv", answers, ["user", "game"])
    with (out / "lists.csv").open("w", newline="") as file:
        rows = [
            (user, rank, game)
            for user, row in zip(
                data.users[judge.users],
                data.catalogue.ids.to_numpy()[lists],
                strict=True,
            )
            for rank, game in enumerate(row, 1)
        ]
        csv.writer(file).writerows([("user", "rank", "game"), *rows])

    shown = {
        (row["user"], row["game"]) for row in tool["read_rows"](out / "reviews.csv")
    }
    assert set(data.dataset.reviews.select("user", "game").rows()) == shown
    ours = found.results[0].figures["all"]
    assert tool["score"](out, out / "lists.csv") == {
        "users": found.protocol.scored_users,
        "recall@10": round(ours["recall"].value, 4),
        "ndcg@10": round(ours["ndcg"].value, 4),
        "games_recommended": round(ours["coverage"].value * found.protocol.games),
    }
    assert tool["taste"](out, out / "lists.csv") == {
        "taste@10": round(ours["taste"].value, 4),
        "commonest": round(ours["commonest"].value, 3),
    }


@pytest.mark.parametrize("split", NAMED_SPLITS)
def test_changing_every_answer_changes_nothing_that_is_learned(split, seen):
    reviews = pl.read_csv(SAMPLE[0]).head(500)
    answers = hold_out(
        reviews.with_columns(
            at="timestamp", liked=(pl.col("rating") - 1) / 4, hours=None
        ),
        split,
    ).answers
    is_answer = pl.struct("user", "game").is_in(
        answers.select(pl.struct("user", "game")).to_series().implode()
    )
    unplayed = pl.read_csv(SAMPLE[1]).filter(
        ~pl.col("game").is_in(reviews["game"].implode())
    )["game"]
    other = pl.lit(unplayed).gather(pl.int_range(pl.len()) % len(unplayed))
    changed = reviews.with_columns(
        game=pl.when(is_answer).then(other).otherwise("game"),
        rating=pl.when(is_answer).then(5).otherwise("rating"),
    )
    for each in reviews, changed:
        graphrec.connect().evaluate(each, SAMPLE[1], split=split, methods=["all"])

    assert len(answers) > 5
    before, after = np.array([lists for _, lists in seen]).reshape(
        2, 1 + len(METHODS), -1
    )
    assert (before == after).all()

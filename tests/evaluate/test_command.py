import csv
import json

import polars as pl
import pytest
from support import SAMPLE, run, write

import graphrec
from graphrec.cli.evaluation_tables import print_evaluation
from graphrec.cli.output import Output
from graphrec.core.score_parts import PARTS

# Held out: b for ann, b2 for bob (who has its other edition), and n, which nobody else
# has, for cy.
REVIEWS = (
    "who,thing,rating / ann,a,5 / ann,a,5 / ann,b,4 / bob,a,3 / bob,b,4 / bob,b2,5 / "
    "cy,b,4 / cy,n,4 / di,a,4"
)
GAMES = "game,title / a,Alpha / b,Beta / b2,Beta - PC / n,Novel"
COLUMNS = ["user=who", "reviews.csv:game=thing"]


@pytest.fixture
def shop(tmp_path):
    return write(tmp_path / "shop", reviews=REVIEWS, games=GAMES)


def evaluate(shop, **options):
    return graphrec.connect().evaluate(
        shop,
        **{"columns": COLUMNS, "against": "popular", "methods": ["popular"], "top": 1}
        | options,
    )


def test_files_are_evaluated_without_a_server_or_a_home(shop, tmp_path):
    columns = [word for column in COLUMNS for word in ("--column", column)]
    done = run(
        "--home",
        tmp_path / "home",
        "evaluate",
        shop,
        *columns,
        "--top",
        1,
        "--format",
        "json",
    )
    found = json.loads(done.stdout)
    assert found["protocol"] == {
        **{
            "source": str(shop),
            "split": "last",
            "cut": None,
            "top": 1,
            "cut_offs": [1],
            "seed": 0,
            "against": "hybrid",
        },
        **{
            "editions": False,
            "users": 4,
            "games": 4,
            "works": 3,
            "reviews": 8,
            "duplicates": 1,
            "training": 5,
        },
        **{"held_out_users": 3, "scored_users": 3, "answers": 3, "barred_answers": 1},
        **{"popularity": None, "kind": "game", "validation": None},
    }
    names = [result["method"] for result in found["results"]]
    assert " ".join(names) == "hybrid popular item2vec item-knn uv als ease tfidf"
    assert not (tmp_path / "home").exists()


def test_figures_come_by_history_length_and_by_the_games_reviews(shop):
    found = evaluate(shop)
    assert [
        (g.key, g.users, found.results[0].figures[g.key]["recall"].value)
        for g in found.groups
    ] == [
        ("all", 3, 1 / 3),
        ("history 1", 2, 0.5),
        ("history 2", 1, 0),
        ("game 0", 2, 0),
        ("game 1-4", 1, 1),
    ]


def test_allowing_editions_lets_one_be_found(shop):
    found = evaluate(shop, editions=True)
    assert (
        found.protocol.barred_answers,
        found.results[0].figures["history 2"]["recall"].value,
    ) == (0, 1)


def test_rating_errors_stand_beside_those_of_the_mean_of_the_shown_ratings(shop):
    baseline, uv = evaluate(
        shop, methods=["uv"]
    ).ratings  # The mean is 4, and the answers are 4, 5 and 4.
    assert (baseline.method, baseline.ratings, uv.method) == ("mean rating", 3, "uv")
    assert (
        baseline.figures["rmse"].value,
        baseline.figures["mae"].value,
    ) == pytest.approx((0.57735, 1 / 3), abs=1e-4)
    assert uv.figures["mae"].difference.value == pytest.approx(
        uv.figures["mae"].value - 1 / 3
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "random"}, "split is one of time, last, newcomers"),
        ({"methods": ["svd"]}, "Choose from: hybrid, popular"),
        ({"methods": "als"}, "methods takes a list"),
        ({"methods": ["genre"]}, "genre needs keywords"),
        ({"against": "all"}, 'No method is named "all"'),
        ({"top": 0}, "top is from 1"),
        ({"seed": 2**32}, "seed is from 0"),
    ],
)
def test_a_wrong_option_is_refused(shop, options, message):
    with pytest.raises(graphrec.InputError, match=message):
        evaluate(shop, **options)


def test_reading_options_need_files_and_files_need_reviews(shop):
    with pytest.raises(graphrec.InputError, match="need a PATH"):
        graphrec.connect().evaluate(core=5)
    with pytest.raises(graphrec.InputError, match="There are no reviews in"):
        graphrec.connect().evaluate(shop / "games.csv")


@pytest.fixture(scope="module")
def ablated():
    methods = ["popular", "user-knn:similarity=pearson,ratings=centred"]
    return graphrec.connect().evaluate(
        pl.read_csv(SAMPLE[0]).head(3000), SAMPLE[1], methods=methods, ablate=True
    )


def test_ablation_drops_each_part_and_compares_with_the_whole(ablated):
    whole = ablated.results[0].figures["all"]["novelty"]
    assert [result.method for result in ablated.ablations] == list(PARTS)
    without_popularity = ablated.ablations[-1].figures["all"]["novelty"]
    assert whole.difference is None
    assert without_popularity.difference.value == pytest.approx(
        without_popularity.value - whole.value
    )
    assert without_popularity.difference.low > 0


def test_tables_fit_100_columns_and_state_the_protocol(ablated, capsys):
    print_evaluation(ablated, Output.table, "ndcg")
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 100
    assert "…" not in text
    for said in (
        "time: the newest tenth",
        "seed 0",
        "Editions",
        "NDCG@10 by the user's",
        "without vector",
        "RMSE",
    ):
        assert said in text


def test_csv_has_a_row_for_each_figure_and_the_protocol_goes_to_stderr(ablated, capsys):
    print_evaluation(ablated, Output.csv, "recall")
    printed = capsys.readouterr()
    rows = list(csv.DictReader(printed.out.splitlines()))
    assert len(rows) == (3 + len(PARTS)) * len(ablated.groups) * 8 + 2 * 2
    (row,) = (
        row
        for row in rows
        if (row["method"], row["group"], row["metric"]) == ("popular", "all", "recall")
    )
    assert (
        float(row["difference_low"])
        == ablated.results[1].figures["all"]["recall"].difference.low
    )
    assert row["against"] == "hybrid"
    assert "seed 0" in printed.err

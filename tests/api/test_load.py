import csv
import json
import os
import socket
import subprocess
import threading
from contextlib import contextmanager

import polars as pl
import pytest
from support import COMMAND, run, write

import graphrec
from graphrec.api.locks import job

REVIEWS = (
    "user,game,rating,date / ann,p1,5,2020-01-01 / ann,p2,4,2020-02-01 / "
    "bob,p1,1,2020-01-05"
)
GAMES = (
    "game,title,keywords,developer / p1,Portal,Puzzle|PC,Valve / "
    "p2,Portal 2,puzzle|Co-op,Valve / br,Braid,Puzzle,"
)


@pytest.fixture
def files(tmp_path):
    return write(tmp_path / "first", reviews=REVIEWS, games=GAMES)


def test_three_reviews_are_enough_for_a_list(store, server, files):
    done = server.run("load", files)
    assert done.returncode == 0
    assert f"Writing to {server.home}" in done.stderr
    assert (
        "Reviews: 3 added, 0 updated, 0 already known, 0 duplicate, 0 skipped"
        in done.stdout
    )
    assert (
        "Of 2 games reviewed here, 2 have a title and 2 have keywords." in done.stdout
    )
    assert [game.game for game in store.recommend("bob").games] == [
        "br",
        "p2",
    ]  # Bob gave Portal one star.


def test_reviews_alone_are_enough_for_a_list(store, tmp_path):
    store.load(write(tmp_path, reviews="user,game / a,1 / a,2 / b,1"))
    (game,) = store.recommend("b").games
    assert (game.game, game.title, game.because) == ("2", None, "close in taste to 1")


def test_the_graph_is_as_documented(store, server, files):
    store.load(files, train=False)
    data = server.data()
    assert data["reviews"] == [
        ("ann", "p1", 0, 5.0, 1.0, None, 1577836800000),
        ("ann", "p2", 1, 4.0, 0.75, None, 1580515200000),
        ("bob", "p1", 0, 1.0, 0.0, None, 1578182400000),
    ]
    assert [(k["name"], k["kind"]) for (k,) in data["keywords"]] == [
        ("Co-op", "category"),
        ("PC", "category"),
        ("Puzzle", "category"),
        ("Valve", "maker"),
    ]


def test_loading_the_same_files_again_changes_nothing(store, server, files):
    store.load(files)
    before = server.data()
    again = store.load(files)
    assert server.data() == before
    assert (again.changes.reviews_known, again.changes.games_known, again.model) == (
        3,
        3,
        None,
    )
    assert store.status().model == 1


def test_more_files_add_to_the_store_and_keep_the_order_true(
    store, server, files, tmp_path
):
    store.load(files, train=False)
    more = (
        "user,game,rating,date / ann,br,3,2019-06-01 / bob,p1,5,2021-01-01 / "
        "cy,new,2,2021-01-01 / cy,new,2,2021-01-01"
    )
    changes = store.load(write(tmp_path / "more", reviews=more), train=False).changes
    assert (changes.reviews_added, changes.reviews_updated, changes.duplicates) == (
        2,
        1,
        1,
    )
    assert (changes.users_added, changes.users_known, changes.games_added) == (1, 2, 1)
    store.load(files, train=False)
    assert [row[:4] for row in server.data()["reviews"]] == [
        ("ann", "br", 0, 3.0),
        ("ann", "p1", 1, 5.0),
        ("ann", "p2", 2, 4.0),
        ("bob", "p1", 0, 5.0),
        ("cy", "new", 0, 2.0),
    ]


def test_a_game_loaded_again_has_its_keywords_replaced_and_keeps_what_the_file_lacks(
    store, files, tmp_path
):
    store.load(files, train=False)
    store.load(
        write(tmp_path / "more", games="game,keywords,price / p1,Classic,9.5"),
        train=False,
    )
    game = store.game("p1")
    assert (game.title, game.details) == ("Portal", {"price": 9.5})
    assert [each.keyword for each in game.keywords] == ["Classic", "Valve"]
    assert "PC" not in [each.keyword for each in store.keywords()]


@pytest.mark.parametrize(
    ("first", "liked"), [("a,x,0 / b,x,1", 1.0), ("a,x,5 / b,x,2", 0.0)]
)
def test_the_store_remembers_what_a_rating_of_one_means(
    store, server, tmp_path, first, liked
):
    store.load(
        write(tmp_path / "a", reviews=f"user,game,rating / {first}"), train=False
    )
    store.load(write(tmp_path / "b", reviews="user,game,rating / c,x,1"), train=False)
    assert server.data()["reviews"][-1][4] == liked


def test_stars_keep_their_meaning_around_a_load_on_another_scale(
    store, server, files, tmp_path
):
    store.load(files, train=False)
    before = server.data()["reviews"]
    critics = write(tmp_path / "critics", critics="user,game,rating / critic,p1,4")
    assert (
        server.run(
            "load", critics, "--scale", "critics.csv:ten", "--no-train"
        ).returncode
        == 0
    )
    assert store.load(files, train=False).changes.reviews_known == 3
    *stars, critic = server.data()["reviews"]
    assert (stars, critic[4]) == (before, pytest.approx(1 / 3))


def test_a_load_trains_though_nobody_reads_its_output(store, server, files):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed_pipe:
        done = subprocess.run(
            [*COMMAND, "load", files, "--home", server.home],
            stdout=closed_pipe,
            stderr=closed_pipe,
        )
    assert (done.returncode, store.status().model) == (0, 1)


def test_a_bad_last_file_means_that_nothing_is_written(store, server, files, tmp_path):
    bad = write(tmp_path / "bad", notes="user,thing,when / a,b,c")
    done = server.run("load", files, bad / "notes.csv")
    assert done.returncode == 1
    assert "--column" in done.stderr
    assert server.cypher("MATCH (node) RETURN count(node)") == [(0,)]


def test_skipped_rows_go_to_a_file_with_their_lines(store, tmp_path):
    rows = " / ".join(f"u{user},g,4" for user in range(40))
    # A row's text starts with the name of a column, which a spreadsheet must not run as
    # a formula.
    account = store.load(
        write(tmp_path, reviews=f"=user,game,rating / {rows} / late,,4"), train=False
    )
    (skipped,) = csv.DictReader(account.skipped_file.open())
    assert (skipped["line"], skipped["reason"]) == ("42", "no game")
    assert skipped["text"] == "'=user=late, game=, rating=4"
    assert store.status().reviews == 40


def test_a_dry_run_gives_the_account_without_a_server(files, tmp_path):
    done = run(
        "load", files, "--dry-run", "--format", "json", "--home", tmp_path / "home"
    )
    assert json.loads(done.stdout)["changes"]["reviews_added"] == 3
    assert not (tmp_path / "home").exists()


def test_core_keeps_users_and_games_with_enough_reviews(store, server, tmp_path):
    account = store.load(
        write(tmp_path, r="user,game / a,1 / a,2 / b,1 / b,2 / c,2 / c,3"),
        core=2,
        train=False,
    )
    assert account.outside_core == 2
    assert server.data()["users"] == [("a",), ("b",)]


def test_standard_input_and_data_frames_load(store, server):
    assert (
        server.spawn("load", "-", "--no-train", stdin="user,game\n007,NA\n").returncode
        == 0
    )
    store.load(pl.DataFrame({"customer": ["b"], "sku": ["0700026398"]}), train=False)
    assert [row[:2] for row in server.data()["reviews"]] == [
        ("007", "NA"),
        ("b", "0700026398"),
    ]


def test_a_second_writer_is_told_so(store, server, files):
    store.load(files, train=False)
    with job(store._connection.database):
        done = server.run("load", files)
    assert done.returncode == 1
    assert "Another graphrec command is writing" in done.stderr


def test_many_reviews_are_written_in_batches_of_whole_users(store, monkeypatch):
    written = []

    class Counting(graphrec.Progress):
        @contextmanager
        def step(self, label, total=None):
            yield written.append if label == "Writing reviews" else lambda amount: None

    monkeypatch.setattr("graphrec.graph.review_writer.BATCH_REVIEWS", 4)
    store.report_to(Counting())
    try:
        store.load(
            pl.DataFrame({"user": list("aaabbbcccd"), "game": list("xyzxyzxyzx")}),
            train=False,
        )
    finally:
        store.report_to(graphrec.Progress())
    assert written == [6, 3, 1]
    assert store.status().reviews == 10


def test_two_loads_at_once_never_double_a_review(store, server, files):
    def load():
        with server.connect() as own:
            try:
                outcomes.append(own.load(files, train=False).changes.reviews_added)
            except graphrec.BusyError:
                outcomes.append(0)

    outcomes = []
    threads = [threading.Thread(target=load) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == [0, 3]
    assert store.status().reviews == 3


def test_a_database_of_other_data_is_left_alone(store, server, files):
    server.cypher("CREATE (:User {id: 'theirs'})")
    with pytest.raises(graphrec.StoreError, match="not graphrec's"):
        store.load(files, replace=True)
    assert server.cypher("MATCH (node) RETURN node.id") == [("theirs",)]


def test_replace_asks_first_keeps_a_backup_and_spares_other_labels(
    store, server, files, tmp_path
):
    store.load(files, train=False)
    server.cypher("CREATE (:Note)")
    before = server.data()
    other = write(tmp_path / "other", reviews="user,game / z,9")

    refused = server.run("load", other, "--replace")
    assert (refused.returncode, server.data()) == (1, before)
    assert "--yes" in refused.stderr

    done = server.run("load", other, "--replace", "--yes", "--no-train")
    assert server.data()["users"] == [("z",)]
    assert server.cypher("MATCH (note:Note) RETURN count(note)") == [(1,)]
    store.restore(done.stderr.split("graphrec restore ")[1].splitlines()[0])
    assert server.data() == before


def test_an_export_that_came_out_empty_replaces_nothing(store, files, tmp_path):
    store.load(files, train=False)
    with pytest.raises(graphrec.InputError, match="no reviews"):
        store.load(
            write(tmp_path / "empty", reviews="user,game", games=GAMES), replace=True
        )
    assert store.status().reviews == 3


def test_a_query_reads_rows_from_another_graph(store, server, tmp_path):
    query = tmp_path / "rows.cypher"
    query.write_text(
        "UNWIND [1, 2] AS n RETURN 'c' + n AS customer, 'sku' AS product, "
        "'Thing' AS title, ['A', 'B'] AS tags, "
        "datetime('2020-01-01T00:00Z') AS date"
    )
    assert (
        server.run(
            "load", "--query", query, "--no-train", env=server.settings("NEO4J")
        ).returncode
        == 0
    )
    assert [(row[0], row[1], row[6]) for row in server.data()["reviews"]] == [
        ("c1", "sku", 1577836800000),
        ("c2", "sku", 1577836800000),
    ]
    assert [each.keyword for each in store.game("Thing").keywords] == ["A", "B"]


def test_a_query_cannot_write(store, server, tmp_path):
    query = tmp_path / "rows.cypher"
    query.write_text("CREATE (:Spy) RETURN 'a' AS user, 'b' AS game")
    done = server.run("load", "--query", query, env=server.settings("NEO4J"))
    assert done.returncode == 1
    assert "read access mode" in done.stderr
    assert server.cypher("MATCH (node) RETURN count(node)") == [(0,)]


def test_a_plain_load_never_reaches_neo4j_uri(store, server, files):
    with socket.create_server(("127.0.0.1", 0)) as theirs:
        settings = {"NEO4J_URI": f"bolt://127.0.0.1:{theirs.getsockname()[1]}"}
        assert server.run("load", files, "--no-train", env=settings).returncode == 0
        theirs.setblocking(False)
        with pytest.raises(BlockingIOError):
            theirs.accept()
    assert store.status().reviews == 3


def test_a_purchase_replaces_a_stored_view_and_a_refund_is_a_dislike(server, store):
    def load(*rows):
        columns = ["user", "game", "event"]
        store.load(pl.DataFrame(rows, columns, orient="row"), train=False)

    def liked():
        rows = "MATCH (:User)-[r:REVIEWED]->(g:Game) RETURN g.id, r.liked, r.rating"
        return sorted(server.cypher(rows))

    load(("ann", "a", "view"), ("ann", "b", "refund"), ("ann", "c", "purchase"))
    assert liked() == [("a", 0.5, None), ("b", 0, None), ("c", None, None)]
    load(("ann", "a", "purchase"), ("ann", "c", "view"))
    assert liked() == [("a", None, None), ("b", 0, None), ("c", None, None)]

"""Forgetting and hiding hold, whatever is loaded or restored afterwards."""

from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from support import write

import graphrec

REVIEWS = (
    "user,game,rating,date / ann,p1,5,2020-01-01 / bob,p1,3,2020-01-02 / "
    "cy,p2,5,2020-01-03 / cy,br,4,2020-01-04"
)
GAMES = "game,title / p1,Portal / p2,Portal 2 / p2x,Portal 2 - Xbox 360 / br,Braid"


@pytest.fixture
def files(store, tmp_path):
    store.load(
        folder := write(tmp_path / "first", reviews=REVIEWS, games=GAMES), train=False
    )
    return folder


def users(server):
    return [user for (user,) in server.data()["users"]]


def hidden(server):
    return [
        game
        for (game,) in server.cypher(
            "MATCH (g:Game) WHERE g.hidden RETURN g.id ORDER BY g.id"
        )
    ]


def row(user, game, date, rating=5):
    return pl.DataFrame(
        {"user": [user], "game": [game], "rating": [rating], "date": [date]}
    )


def test_restoring_an_older_backup_brings_back_neither_the_forgotten_nor_the_hidden(
    store, server, files, tmp_path
):
    store.backup(backup := tmp_path / "old.graphrec")
    store.forget("cy")
    store.hide("Portal 2")
    said = server.run("restore", backup, "--yes").stderr
    assert "Left out 2 reviews of users who have been forgotten" in said
    assert "Kept hiding 2 games" in said
    assert (users(server), hidden(server)) == (["ann", "bob"], ["p2", "p2x"])
    assert store.load(files, train=False).changes.forgotten == 2


def test_a_backup_carries_forgetting_and_hiding_to_another_store(
    store, server, files, tmp_path
):
    store.forget("cy")
    store.review("cy", "Portal")
    store.hide("Braid")
    store.backup(backup := tmp_path / "new.graphrec")
    server.wipe()
    store.restore(backup)
    store.load(
        files, pl.DataFrame({"game": ["brx"], "title": ["Braid - PC"]}), train=False
    )
    assert [review.game for review in store.user("cy").history] == ["p1"]
    assert hidden(server) == ["br", "brx"]


def test_someone_who_is_absent_can_be_forgotten(store, server, tmp_path):
    done = server.run("forget", "cy")
    assert (done.returncode, "no reviews by cy" in done.stderr) == (0, True)
    store.load(write(tmp_path, reviews=REVIEWS), train=False)
    assert users(server) == ["ann", "bob"]
    with pytest.raises(graphrec.InputError, match="no space"):
        store.forget("ann ")


@pytest.mark.parametrize("user", ["cy", "Smith, Cy", "5", "c" * 200])
def test_a_forgotten_users_rows_leave_the_skipped_files_and_stay_out(
    store, tmp_path, user
):
    good = " / ".join(f"u{number},g,4,2020-01-01" for number in range(99))
    bad = (
        f'"{user}",secret,4,never / ann,other,5,never / '
        f'"{user}",secret,4,2020-01-01,one,too,many'
    )
    folder = write(tmp_path, reviews=f"customer,game,rating,date / {good} / {bad}")
    first = store.load(folder, train=False).skipped_file
    assert first.read_text("utf-8").count("secret") == 2
    store.forget(user)
    for file in (
        first,
        store.load(folder, train=False).skipped_file,
        store.load(folder, dry_run=True).skipped_file,
    ):
        assert "secret" not in file.read_text("utf-8")
        assert "customer=ann" in file.read_text("utf-8")


def test_a_title_that_is_also_its_id_hides_every_edition(store, server):
    titles = ["Portal 2", "Portal 2 - Xbox 360", "Half-Life 2"]
    store.load(pl.DataFrame({"user": ["a", "b", "c"], "title": titles}), train=False)
    store.hide("Portal 2")
    assert hidden(server) == titles[:2]
    store.unhide("Portal 2")
    assert hidden(server) == []


def test_a_new_edition_of_a_hidden_title_is_hidden_and_one_that_was_let_out_is_not(
    store, server, files
):
    store.hide("portal 2")
    store.hide("br")
    store.unhide("p2x")
    editions = pl.DataFrame(
        {"game": ["p2g", "brx"], "title": ["Portal 2 Gold Edition", "Braid - PC"]}
    )
    for replacing in False, True:
        store.load(files, editions, replace=replacing, train=False)
        assert hidden(server) == ["br", "p2", "p2g"]
    store.unhide("Portal 2")
    store.load(files, editions, replace=True, train=False)
    assert hidden(server) == ["br"]


def test_a_hidden_game_that_a_replacing_load_lacks_is_gone_and_comes_back_hidden(
    store, server, files
):
    store.hide("Braid")
    store.hide("p1")
    store.load(row("z", "other", "2020-01-01"), replace=True, train=False)
    assert store.status().games == 1
    store.unhide("p1")
    store.load(files, train=False)
    assert hidden(server) == ["br"]


def test_a_future_date_in_the_store_neither_dates_a_live_review_nor_beats_true_rows(
    store, server, files
):
    server.cypher(
        "MATCH (:User {id: 'cy'})-[r:REVIEWED]->() SET r.at = datetime('2091-01-01')"
    )
    before = datetime.now(UTC) - timedelta(milliseconds=1)
    store.review("cy", "Portal 2", 1)
    newest = store.user("cy").history[0]
    assert (newest.game, newest.rating) == ("p2", 1)
    assert before <= newest.at <= datetime.now(UTC)
    store.load(row("cy", "br", "2021-01-01", 2), train=False)
    assert {review.game: review.rating for review in store.user("cy").history} == {
        "p2": 1,
        "br": 2,
    }


def test_forgetting_is_dated_now_and_holds_for_rows_that_were_ahead_of_the_clock(
    store, server, files
):
    ahead = row("cy", "p1", datetime.now(UTC) + timedelta(hours=9))
    store.load(ahead, train=False)
    server.cypher(
        "MATCH (:User {id: 'cy'})-[r:REVIEWED]->({id: 'br'}) "
        "SET r.at = datetime('2091-01-01')"
    )
    store.forget("cy")
    store.load(
        files,
        ahead,
        row("cy", "p2x", datetime.now(UTC) + timedelta(minutes=1)),
        train=False,
    )
    assert [review.game for review in store.user("cy").history] == ["p2x"]


def test_a_forgetting_that_was_dated_in_the_future_does_not_bar_a_user_until_then(
    store, server, files
):
    store.forget("cy")
    server.cypher(
        "MATCH (gone:GraphrecForgotten) SET gone.at = datetime('2091-01-01') "
        "REMOVE gone.ahead"
    )
    store.load(
        files, row("cy", "p1", datetime.now(UTC) + timedelta(minutes=1)), train=False
    )
    assert [review.game for review in store.user("cy").history] == ["p1"]

import threading
from contextlib import nullcontext
from dataclasses import replace

import polars as pl
import pytest
from support import write

import graphrec
from graphrec.api import live_changes
from graphrec.api import train as training
from graphrec.api.locks import job
from graphrec.learn.training import Training
from graphrec.results import HeldOut

REVIEWS = "user,game,rating / ann,p1,5 / ann,p2,4 / bob,p1,3 / cy,br,5 / cy,fez,5"
GAMES = (
    "game,title / p1,Portal / p2,Portal 2 / p2x,Portal 2 - Xbox 360 / br,Braid / "
    "fez,Fez"
)


@pytest.fixture
def files(store, tmp_path):
    store.load(folder := write(tmp_path, reviews=REVIEWS, games=GAMES))
    return folder


def listed(store, user, **shape):
    return [game.game for game in store.recommend(user, **shape).games]


def test_a_review_counts_at_once_and_can_be_removed(store, server, files):
    assert server.run("review", "dee", "braid", "--rating", 4).returncode == 0
    assert listed(store, "dee")[0] == "fez"
    assert ("dee", "br", 0, 4.0, 0.75) in [row[:5] for row in server.data()["reviews"]]
    store.review("dee", "Fez")
    assert [review.game for review in store.user("dee").history] == ["fez", "br"]
    assert store.status().reviews_since_training == 2

    assert server.run("review", "dee", "Fez", "--remove").returncode == 0
    assert listed(store, "dee")[0] == "fez"
    with pytest.raises(graphrec.NotFoundError, match="no review"):
        store.remove_review("dee", "Fez")
    store.remove_review("dee", "Braid")
    assert store.status().users == 3
    for bad in {"user": " "}, {"rating": 6}, {"rating": float("nan")}, {"hours": -1}:
        with pytest.raises(graphrec.InputError):
            store.review(**{"user": "dee", "game": "Fez"} | bad)


def test_editions_are_explained(store, files):
    assert "p2x" not in listed(store, "ann")
    assert "p2x" in listed(store, "ann", editions=True)
    assert (
        store.explain("ann", "p2x").why_not
        == "ann has reviewed another edition, Portal 2 (p2)"
    )
    assert (
        store.explain("bob", "p2x").why_not
        == "another edition is number 1: Portal 2 (p2)"
    )
    store.load(pl.DataFrame({"game": ["p2x"], "edition_of": ["p2x"]}), train=False)
    assert "p2x" in listed(store, "ann")


def test_a_full_export_brings_back_neither_the_hidden_nor_the_forgotten(
    store, server, files
):
    assert [game.game for game in store.hide("portal 2")] == ["p2", "p2x"]
    assert "backups" in server.run("forget", "cy").stderr
    assert store.explain("bob", "p2").why_not == "it is hidden"
    assert store.search("portal 2")[0].game != "p2"
    for replacing in False, True:
        assert store.load(files, replace=replacing).changes.forgotten == 2
        assert sorted(listed(store, "bob")) == ["br", "fez"]
        assert server.data()["users"] == [("ann",), ("bob",)]
    assert "cy" not in [
        value
        for (node,) in server.cypher("MATCH (n) RETURN properties(n)")
        for value in node.values()
    ]

    store.unhide("Portal 2")
    assert listed(store, "bob")[0] == "p2"
    store.review("cy", "Portal")
    store.load(files, train=False)
    assert [review.game for review in store.user("cy").history] == ["p1"]


def test_live_changes_go_through_while_a_training_holds_the_store(store, server, files):
    with job(store._connection.database), server.connect() as other:
        other.review("dee", "Braid")
        other.hide("Fez")
        other.forget("ann")
        assert sorted(listed(other, "dee")) == ["p1", "p2"]


def test_rollback_returns_to_the_model_before_and_older_ones_are_removed(
    store, server, files
):
    store.train()
    second = store.recommend("bob")
    store.train()
    assert [(model.id, model.active) for model in store.models()] == [
        (3, True),
        (2, False),
    ]
    assert server.cypher(
        "MATCH (e:Embedding) RETURN DISTINCT e.model ORDER BY e.model"
    ) == [(2,), (3,)]
    assert "Model 2 is on" in server.run("rollback").stderr
    assert store.recommend("bob") == second
    with pytest.raises(graphrec.NotReadyError, match="No model from before"):
        store.rollback()


@pytest.mark.parametrize(
    ("recall", "worse"), [(0.05, True), (0.19, False), (0.3, False)]
)
def test_clearly_worse_means_by_more_than_chance(recall, worse):
    assert training.is_clearly_worse(HeldOut(1000, recall, 0.2)) == worse


def test_a_model_that_popularity_clearly_beats_needs_force(store, files, monkeypatch):
    learn = Training.model
    monkeypatch.setattr(
        Training,
        "model",
        lambda *given: replace(learn(*given), held_out=HeldOut(1000, 0.05, 0.2)),
    )
    with pytest.raises(graphrec.WorseModelError, match="--force"):
        store.train()
    assert (store.status().model, store.status().problems) == (1, ())
    assert store.train(force=True).id == 2


def test_readers_see_no_error_and_no_mixed_list_during_switches(
    sample_to_change, server
):
    store = sample_to_change
    first = store.status().model
    seen, stop = [], threading.Event()

    def read():
        while not stop.wait(0.02):
            try:
                seen.append(store.recommend("u1"))
            except graphrec.GraphrecError as error:
                seen.append(error)

    reader = threading.Thread(target=read)
    reader.start()
    try:
        store.train()
        store.train()
    finally:
        stop.set()
        reader.join()
    by_model = {ranking.model: ranking for ranking in seen}
    assert {first, first + 1} <= by_model.keys()
    assert all(ranking == by_model[ranking.model] for ranking in seen)
    # Each of the two models that are kept has two indexes.
    assert len(server.cypher("SHOW VECTOR INDEXES")) == 4


@pytest.mark.parametrize(
    ("rating", "fits"), [(0, False), (0.5, True), (5, True), (5.5, False)]
)
def test_a_rating_must_be_on_the_stores_scale(store, tmp_path, rating, fits):
    store.load(write(tmp_path, reviews=REVIEWS), train=False)
    with (
        nullcontext()
        if fits
        else pytest.raises(graphrec.InputError, match="from 1 to 5")
    ):
        store.review("dee", "br", rating)
    assert store.status().reviews == 5 + fits


@pytest.mark.parametrize(
    ("game", "stored"), [("br", []), ("p1", [(5.0, pytest.approx(4 / 9))])]
)
def test_a_review_that_waits_for_a_replacing_load_meets_the_new_data(
    store, server, tmp_path, monkeypatch, game, stored
):
    store.load(write(tmp_path / "old", reviews=REVIEWS), train=False)
    take_lock = live_changes.changing_data

    def after_a_load(database):
        store.load(
            write(tmp_path / "new", reviews="user,game,rating / zed,p1,9"),
            replace=True,
            train=False,
        )
        return take_lock(database)

    monkeypatch.setattr(live_changes, "changing_data", after_a_load)
    with nullcontext() if stored else pytest.raises(graphrec.NotFoundError):
        store.review("dee", game, 5)
    assert (
        server.cypher(
            "MATCH (:User {id: 'dee'})-[review]->() RETURN review.rating, review.liked"
        )
        == stored
    )
    assert store.status().games == 1


def test_loading_the_same_file_again_does_not_undo_a_rollback(store, files, tmp_path):
    new = write(tmp_path / "new", reviews="user,game,rating / dee,br,4")
    store.load(new)
    store.rollback()
    assert store.load(new).model is None
    assert store.status().model == 1
    store.review("dee", "Fez")
    assert store.load(new).model.id == 3

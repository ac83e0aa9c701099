"""Data that is too large for the machine's memory or disk."""

import shutil
from types import SimpleNamespace

import polars as pl
import pytest
from support import SAMPLE

import graphrec

REVIEWS = pl.DataFrame({"user": ["ann", "ann", "bob"], "game": ["a", "b", "a"]})
TERABYTE = 2**40


def test_a_load_that_could_not_be_trained_on_writes_nothing(store, monkeypatch):
    store.load(REVIEWS.head(1), train=False)
    monkeypatch.setattr("graphrec.api.capacity.TRAINING_BYTES", TERABYTE)
    with pytest.raises(graphrec.InputError, match=r"3 reviews.*3072\.0 GB.*--core 5"):
        store.load(REVIEWS, replace=True)
    assert (store.status().reviews, store.status().users) == (1, 1)
    assert store.load(REVIEWS, train=False).changes.reviews_added == 2


def test_a_load_that_the_disk_has_no_room_for_writes_nothing(store, monkeypatch):
    if not store._connection.server:
        pytest.skip("The disk of another server is not known.")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(graphrec.InputError, match=r"Storing 3 reviews.*--core 5"):
        store.load(REVIEWS, train=False)
    assert store.status().games == 0


def test_an_evaluation_that_lacks_memory_takes_some_users_and_says_so(monkeypatch):
    def protocol():
        return graphrec.connect().evaluate(*SAMPLE, methods=["popular"]).protocol

    whole = protocol()
    monkeypatch.setattr(
        "graphrec.api.capacity.most_reviews", lambda *_: whole.reviews * 0.6
    )
    half = protocol()
    assert half.source == f"one user in 2 of {whole.source}"
    assert half.users == pytest.approx(whole.users / 2, rel=0.15)
    assert half.reviews / half.users == pytest.approx(
        whole.reviews / whole.users, rel=0.15
    )

import tempfile

import numpy as np
import polars as pl
import pytest
from gensim.models import word2vec

from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import GAMES, REVIEWS
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ORDER
from graphrec.learn.content import Content
from graphrec.learn.item2vec import FIRST_PASS, Item2Vec
from graphrec.learn.pairs import Pairs


@pytest.fixture
def untrained():
    """Each user has three games in a row. Nothing is known of game 0."""
    catalogue = Catalogue(pl.DataFrame([{"id": f"{n:02}"} for n in range(40)], GAMES))
    rows = [
        {"user": str(user), "game": f"{1 + (user + n) % 39:02}"}
        for user in range(400)
        for n in range(3)
    ]
    reviews = pl.DataFrame(rows, REVIEWS)
    users = reviews["user"].unique(maintain_order=True)
    histories = Histories.of(reviews, users, catalogue.ids)
    pairs = Pairs(histories, IN_ORDER)
    return Item2Vec(histories, pairs, Content(catalogue)), histories, pairs


def test_a_game_that_nothing_is_known_of_has_no_direction(untrained):
    item2vec, _, pairs = untrained
    for vectors in item2vec.vectors(pairs):
        assert np.linalg.norm(vectors, axis=1) == pytest.approx(
            [0] + [1] * 39, abs=1e-5
        )


@pytest.mark.parametrize(("folder", "opened_in_cpp"), [("Zoe", True), ("Zoë", False)])
def test_only_an_ascii_path_reaches_the_reader_that_hangs_on_windows(
    untrained, folder, opened_in_cpp, tmp_path, monkeypatch
):
    from_file, opened = word2vec.train_epoch_cbow, []

    def recording(model, path, *others):
        opened.append(path)
        return from_file(model, path, *others)

    monkeypatch.setattr(word2vec, "train_epoch_cbow", recording)
    (tmp_path / folder).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / folder))
    item2vec, histories, pairs = untrained
    before = item2vec.vectors(pairs).target

    item2vec.train(histories, FIRST_PASS)

    assert bool(opened) == (opened_in_cpp and str(tmp_path).isascii())
    assert abs(item2vec.vectors(pairs).target - before).max() > 0.01

import ctypes

import pytest
from gensim.models import Word2Vec

from graphrec.arrays.gensim_repair import exported_address, repair_dot_product


@pytest.fixture
def as_on_apple_silicon():
    """Have gensim use the wrapper that it chooses there."""
    our_dot = ctypes.c_void_p.from_address(exported_address("our_dot"))
    usual = our_dot.value
    our_dot.value = exported_address("our_dot_float")
    yield
    our_dot.value = usual


def after_one_step():
    """Train on a dot product of exactly -1, and return the output vector that moved."""
    model = Word2Vec(
        vector_size=1, min_count=1, sample=0, negative=1, alpha=0.1, workers=1
    )
    model.build_vocab([["a"]])
    model.wv.vectors[:], model.syn1neg[:] = 1, -1
    model.train([["a", "a"]], total_words=2, epochs=1)
    return model.syn1neg[0, 0]


@pytest.mark.usefixtures("as_on_apple_silicon")
def test_a_dot_product_of_minus_one_is_no_error(capfd):
    # If this fails, gensim has fixed the fault, and the repair can go.
    after_one_step()
    assert "our_dot_float" in capfd.readouterr().err

    repair_dot_product()

    # Two steps of 0.1 * (1 - sigmoid(dot)) * input: 0.0731, then 0.0703 * 0.9269.
    assert after_one_step() == pytest.approx(-0.8617, abs=0.001)
    assert capfd.readouterr().err == ""

"""Two games whose one keyword has the rarity r have the likeness r² / (r² + 5)."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

from graphrec.arrays.operations import matrix
from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import GAMES
from graphrec.core.model import (
    LIKELY,
    PRIOR_COLUMNS,
    QUALITY_SIGNAL,
    TASTE_PRIOR,
    Weight,
)
from graphrec.core.score_parts import NEIGHBOUR_NAMES, WEIGHTED_PARTS
from graphrec.learn.keyword_neighbours import keyword_neighbours


def shop(size, tagged, add_ons=()):
    """A catalogue whose first games share one tag, and a model that favours none."""
    games = [
        {
            "id": f"{n:03}",
            "tag": ["Puzzle"] if n < tagged else None,
            "stated_kind": "add-on" if n in add_ons else None,
        }
        for n in range(size)
    ]
    model = SimpleNamespace(
        source=np.ones((size, 1), np.float32),
        target=np.zeros((size, 1), np.float32),
        prior=np.zeros((size, PRIOR_COLUMNS), np.float32),
        weights={part.name: Weight((1, 0), (1, 0)) for part in WEIGHTED_PARTS},
        neighbours=dict.fromkeys(NEIGHBOUR_NAMES, csr_array((size, size))),
    )
    return model, Catalogue(pl.DataFrame(games, GAMES))


def neighbours(model, catalogue):
    found = keyword_neighbours(model, catalogue).todok()
    return {pair: round(float(value), 4) for pair, value in found.items() if value}


def test_games_that_share_a_rare_keyword_are_each_others_neighbours():
    # The rarity is ln(8 / 2).
    assert neighbours(*shop(8, tagged=2)) == {(0, 1): 0.2776, (1, 0): 0.2776}


def test_a_common_keyword_makes_no_neighbours_but_counts_for_other_neighbours():
    model, catalogue = shop(8, tagged=4)
    assert neighbours(model, catalogue) == {}
    model.neighbours["together"] = matrix(-0.5, [0], [3], (8, 8))
    assert neighbours(model, catalogue) == {(0, 3): 0.0877}


def test_neighbours_are_of_one_kind():
    found = neighbours(*shop(16, tagged=4, add_ons=[1, 3]))
    assert set(found) == {(0, 2), (2, 0), (1, 3), (3, 1)}


@pytest.mark.parametrize("column", [LIKELY, TASTE_PRIOR, QUALITY_SIGNAL, None])
def test_of_equally_like_games_the_32_with_the_best_prior_or_vector_are_kept(column):
    model, catalogue = shop(200, tagged=40)
    rising = np.linspace(0, 1, 200)
    if column is None:
        model.target[:, 0] = rising
    else:
        model.prior[:, column] = rising
    found = neighbours(model, catalogue)
    assert sorted(other for game, other in found if game == 0) == list(range(8, 40))

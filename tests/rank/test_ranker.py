"""The search for candidates among many games, against scoring every game by the formula
written out.
"""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from graphrec.core.catalogue import Catalogue
from graphrec.core.dataset import GAMES, REVIEWS, Dataset
from graphrec.core.histories import Histories
from graphrec.core.score_parts import NEXT, TOGETHER
from graphrec.core.shape import Shape
from graphrec.learn.training import train
from graphrec.rank.ranker import EXACT_GAMES, Ranker
from graphrec.rank.rules import Rules

SIZE, SHELF = 2 * EXACT_GAMES, 40


@pytest.fixture(scope="module")
def shop():
    chance = np.random.default_rng(0)
    games = [
        {
            "id": f"{n:04}",
            "title": f"Saga{n // 4} {n}",
            "tag": [f"shelf{n // SHELF}", f"k{n % 7}"],
        }
        for n in range(SIZE)
    ]
    reviews = [
        {"user": f"u{user}", "game": f"{game:04}"}
        for user, shelf in enumerate(chance.integers(SIZE // SHELF, size=4000))
        for game in dict.fromkeys(
            (SHELF * shelf + chance.zipf(1.3, chance.integers(1, 12))) % SIZE
        )
    ]
    data = Dataset(pl.DataFrame(reviews, REVIEWS), pl.DataFrame(games, GAMES))
    catalogue, users = (
        Catalogue(data.games),
        data.reviews["user"].unique(maintain_order=True),
    )
    histories, model = Histories.of(data.reviews, users, catalogue.ids), train(data)

    def lists(**options):
        shape = replace(Shape.of(**options), limits=False)
        ranker = Ranker(
            model,
            catalogue,
            histories,
            Rules(catalogue, histories, users, shape),
            shape.popularity,
        )
        return ranker.all_lists(np.arange(len(users)), shape.top)

    return lists, {
        dial: every_score(model, catalogue, histories, dial) for dial in (0.2, 1)
    }


def every_score(model, catalogue, histories, dial):
    recent, whole = histories.taste(model.memory, np.arange(histories.users))
    taste, ln = (
        recent @ model.source,
        np.log(histories.length)[:, None].astype(np.float32),
    )
    level, slope, gem, _, quality = model.prior.T
    signals = {
        "next": np.log1p(
            NEXT.saturation * (recent @ model.neighbours["next"]).toarray()
        ),
        "together": np.log1p(
            TOGETHER.saturation * (whole @ model.neighbours["together"]).toarray()
        ),
        "text": (recent @ model.neighbours["text"]).toarray(),
        "vector": taste / np.linalg.norm(taste, axis=1, keepdims=True) @ model.target.T,
        "keywords": (recent @ catalogue.keywords).toarray() @ catalogue.keywords.T,
        "quality": quality,
    }
    scores = dial * (level + ln * slope) + (1 - dial) * gem
    for part, ((a, b), (taste_a, taste_b)) in model.weights.items():
        scores += (
            np.maximum(dial * (a + b * ln) + (1 - dial) * (taste_a + taste_b * ln), 0)
            * signals[part]
        )
    scores[histories.owned.nonzero()] = -np.inf
    return scores


@pytest.mark.parametrize("dial", [0.2, 1])
@pytest.mark.parametrize(("top", "sorted_leads"), [(10, SIZE), (300, SIZE), (300, 1)])
def test_the_search_finds_nearly_all_of_the_best_games_and_scores_them_exactly(
    shop, top, dial, sorted_leads, monkeypatch
):
    monkeypatch.setattr("graphrec.rank.ranker.FEWEST_SORTED", sorted_leads)
    lists, scores = shop[0], shop[1][dial]
    found = lists(top=top, popularity=dial)
    assert np.allclose(
        found.scores, np.take_along_axis(scores, found.games, 1), atol=1e-4
    )
    assert (
        found.scores >= np.partition(scores, -top)[:, -top, None] - 1e-4
    ).mean() > 0.995


@pytest.mark.parametrize("sorted_leads", [SIZE, 1])
def test_a_narrow_filter_is_scored_exactly(shop, sorted_leads, monkeypatch):
    monkeypatch.setattr("graphrec.rank.ranker.FEWEST_SORTED", sorted_leads)
    lists, scores = shop[0], shop[1][0.2]
    found = lists(with_=["k3"], popularity=0.2)
    assert (found.games % 7 == 3).all()
    assert np.allclose(found.scores, -np.sort(-scores[:, 3::7])[:, :10], atol=1e-4)

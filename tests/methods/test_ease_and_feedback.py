import numpy as np
import polars as pl
import pytest
from support import SAMPLE

from graphrec.methods import ease
from graphrec.methods.registry import parse
from graphrec.methods.training_data import TrainingData
from graphrec.read import read


def test_ease_gives_what_a_ridge_regression_for_each_game_does(monkeypatch):
    monkeypatch.setattr(ease, "BLOCK", 16)
    data = TrainingData(read(pl.read_csv(SAMPLE[0]).head(300)).settle().dataset)
    method = parse("ease:penalty=2,feedback=plain")
    method.fit(data)
    scores = method.parts(data.everyone)["neighbours"]

    owned = data.everyone.owned.toarray().astype(float)
    assert owned.shape[1] > 3 * ease.BLOCK
    for game in range(0, owned.shape[1], 7):
        others = np.delete(owned, game, axis=1)
        gram = others.T @ others + 2 * np.eye(others.shape[1])
        weights = np.linalg.solve(gram, others.T @ owned[:, game])
        assert scores[:, game] == pytest.approx(others @ weights, abs=1e-5)


def test_past_its_limit_ease_keeps_to_the_most_reviewed_games_and_says_so(world):
    shop = world({"ann": "a", "bob": "a b rare", "cy": "a b"})
    assert shop.scores("ease", "ann")["rare"] > 0
    assert shop.fit("ease").caveat(shop.data) is None
    # a and b are together twice, and a has three reviews.
    scores = shop.scores("ease:games=2,penalty=1", "ann")
    assert scores == pytest.approx({"a": 0, "b": 2 / (3 + 1), "rare": 0})
    assert "the 2 most reviewed of 3 games" in parse("ease:games=2").caveat(shop.data)
    reasons = [each.because for each in shop.lists("ease:games=2")["ann"]]
    assert reasons == ["players of a also have it", "popular overall"]


@pytest.mark.parametrize("name", ["als:factors=3,penalty=1,confidence=2,", "ease:"])
@pytest.mark.parametrize(
    ("column", "much", "little"), [("hours", 50, 0.1), ("rating", 5, 1)]
)
def test_graded_feedback_prefers_the_game_that_people_enjoy(name, column, much, little):
    # Everyone who has the hit has both other games, and only one of them is any good.
    values = {"hit": much, "good": much, "poor": little}
    rows = [(f"u{n}", game, value) for n in range(9) for game, value in values.items()]
    rows += [(f"v{n}", "other", much) for n in range(9)] + [("ann", "hit", much)]
    log = pl.DataFrame(rows, {"user": str, "game": str, column: float}, orient="row")
    settled = read(log).settle()
    data = TrainingData(settled.dataset, settled.scale)

    def good_and_poor(feedback):
        method = parse(f"{name}feedback={feedback}")
        method.fit(data)
        (scores,) = method.parts(data.everyone).values()
        return scores[-1, data.catalogue.ids.is_in(["good", "poor"])]

    good, poor = good_and_poor("plain")
    assert good == pytest.approx(poor, rel=0.05)
    good, poor = good_and_poor("graded")
    assert good > poor + 0.1 * abs(good)

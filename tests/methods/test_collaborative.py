"""Worked examples for the methods that go by other people's reviews."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from graphrec.methods.clusters import fill_cells
from graphrec.methods.similarity import Neighbours

RATINGS = {"ann": "a:5 b:3 c:1", "bob": "a:4 b:4 c:1 d:5", "cy": "a:1 c:5 d:2 e:4"}


def test_popular_counts_reviews_and_breaks_ties_by_id(world):
    games = world({"ann": "x", "bob": "c b a", "cy": "c"}).lists("popular")["ann"]
    assert [(entry.game, entry.score) for entry in games] == [
        ("c", 2),
        ("a", 1),
        ("b", 1),
    ]
    assert games[0].because == "popular overall: 2 reviews"


@pytest.mark.parametrize(
    ("measure", "weighting", "bob", "cy"),
    [
        ("cosine", "raw", 0.7324, 0.2492),  # 33 / sqrt(35 * 58), 10 / sqrt(35 * 46)
        (
            "cosine",
            "centred",
            0.7071,
            0,
        ),  # (2, 0, -2) with (.5, .5, -2.5, 1.5); cy's is negative
        ("cosine", "liked", 0.8165, 0),  # 2 / sqrt(2 * 3)
        ("jaccard", "raw", 0.75, 0.4),
        ("jaccard", "liked", 0.6667, 0),
        ("pearson", "raw", 0.8660, 0),  # (5, 3, 1) with (4, 4, 1); cy's is -1
        ("euclidean", "raw", 0.1614, 0.1135),  # 1 / (1 + sqrt(27)), 1 / (1 + sqrt(61))
    ],
)
def test_similarities_are_those_worked_out_by_hand(world, measure, weighting, bob, cy):
    rows = world(RATINGS).data.everyone.weights(weighting)
    assert Neighbours(rows, measure, 5).nearest(rows, np.arange(3)).toarray()[
        0
    ] == approx([0, bob, cy], abs=1e-4)


def test_user_knn_ranks_by_the_sum_and_predicts_the_weighted_mean(world):
    shop = world(RATINGS)
    assert shop.scores("user-knn:similarity=jaccard", "ann")["d"] == approx(
        0.75 * 5 + 0.4 * 2
    )
    assert shop.predicted("user-knn:similarity=jaccard", "ann")["d"] == approx(
        3.9565, abs=1e-4
    )
    assert shop.lists("user-knn")["ann"][0].because == "reviewed by 2 similar players"


def test_user_knn_hears_only_the_nearest_k(world):
    scores = world(RATINGS).scores("user-knn:similarity=jaccard,k=1", "ann")
    assert (scores["d"], scores["e"]) == (3.75, 0)


def test_centred_predictions_add_the_neighbours_offset_to_the_users_mean(world):
    predicted = world(RATINGS).predicted("user-knn:ratings=centred", "ann")
    assert (predicted["d"], predicted["e"]) == approx((3 + 1.5, 3))


def test_a_thumb_down_is_a_rating_and_a_blank_is_not(world):
    shop = world({"ann": "a:1", "bob": "a:1 b:0", "cy": "a:1 b:1", "di": "a:1 b"})
    assert shop.predicted("user-knn:similarity=jaccard", "ann")["b"] == approx(
        0.5 / 1.5
    )


def test_item_knn_adds_up_the_votes_of_the_users_games(world):
    shop = world(RATINGS)  # d's Jaccard with a, b and c is 2/3, 1/3 and 2/3.
    assert shop.scores("item-knn:similarity=jaccard", "ann")["d"] == approx(5)
    assert shop.predicted("item-knn:similarity=jaccard", "ann")["d"] == approx(3)
    assert (
        shop.lists("item-knn:similarity=jaccard")["ann"][0].because
        == "players of a also have it"
    )


def test_clusters_predict_the_mean_of_the_cell(world):
    shop = world(
        {
            "a1": "p:5 q:4 x:1",
            "a2": "p:4 q:5",
            "a3": "p:3",
            "b1": "x:5 y:5 p:2",
            "b2": "x:4 y:4",
        }
    )
    assert shop.predicted("clusters:users=2,games=2", "a3") == approx(
        {"p": 4.2, "q": 4.2, "x": 1, "y": 1}
    )


@pytest.mark.parametrize(("k", "filled"), [(1, 4), (2, 3.5)])
def test_an_empty_cell_is_filled_from_the_nearest_clusters_that_have_it(k, filled):
    means = np.array([[0, 0], [4, 0], [2, 0]], np.float32)
    closeness = np.array([[1, 0.6, 0.2], [0.6, 1, 0], [0.2, 0, 1]], np.float32)
    assert fill_cells(means, means > 0, closeness, k, otherwise=3) == approx(
        np.array([[filled, 3], [4, 3], [2, 3]])
    )


def test_uv_recovers_a_missing_entry_of_a_matrix_of_rank_one(world):
    tastes, traits = (-1, -0.5, 0, 0.5, 1), (-2, -1, 0, 1, 2)
    reviews = {
        f"u{i}": " ".join(
            f"g{j}:{3 + u * v}" for j, v in enumerate(traits) if (i, j) != (4, 3)
        )
        for i, u in enumerate(tastes)
    }
    assert world(reviews).predicted("uv:factors=1,penalty=0.001,rounds=50", "u4")[
        "g3"
    ] == approx(4, abs=0.02)


def test_als_with_equal_confidence_is_the_best_approximation_of_its_rank(world):
    # The first singular vector of [[1, 1], [1, 0]] is (.851, .526), and bob's row is
    # projected onto it.
    scores = world({"ann": "a b", "bob": "a"}).scores(
        "als:factors=1,confidence=1,penalty=0.001,rounds=100", "bob"
    )
    assert scores == approx({"a": 0.724, "b": 0.447}, abs=0.01)


def test_als_solves_anew_for_someone_it_was_not_fitted_on(world):
    shop = world({"ann": "a b", "bob": "a"})
    stranger = replace(shop.person("ann"), rows=np.array([-1]))
    scores = shop.fit("als:factors=1,confidence=1,penalty=0.001,rounds=100").parts(
        stranger
    )["taste"]
    assert scores[0] == approx([1.171, 0.724], abs=0.01)


def test_item2vec_has_40_dimensions_for_games_with_five_reviewers(world):
    vectors = (
        world({f"u{n}": "a b" + " c" * (n > 0) for n in range(5)})
        .fit("item2vec")
        .vectors
    )
    assert vectors.shape == (3, 40)
    assert np.linalg.norm(vectors, axis=1) == approx([1, 1, 0])


def test_thesis_adds_keyword_overlap_to_the_cosine_of_the_nearest_games(world):
    shop = world(
        {"ann": "a b"},
        {"a": "RPG|Magic", "b": "RPG|Space", "c": "Golf", "d": "RPG|Magic", "e": "RPG"},
    )
    method = shop.fit("thesis:neighbours=2")
    method.vectors = np.array(
        [[0.8, 0.6], [0.8, -0.6], [1, 0], [0.8, 0.6], [0.6, 0.8]], np.float32
    )
    assert [
        (e.game, e.parts["vector"], e.parts["keywords"], e.because)
        for e in shop.lists(method)["ann"]
    ] == [
        ("d", 0.8, 0.4, "close in taste to a; shares Magic, RPG"),
        ("c", 1, 0, "close in taste to a"),
        ("e", 0.6, 0, "close in taste to a"),
    ]


def test_game_rules_need_support_and_confidence(world):
    shop = world({"ann": "a", "bob": "a b c", "cy": "a b", "di": "a b", "ed": "c"})
    assert shop.scores("game-rules:support=1", "ann") == {"a": 0, "b": 0.75, "c": 0.25}
    assert shop.scores("game-rules:support=2", "ann")["c"] == 0
    assert shop.scores("game-rules:support=1,confidence=0.5", "ann")["c"] == 0
    assert (
        shop.lists("game-rules")["ann"][0].because
        == "a → this game (support 0.6, confidence 0.75)"
    )


def test_a_vector_reason_cites_the_users_closest_game(world):
    shop = world({"ann": "a b", "bob": "c d"})
    method = shop.fit("item2vec")
    method.vectors = np.array([[1, 0], [0, 1], [0.6, 0.8], [0.96, 0.28]], np.float32)
    assert [(entry.game, entry.because) for entry in shop.lists(method)["ann"]] == [
        ("c", "close in taste to b"),
        ("d", "close in taste to a"),
    ]

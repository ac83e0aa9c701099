"""Worked examples for the methods that go by keywords and text."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import chi2_contingency
from sklearn.naive_bayes import BernoulliNB

from graphrec.core.scale import Scale
from graphrec.methods.feature_selection import chi_squared, gini_gain, information_gain
from graphrec.methods.text_terms import terms_of

KEYWORDS = {
    "a": "RPG|Magic",
    "b": "RPG|Space",
    "c": "Golf|Space",
    "x": "RPG",
    "y": "Golf",
    "z": "Magic|Space",
}


@pytest.fixture(scope="module")
def shop(world):
    return world({"ann": "a:5 b:4 c:1"}, KEYWORDS)


def test_genre_multiplies_ratings_by_the_keyword_matrix(world):
    games = {
        "p": "Be|Ce",
        "q": "Ay|Be|Ce|De",
        "r": "Ay|Ce",
        "x": "Ay|Be|De",
        "y": "Ce",
        "z": "Ay|Ce",
    }
    shop = world({"ann": "p:2 q:10 r:8"}, games, scale=Scale.ten)
    assert shop.fit("genre").profiles(shop.person("ann")).toarray()[0] == approx(
        [0.3, 0.2, 0.333, 0.167], abs=5e-4
    )
    assert [
        (entry.game, round(entry.score, 3), entry.because)
        for entry in shop.lists("genre")["ann"]
    ] == [
        ("x", 0.667, "shares Ay, Be"),
        ("z", 0.633, "shares Ce, Ay"),
        ("y", 0.333, "shares Ce"),
    ]


def test_tfidf_is_the_cosine_to_an_unweighted_or_weighted_profile(world):
    shop = world({"ann": "a:4 b:3"}, {"a": "RPG", "b": "Golf", "x": "RPG", "y": "Golf"})
    assert shop.scores("tfidf", "ann") == approx(
        dict.fromkeys("abxy", 0.7071), abs=1e-4
    )
    assert shop.scores("tfidf:profile=weighted", "ann") == approx(
        {"a": 0.8, "b": 0.6, "x": 0.8, "y": 0.6}
    )


def test_tfidf_counts_a_rare_keyword_more(world):
    # The idf of RPG is 1 + ln(5 / 3) = 1.511 and that of PC 1 + ln(5 / 4) = 1.223.
    scores = world(
        {"ann": "a"}, {"a": "RPG|PC", "x": "RPG", "y": "PC", "z": "PC"}
    ).scores("tfidf", "ann")
    assert (scores["x"], scores["y"]) == approx((0.777, 0.629), abs=1e-3)


def test_tfidf_joins_titles_by_stem_and_not_by_stop_word(world):
    shop = world(
        {"ann": "a"}, titles={"a": "The Dragons", "x": "The Farm", "y": "Dragon Tales"}
    )
    assert [(entry.game, entry.because) for entry in shop.lists("tfidf")["ann"]] == [
        ("y", 'shares "dragon"'),
        ("x", "nothing closer is left"),
    ]


def test_words_that_keep_meeting_become_a_phrase():
    terms, spelled = terms_of(
        [
            f"Star Wars: the {word}"
            for word in ("racing", "pilots", "cards", "duels", "maps")
        ]
    )
    assert terms[0] == ["star war", "race"]
    assert (spelled["star war"], spelled["race"]) == ("star wars", "racing")


def test_content_knn_goes_by_the_users_nearest_games(shop):
    # z has a cosine of 1/2 with each of ann's games, and x one of .707 with a and b.
    assert shop.scores("content-knn", "ann")["z"] == approx(5)
    assert shop.predicted("content-knn", "ann")["z"] == approx(10 / 3)
    assert shop.predicted("content-knn:k=2", "ann")["x"] == approx(4.5)
    assert shop.predicted("content-knn:k=1", "ann")["y"] == approx(1)
    assert [entry.because for entry in shop.lists("content-knn")["ann"][:2]] == [
        "shares RPG",
        "shares Magic, Space",
    ]


def test_the_k_means_shortcut_merges_games_of_one_rating(world):
    # a and b become (RPG 1, Magic .5, Space .5), whose cosine with x is 1 / sqrt(1.5).
    assert world({"ann": "a:5 b:5 c:1"}, KEYWORDS).scores(
        "content-knn:groups=1", "ann"
    )["x"] == approx(4.0825, abs=1e-4)


def test_bayes_with_laplace_smoothing_agrees_with_scikit_learn(shop):
    has = shop.data.catalogue.has.toarray()
    chances = (
        BernoulliNB(class_prior=[2 / 5, 3 / 5])
        .fit(has[:3], [1, 1, 0])
        .predict_log_proba(has)
    )
    assert list(shop.scores("bayes:smoothing=laplace", "ann").values()) == approx(
        chances @ [-1, 1], abs=1e-5
    )


def test_bayes_holds_likes_against_the_catalogue_where_nothing_is_disliked(world):
    # RPG is on half of the games, and on (1 + 1) / (1 + 2) of the liked. The prior odds
    # are 2.
    scores = world({"ann": "a", "bob": "y z"}, {"a": "RPG", "x": "RPG"}).scores(
        "bayes", "ann"
    )
    assert np.exp([scores["x"], scores["y"]]) == approx([8 / 3, 4 / 3], abs=1e-5)


def test_rules_count_for_and_against_by_support_times_confidence(shop):
    scores = shop.scores(
        "rules", "ann"
    )  # Space is liked once and disliked once, so it makes no rule.
    assert (scores["x"], scores["y"], scores["z"]) == approx((2 / 3, -1 / 3, 1 / 3))
    assert shop.scores("rules:support=0.5", "ann")["z"] == 0
    assert (
        shop.lists("rules")["ann"][0].because
        == "RPG → like (support 0.67, confidence 1)"
    )


def test_a_rule_can_need_two_keywords(world):
    shop = world(
        {"ann": "a:5 b:1 c:1"},
        {"a": "RPG|Space", "b": "RPG", "c": "Space", "x": "RPG|Space"},
    )
    assert (
        shop.lists("rules")["ann"][0].because
        == "RPG + Space → like (support 0.33, confidence 1)"
    )


def test_the_measures_of_a_keyword_match_hand_and_scipy():
    table = np.array(
        [[2.0, 0, 1], [0, 1, 2]]
    )  # RPG: liked, disliked and other games, with it and without.
    assert gini_gain(table) == approx(22 / 36 - 4 / 9)
    assert information_gain(table) == approx(1.4591 - 0.9183, abs=1e-4)
    assert chi_squared(table) == approx(chi2_contingency(table).statistic)


def test_a_measure_weighs_keywords_and_keep_selects_them(shop):
    def weights(options):
        return shop.fit(f"bayes:{options}").keyword_weights(shop.person("ann"))[0]

    # Chi-squared for Golf, Magic, RPG and Space is 3, 3/4, 10/3 and 4/3.
    assert weights("measure=chi2") == approx([0.9, 0.225, 1, 0.4])
    assert weights("keep=2").tolist() == [1, 0, 1, 0]
    assert shop.scores("rules:keep=2", "ann")["z"] == 0
    assert shop.scores("content-knn:keep=2", "ann")["z"] == 0

"""Keywords as tastes, and what a catalogue says of how its games were received."""

import polars as pl
import pytest
from support import catalogue, listings

from graphrec.core.dataset import keyword_links
from graphrec.core.tastes import is_taste


@pytest.mark.parametrize(
    "keyword",
    ["Steam Cloud", "Steam Trading Cards", "Full controller support", "PC", "Xbox 360"],
)
def test_store_features_and_platforms_are_no_tastes(keyword):
    assert not is_taste(keyword)


@pytest.mark.parametrize(
    "keyword", ["Steampunk", "Card Game", "Co-op", "Platformer", "Trading"]
)
def test_what_only_sounds_like_a_feature_is_a_taste(keyword):
    assert is_taste(keyword)


def weights(tags):
    return keyword_links(catalogue({"tags": tags}))["weight"].to_list()


def test_an_earlier_tag_counts_more_and_a_feature_takes_no_place():
    first, feature, second, third = weights("Puzzle|Steam Cloud|Co-op|Indie")
    assert 1 == first > second > third > feature == 0
    assert weights("Puzzle|Co-op|Indie") == [first, second, third]


def test_tags_in_alphabetical_order_count_alike():
    assert len(set(weights("Action|Co-op|Indie|Puzzle"))) == 1


@pytest.mark.parametrize(
    ("good", "junk", "column", "read"),
    [
        (
            {"positive_ratings": "12,000", "negative_ratings": "300"},
            {"positive_ratings": "4", "negative_ratings": "60"},
            "positive_ratings",
            [12000, 4, None],
        ),
        (
            {"metascore": "91"},
            {"metascore": "35"},
            "average_rating",
            [0.91, 0.35, None],
        ),
        (
            {"sentiment": "Very Positive"},
            {"sentiment": "Mostly Negative"},
            "sentiment",
            ["Very Positive", "Mostly Negative", None],
        ),
    ],
)
def test_a_catalogues_counts_and_scores_tell_a_good_game_from_junk(
    good, junk, column, read
):
    rows = good, junk, dict.fromkeys(good, "NA")
    assert catalogue(*rows)[column].to_list() == read
    praised, panned, unknown = listings(*rows)["reputation"]
    assert (praised > 1, panned < -0.3, unknown) == (True, True, None)


def test_the_order_of_keywords_outlasts_loads_and_restores(store, server, tmp_path):
    def load(tags):
        games = pl.DataFrame(
            {
                "game": ["a"],
                "tags": [tags],
                "genres": ["Strategy|Action"],
                "developer": ["Zed"],
            }
        )
        return store.load(games, train=False).changes.games_updated

    def stored():
        return server.cypher(
            "MATCH ()-[l:HAS_KEYWORD]->(k) WITH k ORDER BY l.position "
            "RETURN collect(k.name)"
        )[0][0]

    load("Zombies|Action|Mining")
    assert stored() == ["Zombies", "Action", "Mining", "Strategy", "Zed"]
    assert load("Zombies|Action|Mining") == 0
    store.backup(tmp_path / "store.graphrec")
    assert load("Mining|Zombies|Action") == 1
    assert stored() == ["Mining", "Zombies", "Action", "Strategy", "Zed"]
    store.restore(tmp_path / "store.graphrec")
    assert stored() == ["Zombies", "Action", "Mining", "Strategy", "Zed"]
    assert load("Zombies|Action|Mining") == 0

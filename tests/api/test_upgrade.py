"""Stores and backups that earlier releases wrote.

The files in formats/ are frozen, and are never written again.
"""

import json
from datetime import datetime

import polars as pl
import pytest
from support import ROOT

from graphrec.api import upgrade
from graphrec.graph import snapshots

# A store of format 1 has vector indexes whatever its size.
pytestmark = pytest.mark.large_store

FORMATS = ROOT / "tests/formats"
REVIEWS = [
    ("ann", "p1", 0, 5.0, 1.0, 2.5, 1577836800000),
    ("ann", "p2", 1, 4.0, 0.75, None, 1580515200000),
    ("bob", "p1", 0, 5.0, 1.0, None, 1578182400000),
    ("cy", "dirt", 0, 2.0, 0.25, None, 1583020800000),
    ("cy", "braid", 1, 5.0, 1.0, 30.0, 1583107200000),
]


def recreate_format_1(server):
    """Every node, relationship and index of a store of format 1, and none that came
    later.
    """

    def dated(value):
        return (
            datetime.fromisoformat(value["datetime"]) if "datetime" in value else value
        )

    dump = json.loads(
        (FORMATS / "1.store.json").read_text(encoding="utf-8"), object_hook=dated
    )
    server.wipe()
    server.cypher("DROP INDEX graphrec_game_base_work IF EXISTS")
    for command in dump["schema"]:
        server.cypher(command.replace(" FOR ", " IF NOT EXISTS FOR ", 1))
    server.cypher(
        "UNWIND $nodes AS each CREATE (node:$(each.labels)) "
        "SET node = each.properties WITH collect(node) AS nodes "
        "UNWIND $relationships AS each "
        "WITH each, nodes[each.start] AS source, nodes[each.end] AS target "
        "CREATE (source)-[link:$(each.type)]->(target) SET link = each.properties",
        nodes=dump["nodes"],
        relationships=dump["relationships"],
    )


def check_whole(store, server):
    ranking = store.recommend("bob")
    assert (ranking.model, [game.title[:8] for game in ranking.games]) == (
        2,
        ["Portal 2", "Dirt Ral"],
    )
    assert [game.game for game in store.recommend("ann", kind="add-on").games] == [
        "ost"
    ]
    assert server.data()["reviews"] == REVIEWS
    assert server.cypher(
        "MATCH (store:Graphrec) RETURN store.format, store.upgrade_backup"
    ) == [(3, None)]
    status = store.status()
    assert (
        status.problems,
        status.reviews_since_training,
        status.games_since_training,
    ) == ((), 0, 0)
    assert [(model.id, model.reviews, model.active) for model in store.models()] == [
        (2, 5, True),
        (1, 6, False),
    ]
    assert store.game("Braid").hidden
    assert server.cypher("MATCH (gone:GraphrecForgotten) RETURN count(gone)") == [(1,)]


def check_hand_additions(server):
    assert server.cypher(
        "MATCH (game:Game {id: 'p1'})-[link:HAS_KEYWORD]->(:Keyword {key: 'puzzle'}) "
        "RETURN game.shelf, game.sentiment_by_hand, game.sentiment, link.votes, "
        "link.kinds"
    ) == [(4, "a classic", None, 12, ["tag"])]


def test_a_store_of_format_1_opens_whole_and_goes_on(server):
    recreate_format_1(server)
    with server.connect() as store:
        check_whole(store, server)
        check_hand_additions(server)
        assert {each.keyword for each in store.game("Portal").keywords} == {
            "Puzzle",
            "First-Person",
            "Valve",
        }
        assert store.rollback().id == store.recommend("bob").model == 1
        assert (
            store.load(
                pl.DataFrame({"user": ["gone"], "game": ["p2"]}), train=False
            ).changes.forgotten
            == 1
        )
        assert store.train().id == 3


def test_an_interrupted_upgrade_is_finished_by_the_next_command(server, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    recreate_format_1(server)
    with (
        monkeypatch.context() as patch,
        server.connect() as store,
        pytest.raises(KeyboardInterrupt),
    ):
        patch.setattr(snapshots, "write_model", interrupt)
        store.recommend("bob")
    assert server.cypher(
        "MATCH (store:Graphrec) RETURN store.format, COUNT { (:Embedding) }"
    ) == [(1, 0)]
    with server.connect() as store:
        check_whole(store, server)
        check_hand_additions(server)


def test_a_store_of_format_1_without_games_or_models_opens(server):
    recreate_format_1(server)
    server.cypher(
        "MATCH (node) WHERE NOT (node:Graphrec OR node:GraphrecLock) DETACH DELETE node"
    )
    server.cypher("MATCH (store:Graphrec) REMOVE store.model, store.previous")
    with server.connect() as store:
        assert store.status().games == 0
    assert server.cypher("MATCH (store:Graphrec) RETURN store.format") == [(3,)]


def test_a_backup_of_format_2_opens_whole(store, server):
    store.restore(FORMATS / "2.graphrec")
    check_whole(store, server)
    assert server.cypher(
        "MATCH (game:Game {id: 'p1'})-[link:HAS_KEYWORD]->(keyword) WITH * "
        "ORDER BY link.position "
        "RETURN game.positive_ratings, collect(keyword.name)"
    ) == [(900, ["Puzzle", "First-Person", "Valve"])]


def test_a_store_of_format_2_opens_whole_even_after_an_interruption(
    store, server, monkeypatch
):
    def write_and_interrupt(database):
        write_platforms(database)
        raise KeyboardInterrupt

    store.restore(FORMATS / "2.graphrec")
    store.load(pl.DataFrame({"game": ["dirt"], "platform": ["PS4"]}), train=False)
    # Format 3 only added properties, so without them this is a store of format 2.
    server.cypher("MATCH (game:Game) REMOVE game.platform_keys")
    server.cypher(
        "MATCH (store:Graphrec), (game:Game {id: 'p2'}) REMOVE store.sold_out "
        "SET store.format = 2, store.game_changes = store.game_changes - 1, "
        "game.stock = 0, game.sold_out = 'in May'"
    )
    embeddings = server.cypher("MATCH (each:Embedding) RETURN elementId(each)")
    write_platforms = upgrade.write_platforms
    with monkeypatch.context() as patch, server.connect() as opened:
        patch.setattr(upgrade, "write_platforms", write_and_interrupt)
        with pytest.raises(KeyboardInterrupt):
            opened.recommend("bob")
    with server.connect() as opened:
        check_whole(opened, server)
    assert server.cypher(
        "MATCH (portal:Game {id: 'p2'}), (dirt:Game {id: 'dirt'}) "
        "RETURN portal.stock, portal.stock_by_hand, portal.sold_out_by_hand, "
        "dirt.platform_keys, dirt.platform_keys_by_hand"
    ) == [(None, 0, "in May", ["playstation4"], None)]
    assert server.cypher("MATCH (each:Embedding) RETURN elementId(each)") == embeddings


def test_a_backup_of_format_3_opens_whole(store, server):
    store.restore(FORMATS / "3.graphrec")
    check_whole(store, server)
    assert store.game("p2").details["stock"] == "4"
    assert store.explain("cy", "p1").why_not == "it is out of stock"

import csv

import networkx as nx
import pytest
from gensim.models import KeyedVectors

from graphrec import InputError, NotFoundError

HOSTILE = "<b>\"R&D\"</b> ]]> 'é' 🎮"


@pytest.fixture
def two_groups(store, tmp_path):
    games = [
        (f"{kind} {n}", f"{kind} {word}", kind)
        for kind in ("Farm", "War")
        for n, word in enumerate("ABCD")
    ]
    reviews = [(f"{kind}{n}", game) for game, _, kind in games for n in range(6)]
    tables = {
        "games": [("game", "title", "keywords"), *games],
        "reviews": [("user", "game"), *reviews],
    }
    for name, rows in tables.items():
        with (tmp_path / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    store.load(tmp_path)
    return store


def test_communities_are_made_on_first_use_and_follow_the_model(
    two_groups, server, tmp_path
):
    assert two_groups.game("War 1").community is None
    assert sorted((each.name, each.games) for each in two_groups.communities()) == [
        ("Farm", 4),
        ("War", 4),
    ]
    with pytest.raises(NotFoundError):
        two_groups.community("chess")
    server.cypher(
        "MATCH (a:Game {id: 'War 1'}), (b:Game {id: 'Farm 1'}) "
        "CREATE (a)-[:SIMILAR]->(b)"
    )
    assert "War B" in server.run("show", "community", "war").stdout
    two_groups.backup(tmp_path / "store.graphrec")
    made_from = "MATCH (store:Graphrec) RETURN store.communities"
    for switch, model in (two_groups.train, 2), (two_groups.rollback, 1):
        switch()
        assert server.cypher(made_from) == [(model,)]
        assert server.cypher(
            "MATCH ()-[s:SIMILAR]->() RETURN count(s), count(s.by)"
        ) == [(25, 24)]
    two_groups.restore(tmp_path / "store.graphrec")
    assert two_groups.game("War 1").community.name == "War"
    assert server.cypher("MATCH ()-[s:SIMILAR]->() RETURN count(s), count(s.by)") == [
        (25, 24)
    ]


def test_exports_keep_hostile_text_and_spare_other_files(two_groups, server, tmp_path):
    server.cypher(
        "MATCH (game:Game {id: 'Farm 0'}) SET game.title = $title", title=HOSTILE
    )
    for _ in range(2):
        graph = nx.read_graphml(two_groups.export(tmp_path / "all.graphml").path)
        assert (len(graph), graph.size(), graph.nodes["game:Farm 0"]["label"]) == (
            22,
            80,
            HOSTILE,
        )
        assert "War 1" in KeyedVectors.load(
            str(two_groups.export(tmp_path / "v.kv").path)
        )
        assert "War%201" in KeyedVectors.load_word2vec_format(
            two_groups.export(tmp_path / "v.vec").path
        )
    assert two_groups.export(tmp_path / "user.graphml", user="War0").nodes == 6
    assert two_groups.export(tmp_path / "game.graphml", game="War 1").nodes == 11
    (notes := tmp_path / "notes.graphml").write_text("mine")
    with pytest.raises(InputError, match="left alone"):
        two_groups.export(notes)
    assert notes.read_text() == "mine"

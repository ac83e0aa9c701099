"""The commands that other tests reach only through the API, each run once on a tiny
store.
"""

import csv
import json

import networkx as nx
import pytest
from support import write

REVIEWS = "user,game / ann,p1 / ann,p2 / bob,p1"
GAMES = (
    "game,title,keywords / p1,Portal,Puzzle / p2,Portal 2,Puzzle / br,Braid,Platformer"
)


@pytest.fixture
def tiny(store, tmp_path):
    store.load(write(tmp_path / "files", reviews=REVIEWS, games=GAMES))
    return store


def listed(done, column="game"):
    assert done.returncode == 0, done.stderr
    return [row[column] for row in csv.DictReader(done.stdout.splitlines())]


def test_train_switches_on_a_new_model_that_models_lists(tiny, server):
    assert server.run("train").stdout.startswith("Model 2 is on.")
    models = json.loads(server.run("models", "--format", "json").stdout)
    assert {model["id"]: model["active"] for model in models} == {1: False, 2: True}


def test_search_forgives_a_typo_and_similar_keeps_to_the_stock(tiny, server, tmp_path):
    assert listed(server.run("search", "braud", "--format", "csv")) == ["br"]
    stock = write(tmp_path, stock="code,qty / p1,4 / p2,0 / br,2") / "stock.csv"
    assert listed(
        server.run("similar", "portal", "--among", stock, "--format", "csv")
    ) == ["br"]


def test_hide_takes_a_game_out_of_lists_until_unhide(tiny, server):
    assert "Hid Portal 2" in server.run("hide", "Portal 2").stderr
    assert [game.game for game in tiny.recommend("bob").games] == ["br"]
    assert "No longer hiding Portal 2" in server.run("unhide", "p2").stderr
    assert [game.game for game in tiny.recommend("bob").games] == ["p2", "br"]


def test_export_writes_the_graph(tiny, server, tmp_path):
    assert server.run("export", tmp_path / "all.graphml").returncode == 0
    graph = nx.read_graphml(tmp_path / "all.graphml")
    # Two users, three games and two keywords, joined by three reviews and three keyword
    # links.
    assert (graph.number_of_nodes(), graph.number_of_edges()) == (7, 6)

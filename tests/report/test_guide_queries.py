"""The statements behind the pictures of Browser's guide."""

import polars as pl
import pytest
from neo4j.graph import Node, Path

from graphrec.report.browser import PICTURES, query

UNSET = {"user": None, "game": None, "keyword": None}


def rows(server, name, **parameters):
    return server.cypher(query(name), **UNSET | parameters)


def nodes_in(value):
    if isinstance(value, Node):
        yield value
    elif isinstance(value, Path):
        yield from value.nodes
    elif isinstance(value, list | tuple | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from nodes_in(inner)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_small_and_all_in_the_last_row(sample, server, name):
    sample.communities()
    *table, last = rows(server, name)
    assert table
    assert list(nodes_in(table)) == []
    assert 3 <= len(set(nodes_in(last))) <= 21


def test_a_game_is_chosen_by_id_or_title_and_hidden_ones_are_not_drawn(store, server):
    titles = {
        "620": "Portal 2 - PlayStation 3",
        "a": "Portal 2 Soundtrack",
        "b": "Assassin's Creed",
        "c": "Pokémon Mystery & Magic",
    }
    store.load(
        pl.DataFrame({"game": list(titles), "title": list(titles.values())}),
        pl.DataFrame(
            [(user, game) for user in "xyz" for game in titles],
            schema=["user", "game"],
            orient="row",
        ),
    )
    store.communities()
    meant = {
        "620": "620",
        "portal 2": "620",
        "ASSASSIN\u2019S creed": "b",
        "pokemon mystery & mag": "c",
    }
    for typed, game in meant.items():
        assert rows(server, "neighbourhood", game=typed)[0][0] == game
    for typed in "chess", '+(*"\\', "":
        assert rows(server, "neighbourhood", game=typed) == [
            (None, "There is no such game.", None)
        ]
    assert rows(server, "taste", user="w") == [(None, "There is no such user.", None)]

    def drawn():
        picture = rows(server, "neighbourhood", game="c")
        expand = query("expand").replace("id(node) = $node", "node.id = 'c'")
        expanded = server.cypher(expand, drawn=[], limit=12)
        return [
            {node["id"] for node in nodes_in(result)} for result in (picture, expanded)
        ]

    assert all("b" in ids for ids in drawn())
    store.hide("b")
    assert all("620" in ids and "b" not in ids for ids in drawn())

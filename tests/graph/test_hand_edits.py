"""UserBatch edit the graph in Browser."""

import re

import polars as pl
import pytest
from support import write

import graphrec

REVIEWS = (
    "user,game,rating / ann,p1,5 / ann,p2,4 / ann,br,4 / bob,p1,3 / bob,br,5 / "
    "bob,fez,5 / "
    "cy,br,5 / cy,fez,5 / dee,p1,5"
)
GAMES = (
    "game,title,tags / p1,Portal,Puzzle / p2,Portal 2,Puzzle|Co-op / "
    "br,Braid,Puzzle / fez,Fez,Indie"
)
OTHER = pl.DataFrame({"user": ["zed"], "game": ["other"]})
ADD = """
MATCH (ann:User {id: 'ann'})-[review:REVIEWED]->(portal:Game {id: 'p1'}),
      (portal)-[link:HAS_KEYWORD]->(puzzle),
      (bob:User {id: 'bob'}), (fez:Game {id: 'fez'})
SET portal:Favourite, ann.email = 'ann@example.org', review.note = 'a gift',
    link.votes = 3, puzzle.colour = 'red'
CREATE (ann)-[:KNOWS {since: 2019}]->(bob), (:Shop {name: 'Corner'})-[:SELLS]->(fez),
       (fez)-[:SIMILAR]->(portal)
"""
ADDED = """
MATCH (ann:User {id: 'ann'})-[review:REVIEWED]->(portal:Game:Favourite),
      (portal)-[link:HAS_KEYWORD]->(puzzle), (ann)-[knows:KNOWS]->(bob:User),
      (:Shop)-[:SELLS]->(fez:Game)-[:SIMILAR]->(portal)
RETURN ann.email, review.note, review.rating, portal.title, link.votes, puzzle.colour,
       knows.since, bob.id, fez.title
"""
AS_ADDED = [("ann@example.org", "a gift", 5.0, "Portal", 3, "red", 2019, "bob", "Fez")]


@pytest.fixture
def files(tmp_path):
    return write(tmp_path / "first", reviews=REVIEWS, games=GAMES)


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("edits"), reviews=REVIEWS, games=GAMES)
    server.wipe()
    server.store.load(folder)
    server.store.backup(folder / "whole.graphrec")
    return folder / "whole.graphrec"


@pytest.fixture
def trained(backup, store):
    store.restore(backup)
    return store


def ids(ranking):
    return [game.game for game in ranking.games]


def test_additions_outlast_loads_replacing_loads_and_restores(
    store, server, files, tmp_path
):
    store.load(files, train=False)
    store.backup(backup := tmp_path / "before.graphrec")
    server.cypher(ADD)
    store.load(pl.DataFrame({"game": ["p1"], "price": [5]}), train=False)
    assert server.cypher(ADDED) == AS_ADDED

    changes = store.load(files, replace=True, train=False).changes
    assert (changes.users_added, changes.users_known, changes.games_added) == (4, 0, 4)
    assert server.cypher(ADDED) == AS_ADDED
    assert store.game("p1").details == {}

    store.load(OTHER, replace=True, train=False)
    assert (store.status().users, store.status().games, store.status().reviews) == (
        1,
        1,
        1,
    )
    store.restore(backup)
    assert server.cypher(ADDED) == AS_ADDED
    assert server.cypher("MATCH ()-[link:GRAPHREC_FORMER]->() RETURN count(link)") == [
        (0,)
    ]


def test_forgetting_reaches_a_user_who_was_set_aside(store, server, files):
    store.load(files, train=False)
    server.cypher(ADD)
    store.load(OTHER, replace=True, train=False)
    store.forget("ann")
    assert (
        server.cypher(
            "MATCH (node) WHERE node.id = 'ann' OR node.email IS NOT NULL RETURN node"
        )
        == []
    )


def test_a_sample_that_was_edited_by_hand_is_not_replaced_unasked(
    store, server, files, monkeypatch
):
    monkeypatch.setattr("graphrec.api.train.train_store", lambda *arguments: None)
    store.load_sample()
    one_review = "MATCH (:User {id: 'u1'})-[x:REVIEWED {order: 0}]->()"
    one_game = "MATCH (x:Game {title: 'Braid'})"
    for place, edit, undo in (
        (one_review, "SET x.hours = 3.5", "REMOVE x.hours"),
        (one_game, "SET x.url = 'https://shop.example'", "REMOVE x.url"),
        (one_game, "SET x:Favourite", "REMOVE x:Favourite"),
        ("", "CREATE (:Game {id: 99})", "MATCH (x:Game {id: 99}) DELETE x"),
    ):
        server.cypher(f"{place} {edit}")
        with pytest.raises(graphrec.StoreError, match="changes of yours"):
            store.load(files)
        server.cypher(f"{place} {undo}")
    store.forget("dee")
    store.load(files)
    assert server.data()["users"] == [("ann",), ("bob",), ("cy",)]


def test_a_deleted_game_is_simply_gone(trained, server, tmp_path):
    server.cypher("MATCH (game:Game {id: 'br'}) DETACH DELETE game")
    dee = trained.recommend("dee")
    assert sorted(ids(dee)) == ["fez", "p2"]
    assert sorted(ids(trained.recommend())) == ["fez", "p1", "p2"]
    in_bulk = next(
        ranking for ranking in trained.recommend_all() if ranking.user == "dee"
    )
    assert ids(in_bulk) == ids(dee)
    assert [game.score for game in in_bulk.games] == pytest.approx(
        [game.score for game in dee.games], abs=1e-3
    )
    assert trained.export(tmp_path / "games.vec").vectors == 3
    assert "Braid" not in trained.export(tmp_path / "all.graphml").path.read_text(
        "utf-8"
    )
    trained.backup(tmp_path / "after.graphrec")
    trained.restore(tmp_path / "after.graphrec")
    assert ids(trained.recommend("dee")) == ids(dee)
    assert (trained.status().games, trained.status().problems) == (3, ())


@pytest.mark.parametrize("made_before", [True, False])
def test_communities_do_without_a_deleted_game(store, server, made_before):
    rows = [
        (f"{group}-fan{fan}", f"{group}{game}")
        for group in "ab"
        for fan in range(6)
        for game in range(4)
    ]
    store.load(pl.DataFrame(rows, ["user", "game"], orient="row"))
    if made_before:
        assert [community.games for community in store.communities()] == [4, 4]
    server.cypher("MATCH (game:Game {id: 'a0'}) DETACH DELETE game")
    assert sorted(community.games for community in store.communities()) == [3, 4]


def test_other_peoples_nodes_are_left_alone(trained, server, backup):
    before = trained.recommend("dee")
    server.cypher(
        "CREATE (:Model {name: 'PS5'}), (:Model {id: 1, name: 'PS1'}), "
        "(:Keyword {name: 'theirs'})"
    )
    server.cypher(
        "MATCH (dee:User {id: 'dee'}) CREATE (dee)-[:REVIEWED]->(:Film {name: 'Tron'})"
    )
    assert trained.recommend("dee") == before
    assert trained.train().id == 2
    trained.restore(backup)
    assert [model.id for model in trained.models()] == [1]
    theirs = (
        "MATCH (node:Model|Keyword) WHERE node.name IN ['PS1', 'PS5', 'theirs'] "
        "RETURN count(node)"
    )
    assert server.cypher(theirs) == [(3,)]


def test_a_review_dated_by_hand_counts(trained, server, tmp_path):
    server.cypher(
        "MATCH (dee:User {id: 'dee'}), (fez:Game {id: 'fez'}) "
        "CREATE (dee)-[:REVIEWED {at: date('2020-01-01')}]->(fez)"
    )
    assert trained.user("dee").history[0].at.isoformat() == "2020-01-01T00:00:00+00:00"
    trained.review("dee", "Braid")
    trained.backup(tmp_path / "dated.graphrec")
    trained.restore(tmp_path / "dated.graphrec")
    assert ("dee", "fez", 1, None, None, None, 1577836800000) in server.data()[
        "reviews"
    ]
    assert trained.forget("dee") == 3


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (
            "CREATE (:Game {id: 99})",
            "A Game (99) has the id 99, where graphrec needs text",
        ),
        ("MATCH (game:Game {id: 'br'}) REMOVE game.id", "A Game (Braid) has no id"),
        ("MATCH (user:User {id: 'bob'}) SET user.id = 7", "A User (7) has the id 7"),
        (
            "MATCH (game:Game {id: 'br'}) SET game.price = 'free'",
            "A Game (Braid) has the price 'free'",
        ),
        (
            "MATCH (:User {id: 'dee'})-[r]->() SET r.at = 'last week'",
            "A REVIEWED (dee to Portal) has the at 'last",
        ),
    ],
)
def test_a_value_that_cannot_be_read_is_named_with_a_statement_that_mends_it(
    store, server, files, edit, named
):
    store.load(files, train=False)
    server.cypher(edit)
    with pytest.raises(graphrec.StoreError, match=re.escape(named)) as raised:
        store.backup(files / "store.graphrec")
    server.cypher(str(raised.value).split("Mend it in Browser: ")[1])
    store.backup(files / "store.graphrec")


def test_games_without_a_usable_id_are_in_no_list_and_status_names_them(
    trained, server
):
    server.cypher("CREATE (:Game {id: 99}), (:Game {title: 'Nameless'})")
    assert sorted(ids(trained.recommend())) == ["br", "fez", "p1", "p2"]
    assert sorted(problem.split(",")[0] for problem in trained.status().problems) == [
        "A Game (99) has the id 99",
        "A Game (Nameless) has no id",
    ]


@pytest.mark.parametrize(
    "edits",
    [
        ["MATCH (node:Graphrec) DELETE node", "DROP CONSTRAINT graphrec_game_id"],
        ["MATCH (node:GraphrecLock|Model) DELETE node"],
        ["MATCH (node:Game) DETACH DELETE node"],
        [
            "MATCH (model:Model) REMOVE model.dimensions",
            "MATCH (keyword:Keyword) SET keyword.name = 1",
        ],
        [
            "MATCH (model:Model) SET model.trained = 'today'",
            "MATCH ()-[r:REVIEWED]->() SET r.rating = 'good'",
        ],
    ],
)
@pytest.mark.large_store
def test_restore_works_on_a_broken_store(trained, server, backup, edits):
    data, listed = server.data(), trained.recommend("dee")
    for edit in edits:
        server.cypher(edit)
    assert trained.status().running
    trained.restore(backup)
    assert (server.data(), trained.recommend("dee"), trained.status().problems) == (
        data,
        listed,
        (),
    )


def test_restore_loses_no_value_that_it_cannot_back_up(trained, server, backup):
    server.cypher("MATCH (game:Game {id: 'br'}) SET game.price = 'free'")
    server.cypher(
        "MATCH (dee:User {id: 'dee'}) "
        "CREATE (dee)-[:REVIEWED {rating: 2}]->(:Game {id: 99, title: 'Odd'})"
    )
    trained.restore(backup)
    assert server.cypher(
        "MATCH (game:Game {id: 'br'}) RETURN game.price, game.price_by_hand"
    ) == [(None, "free")]
    assert server.cypher(
        "MATCH (:User {id: 'dee'})-[r]->(odd {id: 99}) RETURN r.rating, odd.title"
    ) == [(2, "Odd")]
    assert (trained.status().games, trained.status().reviews) == (4, 9)

"""Loads that are large enough for Neo4j's importer, with that limit lowered."""

import polars as pl
import pytest

import graphrec
from graphrec.graph.copying import GraphCopy
from graphrec.graph.review_reader import read_reviews
from graphrec.progress import Progress
from graphrec.server import PrivateServer

ODD_IDS = ['say "hi", then', "back\\", "two\nlines", "a\rb", "日本語 🎮", "007", "#1"]
REVIEWS = pl.DataFrame(
    [
        ("ann", "b", 4, 0.1, "2021-03-04T05:06:07.089Z"),
        ("bob", "a", None, None, None),
        ("ann", "a", 2, 1e-7, "1999-12-31T00:00:00Z"),
        ("ann", "b", 5, None, "2022-01-01T00:00:00Z"),
        ("gone", "a", 5, None, None),
        *((user, "c", 1, 12345.678, None) for user in ODD_IDS),
    ],
    ["user", "game", "rating", "hours", "date"],
    orient="row",
)
GAMES = pl.DataFrame({"game": ["a", "b"], "title": ["Ash", "Bay"], "tags": "Calm|Sea"})


@pytest.fixture(autouse=True)
def lowered_limits(monkeypatch):
    monkeypatch.setattr("graphrec.graph.table_writer.FEWEST_IMPORTED", 5)
    monkeypatch.setattr("graphrec.core.dataset.REVIEWS_AT_ONCE", 4)


class Steps(Progress):
    def __init__(self):
        self.labels = []

    def step(self, label, total=None):
        self.labels.append(label)
        return super().step(label, total)


@pytest.fixture
def home(tmp_path):
    yield tmp_path
    graphrec.connect(tmp_path).stop()


def test_a_copy_of_the_graph_knows_when_the_graph_was_edited(store):
    store.load(GAMES)
    database = store._connection.database
    copy = GraphCopy(database)
    store.search("Ash")
    assert copy.is_current()
    database.run("MATCH (game:Game {id: 'a'}) SET game.note = 'mine'")
    assert not copy.is_current()


def test_a_load_in_pieces_counts_each_review_once(store, monkeypatch):
    monkeypatch.setattr("graphrec.graph.table_writer.FEWEST_IMPORTED", 100)
    store.load(REVIEWS.head(3), train=False)
    changes = store.load(REVIEWS, train=False).changes
    assert (changes.reviews_added, changes.reviews_updated) == (8, 1)
    assert (changes.reviews_known, changes.duplicates) == (2, 1)
    assert (changes.users_added, changes.users_known) == (8, 2)


@pytest.mark.slow
def test_an_import_stores_the_reviews_and_keeps_all_else(home):
    steps = Steps()
    with graphrec.connect(home, progress=steps) as store:
        database = store._connection.database
        store.load(GAMES)
        store.forget("gone")
        database.run("CREATE INDEX mine FOR (note:Note) ON (note.text)")
        database.run(
            "MATCH (game:Game {id: 'a'}) SET game:Favourite "
            "CREATE (:Shelf {since: date('2020-02-29')})-[:HOLDS {row: [1, 2]}]->(game)"
        )

        summary = store.load(REVIEWS, GAMES)

        assert "Importing reviews" in steps.labels
        changes = summary.changes
        assert (changes.reviews_added, changes.users_added) == (10, 9)
        assert (changes.duplicates, changes.forgotten) == (1, 1)
        assert summary.model.reviews == 10
        stored = read_reviews(database).reviews.sort("user", "order")
        assert stored.filter(pl.col("game") != "c").rows() == [
            ("ann", "a", 2.0, 0.25, 1e-7, 946_598_400_000, 0),
            ("ann", "b", 5.0, 1.0, 0.1, 1_640_995_200_000, 1),
            ("bob", "a", None, None, None, None, 0),
        ]
        assert stored.filter(game="c")["user"].to_list() == sorted(ODD_IDS)
        (kept,) = database.run(
            "MATCH (shelf:Shelf)-[holds:HOLDS]->(game:Game:Favourite)-->(:Keyword) "
            "RETURN toString(shelf.since), holds.row, game.title, count(*)"
        )
        assert tuple(kept) == ("2020-02-29", [1, 2], "Ash", 2)
        assert database.run("SHOW INDEXES WHERE name = 'mine'")
        assert store.recommend("bob").games[0].game == "b"

        again = store.load(REVIEWS, GAMES)
        assert (again.changes.reviews_known, again.model) == (10, None)
    assert not (home / "neo4j/draft").exists()


def test_a_start_finishes_a_swap_of_databases_that_was_cut_short(tmp_path):
    server = PrivateServer(tmp_path)
    files = [
        "data/databases/neo4j/new",
        "data/databases/system/logins",
        "data/transactions/neo4j/old",
        "data.next/transactions/neo4j/new",
        "data.next/databases/system/of_the_draft",
    ]
    for name in files:
        (server.folder / name).parent.mkdir(parents=True)
        (server.folder / name).touch()
    server._put_next_data_in_place()
    left = (path for path in server.folder.rglob("*") if path.is_file())
    assert sorted(path.relative_to(server.folder).as_posix() for path in left) == [
        "data/databases/neo4j/new",
        "data/databases/system/logins",
        "data/transactions/neo4j/new",
    ]

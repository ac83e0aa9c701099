import json
import stat
import zipfile

import pytest
from support import IS_POSIX, ROOT, SAMPLE, write

import graphrec
from graphrec.api.automatic_backups import BACKUPS_KEPT


@pytest.fixture
def small(store, tmp_path):
    store.load(write(tmp_path / "small", reviews="user,game / a,1 / b,2"), train=False)
    return store


def test_a_backup_brings_a_whole_store_into_an_empty_database(
    sample_to_change, server, tmp_path
):
    store = sample_to_change
    store.review("newcomer", "Braid", rating=2, hours=1.5)
    store.hide("Fez")
    store.forget("u2")
    store.train()
    file = tmp_path / "store.graphrec"
    assert server.run("backup", file).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600 or not IS_POSIX
    before = server.data(), store.models(), store.recommend("u1")

    server.wipe()
    assert server.run("restore", file).returncode == 0
    assert (server.data(), store.models(), store.recommend("u1")) == before
    assert store.status().reviews_since_training == 0
    assert store.load(*SAMPLE, train=False).changes.forgotten > 0
    assert store.rollback().id == 1


def test_restore_asks_first_and_keeps_the_last_few_stores(small, server, tmp_path):
    small.backup(file := tmp_path / "store.graphrec")
    small.review("c", "1")
    assert server.run("restore", file).returncode == 1
    assert small.status().users == 3
    for _ in range(BACKUPS_KEPT + 1):
        small.restore(file)
    assert small.status().users == 2
    assert len(list((server.home / "backups/private").iterdir())) == BACKUPS_KEPT


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-40],
        lambda data: data[:400] + b"xx" + data[402:],
        lambda _: b"hi",
    ],
)
def test_a_damaged_backup_is_refused_before_anything_is_deleted(
    small, tmp_path, damage
):
    small.backup(file := tmp_path / "store.graphrec")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(graphrec.InputError, match="damaged"):
        small.restore(file)
    assert small.status().users == 2


def test_a_backup_does_not_overwrite_another_kind_of_file(small, tmp_path):
    with pytest.raises(graphrec.InputError, match="left alone"):
        small.backup(tmp_path / "small/reviews.csv")
    assert (tmp_path / "small/reviews.csv").read_text().startswith("user,game")


def test_a_backup_of_format_1_opens_whole(store, server):
    store.restore(ROOT / "tests/formats/1.graphrec")
    assert server.data()["reviews"] == [
        ("ann", "p1", 0, 5.0, 1.0, 2.5, 1577836800000),
        ("ann", "p2", 1, 4.0, 0.75, None, 1580515200000),
        ("bob", "p1", 0, 1.0, 0.0, None, None),
    ]
    assert [each.keyword for each in store.game("Portal").keywords] == [
        "Valve",
        "Puzzle",
    ]
    assert [(game.game, game.price) for game in store.recommend("bob").games] == [
        ("p2", 9.99)
    ]
    assert store.game("Braid").hidden
    assert server.cypher("MATCH (gone:GraphrecForgotten) RETURN count(gone)") == [(1,)]


def test_a_newer_backup_is_refused(small, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "new.graphrec", "w") as archive:
        archive.writestr("graphrec.json", json.dumps({"format": 4}))
    with pytest.raises(graphrec.StoreError, match=r"has format 4.*Upgrade"):
        small.restore(file)


def test_a_newer_store_is_refused(small, server, tmp_path):
    small.train()
    server.cypher("MATCH (store:Graphrec) SET store.format = 4")
    before = server.data()
    for act in (
        small.status,
        small.train,
        lambda: small.recommend("a"),
        lambda: small.search("a"),
        lambda: small.user("a"),
        lambda: small.load(tmp_path / "small"),
        lambda: small.review("a", "2"),
        lambda: small.remove_review("a", "1"),
        lambda: small.hide("1"),
        lambda: small.forget("a"),
    ):
        with pytest.raises(graphrec.StoreError, match=r"has format 4.*Upgrade"):
            act()
    assert server.data() == before

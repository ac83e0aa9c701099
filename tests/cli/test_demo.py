import pytest
from support import write

import graphrec


@pytest.mark.large_store
def test_the_first_real_load_replaces_the_sample_and_demo_then_leaves_it_alone(
    store, server, tmp_path
):
    demo = server.run("demo")
    assert "Portal 2" in demo.stdout
    assert "simulated" in demo.stderr
    assert "Recall" not in demo.stdout + demo.stderr + server.run("status").stdout

    # An upgrade from format 1 leaves keywords in another order than the sample's files,
    # which is no edit.
    server.cypher(
        "MATCH ()-[link:HAS_KEYWORD]->() SET link.position = 99 - link.position"
    )
    loaded = server.run(
        "load", write(tmp_path, reviews="user,game / u1,x"), "--no-train"
    )
    assert "Replacing the sample" in loaded.stderr
    now = store.status()
    assert (now.users, now.games, now.keywords, now.model, now.sample) == (
        1,
        1,
        0,
        None,
        False,
    )

    again = server.run("demo")
    assert again.returncode == 1
    assert "your own data" in again.stderr
    assert store.status().reviews == 1


def test_a_sample_with_changes_is_not_replaced_unasked(store, tmp_path, monkeypatch):
    monkeypatch.setattr("graphrec.api.train.train_store", lambda *arguments: None)
    store.load_sample()
    store.review("me", "Portal")
    with pytest.raises(graphrec.StoreError, match="--replace"):
        store.load(write(tmp_path, reviews="user,game / u1,x"))
    assert store.user("me").reviews == 1

"""Real processes, killed in the middle of their work."""

import signal
import subprocess
import time

import polars as pl
import psutil
import pytest
from support import COMMAND, IS_POSIX

from graphrec.graph.review_writer import BATCH_REVIEWS

if not IS_POSIX:
    pytest.skip("these tests send signals", allow_module_level=True)

GAMES_EACH = 40


def libraries(users):
    rows = [
        (user, f"g{(number + game) % 100}")
        for number, user in enumerate(users)
        for game in range(GAMES_EACH)
    ]
    return pl.DataFrame(rows, ["user", "game"], orient="row")


BEFORE = libraries([f"u{number}" for number in range(10)])
# More than two batches of reviews by new users, and a review by a known one.
MORE = libraries(
    [f"new{n}" for n in range(2 * BATCH_REVIEWS // GAMES_EACH + 50)]
).vstack(pl.DataFrame({"user": ["u1"], "game": ["unheard-of"]}))
REVIEWS_ARRIVE = f"RETURN COUNT {{ ()-[:REVIEWED]->() }} > {len(BEFORE)}"
MODEL_BEGUN = "RETURN EXISTS { (:Model {id: 2}) }"
TRAINING = "MATCH (store:Graphrec) RETURN store.training"


@pytest.fixture(scope="session")
def stores(server, tmp_path_factory):
    """A backup of the store before the load, the file to load, and the data after an
    unbroken run.
    """
    folder = tmp_path_factory.mktemp("interruptions")
    MORE.write_csv(folder / "more.csv")
    server.wipe()
    server.store.load(BEFORE)
    server.store.backup(folder / "before.graphrec")
    server.store.load(folder / "more.csv", train=False)
    return folder / "before.graphrec", folder / "more.csv", server.data()


@pytest.mark.parametrize(
    ("victim", "how", "moment", "unfinished"),
    [
        ("client", signal.SIGKILL, REVIEWS_ARRIVE, "A load of"),
        ("client", signal.SIGINT, TRAINING, "A training was interrupted"),
        ("client", signal.SIGKILL, MODEL_BEGUN, "A training was interrupted"),
        pytest.param(
            "server",
            signal.SIGKILL,
            REVIEWS_ARRIVE,
            "A load of",
            marks=[pytest.mark.kills_the_server, pytest.mark.slow],
        ),
    ],
    ids=["kill-writing", "ctrl-c-learning", "kill-writing-model", "kill-server"],
)
def test_an_interrupted_load_loses_nothing(
    stores, store, server, victim, how, moment, unfinished
):
    before, more, unbroken = stores
    store.restore(before)
    old = store.recommend("u2")
    load = subprocess.Popen(
        [*COMMAND, "load", more, "--home", server.home],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while server.cypher(moment) != [(True,)]:
        assert load.poll() is None, load.stderr.read()
        time.sleep(0.005)
    pid = (
        load.pid
        if victim == "client"
        else int((server.home / "neo4j/server.pid").read_text())
    )
    psutil.Process(pid).send_signal(how)
    assert "Traceback" not in load.communicate()[1]
    assert load.returncode != 0

    assert unfinished in server.run("status").stdout
    now = store.recommend("u2")
    assert (now.model, now.games[0].game) == (1, old.games[0].game)

    assert store.load(more).model.active
    assert server.data() == unbroken
    assert store.status().problems == ()
    assert server.cypher(
        "MATCH (model:Model) RETURN count(model), count(model.trained)"
    ) == [(2, 2)]

import threading
import time

import pytest

import graphrec
from graphrec.api.locks import job
from graphrec.graph import locks
from graphrec.graph.state import claim, update_state


@pytest.fixture
def database(store):
    claim(store._connection.database)
    return store._connection.database


@pytest.fixture
def slow_server(monkeypatch):
    """Makes the statement that takes a lock work for a second and a half first, as on a
    busy machine.
    """
    real = locks.statement
    delay = (
        "CALL () { UNWIND range(1, 2000000000) AS n "
        "WITH n WHERE datetime.realtime() > datetime.statement() + duration('PT1.5S') "
        "RETURN n LIMIT 1 } MATCH"
    )
    monkeypatch.setattr(
        locks,
        "statement",
        lambda name: (
            real(name).replace("MATCH", delay, 1)
            if name == "store/lock"
            else real(name)
        ),
    )


def test_a_slow_server_is_not_taken_for_another_writer(database, slow_server):
    started = time.monotonic()
    with locks.hold_lock(database, "job", patience=0):
        assert time.monotonic() - started > 1.5


def test_a_slow_server_does_not_make_a_dead_load_look_alive(
    store, database, slow_server
):
    update_state(database, unfinished="load of r.csv")
    assert "was interrupted" in store.status().problems[0]


def test_a_load_that_holds_the_lock_is_called_running(store, database):
    update_state(database, unfinished="load of r.csv")
    with job(database):
        assert "is running" in store.status().problems[0]


def test_the_losers_of_a_race_are_told_while_the_winner_still_works(database):
    racers = 4
    start, all_decided = (
        threading.Barrier(racers),
        threading.Barrier(racers, timeout=60),
    )
    outcomes = []

    def race():
        start.wait()
        try:
            with locks.hold_lock(database, "job", patience=0.2):
                outcomes.append("won")
                all_decided.wait()
        except graphrec.BusyError:
            outcomes.append("lost")
            all_decided.wait()

    threads = [threading.Thread(target=race) for _ in range(racers)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == ["lost", "lost", "lost", "won"]
    assert not locks.is_locked(database, "job")


def test_a_holder_that_is_ended_from_outside_learns_of_it(database, server):
    with (
        pytest.raises(graphrec.ServerError, match="ended a transaction"),
        job(database) as confirm,
    ):
        ((holder,),) = server.cypher(
            "SHOW TRANSACTIONS YIELD transactionId, metaData "
            "WHERE metaData.graphrec IS NOT NULL RETURN transactionId"
        )
        server.cypher("TERMINATE TRANSACTION $id", id=holder)
        confirm()


def test_ctrl_c_inside_the_driver_stays_an_interrupt(database):
    with pytest.raises(KeyboardInterrupt), database.session():
        try:
            raise KeyboardInterrupt
        finally:
            raise BufferError("Existing exports of data: object cannot be re-sized")

"""The private server's memory, and running out of memory or disk."""

import shutil
from types import SimpleNamespace

import pytest
from support import run

import graphrec
from graphrec.server import PrivateServer
from graphrec.server.resources import memory_for


@pytest.mark.parametrize(
    ("machine", "store", "first_heap", "heap", "page_cache"),
    [
        (1024, 10, 128, 256, 64),
        (8192, 80, 704, 2048, 1856),
        (16384, 12000, 1024, 2048, 2048),
        (65536, 0, 384, 8192, 2048),
        (65536, 5000, 4096, 8192, 8192),
        (8192, 5000, 1024, 2048, 1856),
    ],
)
def test_memory_follows_the_machine_and_the_store(
    machine, store, first_heap, heap, page_cache
):
    assert memory_for(machine, store) == (first_heap, heap, page_cache)


def test_a_wrong_amount_of_memory_is_named(tmp_path):
    done = run("start", "--home", tmp_path, env={"GRAPHREC_MEMORY": "lots"})
    assert (done.returncode, done.stderr) == (
        1,
        "GRAPHREC_MEMORY is a number of gigabytes, such as 8, and not lots.\n",
    )


def test_nothing_starts_on_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    with pytest.raises(graphrec.ServerError, match=r"The disk that holds .* is full"):
        graphrec.connect(tmp_path).start()


def test_a_server_that_died_for_lack_of_heap_says_so(tmp_path):
    server = PrivateServer(tmp_path)
    server.log.parent.mkdir()
    server.log.write_text("INFO  Started.\n")
    assert server.shortage("Connection refused") is None
    server.log.write_text(
        "INFO  Started.\nTerminating due to java.lang.OutOfMemoryError: Java heap "
        "space\n"
    )
    assert "raise GRAPHREC_MEMORY" in server.shortage("Connection refused")

import json
import socket
import stat
import urllib.request

import psutil
import pytest
from support import posix_only, process_of, run, write

import graphrec


def test_the_server_listens_on_loopback_only(server):
    listening = [
        c.laddr
        for c in process_of(server.home).net_connections()
        if c.status == psutil.CONN_LISTEN
    ]
    assert {
        (address.ip.removeprefix("::ffff:"), address.port) for address in listening
    } == {("127.0.0.1", port) for port in server.private.ports}


@posix_only
def test_only_the_owner_can_read_the_password(server):
    assert stat.S_IMODE(server.private.password_file.stat().st_mode) == 0o600
    assert server.private.password not in " ".join(process_of(server.home).cmdline())


def test_the_server_reports_to_nobody_and_reads_no_files(server):
    names = [
        "client.allow_telemetry",
        "dbms.security.allow_csv_import_from_file_urls",
        "dbms.usage_report.enabled",
    ]
    assert (
        server.cypher("SHOW SETTINGS $names YIELD value", names=names)
        == [("false",)] * 3
    )


def test_status_gives_the_address_of_browser(store):
    with urllib.request.urlopen(store.status().browser) as page:
        assert b"Neo4j Browser" in page.read()


def test_status_and_stop_start_nothing(tmp_path):
    home = tmp_path / "home"
    status = json.loads(run("status", "--home", home, "--format", "json").stdout)
    assert (status["running"], status["users"], status["model"]) == (False, 0, None)
    assert run("stop", "--home", home).stderr == "Neo4j was not running.\n"
    assert not home.exists()


def test_graphrec_uri_names_the_server_to_use(store, server, tmp_path):
    files = write(tmp_path, reviews="user,game / a,1")
    routed = server.settings() | {
        "GRAPHREC_URI": server.private.uri.replace("bolt:", "neo4j:")
    }
    done = run("load", files, "--no-train", "--home", tmp_path / "home", env=routed)
    assert f"Writing to {routed['GRAPHREC_URI']}" in done.stderr
    assert store.status().reviews == 1
    assert not (tmp_path / "home").exists()


def test_the_callers_driver_is_used_and_left_open(store, server):
    with graphrec.connect(driver=server.driver) as own:
        assert own.status().users == 0
    assert server.cypher("RETURN 1") == [(1,)]


@pytest.mark.parametrize(
    ("setting", "value", "says"),
    [
        ("GRAPHREC_PASSWORD", "wrong", "refused the user name or password"),
        ("GRAPHREC_DATABASE", "nowhere", "has no database of that name"),
        (
            "GRAPHREC_URI",
            "bolt://127.0.0.1:{closed}",
            "Cannot reach Neo4j at the address",
        ),
        (
            "GRAPHREC_URI",
            "bolt://127.0.0.1:{silent}",
            "Cannot reach Neo4j at the address",
        ),
        (
            "GRAPHREC_URI",
            "bolt://127.0.0.1:{http}",
            "Cannot reach Neo4j at the address",
        ),
        ("GRAPHREC_URI", "http://127.0.0.1:{http}", "not a Neo4j address"),
        (
            "GRAPHREC_URI",
            "bolt://neo4j:secret@127.0.0.1:{closed}",
            "not a Neo4j address",
        ),
    ],
)
def test_a_wrong_setting_is_named(server, setting, value, says):
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        ports = {
            "closed": closed.getsockname()[1],
            "silent": silent.getsockname()[1],
            "http": server.private.ports.http,
        }
        done = run("status", env=server.settings() | {setting: value.format(**ports)})
    assert done.returncode == 1
    assert says in done.stderr
    assert "secret" not in done.stderr

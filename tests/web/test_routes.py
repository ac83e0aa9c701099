import json
import signal
import socket
import subprocess
from dataclasses import asdict

import httpx
import pytest
from support import COMMAND, posix_only, run

import graphrec
from graphrec.graph.database import open_driver
from graphrec.web import routes

READ, WRITE = "read-0123456789abcdef", "write-0123456789abcdef"


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def test_a_list_is_the_command_lines_json(serve, sample, server):
    printed = server.run(
        "recommend", "u1", "--with", "PC", "--top", 3, "--format", "json"
    ).stdout
    assert serve(sample).get("/recommend?user=u1&with=PC&top=3").json() == json.loads(
        printed
    )


def test_every_option_reaches_the_store(serve, sample):
    client = serve(sample)
    among = [entry.game for entry in sample.recommend("u1", top=60).games]
    shape = {
        "top": 5,
        "without": ["Co-op"],
        "among": among,
        "exclude": among[:3],
        "since": 2005,
        "until": 2030,
        "own_platforms": True,
        "fresh": 1,
        "editions": True,
        "diversity": 0.5,
    }
    ask = {"user": "u1", "liked": ["Minecraft"], "disliked": ["Portal 2"], **shape}
    expected = asdict(sample.recommend(keywords=["Puzzle"], with_=["PC"], **ask))
    ask |= {"keyword": ["Puzzle"], "with": ["PC"]}
    assert (
        client.get("/recommend", params=ask).json()
        == client.post("/recommend", json=ask).json()
        == expected
    )
    assert client.get("/similar?game=braid&top=2").json() == asdict(
        sample.similar("braid", top=2)
    )
    assert client.get("/trending?new=true&with=PC").json() == asdict(
        sample.trending(new=True, with_=["PC"])
    )
    assert client.get("/explain?user=u1&game=braid").json() == asdict(
        sample.explain("u1", "braid")
    )


def test_words_and_libraries_reach_the_store(serve, sample):
    client = serve(sample)
    by_words = client.get("/recommend?about=puzzle+game").json()
    assert by_words == asdict(sample.recommend(about="puzzle game"))
    assert by_words["understood"][0] == "Puzzle"

    expected = asdict(sample.recommend(library=["Portal 2", "braid", 7]))
    assert expected["library"] == {"games": 3, "known": 2}
    for library in ["Portal 2", "braid", 7], "Portal 2\nbraid\n7\n":
        assert client.post("/recommend", json={"library": library}).json() == expected


def test_a_library_is_never_a_path(serve, sample, tmp_path):
    file = tmp_path / "library.txt"
    file.write_text("Portal 2\n")
    assert sample.recommend(library=file).library.known == 1
    client = serve(sample)
    for library in str(file), [str(file)]:
        refused = client.post("/recommend", json={"library": library})
        assert (refused.status_code, "knows none" in refused.text) == (404, True)
    assert client.get("/recommend", params={"library": file}).status_code == 422


def test_bad_requests_get_their_cause(serve, sample):
    client = serve(sample)
    for response, status, cause in [
        (client.get("/recommend?top=0"), 422, "top: "),
        (client.get("/recommend?diversity=nan"), 422, "diversity: "),
        (client.get("/recommend?method=popular"), 422, "method: "),
        (client.get("/recommend?user=nobody"), 404, "nobody"),
        (
            client.get("/recommend?liked=braid&disliked=braid"),
            400,
            "both liked and disliked",
        ),
        (client.post("/recommend", json={"library": {}}), 422, "library: "),
        (client.get("/similar"), 422, "game: "),
        (client.get("/search?text=" + "x" * 40_000), 414, "at most"),
        (client.post("/recommend", content="{"), 422, "JSON"),
        (client.post("/recommend", content=" " * 8_000_001), 413, "at most"),
        (client.post("/recommend", content=iter([b"{}"])), 411, "Content-Length"),
    ]:
        assert (response.status_code, cause in response.json()["error"]) == (
            status,
            True,
        ), response.text


def test_endless_headers_are_cut_off(serve, sample):
    with socket.create_connection(
        ("127.0.0.1", serve(sample).base_url.port), timeout=5
    ) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nx: ".ljust(128_001, b"x"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_other_sites_are_kept_out(serve, sample):
    client = serve(sample)
    for headers in (
        {"host": "localhost.example"},
        {"origin": "http://other.example"},
        {"sec-fetch-site": "same-site"},
    ):
        assert client.get("/recommend", headers=headers).status_code == 403
    page = client.get("/", headers={"sec-fetch-site": "cross-site"})
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert not any(
        name.startswith("access-control")
        for name in client.options("/recommend").headers
    )


def test_reading_needs_a_token_once_one_is_set(serve, sample):
    client = serve(sample, read=READ, write=WRITE)
    tried = [
        {},
        bearer(READ[:-1]),
        {"authorization": b"Bearer \xff"},
        bearer(READ),
        bearer(WRITE),
    ]
    assert [client.get("/keywords", headers=each).status_code for each in tried] == [
        401,
        401,
        401,
        200,
        200,
    ]
    assert client.get("/health", headers={"host": "games.example"}).json() == {
        "status": "ok"
    }


def test_writing_needs_a_token_of_its_own(serve, sample):
    off, on = serve(sample, read=READ), serve(sample, read=READ, write=WRITE)
    for method, path in ("POST", "/review"), ("DELETE", "/review"), ("POST", "/forget"):
        assert off.request(method, path, headers=bearer(READ)).status_code == 403
        assert on.request(method, path, headers=bearer(READ)).status_code == 401


def test_a_database_that_is_down_gets_503_and_then_recovers(serve, sample, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        route = [closed.getsockname()]
        with open_driver(
            server.private.uri,
            "neo4j",
            server.private.password,
            resolver=lambda _: route,
        ) as driver:
            client = serve(graphrec.connect(driver=driver))
            for down in client.get("/health"), client.get("/recommend"):
                assert down.status_code == 503
                assert down.json() == {
                    "error": "The database is not available. Try again shortly."
                }
                assert down.elapsed.total_seconds() < 2
            route[0] = "127.0.0.1", server.private.ports.bolt
            assert client.get("/recommend").status_code == 200


def test_a_database_that_hangs_gets_503(serve, monkeypatch):
    monkeypatch.setattr(routes, "READ_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        driver = open_driver(
            f"bolt://127.0.0.1:{silent.getsockname()[1]}", "neo4j", None
        )
        response = serve(graphrec.connect(driver=driver)).get("/recommend")
    driver.close()
    assert (response.status_code, response.elapsed.total_seconds() < 2) == (503, True)


def test_serve_says_why_it_will_not_start():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for options, env, cause in [
            (
                ["--host", "0.0.0.0"],
                {"GRAPHREC_WRITE_TOKEN": WRITE},
                "set GRAPHREC_TOKEN",
            ),
            ([], {}, "Choose another with --port"),
            (
                [],
                {"GRAPHREC_TOKEN": READ, "GRAPHREC_WRITE_TOKEN": READ},
                "every reader could write",
            ),
        ]:
            done = run("serve", "--port", busy.getsockname()[1], *options, env=env)
            assert (done.returncode, cause in done.stderr, READ in done.stderr) == (
                1,
                True,
                False,
            )


@posix_only
def test_serve_answers_quietly_until_interrupted(sample, server, monkeypatch):
    monkeypatch.setenv("GRAPHREC_TOKEN", READ)
    command = [*COMMAND, "serve", "--home", server.home, "--port", "0", "--images"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            address = next(
                line for line in process.stdout if line.startswith("Serving")
            ).split()[2]
            assert (
                httpx.get(
                    f"{address}/recommend", headers=bearer(READ), trust_env=False
                ).status_code
                == 200
            )
            assert 'data-covers="on"' in httpx.get(address, trust_env=False).text
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (
            "Reading needs a token. Writing is off.\n",
            0,
        )


@pytest.mark.parametrize("token", ["short", "a token that has spaces"])
def test_a_weak_token_is_refused(serve, token):
    with pytest.raises(graphrec.GraphrecError, match="GRAPHREC_TOKEN needs 16"):
        serve(None, read=token)

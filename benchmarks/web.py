"""`graphrec serve`, with one client and with eight."""

import http.client
import json
import os
import re
import secrets
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from urllib.parse import urlencode

from harness import GRAPHREC, Bench, median_of, timed

from graphrec.graph.statements import statement
from graphrec.web.tokens import WRITE

TOKEN = secrets.token_hex(16)
CLIENTS = 8
RATE_SECONDS = 10
RETRAINING_SECONDS = 30

Client = Callable[[str], object]


def serving(bench: Bench) -> None:
    command = [GRAPHREC, "serve", "--port", "0", "--home", str(bench.home)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {WRITE: TOKEN}
    ) as server:
        try:
            assert server.stderr
            port = next(
                int(found[1])
                for line in server.stderr
                if (found := re.search(r"//127.0.0.1:(\d+)", line))
            )
            _measure(bench, port)
        finally:
            server.terminate()


def _measure(bench: Bench, port: int) -> None:
    users, game = bench.users(2000, seed=5), bench.dataset.reviews["game"][0]

    def visitor(route: str = "recommend", **fixed: str) -> Client:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

        def get(user: str) -> int:
            asked = {
                name: value or user for name, value in (fixed or {"user": ""}).items()
            }
            connection.request("GET", f"/{route}?{urlencode(asked)}")
            with connection.getresponse() as response:
                response.read()
                return response.status

        return get

    def bare() -> Client:
        return lambda user: len(
            bench.cypher(statement("recommend"), ask={"user": user, "top": 10})
        )

    _crowd(visitor, users, 3)
    plain = median_of(bare(), users[:200])
    routes = {
        "recommend": {},
        "similar": {"game": game},
        "explain": {"user": "", "game": game},
        "search": {"text": "portal"},
        "keywords": {"text": "p"},
    }
    for route, fixed in routes.items():
        bench.row(
            f"`GET /{route}`",
            median_of(visitor(route, **fixed), users[:200]),
            "the bare query",
            plain,
        )

    _writes(bench, port, game)

    ours, theirs = (
        RATE_SECONDS / _crowd(client, users, RATE_SECONDS).total()
        for client in (visitor, bare)
    )
    bench.row(
        f"`serve` with {CLIENTS} clients, time between answers",
        ours,
        "the bare query",
        theirs,
    )

    with subprocess.Popen(
        [GRAPHREC, "train", "--home", str(bench.home)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as training:
        answers = Counter[object]()
        while not answers or training.poll() is None:
            answers += _crowd(visitor, users, RETRAINING_SECONDS if not answers else 5)
    errors = answers.total() - answers[200] + training.returncode
    bench.fact(
        f"`serve` with {CLIENTS} clients during `train`",
        f"{errors} errors",
        f"{answers.total():,} requests",
    )


def _writes(bench: Bench, port: int, game: str) -> None:
    """Each by turns with the same from Python, for users who are then forgotten."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}

    def post(route: str, **body: str) -> None:
        connection.request("POST", f"/{route}", json.dumps(body), headers)
        with connection.getresponse() as response:
            answer = response.read()
        assert response.status == 200, answer

    for route, fixed in ("review", {"game": game}), ("forget", {}):
        direct = getattr(bench.store, route)
        turns = [
            (
                timed(post, route, user=f"web {n}", **fixed),
                timed(direct, f"own {n}", **fixed),
            )
            for n in range(30)
        ]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        bench.row(f"`POST /{route}`", ours, "the same from Python", theirs)


def _crowd(
    client: Callable[[], Client], users: list[str], seconds: float
) -> Counter[object]:
    """What the clients were answered, and how often, when each asks as fast as it can."""
    deadline = time.monotonic() + seconds

    def keep_asking(place: int) -> Counter[object]:
        ask, turns, answers = client(), cycle(users[place::CLIENTS]), Counter[object]()
        while time.monotonic() < deadline:
            answers[ask(next(turns))] += 1
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(pool.map(keep_asking, range(CLIENTS)), Counter())

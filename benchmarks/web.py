"""`graphrec serve`, with one client and with eight."""

import http.client
import json
import os
import re
import secrets
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from urllib.parse import urlencode

from harness import GRAPHREC, Bench, median_of, median_pair, timed

from graphrec.graph.statements import statement
from graphrec.web.tokens import WRITE

TOKEN = secrets.token_hex(16)
CLIENTS = 8
RATE_SECONDS = 10
RETRAINING_SECONDS = 30

# Stands for the user's id among a request's parameters.
USER = "{user}"

# Asks about one user, and returns something to count, such as the HTTP status.
Client = Callable[[str], object]


def serving(bench: Bench) -> None:
    command = [GRAPHREC, "serve", "--port", "0", "--home", str(bench.home)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {WRITE: TOKEN}
    ) as server:
        try:
            assert server.stderr
            _measure(bench, _announced_port(server.stderr))
        finally:
            server.terminate()


def _announced_port(lines: Iterable[str]) -> int:
    for line in lines:
        if found := re.search(r"//127.0.0.1:(\d+)", line):
            return int(found[1])
    raise SystemExit("`graphrec serve` ended before it listened.")


def _http_client(port: int, route: str, parameters: dict[str, str]) -> Client:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def get(user: str) -> int:
        filled = {
            name: user if value == USER else value for name, value in parameters.items()
        }
        connection.request("GET", f"/{route}?{urlencode(filled)}")
        with connection.getresponse() as response:
            response.read()
            return response.status

    return get


def _measure(bench: Bench, port: int) -> None:
    users = bench.users(2000, seed=5)
    game = bench.dataset.reviews["game"][0]
    routes = {
        "recommend": {"user": USER},
        "similar": {"game": game},
        "explain": {"user": USER, "game": game},
        "search": {"text": "portal"},
        "keywords": {"text": "p"},
    }

    def new_visitor() -> Client:
        return _http_client(port, "recommend", routes["recommend"])

    def bare_query(user: str) -> int:
        return len(bench.cypher(statement("recommend"), ask={"user": user, "top": 10}))

    _crowd(new_visitor, users, seconds=3)  # Warms up.
    theirs = median_of(bare_query, users[:200])
    for route, parameters in routes.items():
        ours = median_of(_http_client(port, route, parameters), users[:200])
        bench.row(f"`GET /{route}`", ours, "the bare query", theirs)

    _writes(bench, port, game)

    ours = RATE_SECONDS / _crowd(new_visitor, users, RATE_SECONDS).total()
    theirs = RATE_SECONDS / _crowd(lambda: bare_query, users, RATE_SECONDS).total()
    work = f"`serve` with {CLIENTS} clients, time between answers"
    bench.row(work, ours, "the bare query", theirs)

    _during_training(bench, new_visitor, users)


def _during_training(
    bench: Bench, new_client: Callable[[], Client], users: list[str]
) -> None:
    """Count the requests that fail while a new model is trained and switched on."""
    command = [GRAPHREC, "train", "--home", str(bench.home)]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as training:
        statuses = _crowd(new_client, users, RETRAINING_SECONDS)
        while training.poll() is None:
            statuses += _crowd(new_client, users, seconds=5)
    errors = statuses.total() - statuses[200] + training.returncode
    bench.print_row(
        f"`serve` with {CLIENTS} clients during `train`",
        f"{errors} errors",
        f"{statuses.total():,} requests",
    )


def _writes(bench: Bench, port: int, game: str) -> None:
    """Each writing route beside the same call from Python, on users who then go."""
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
        ours, theirs = median_pair(turns)
        bench.row(f"`POST /{route}`", ours, "the same from Python", theirs)


def _crowd(
    new_client: Callable[[], Client], users: list[str], seconds: float
) -> Counter[object]:
    """Have CLIENTS clients ask as fast as they can, and count each kind of answer."""
    deadline = time.monotonic() + seconds

    def keep_asking(place: int) -> Counter[object]:
        ask = new_client()
        own_users = cycle(users[place::CLIENTS])
        answers = Counter[object]()
        while time.monotonic() < deadline:
            answers[ask(next(own_users))] += 1
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(pool.map(keep_asking, range(CLIENTS)), Counter())

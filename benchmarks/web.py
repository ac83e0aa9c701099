"""`graphrec serve`, with one client and with eight."""

import http.client
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from urllib.parse import urlencode

from harness import GRAPHREC, Bench, median_of

from graphrec.graph.database import statement

CLIENTS = 8
RATE_SECONDS = 10
RETRAINING_SECONDS = 60

Client = Callable[[str], object]


def serving(bench: Bench) -> None:
    command = [GRAPHREC, "serve", "--port", "0", "--home", str(bench.home)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            port = next(int(found[1]) for line in server.stderr if (found := re.search(r"//127.0.0.1:(\d+)", line)))
            _measure(bench, port)
        finally:
            server.terminate()


def _measure(bench: Bench, port: int) -> None:
    users, game = bench.users(2000, seed=5), bench.dataset.reviews["game"][0]

    def visitor(route: str = "recommend", **fixed: str) -> Client:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

        def get(user: str) -> int:
            asked = {name: value or user for name, value in (fixed or {"user": ""}).items()}
            connection.request("GET", f"/{route}?{urlencode(asked)}")
            with connection.getresponse() as response:
                response.read()
                return response.status

        return get

    def bare() -> Client:
        return lambda user: len(bench.cypher(statement("recommend"), ask={"user": user, "top": 10}))

    _crowd(visitor, users, 3)
    plain = median_of(bare(), users[:200])
    routes = {
        "recommend": {},
        "similar": {"game": game},
        "explain": {"user": "", "game": game},
        "search": {"text": "portal"},
    }
    for route, fixed in routes.items():
        bench.row(f"`GET /{route}`", median_of(visitor(route, **fixed), users[:200]), "the bare query", plain)

    ours, theirs = (RATE_SECONDS / _crowd(client, users, RATE_SECONDS).total() for client in (visitor, bare))
    bench.row(f"`serve` with {CLIENTS} clients, time between answers", ours, "the bare query", theirs)

    with subprocess.Popen(
        [GRAPHREC, "train", "--home", str(bench.home)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as training:
        answers = Counter[object]()
        while not answers or training.poll() is None:
            answers += _crowd(visitor, users, RETRAINING_SECONDS if not answers else 5)
    errors = answers.total() - answers[200] + training.returncode
    bench.row(f"`serve` with {CLIENTS} clients during `train`", f"{errors} errors", f"{answers.total():,} requests")


def _crowd(client: Callable[[], Client], users: list[str], seconds: float) -> Counter[object]:
    """What the clients were answered, and how often, when each asks as fast as it can."""
    deadline = time.monotonic() + seconds

    def keep_asking(place: int) -> Counter[object]:
        ask, turns, answers = client(), cycle(users[place::CLIENTS]), Counter[object]()
        while time.monotonic() < deadline:
            answers[ask(next(turns))] += 1
        return answers

    with ThreadPoolExecutor(CLIENTS) as pool:
        return sum(pool.map(keep_asking, range(CLIENTS)), Counter())

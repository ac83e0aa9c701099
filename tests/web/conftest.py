import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from chromium import chromium, visit
from playwright.sync_api import expect
from support import write
from web.page import DESKTOP, PHONE, STARTING_TIME

from graphrec.web.app import build_app
from graphrec.web.listening import build_server, listen, url
from graphrec.web.tokens import Tokens

# Neo4j takes seconds to plan the first query of each kind.
expect.set_options(timeout=20_000)


@contextmanager
def serving(store, images=False, **tokens):
    tokens = Tokens(**tokens)
    with listen("127.0.0.1", 0, tokens) as listener:
        server = build_server(build_app(store, tokens, images))
        with httpx.Client(
            base_url=url(listener), timeout=30, trust_env=False
        ) as client:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture
def serve():
    """Serves a store on a free port until the test ends, and gives a client of it."""
    with ExitStack() as stack:
        yield lambda store, **options: stack.enter_context(serving(store, **options))


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@contextmanager
def visit_on(device, browser):
    with visit(browser, **device) as seen:
        # Whether a click counts as half of a double click must not depend on speed.
        seen.page.clock.set_fixed_time(STARTING_TIME)
        yield seen
        assert seen.outside == []


@pytest.fixture
def desktop(browser):
    with visit_on(DESKTOP, browser) as seen:
        yield seen


@pytest.fixture
def phone(browser):
    with visit_on(PHONE, browser) as seen:
        yield seen


@pytest.fixture
def odd(server, tmp_path):
    """A small store with awkward ids, titles and urls. Tests may add users to it."""
    games = (
        "game,title,keywords,url,image,price,year / "
        "a/b?c#d,Slash Quest,Puzzle|PC|Steam Cloud,https://shop.example/slash,"
        "https://covers.example/slash.svg,4.5,2019 / "
        "evil,Evil,Puzzle|Bold,,https://covers.example/gone.svg,0, / "
        "secret,Secret Quest,Puzzle,,,, / plain,Plain Racer,Racing,,,,"
    )
    reviews = (
        "user,game,rating / é/1 %,a/b?c#d,5 / u2,a/b?c#d,4 / u2,evil,3 / u3,evil,5 / "
        "u3,plain,2 / u3,secret,4"
    )
    store = server.holding("odd", write(tmp_path, games=games, reviews=reviews))
    store.hide("secret")
    # Loading strips markup, but anyone with the database's password can write it.
    server.cypher(
        "MATCH (g:Game {id: 'evil'}), (k:Keyword {key: 'bold'}) "
        "SET g.title = 'Evil <img src=x onerror=alert(1)>', "
        "g.url = 'javascript:alert(1)', k.name = '<b>Bold</b>'"
    )
    return store

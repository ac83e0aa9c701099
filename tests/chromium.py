"""A page in the Chromium that is on PATH."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Without these, Chromium calls its maker's hosts at every start.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@dataclass
class Visit:
    page: Page
    # The console's errors, and uncaught ones.
    errors: list[str] = field(default_factory=list)
    # The URLs asked of other hosts, which are blocked.
    outside: list[str] = field(default_factory=list)


@contextmanager
def chromium():
    """A browser for several visits. Playwright allows one at a time in a thread."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.skip(f"none of {', '.join(NAMES)} is on PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as browser,
    ):
        yield browser


@contextmanager
def visit(browser=None, **options):
    """A new page, in `browser` or one of its own.

    `options` are `new_context`'s, such as viewport and color_scheme.
    """
    if browser is None:
        with chromium() as own, visit(own, **options) as seen:
            yield seen
        return
    with browser.new_context(**options) as context:
        seen = Visit(context.new_page())
        context.route(
            is_outside,
            lambda route: (seen.outside.append(route.request.url), route.abort()),
        )
        context.on(
            "console",
            lambda message: (
                seen.errors.append(message.text) if message.type == "error" else None
            ),
        )
        context.on("weberror", lambda error: seen.errors.append(str(error.error)))
        yield seen


def log_in(page, login):
    """To Neo4j Browser."""
    page.goto(login.url)
    page.get_by_test_id("password").fill(login.password_file.read_text())
    page.get_by_test_id("connect").click()


def is_outside(url):
    return urlsplit(url).hostname not in (None, *LOOPBACK)

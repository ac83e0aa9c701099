"""Reading what the page at / shows."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

# Where a page's clock stands still, in seconds.
STARTING_TIME = 1000.0
DESKTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}


def titles(ranking):
    return [game.title for game in ranking.games]


def entry(page, rank):
    return page.locator(".card").nth(rank - 1)


def expect_list(page, ranking):
    assert ranking.games
    settled = page.locator("#games[aria-busy=false] h3")
    expect(settled).to_have_text(titles(ranking))


def opinions(page, name):
    """The games that the page's address has as `name`: liked or disliked."""
    return parse_qs(page.evaluate("location.hash.slice(1)")).get(name, [])

import pytest
from chromium import chromium, visit
from playwright.sync_api import expect

from graphrec.core.constants import CONSTANTS

TOKEN = "read-0123456789abcdef"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def seen(browser):
    with visit(browser, viewport={"width": 360, "height": 740}) as opened:
        yield opened
        assert opened.outside == []


def test_the_keyboard_picks_and_filters_and_a_reload_keeps_both(serve, sample, seen):
    page, games = (
        seen.page,
        sample.recommend(liked=["Portal 2"], with_=["Puzzle"]).games,
    )
    page.goto(str(serve(sample).base_url))
    page.get_by_label("Find a game").press_sequentially("protal 2\n")
    expect(page.get_by_label("Remove Portal 2")).to_be_visible()
    page.get_by_label("Find a keyword").press_sequentially("puzz\n")
    expect(page.locator(".card h3 a")).to_have_text([game.title for game in games])
    page.reload()
    expect(page.locator(".because")).to_have_text([game.because for game in games])
    expect(page.get_by_label("Remove Portal 2")).to_be_visible()
    assert (page.evaluate("document.documentElement.scrollWidth"), seen.errors) == (
        360,
        [],
    )


def test_the_slider_sets_the_popularity_and_a_reload_keeps_it(serve, sample, seen):
    def titles(popularity):
        return [
            game.title
            for game in sample.recommend(
                liked=["portal-2"], popularity=popularity
            ).games
        ]

    page, slider = seen.page, seen.page.get_by_role("slider", name="How well known")
    assert titles(1) != titles(None)
    page.goto(f"{serve(sample).base_url}/#liked=portal-2")
    expect(page.locator(".card h3 a")).to_have_text(titles(None))
    assert float(slider.input_value()) == pytest.approx(
        CONSTANTS.dial_for_named, abs=0.05
    )
    slider.press("End")
    expect(page.locator(".card h3 a")).to_have_text(titles(1))
    page.reload()
    expect(page.locator(".card h3 a")).to_have_text(titles(1))
    expect(slider).to_have_value("1")
    assert (page.evaluate("document.documentElement.scrollWidth"), seen.errors) == (
        360,
        [],
    )


def test_an_empty_list_and_an_error_each_offer_a_way_on(serve, sample, seen):
    page, address = seen.page, serve(sample).base_url
    for choices, way_on in (
        ("with=Racing&with=Survival&with=Puzzle", "Clear keywords"),
        ("liked=zzz", "Start over"),
    ):
        page.goto(f"{address}/#{choices}")
        page.get_by_role("button", name=way_on).click()
        expect(page.locator(".card")).to_have_count(10)


def test_the_page_asks_for_the_token_until_it_is_right(serve, sample, seen):
    page = seen.page
    page.goto(str(serve(sample, read=TOKEN).base_url))
    for token, outcome in (
        ("wrong", page.get_by_text("was refused")),
        (TOKEN, page.locator(".card").first),
    ):
        page.get_by_placeholder("Token").fill(token)
        page.keyboard.press("Enter")
        expect(outcome).to_be_visible()


def test_the_api_docs_run_a_request_with_nothing_from_outside(serve, sample, seen):
    page = seen.page
    page.goto(str(serve(sample).base_url.join("/docs")))
    page.locator("#operations-Run-health .opblock-summary-control").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
    assert seen.errors == []

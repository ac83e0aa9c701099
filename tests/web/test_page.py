"""What a player does on the page."""

import json
from io import BytesIO

import pytest
from chromium import visit
from playwright.sync_api import expect
from web.page import PHONE, STARTING_TIME, entry, expect_list, opinions, titles
from web.proxy import proxy

from graphrec.core.constants import CONSTANTS
from graphrec.core.score_parts import PARTS

TOKEN = "read-0123456789abcdef"


def test_the_keyboard_picks_and_filters_and_a_reload_keeps_both(serve, sample, desktop):
    page = desktop.page
    ranking = sample.recommend(liked=["Portal 2"], with_=["Puzzle"], without=["Co-op"])
    page.goto(str(serve(sample).base_url))
    page.get_by_label("Find a game").press_sequentially("protal 2\n")
    expect(page.get_by_label("Remove Portal 2")).to_be_visible()
    page.get_by_label("Find a keyword").press_sequentially("puzz\n")
    expect(page.get_by_label("Remove Puzzle")).to_be_visible()
    page.get_by_label("Leave out a keyword").press_sequentially("co-op\n")
    expect(page.get_by_label("Remove No Co-op")).to_be_visible()
    expect_list(page, ranking)
    page.reload()
    expect(page.locator(".because")).to_have_text([g.because for g in ranking.games])
    expect(page).to_have_title("For fans of Portal 2 · graphrec")
    assert desktop.errors == []


def test_shelves_and_limits_shape_the_list(serve, sample, desktop):
    page = desktop.page
    page.goto(str(serve(sample).base_url))
    page.get_by_role("button", name="Trending").press("Enter")
    expect_list(page, sample.trending())
    page.get_by_role("button", name="New", exact=True).press("Enter")
    expect_list(page, sample.trending(new=True))
    expect(page.get_by_label("Highest price")).to_be_hidden()

    page.get_by_label("Find a game").press_sequentially("halo 3\n")
    page.get_by_label("Only on the platforms of my games").check()
    page.get_by_label("From year").press_sequentially("2011\n")
    shape = {"liked": ["Halo 3"], "own_platforms": True, "since": 2011}
    expect_list(page, sample.recommend(**shape))
    expect(page.get_by_role("button", name="Trending")).to_be_hidden()
    page.get_by_label("Remove My platforms").press("Enter")
    page.get_by_label("Keep places for new releases").check()
    expect_list(page, sample.recommend(liked=["Halo 3"], since=2011, fresh=2))
    assert desktop.errors == []


def test_the_slider_sets_the_popularity_and_a_reload_keeps_it(serve, sample, desktop):
    page = desktop.page
    slider = page.get_by_role("slider", name="How well known")
    usual = sample.recommend(liked=["portal-2"])
    bestsellers = sample.recommend(liked=["portal-2"], popularity=1)
    assert titles(usual) != titles(bestsellers)
    page.goto(f"{serve(sample).base_url}/#liked=portal-2")
    expect_list(page, usual)
    resting_place = float(slider.input_value())
    assert resting_place == pytest.approx(CONSTANTS.dial_for_named, abs=0.05)
    slider.press("End")
    expect_list(page, bestsellers)
    page.reload()
    expect_list(page, bestsellers)
    expect(slider).to_have_value("1")


def test_words_show_what_was_understood_and_nonsense_keeps_the_list(
    serve, sample, desktop
):
    page = desktop.page
    words = page.get_by_label("Describe a game")
    page.goto(f"{serve(sample).base_url}/#liked=braid")
    expect_list(page, sample.recommend(liked=["braid"]))
    words.press_sequentially("racing game\n")
    expect_list(page, sample.recommend(liked=["braid"], about="racing game"))
    expect(page.get_by_text("Understood as Racing")).to_be_visible()
    words.fill("qqqqq")
    words.press("Enter")
    expect(page.locator(".warning")).to_contain_text("qqqqq")
    expect_list(page, sample.recommend(liked=["braid"]))
    expect(words).to_have_value("qqqqq")


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Use my library").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def test_a_library_of_5000_games_lasts_until_it_is_removed(serve, sample, phone):
    page = phone.page
    names = ["Portal 2", "Braid", *(f"Unheard Of {n}" for n in range(4998))]
    games = [
        {"appid": appid, "name": name, "playtime_forever": 600, "icon": "f" * 400}
        for appid, name in enumerate(names)
    ]
    owned = json.dumps({"response": {"game_count": len(games), "games": games}})
    without_library = sample.recommend(with_=["PC"])
    page.goto(f"{serve(sample).base_url}/#with=PC")
    expect_list(page, without_library)
    upload(page, "photo.png", b"\x89PNG\0")
    expect(page.locator(".warning")).to_contain_text("photo.png is not text")
    upload(page, "shopping.txt", b"Eggs\nMilk\n")
    expect(page.locator(".warning")).to_contain_text("shopping.txt was left out")
    expect_list(page, without_library)

    upload(page, "owned.json", owned.encode("utf-16"))
    expect(page.get_by_text("Knew 2 of the 5,000 games")).to_be_in_viewport()
    only_known = BytesIO(json.dumps({"response": {"games": games[:2]}}).encode())
    expect_list(page, sample.recommend(library=only_known, with_=["PC"]))
    page.get_by_label("Remove owned.json").press("Enter")
    expect_list(page, without_library)


def test_taps_choose_platforms_as_alternatives_and_filters_stay_in_sight(
    serve, sample, phone
):
    page = phone.page
    without = ["Horror", "Open World", "Story Rich", "First-Person", "Survival"]
    choices = "&".join(f"without={keyword}" for keyword in without)
    page.goto(f"{serve(sample).base_url}/#{choices}")
    expect(entry(page, 1)).to_be_in_viewport(ratio=0.99)
    page.get_by_text("Filters", exact=True).tap()
    platforms = page.get_by_role("group", name="platforms")
    platforms.get_by_role("button", name="Xbox 360").tap()
    expect(page.get_by_label("Remove Xbox 360")).to_be_visible()
    platforms.get_by_role("button", name="Nintendo Switch").tap()
    either = "Xbox 360|Nintendo Switch"
    expect_list(page, sample.recommend(with_=[either], without=without))

    chips = page.get_by_role("group", name="Active filters").get_by_role("button")
    expect(chips).to_have_count(len(without) + 1)
    for place in page.get_by_role("banner"), page.get_by_text("Show more"):
        place.scroll_into_view_if_needed()
        for chip in chips.all():
            expect(chip).to_be_in_viewport(ratio=0.99)
    width = page.evaluate("document.documentElement.scrollWidth")
    assert (width, phone.errors) == (PHONE["viewport"]["width"], [])


def test_an_entry_opens_into_its_reasons_and_leads_to_its_like(serve, sample, phone):
    page = phone.page
    ranking = sample.recommend(liked=["braid"], with_=["Co-op"], among=["portal-2"])
    page.goto(f"{serve(sample).base_url}/#liked=braid&with=Co-op&among=portal-2")
    card = entry(page, 1)
    tags = ["Puzzle", "First-Person", "Co-op", "Sci-Fi"]
    expect(card.get_by_role("list", name="Tags").locator("li")).to_have_text(tags)
    expect(card.locator(".facts")).to_have_text("2011 · PC, PlayStation 3, Xbox 360")

    card.get_by_text("Why?").tap()
    expect(card.get_by_text("In common with Braid: Puzzle")).to_be_visible()
    expect(card.get_by_text("Made by: Valve")).to_be_visible()
    tags_part = card.get_by_role("row", name="Fitting tags")
    expect(tags_part).to_contain_text(f"+{ranking.games[0].parts['keywords']:.1f}")

    page.goto(page.url.removesuffix("&among=portal-2"))
    ranking = sample.recommend(liked=["braid"], with_=["Co-op"])
    expect_list(page, ranking)
    game = ranking.games[0]
    entry(page, 1).get_by_text("More like this").tap()
    expect(page.get_by_role("heading", name=f"More like {game.title}")).to_be_visible()
    expect_list(page, sample.similar(game.game, with_=["Co-op"], exclude=["braid"]))
    page.get_by_text("Back to your list").press("Enter")
    expect_list(page, ranking)


def test_the_page_has_words_for_every_part(serve):
    script = serve(None).get("/static/reasons.js").text
    assert [part for part in PARTS if f'\n  {part}: "' not in script] == []


def test_acting_far_down_the_list_keeps_its_length_and_the_place(serve, sample, phone):
    page = phone.page
    page.goto(f"{serve(sample).base_url}/#liked=portal-2")
    for length in 20, 30:
        page.get_by_text("Show more").tap()
        expect(page.locator(".card")).to_have_count(length)
    game = sample.recommend(liked=["portal-2"], top=30).games[24].game
    entry(page, 25).evaluate("card => card.scrollIntoView({block: 'center'})")
    before = entry(page, 25).bounding_box()["y"]
    entry(page, 25).get_by_text("Not for me").tap()
    expect_list(page, sample.recommend(liked=["portal-2"], disliked=[game], top=30))
    assert entry(page, 25).bounding_box()["y"] == pytest.approx(before, abs=2)


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_slow_double_click_marks_one_game(serve, sample, device, request):
    page = request.getfixturevalue(device).page
    click = page.touchscreen.tap if device == "phone" else page.mouse.click
    page.goto(f"{serve(sample).base_url}/#liked=portal-2")
    button = entry(page, 3).get_by_text("Not for me")
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    box = button.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    first = sample.recommend(liked=["portal-2"]).games[2].game
    click(x, y)
    ranking = sample.recommend(liked=["portal-2"], disliked=[first])
    expect_list(page, ranking)
    # Whatever the new cards' heights, the next game's button is under the pointer.
    moved_by = button.bounding_box()["y"] - box["y"]
    page.evaluate("pixels => scrollBy(0, pixels)", moved_by)

    page.clock.set_fixed_time(STARTING_TIME + 0.9)
    click(x, y)
    assert opinions(page, "disliked") == [first]
    page.clock.set_fixed_time(STARTING_TIME + 2)
    click(x, y)
    assert opinions(page, "disliked") == [first, ranking.games[2].game]


def test_a_second_enter_marks_no_other_game(serve, sample, desktop):
    page = desktop.page
    first = sample.recommend().games[0].game
    page.goto(str(serve(sample).base_url))
    entry(page, 1).get_by_text("Not for me").press("Enter")
    expect_list(page, sample.recommend(disliked=[first]))
    page.keyboard.press("Enter")
    assert (opinions(page, "disliked"), opinions(page, "liked")) == ([first], [])
    expect(entry(page, 1)).to_be_focused()


def test_a_shared_link_keeps_all_that_the_store_knows(serve, sample, desktop):
    page = desktop.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    address = serve(sample).base_url
    good = "liked=Portal+2&without=Horror"
    bad = "liked=zzz&disliked=portal-2&with=PC|Qqqqq&popularity=7&colour=red"
    page.goto(f"{address}/#{good}&{bad}")
    ranking = sample.recommend(liked=["Portal 2"], with_=["PC"], without=["Horror"])
    expect_list(page, ranking)
    causes = ["zzz", "both liked and disliked", "qqqqq", "popularity", "colour"]
    expect(page.locator(".warning")).to_contain_text(causes, ignore_case=True)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{address}/#{good}&with=PC"


def test_an_empty_list_and_an_outage_each_offer_a_way_on(serve, sample, desktop):
    page = desktop.page
    page.goto(f"{serve(sample).base_url}/#with=Racing&with=Survival&with=Puzzle")
    clear = page.get_by_role("button", name="Clear filters")
    expect(clear).to_be_visible()
    page.context.set_offline(True)
    clear.press("Enter")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").press("Enter")
    expect_list(page, sample.recommend())


def test_the_token_can_be_put_off_and_the_right_one_clears_every_error(
    serve, sample, desktop
):
    page = desktop.page
    dialog = page.get_by_role("dialog")
    page.goto(f"{serve(sample, read=TOKEN).base_url}/#liked=portal-2")
    expect(dialog).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_label("Find a game").fill("braid")
    expect(page.locator(".popup:visible")).to_have_text("This server needs a token.")
    expect(dialog).to_be_hidden()

    page.get_by_role("button", name="Enter token").click()
    page.get_by_placeholder("Token").press_sequentially("wrong\n")
    expect(page.get_by_text("was refused")).to_be_visible()
    page.get_by_placeholder("Token").press_sequentially(f"{TOKEN}\n")
    expect_list(page, sample.recommend(liked=["portal-2"]))
    expect(page.get_by_label("Remove Portal 2")).to_be_visible()
    expect(page.get_by_text("needs a token").filter(visible=True)).to_have_count(0)


def test_both_pages_work_behind_a_proxy_under_a_prefix(serve, sample, browser):
    with proxy(serve(sample), "/games/") as (address, strays), visit(browser) as seen:
        page = seen.page
        page.goto(address)
        page.get_by_label("Find a game").press_sequentially("braid\n")
        expect_list(page, sample.recommend(liked=["braid"]))
        upload(page, "mine.txt", b"Portal 2\nMinecraft\n")
        expect(page.get_by_text("Knew 2 of the 2 games")).to_be_visible()
        page.reload()
        mine = ["Portal 2", "Minecraft"]
        expect_list(page, sample.recommend(liked=["braid"], library=mine))
        page.get_by_role("link", name="API").click()
        page.locator("#operations-Run-health .opblock-summary-control").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
        assert (strays, seen.errors, seen.outside) == ([], [], [])

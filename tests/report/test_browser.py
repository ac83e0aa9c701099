import re
import zipfile
from urllib.request import urlopen

import pytest
from chromium import log_in, visit
from playwright.sync_api import expect

from graphrec import InputError
from graphrec.report.browser import FAVOURITES, SCRIPT, STYLE, served_files
from graphrec.report.page_files import page_file

LAPTOP = {"width": 1366, "height": 650}
GAME, RECOMMENDED, COMMUNITY = "#A8D4F5", "#FFE45C", "#6B46B8"
# The first picture that ranks has to be planned, which is slow on a busy machine.
PATIENCE = 60_000
IS_WHOLE_AND_LEGIBLE = """frame => {
    const view = frame.querySelector('svg.neod3viz').getBoundingClientRect();
    return [...frame.querySelectorAll('g.node text')].every(text => {
        const {top, bottom} = text.getBoundingClientRect();
        const size = parseFloat(text.getAttribute('font-size')) * text.getScreenCTM().a;
        return size >= 10 && top >= view.top && bottom <= view.bottom;
    });
}"""
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector('.filedrop').dispatchEvent(
        new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""


def top_frame(page):
    return page.get_by_test_id("frame").first


def nodes(page, colour):
    return top_frame(page).locator(f'g.node:has(circle[fill="{colour}"])')


def captions(page, colour):
    nodes(page, colour).first.wait_for()
    return [" ".join(text.split()) for text in nodes(page, colour).all_text_contents()]


def enter(page, command):
    page.locator("#monaco-main-editor").click()
    page.keyboard.insert_text(command)
    page.get_by_test_id("editor-Run").click()


def draw(page, name, title):
    page.locator(f"pre[data-query={name}]").tap()
    top_frame(page).get_by_text(f"// {title}").wait_for()


def test_the_guide_stays_beside_pictures_that_can_be_read(sample):
    login = sample.browser("u7")
    recommended = [entry.title for entry in sample.recommend("u7").games]
    with visit(viewport=LAPTOP, has_touch=True) as seen:
        page = seen.page
        page.set_default_timeout(PATIENCE)
        log_in(page, login)
        top_frame(page).locator("g.node", has_text="u7").wait_for()
        page.locator("pre[data-query=communities]").wait_for()

        draw(page, "recommendations", "Their recommendations")
        ranked = dict(each.split(" ", 1) for each in captions(page, RECOMMENDED))
        assert len(ranked) == 10
        for rank, title in enumerate(recommended, 1):
            start = ranked[f"#{rank}"].removesuffix("…")
            assert re.sub(r"\W", "", title).startswith(re.sub(r"\W", "", start))
        assert captions(page, GAME)
        top_frame(page).get_by_test_id("cypherFrameSidebarTable").tap()
        table = top_frame(page).locator("tbody tr")
        expect(table).to_have_count(11)
        assert max(row.bounding_box()["height"] for row in table.all()) < 250
        top_frame(page).get_by_test_id("cypherFrameSidebarVisualization").tap()

        draw(page, "communities", "The communities")
        nodes(page, COMMUNITY).first.wait_for()
        frame = top_frame(page).element_handle()
        page.wait_for_function(IS_WHOLE_AND_LEGIBLE, arg=frame)

        enter(page, ":param game => 'portal 2'")
        top_frame(page).get_by_text('"game": "portal 2"').wait_for()
        draw(page, "neighbourhood", "A game's neighbourhood")
        assert "Portal 2" in captions(page, GAME)

        enter(page, "MATCH (game:Game {id: 'portal'}) RETURN game")
        expect(top_frame(page).locator("g.node")).to_have_count(1, timeout=PATIENCE)
        nodes(page, GAME).dispatch_event("dblclick")
        nodes(page, COMMUNITY).wait_for()
        assert nodes(page, GAME).count() > 1

        enter(page, ":clear")
        expect(page.get_by_test_id("frame")).to_have_count(0)
        expect(page.locator("pre[data-query=communities]")).to_be_in_viewport(
            ratio=0.99
        )
        assert seen.outside == []


def test_a_caption_is_the_start_of_the_title_without_its_platform():
    style = {"diameter": "130px", "font-size": "20px"}
    long = "The Legend of Zelda: Breath of the Wild and the Champions of Old Hyrule"
    with visit() as seen:
        seen.page.add_script_tag(content=page_file("browser-captions.js"))

        def caption(title, plain):
            game = {"id": "g1", "title": title, "plain_title": plain}
            fit = "([game, style]) => fitted(shortTitle(game), style)"
            return seen.page.evaluate(fit, [game, style])

        assert caption("The Evil Within - PlayStation 4", "evil within") == (
            "The Evil Within"
        )
        assert caption("Need for Speed (PC)", "need for speed") == "Need for Speed"
        assert caption(None, None) == "g1"
        cut = caption(long, long.lower())
        assert cut.startswith("The Legend")
        assert cut.endswith("…")
        assert long.startswith(cut[:-1])
        assert re.sub("[- ]", "", caption("7" * 17, "7" * 17)) == "7" * 17


def test_the_saved_files_work_in_a_browser_that_graphrec_has_not_changed(
    sample, tmp_path
):
    login = sample.browser("u7")
    sample.save_for_browser(tmp_path)
    with visit(viewport=LAPTOP) as seen:
        page = seen.page
        page.set_default_timeout(PATIENCE)
        page.route(f"**/{SCRIPT}", lambda route: route.fulfill(body=""))
        log_in(page, login)
        page.locator("pre[data-query=taste]").wait_for()
        for name in STYLE, FAVOURITES:
            page.evaluate(DROP, [name, list((tmp_path / name).read_bytes())])
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id("expandFolder-graphrec").click()

        def run(favourite):
            row = page.get_by_test_id(f"scriptTitle-{favourite}").locator("..")
            row.hover()
            row.get_by_test_id("savedScriptsButton-Run").click()

        run("graphrec 0: Pick examples")
        top_frame(page).get_by_text('"keyword": null').wait_for()
        run("graphrec 1: A user's taste")
        assert captions(page, "#FFC078") == ["u7"]
        assert all(captions(page, GAME))


def test_the_served_files_are_the_same_whatever_the_store_holds(sample):
    place = sample.browser("u7").url.partition("?")[0]
    for name, text in served_files().items():
        with urlopen(place + name) as answer:
            assert answer.read().decode() == text


def test_a_pipe_gets_the_address_but_not_the_password(sample, server, tmp_path):
    done = server.run("browser", "--save", tmp_path)
    assert server.private.browser in done.stdout
    assert server.private.password not in done.stdout + done.stderr
    assert len(list(tmp_path.glob("*.cypher"))) == 7


def test_saving_replaces_its_own_files_and_no_others(sample, tmp_path):
    assert sample.save_for_browser(tmp_path) == sample.save_for_browser(tmp_path)
    with zipfile.ZipFile(tmp_path / FAVOURITES, "w") as archive:
        archive.writestr("notes.txt", "mine")
    with pytest.raises(InputError, match="left alone"):
        sample.save_for_browser(tmp_path)

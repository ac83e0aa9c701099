import re
from urllib.request import urlopen

from chromium import log_in, visit

from graphrec.report.browser import GUIDE, SLIDES, served_files

GAME_COLOUR = re.search(
    r"node\.Game \{[^}]*?color: (#\w+)", served_files()["graphrec.grass"]
)[1]


def test_every_guide_query_draws_a_small_picture_of_the_chosen_user(sample):
    login = sample.browser("u7")
    with visit(viewport={"width": 1400, "height": 1100}) as seen:
        page = seen.page
        log_in(page, login)
        page.get_by_text('"user": "u7"').wait_for()
        page.locator("svg g.node", has_text="u7").wait_for()
        frames = page.get_by_test_id("frame")
        for name in SLIDES:
            page.get_by_test_id("nextSlide").first.click()
            before = frames.first.element_handle()
            page.locator(f"pre[data-query={name}] i").click()
            page.wait_for_function(
                "old => document.querySelector('[data-testid=frame]') !== old",
                arg=before,
            )
            nodes = frames.first.locator("svg g.node")
            nodes.first.wait_for()
            drawn = nodes.count()
            assert 3 <= drawn <= 50, name
            if name == "taste":
                page.wait_for_timeout(1500)  # The nodes settle.
                frames.first.locator(
                    f'svg g.node:has(circle[fill="{GAME_COLOUR}"])'
                ).first.dblclick(force=True)
                nodes.nth(drawn).wait_for(timeout=10_000)
        assert seen.outside == []


def test_the_served_guide_is_the_same_whatever_the_store_holds(sample):
    with urlopen(sample.browser("u7").url.partition("?")[0] + GUIDE) as answer:
        assert answer.read().decode() == served_files()[GUIDE]


def test_a_pipe_gets_the_address_but_not_the_password(sample, server, tmp_path):
    done = server.run("browser", "--save", tmp_path)
    assert server.private.browser in done.stdout
    assert server.private.password not in done.stdout + done.stderr
    assert len(list(tmp_path.glob("*.cypher"))) == 7

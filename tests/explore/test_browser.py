import re
from urllib.request import urlopen

from chromium import visit

from graphrec.report.browser import GUIDE, SLIDES, served_files


def test_every_guide_query_draws_a_small_picture_of_the_chosen_user(sample):
    login = sample.browser("u7")
    with visit(viewport={"width": 1400, "height": 1100}) as seen:
        page = seen.page
        page.goto(login.url)
        page.get_by_test_id("password").fill(login.password_file.read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text('"user": "u7"').wait_for()
        page.locator("svg g.node", has_text="u7").wait_for()
        frames = page.get_by_test_id("frame")
        for name in SLIDES:
            page.get_by_test_id("nextSlide").first.click()
            before = frames.first.element_handle()
            page.locator(f"pre[data-query={name}] i").click()
            page.wait_for_function("old => document.querySelector('[data-testid=frame]') !== old", arg=before)
            nodes = frames.first.locator("svg g.node")
            nodes.first.wait_for()
            drawn = nodes.count()
            assert 3 <= drawn <= 50, name
            if name == "taste":
                frames.first.locator("svg g.node", has_text=re.compile("^(?!u7)")).first.dispatch_event("dblclick")
                nodes.nth(drawn).wait_for()
        assert seen.outside == []


def test_the_served_guide_is_the_same_whatever_the_store_holds(sample):
    with urlopen(sample.browser("u7").url.partition("?")[0] + GUIDE) as answer:
        assert answer.read().decode() == served_files()[GUIDE]


def test_a_pipe_gets_the_address_but_not_the_password(sample, server, tmp_path):
    done = server.run("browser", "--save", tmp_path)
    assert server.private.browser in done.stdout
    assert server.private.password not in done.stdout + done.stderr
    assert len(list(tmp_path.glob("*.cypher"))) == 7

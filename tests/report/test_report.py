import numpy as np
import polars as pl
import pytest
from chromium import visit
from playwright.sync_api import expect
from support import SAMPLE

import graphrec
from graphrec.core.score_parts import PARTS
from graphrec.evaluation import HYBRID
from graphrec.methods.registry import USUAL
from graphrec.report.figures import of_methods
from graphrec.report.map_data import map_data
from graphrec.report.meanings import METHOD_MEANINGS, PART_MEANINGS
from graphrec.report.page_files import page_file

HOSTILE = "</script><img src=x onerror=alert(1)> $map"
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "color_scheme": "dark",
}


@pytest.fixture
def report(sample, server, tmp_path_factory):
    """The sample's report, made once."""
    page = tmp_path_factory.getbasetemp() / "sample-report.html"
    if not page.exists():
        assert server.run("report", page).returncode == 0
    return page


def test_the_report_opens_offline_and_its_map_moves_to_what_is_found(sample, report):
    assert '"u1"' not in report.read_text(encoding="utf-8")
    with visit() as seen:
        page = seen.page
        page.goto(report.as_uri())
        assert page.locator("figure h3").all_inner_texts() == [
            "Reviews per user",
            "Reviews per game",
            "Reviews over time",
            "Keyword coverage",
            "As item2vec trains",
            "Part weights",
            "Methods compared",
            "Accuracy by history length",
        ]
        assert {"next", "vector", "hybrid", "als"} <= {
            *page.locator("dt").all_inner_texts()
        }
        page.get_by_label("Zoom in").click()
        assert page.evaluate("map.view.zoom") == 1.6

        page.get_by_role("searchbox").fill("the sims")
        lit = np.array(page.evaluate("map.lit.map(game => [game.x, game.y])"))
        assert page.locator("#found").inner_text() == f"{len(lit)} games"
        assert len(lit) >= 3
        assert np.ptp(lit, axis=0).max() < 0.15
        x, y, zoom = page.evaluate("[map.view.x, map.view.y, map.view.zoom]")
        assert [x, y] == lit[0].tolist()
        assert zoom > 2

        for name in "gta 5", "ff7", "halflife 2", "skyrim", "portl", "wild witcher":
            page.get_by_role("searchbox").fill(name)
            expect(page.locator("#tip")).to_contain_text(
                sample.search(name)[0].title + "\n"
            )
        assert (seen.errors, seen.outside) == ([], [])


def test_on_a_phone_the_report_is_legible(report):
    with visit(**PHONE) as seen:
        page = seen.page
        page.goto(report.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")
        sizes = page.locator("svg text").evaluate_all(
            """all => all.map(text => parseFloat(getComputedStyle(text).fontSize)
                                      * text.ownerSVGElement.getScreenCTM().a)"""
        )
        assert min(sizes) >= 12
        page.locator("circle").first.tap()
        expect(page.locator(".reading")).to_contain_text("vectors, 0: 0.")
        assert seen.errors == []


def test_on_a_phone_the_map_follows_fingers(report):
    with visit(**PHONE) as seen:
        page = seen.page
        page.goto(report.as_uri())
        canvas = page.locator("canvas")
        dot = page.evaluate("map.placed(games)[0]")
        canvas.tap(position={"x": round(dot["x"]), "y": round(dot["y"])})
        expect(page.locator("#tip")).to_be_in_viewport(ratio=0.99)
        pointed = page.evaluate("map.placed([map.pointed])[0]")
        assert abs(pointed["x"] - dot["x"]) + abs(pointed["y"] - dot["y"]) < 3

        canvas.evaluate("canvas => canvas.scrollIntoView({block: 'center'})")
        touch = page.context.new_cdp_session(page)

        def gesture(*steps):
            """Each step has the x of each finger."""
            kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
            for kind, step in zip(kinds, [*steps, []], strict=True):
                points = [{"x": x, "y": 370} for x in step]
                event = {"type": kind, "touchPoints": points}
                touch.send("Input.dispatchTouchEvent", event)

        gesture([150, 210], [120, 240], [90, 270])
        page.wait_for_function("() => Math.abs(map.view.zoom - 3) < 0.01")
        before = page.evaluate("map.view.x")
        gesture([200], [150], [100])
        moved = "before => Math.abs((map.view.x - before) * map.scale - 100) < 1"
        page.wait_for_function(moved, arg=before)
        assert seen.errors == []


def test_the_map_finds_names_as_people_say_them():
    meant = {
        "gta 5": "Grand Theft Auto V",
        "street fighter 4": "Street Fighter IV",
        "street fighter five ps4": "Street Fighter V - PlayStation 4",
        "star craft 2": "StarCraft II",
        "assassin\u2019s creed": "Assassin's Creed",
        "fifa 2016": "FIFA 16",
        "pokemno": "Pokémon",
        "伝説": "ゼルダの伝説 夢をみる島",
        "l4d2": "Left 4 Dead 2",
        "constructors": "Bridge Constructor",
    }
    games = pl.DataFrame({"name": list(meant.values())}).with_columns(
        id=pl.format("g{}", pl.int_range(pl.len())), fame=1, is_game=True
    )
    data = map_data(games, [])
    rows = pl.DataFrame(data["games"]).to_dicts()
    with visit() as seen:
        seen.page.add_script_tag(content=page_file("report-search.js"))

        def found(text):
            return seen.page.evaluate(
                """([games, rules, text]) => new TitleSearch(games, rules)
                .find(text).games.map(game => game.name)""",
                [rows, data["search"], text],
            )

        assert {text: found(text) for text in meant} == {
            text: [title] for text, title in meant.items()
        }
        assert found("g0") == ["Grand Theft Auto V"]
        assert found("creed of chess") == ["Assassin's Creed"]
        assert found("chess 2") == found("?!") == []


def test_every_name_in_the_charts_has_a_meaning():
    assert list(PART_MEANINGS) == list(PARTS)
    assert list(METHOD_MEANINGS) == [HYBRID, *USUAL]


def test_a_tiny_store_gets_a_report_in_which_titles_stay_text(store, server, tmp_path):
    store.load(pl.DataFrame({"user": ["a", "a", "b"], "game": ["1", "2", "1"]}))
    server.cypher("MATCH (game:Game {id: '1'}) SET game.title = $title", title=HOSTILE)
    store.report(page := tmp_path / "report.html")
    with visit() as seen:
        seen.page.goto(page.as_uri())
        assert seen.page.evaluate("games[0].name") == HOSTILE
        assert seen.page.locator("img").count() == 0
        assert seen.errors == []
    store.hide("2")
    store.report(page)
    assert '"id":["1"]' in page.read_text(encoding="utf-8")


def test_the_chart_of_methods_says_whether_they_were_tuned_and_to_what():
    def chart(tune):
        reviews = pl.read_csv(SAMPLE[0]).head(500)
        found = graphrec.connect().evaluate(
            reviews, against="popular", methods=["ease"], tune=tune
        )
        return next(of_methods(found))

    assert "default options" in chart(tune=False)
    assert "Tuned: ease" in chart(tune=True)

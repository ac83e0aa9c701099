import numpy as np
import polars as pl
from chromium import visit

HOSTILE = "</script><img src=x onerror=alert(1)> $map"


def test_the_report_opens_offline_and_its_map_can_be_searched(sample, server, tmp_path):
    page = tmp_path / "report.html"
    assert server.run("report", page).returncode == 0
    assert '"u1"' not in page.read_text(encoding="utf-8")
    with visit() as seen:
        seen.page.goto(page.as_uri())
        assert seen.page.locator("figure h3").all_inner_texts() == [
            "Reviews per user",
            "Reviews per game",
            "Reviews over time",
            "Keyword coverage",
            "As item2vec trains",
            "Part weights",
            "Methods compared",
            "Accuracy by history length",
        ]
        seen.page.get_by_role("searchbox").fill("the sims")
        lit = np.array(seen.page.evaluate("lit.map(game => [game.x, game.y])"))
        assert seen.page.locator("#found").inner_text() == f"{len(lit)} games"
        assert len(lit) >= 3
        assert np.ptp(lit, axis=0).max() < 0.15
        seen.page.get_by_label("Zoom in").click()
        assert seen.page.evaluate("view.zoom") == 1.6
        assert (seen.errors, seen.outside) == ([], [])


def test_a_tiny_store_gets_a_report_in_which_titles_stay_text(store, server, tmp_path):
    store.load(pl.DataFrame({"user": ["a", "a", "b"], "game": ["1", "2", "1"]}))
    server.cypher("MATCH (game:Game {id: '1'}) SET game.title = $title", title=HOSTILE)
    store.report(page := tmp_path / "report.html")
    with visit() as seen:
        seen.page.goto(page.as_uri())
        assert seen.page.evaluate("games[0].name") == HOSTILE
        assert seen.page.locator("img").count() == 0
        assert seen.errors == []

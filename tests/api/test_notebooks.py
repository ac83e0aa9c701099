"""Frames in, frames and tables out."""

from html.parser import HTMLParser

import numpy as np
import polars as pl
from support import SAMPLE

import graphrec

REVIEWS = pl.DataFrame(
    {"user": ["ann", "ann", "bob", "bob", "cy"], "game": ["a", "b", "a", "c", "a"]}
)
HOSTILE = '<img src=x onerror="alert(1)">\x1b[2J &amp;'


def ranking(user, *titles):
    games = [
        graphrec.Recommendation(
            n, f"g{n}", title, 1 / n, {"next": 1 / n}, f"as {title}"
        )
        for n, title in enumerate(titles, 1)
    ]
    return graphrec.Ranking(user, 1, games, notes=[f"Took {user}."])


def test_a_list_becomes_a_frame_with_the_same_types_even_when_empty():
    frame = ranking("ann", "Portal", None).to_frame()
    assert frame.select("user", "rank", "game", "title", "part_next").rows() == [
        ("ann", 1, "g1", "Portal", 1),
        ("ann", 2, "g2", None, 0.5),
    ]
    assert ranking(None).to_frame().schema == frame.drop("part_next").schema
    assert frame.schema["year"] == pl.Int64


def test_a_list_prints_as_a_table():
    assert repr(ranking("ann", "ゼルダ", None)).splitlines() == [
        "The list for ann",
        "rank  title   score  because",
        "   1  ゼルダ   1.00  as ゼルダ",
        "   2  g2       0.50  as None",
        "Took ann.",
    ]


def test_displaying_everyones_lists_takes_none_of_them():
    lists = graphrec.Rankings(ranking(f"u{n}", "Portal") for n in range(5))
    assert repr(lists) == repr(lists)
    assert "u2" in lists._repr_html_()
    assert next(lists).user == "u0"
    assert lists.to_frame()["user"].to_list() == ["u1", "u2", "u3", "u4"]


def test_an_evaluation_is_a_short_table_and_a_frame_of_every_figure():
    found = graphrec.connect().evaluate(
        pl.scan_csv(SAMPLE[0]).head(500), against="popular", methods=["ease"]
    )
    assert len(repr(found).splitlines()) == 5
    frame = found.to_frame()
    assert len(frame) == 2 * len(found.groups) * 8
    recall = found.results[1].figures["all"]["recall"]
    row = frame.filter(method="ease", group="all", metric="recall")
    assert row["value", "difference"].row(0) == (recall.value, recall.difference.value)
    assert recall.shown() in repr(found)


def test_users_text_stays_text_in_a_notebook_and_a_console():
    class Own:
        name = HOSTILE

        def fit(self, reviews, games): ...

        def recommend(self, user):
            return []

    found = graphrec.connect().evaluate(REVIEWS, against=Own(), methods=["popular"])
    one = ranking(HOSTILE, HOSTILE)
    for result in one, graphrec.Rankings([one]), found:
        tags, texts, parser = set(), [], HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.handle_data = texts.append
        parser.feed(result._repr_html_())
        assert tags == {"div", "p", "table", "thead", "tbody", "tr", "th", "td"}
        assert HOSTILE.replace("\x1b", r"\x1b") in texts
        assert "\x1b" not in repr(result)


def test_lazy_frames_and_numpy_values_work_on_a_store(store):
    store.load(REVIEWS.lazy())
    library = pl.LazyFrame({"game": ["a", "b"]})
    found = store.recommend(library=library, top=np.int64(1), popularity=np.float32(1))
    assert [entry.game for entry in found.games] == ["c"]
    everyone = store.recommend_all(among=pl.Series(["b"])).to_frame()
    assert everyone["user", "game"].sort("user").rows() == [("bob", "b"), ("cy", "b")]

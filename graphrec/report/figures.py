"""The report's charts: of the data, of the model, and of methods compared."""

import math
from collections.abc import Iterator

import polars as pl

from graphrec.core.dataset import Dataset, keyword_links
from graphrec.core.model import Model
from graphrec.evaluation import EVERYONE, Evaluation, Figure
from graphrec.report.charts import Mark, bars, columns, figure, lines

SIZES = {
    1: "1",
    2: "2",
    3: "3-4",
    5: "5-9",
    10: "10-19",
    20: "20-49",
    50: "50-199",
    200: "200+",
}
MOST_LINES = 4


def of_data(dataset: Dataset) -> Iterator[str]:
    reviews, games = dataset.reviews, dataset.games
    for noun in "user", "game":
        counts = reviews[noun].value_counts()["count"]
        places = (
            pl.Series(list(SIZES)).search_sorted(counts.cast(pl.Int64), side="right")
            - 1
        )
        note = (
            f"How many {noun}s have so many reviews. The median is {counts.median():g}."  # type: ignore[str-bytes-safe]
        )
        sizes = [int((places == place).sum()) for place in range(len(SIZES))]
        yield figure(f"Reviews per {noun}", note, columns(list(SIZES.values()), sizes))
    if reviews["at"].count():
        yield _over_time(reviews["at"].drop_nulls(), len(reviews))
    links = keyword_links(games)
    common = (
        links.group_by("key")
        .agg(pl.col("name").first(), pl.len())
        .sort(-pl.col("len").cast(int), "key")
        .head(9)
    )
    shares = [
        ("any keyword", links["id"].n_unique()),
        *common.select("name", "len").rows(),
    ]
    marks = [(name, count / len(games), None, None) for name, count in shares]
    yield figure(
        "Keyword coverage",
        "The share of games with any, and with each of the commonest.",
        bars(marks, ".0%"),
    )


def _over_time(at: pl.Series, reviews: int) -> str:
    dates = at.cast(pl.Datetime("ms"))
    by_year = dates.dt.year().n_unique() > 4
    period = (
        dates.dt.year().cast(int)
        if by_year
        else dates.dt.year().cast(int) * 12 + dates.dt.month() - 1
    )
    counts = dict(period.value_counts().rows())
    span = range(max(min(counts), max(counts) - 100), max(counts) + 1)
    labels = [
        str(each) if by_year else f"{each // 12}-{each % 12 + 1:02}" for each in span
    ]
    note = f"By {'year' if by_year else 'month'}. {len(at) / reviews:.0%} of the reviews have a date."
    return figure(
        "Reviews over time",
        note,
        columns(labels, [counts.get(each, 0) for each in span]),
    )


def of_model(model: Model, curve: list[tuple[float, float]]) -> Iterator[str]:
    if curve:
        note = "Held-out Recall@10 of the vectors alone, by passes over the reviews. At 0 they are the SVD start."
        yield figure(
            "As item2vec trains",
            note,
            lines({"item2vec": [(f"{x:g}", y, None, None) for x, y in curve]}),
        )
    marks = [
        (f"{part}, {label}", max(a + b * math.log(length), 0), None, None)
        for part, ((a, b), _) in model.weights.items()
        if model.neighbours.get(part, model.prior).size
        for length, label in ((1, "1 review"), (20, "20 reviews"))
    ]
    note = "At popularity 1, for a short and a long history. Parts have scales of their own, so compare each with itself."
    yield figure("Part weights", note, bars(marks, ".2f"))


def of_methods(found: Evaluation) -> Iterator[str]:
    def mark(label: str, recall: Figure) -> Mark:
        return label, recall.value, recall.low, recall.high

    protocol = found.protocol
    results = sorted(
        found.results, key=lambda result: -result.figures[EVERYONE]["recall"].value
    )
    note = f"Recall@10 with 95% intervals, over {protocol.scored_users:,} users: {protocol.split.about}."
    overall = [
        mark(result.method, result.figures[EVERYONE]["recall"]) for result in results
    ]
    yield figure("Methods compared", note, bars(overall, ".3f"))

    groups = [
        group for group in found.groups if group.kind == "history" and group.users >= 10
    ]
    shown = [
        result
        for place, result in enumerate(results)
        if place < MOST_LINES or result.method == "popular"
    ]
    if groups:
        series = {
            each.method: [mark(g.label, each.figures[g.key]["recall"]) for g in groups]
            for each in shown
        }
        note = "Recall@10 with 95% intervals, by the user's number of reviews."
        yield figure("Accuracy by history length", note, lines({**series}))

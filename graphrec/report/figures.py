"""The report's charts: of the data, of the model, and of methods compared."""

import math
from collections.abc import Iterator

import polars as pl

from graphrec.core.dataset import Dataset, keyword_links
from graphrec.core.model import Model
from graphrec.core.score_parts import POPULAR
from graphrec.evaluation import EVERYONE, Evaluation, Result
from graphrec.report.charts import Mark, bars, columns, figure, glossary, lines
from graphrec.report.meanings import METHOD_MEANINGS, PART_MEANINGS
from graphrec.system.text import counted

# The bins of a histogram of review counts, by their lowest count.
BINS = {
    1: "1",
    2: "2",
    3: "3-4",
    5: "5-9",
    10: "10-19",
    20: "20-49",
    50: "50-199",
    200: "200+",
}
MOST_KEYWORDS = 9
# Reviews over time are counted by month up to this many years, and then by year.
MOST_YEARS_BY_MONTH = 4
# The chart goes back at most this many months or years from the newest review.
MOST_PERIODS_BACK = 100
# The chart by history length shows the best so many methods, and `popular`, for the
# groups with enough users.
MOST_LINES = 4
FEWEST_USERS = 10
TUNED = "The classic methods were tuned on a split of the other reviews."
NOT_TUNED = (
    "The classic methods have their default options, which may not suit this data. "
    "graphrec report --tune gives them a fair chance."
)


def of_data(dataset: Dataset) -> Iterator[str]:
    reviews = dataset.reviews
    yield _reviews_per("user", reviews)
    yield _reviews_per("game", reviews)
    if reviews["at"].count():
        yield _reviews_over_time(reviews)
    yield _keyword_coverage(dataset.games)


def _reviews_per(noun: str, reviews: pl.DataFrame) -> str:
    counts = reviews[noun].value_counts()["count"].cast(pl.Int64)
    bins = pl.Series(list(BINS)).search_sorted(counts, side="right") - 1
    heights = [int((bins == each).sum()) for each in range(len(BINS))]
    median = counts.to_frame().median().item()
    note = f"How many {noun}s have so many reviews. The median is {median:g}."
    return figure(f"Reviews per {noun}", note, columns(list(BINS.values()), heights))


def _reviews_over_time(reviews: pl.DataFrame) -> str:
    dates = reviews["at"].drop_nulls().cast(pl.Datetime("ms"))
    years = dates.dt.year().cast(int)
    by_year = years.n_unique() > MOST_YEARS_BY_MONTH
    periods = years if by_year else years * 12 + dates.dt.month() - 1
    counts = dict(periods.value_counts().rows())
    newest = max(counts)
    span = range(max(min(counts), newest - MOST_PERIODS_BACK), newest + 1)

    labels = [
        str(each) if by_year else f"{each // 12}-{each % 12 + 1:02}" for each in span
    ]
    heights = [counts.get(each, 0) for each in span]
    unit = "year" if by_year else "month"
    note = f"By {unit}. {len(dates) / len(reviews):.0%} of the reviews have a date."
    return figure("Reviews over time", note, columns(labels, heights))


def _keyword_coverage(games: pl.DataFrame) -> str:
    links = keyword_links(games)
    commonest = (
        links.group_by("key")
        .agg(pl.col("name").first(), games=pl.len())
        .sort("games", "key", descending=[True, False])
        .head(MOST_KEYWORDS)
    )
    counts = [("any keyword", links["id"].n_unique())]
    counts += commonest.select("name", "games").rows()
    marks = [Mark(name, count / len(games)) for name, count in counts]
    note = "The share of games with any, and with each of the commonest."
    return figure("Keyword coverage", note, bars(marks, ".0%"))


def of_model(model: Model, curve: list[tuple[float, float]]) -> Iterator[str]:
    """`curve` has item2vec's held-out recall after each number of passes."""
    if curve:
        marks = [Mark(f"{passes:g}", recall) for passes, recall in curve]
        note = (
            "Recall@10 of the hybrid's own vectors, with no other part of its score, "
            "by passes over the reviews. At 0 they are the start that a matrix "
            "factorisation (SVD) gives. They are tested on other held-out reviews than "
            "the methods below, so the figures do not compare. The method item2vec "
            "there is also another, plainer model."
        )
        yield figure("As item2vec trains", note, lines({"vectors": marks}))
    yield _part_weights(model)


def _part_weights(model: Model) -> str:
    marks, meanings = [], {}
    for part, weight in model.weights.items():
        # A part with no neighbours, such as `text` without any text, adds nothing.
        if part in model.neighbours and not model.neighbours[part].nnz:
            continue
        meanings[part] = PART_MEANINGS[part]
        base, slope = weight.likely
        for length in (1, 20):
            label = f"{part}, {counted(length, 'review')}"
            marks.append(Mark(label, max(base + slope * math.log(length), 0)))
    meanings[POPULAR] = PART_MEANINGS[POPULAR]
    note = (
        "A game's score is a sum of parts. These are their weights when guessing the "
        "likeliest next game (popularity 1), for a short and a long history. "
        "Parts have scales of their own, so compare each with itself."
    )
    return figure("Part weights", note, bars(marks, ".2f") + glossary(meanings))


def of_methods(evaluation: Evaluation) -> Iterator[str]:
    protocol = evaluation.protocol
    best_first = sorted(
        evaluation.results, key=lambda result: -result.figures[EVERYONE]["recall"].value
    )
    marks = [_recall(result, EVERYONE, result.method) for result in best_first]
    note = (
        f"Recall@10 with 95% intervals, over {protocol.scored_users:,} users: "
        f"{protocol.split.about}. {TUNED if protocol.validation else NOT_TUNED}"
    )
    meanings = {result.method: METHOD_MEANINGS[result.method] for result in best_first}
    for tuning in evaluation.tuning:
        meanings[tuning.method] += f" Tuned: {tuning.chosen}."
    yield figure("Methods compared", note, bars(marks, ".3f") + glossary(meanings))

    groups = [
        group
        for group in evaluation.groups
        if group.kind == "history" and group.users >= FEWEST_USERS
    ]
    if groups:
        series = {
            result.method: [_recall(result, group.key, group.label) for group in groups]
            for place, result in enumerate(best_first)
            if place < MOST_LINES or result.method == "popular"
        }
        note = "Recall@10 with 95% intervals, by the user's number of reviews."
        yield figure("Accuracy by history length", note, lines(series))


def _recall(result: Result, group: str, label: str) -> Mark:
    recall = result.figures[group]["recall"]
    return Mark(label, recall.value, recall.low, recall.high)

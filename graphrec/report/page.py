"""The report: one HTML file that asks nothing of the network and holds no user ids."""

import json
from collections.abc import Callable
from html import escape
from string import Template
from typing import Any

import numpy as np
import polars as pl

from graphrec.arrays import Floats, Ints
from graphrec.core.dataset import Dataset
from graphrec.core.model import Model
from graphrec.evaluation import Evaluation
from graphrec.report import figures
from graphrec.report.page_files import page_file
from graphrec.results import Community
from graphrec.system.text import counted

MOST_MAPPED = 50_000


def game_map(
    dataset: Dataset,
    model: Model,
    communities: list[Community],
    of_game: Ints,
    lay_out: Callable[[Ints, Ints], Floats],
) -> dict[str, Any]:
    """The data for the page's map: the most reviewed games that have a vector.

    `of_game` is the community of each of the model's games. `lay_out` gives games their
    points, from their rows in the model and their numbers of reviews.
    """
    games = (
        pl.DataFrame({"id": model.games, "community": of_game})
        .with_row_index("row")
        .filter(model.source.any(axis=1) & ~model.borrowed)
        .join(dataset.games.select("id", name=pl.coalesce("title", "id")), on="id")
        .join(dataset.reviews["game"].value_counts(), left_on="id", right_on="game")
        .sort(-pl.col("count").cast(int), "id")
        .head(MOST_MAPPED)
    )
    points = lay_out(games["row"].to_numpy(), games["count"].cast(int).to_numpy())
    x, y = np.round(points.astype(float), 4).T.tolist()
    rows = zip(games["name"], x, y, games["community"], games["count"], strict=True)
    return {
        "games": list(rows),
        "communities": {community.id: community.name for community in communities},
    }


def render(
    dataset: Dataset,
    model: Model,
    mapped: dict[str, Any],
    curve: list[tuple[float, float]],
    evaluation: Evaluation | str,
    is_sample: bool,
) -> str:
    """The page's HTML.

    `mapped` comes from `game_map`, and `curve` is item2vec's recall as it trains. Where
    the data cannot be evaluated, `evaluation` is a sentence that says why.
    """
    counts = {
        "user": dataset.reviews["user"].n_unique(),
        "game": len(dataset.games),
        "review": len(dataset.reviews),
    }
    summary = ", ".join(counted(number, noun) for noun, number in counts.items()) + "."
    if is_sample:
        summary += (
            " This is the sample: its players are simulated,"
            " so its figures say nothing about real people."
        )
    if isinstance(evaluation, str):
        methods = f"<p>{escape(evaluation)}</p>"
    else:
        methods = "".join(figures.of_methods(evaluation))
    # The JSON sits in a <script>, which a title with "</script>" must not end.
    map_json = json.dumps(mapped, separators=(",", ":")).replace("<", r"\u003c")
    return Template(page_file("report.html")).substitute(
        summary=summary,
        data="".join(figures.of_data(dataset)),
        model="".join(figures.of_model(model, curve)),
        methods=methods,
        map=map_json,
        style=page_file("report.css"),
        script=page_file("report.js"),
    )

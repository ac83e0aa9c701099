"""The report: one HTML file that asks nothing of the network and holds no user ids."""

import json
from collections.abc import Callable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
import polars as pl

from graphrec.arrays import Floats, Ints
from graphrec.core.dataset import Dataset
from graphrec.core.model import Model
from graphrec.evaluation import Evaluation
from graphrec.report import figures
from graphrec.results import Community
from graphrec.system.text import counted

PAGES = Path(__file__).with_name("pages")
MOST_MAPPED = 50_000


def game_map(
    dataset: Dataset,
    model: Model,
    communities: list[Community],
    of_game: Ints,
    lay_out: Callable[[Ints, Ints], Floats],
) -> dict[str, Any]:
    """What the page's script draws: the reviewed games that have a vector, the most reviewed first.

    `lay_out` gives their points, from their rows in the model and their numbers of reviews.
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
    return {
        "games": list(
            zip(games["name"], x, y, games["community"], games["count"], strict=True)
        ),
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
    """`evaluation` can be the reason why there is none."""
    counts = {
        "user": dataset.reviews["user"].n_unique(),
        "game": len(dataset.games),
        "review": len(dataset.reviews),
    }
    summary = ", ".join(counted(number, noun) for noun, number in counts.items()) + "."
    if is_sample:
        summary += " This is the sample: its players are simulated, so its figures say nothing about real people."
    return Template((PAGES / "report.html").read_text(encoding="utf-8")).substitute(
        summary=summary,
        data="".join(figures.of_data(dataset)),
        model="".join(figures.of_model(model, curve)),
        methods=f"<p>{escape(evaluation)}</p>"
        if isinstance(evaluation, str)
        else "".join(figures.of_methods(evaluation)),
        map=json.dumps(mapped, separators=(",", ":")).replace("<", r"\u003c"),
        style=(PAGES / "report.css").read_text(encoding="utf-8"),
        script=(PAGES / "report.js").read_text(encoding="utf-8"),
    )

"""The report: one HTML file that asks nothing of the network and holds no user ids."""

import json
from html import escape
from string import Template
from typing import Any

from graphrec.core.dataset import Dataset
from graphrec.core.model import Model
from graphrec.evaluation import Evaluation
from graphrec.report import figures
from graphrec.report.page_files import page_file
from graphrec.system.text import counted

SCRIPTS = ("report-map.js", "report-search.js", "report.js")


def render(
    dataset: Dataset,
    model: Model,
    mapped: dict[str, Any],
    curve: list[tuple[float, float]],
    evaluation: Evaluation | str,
    is_sample: bool,
) -> str:
    """The page's HTML.

    `mapped` comes from `map_data`, and `curve` is item2vec's recall as it trains. Where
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
        script="".join(map(page_file, SCRIPTS)),
    )

"""What the report's scripts need to draw and search the map."""

import string
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from graphrec.arrays import Floats, Ints
from graphrec.core.dataset import Dataset
from graphrec.core.model import Model
from graphrec.core.titles import name_fit
from graphrec.core.titles.name_forms import SMALL_WORDS, initials_length, spellings
from graphrec.core.titles.plain_titles import short_title
from graphrec.core.titles.product import Kind
from graphrec.results import Community

MOST_MAPPED = 50_000


def mapped_games(
    dataset: Dataset,
    listings: pl.DataFrame,
    model: Model,
    of_game: Ints,
    lay_out: Callable[[Ints, Ints], Floats],
) -> pl.DataFrame:
    """The most reviewed games that have a vector and are not hidden, with their points.

    `of_game` is the community of each of the model's games. `lay_out` gives games their
    points, from their rows in the model and their numbers of reviews.
    """
    counts = dataset.reviews.group_by(id="game").agg(reviews=pl.len().cast(int))
    shown = listings.filter(~pl.col("hidden")).select(
        "id", work=pl.coalesce("work", "id"), is_game=pl.col("kind") == Kind.game.value
    )
    games = (
        pl.DataFrame({"id": model.games, "community": of_game})
        .with_row_index("row")
        .filter(model.source.any(axis=1) & ~model.borrowed)
        .join(dataset.games.select("id", name=pl.coalesce("title", "id")), on="id")
        .join(shown, on="id")
        .join(counts, on="id")
        .with_columns(fame=pl.col("reviews").sum().over("work"))
        .sort(-pl.col("reviews"), "id")
        .head(MOST_MAPPED)
    )
    points = lay_out(games["row"].to_numpy(), games["reviews"].to_numpy())
    x, y = np.round(points.astype(float), 4).T
    return games.drop("row", "work").with_columns(x=x, y=y)


def map_data(games: pl.DataFrame, communities: list[Community]) -> dict[str, Any]:
    """The page's JSON, given the `mapped_games`."""
    names = games["name"].to_list()
    columns = games.to_dict(as_series=False)
    # Null stands for a label that is the whole name, to keep the page small.
    columns["label"] = [
        None if short_title(name) == name else short_title(name) for name in names
    ]
    titles = [name_fit.parse_title(name) for name in names]
    columns["tokens"] = [" ".join(title.tokens) for title in titles]
    # How many of the tokens come before the platform and edition.
    columns["own"] = [title.own.stop for title in titles]
    vocabulary = sorted({token for title in titles for token in title.tokens})
    return {
        "games": columns,
        "communities": {community.id: community.name for community in communities},
        "search": _search_rules(vocabulary),
    }


def _search_rules(vocabulary: list[str]) -> dict[str, Any]:
    """What `search` takes for each token of the titles, in full and among initials.

    Tokens that have only the plain forms, themselves and their first letter, are left
    out.
    """
    typed_as = {token: _typed_as(token) for token in vocabulary}
    initials = {token: _initials(token) for token in vocabulary}
    return {
        "spellings": {it: forms for it, forms in typed_as.items() if forms != [it]},
        "initials": {it: forms for it, forms in initials.items() if forms != [it[0]]},
        # A first game has no 1 in its title.
        "small_words": [*sorted(SMALL_WORDS), "1"],
        "typo_lengths": [name_fit.ONE_TYPO_LENGTH, name_fit.TWO_TYPOS_LENGTH],
        "most_words": name_fit.MOST_TOKENS,
    }


def _typed_as(token: str) -> list[str]:
    if token == "playstation":
        return [token, "ps"]
    candidates = {*spellings(token), f"19{token}", f"20{token}"}
    return sorted(each for each in candidates if token in spellings(each))


def _initials(token: str) -> list[str]:
    candidates = {token[0], *spellings(token), *string.digits}
    return sorted(each for each in candidates if initials_length(each, [token]))

"""The whole graph, or the part around a user or a game, as tables."""

import polars as pl

from graphrec.core.dataset import Dataset
from graphrec.graph.database import Database
from graphrec.graph.tables import read_games, read_reviews, read_table

LINKS = pl.Schema(
    {
        "id": pl.String(),
        "reviews": pl.Int64(),
        "hidden": pl.Boolean(),
        "community": pl.Int64(),
        "similar": pl.List(pl.String),
    }
)


def read_part(database: Database, user: str | None, game: str | None) -> Dataset:
    """Reviews come with `order`, and games with the columns of LINKS. Nothing points out of the part."""
    users = games = None
    if user is not None or game is not None:
        users, games = database.read("communities/around", user=user, game=game)[0]
    reviews, _ = read_reviews(database, users)
    table = read_games(database, games).join(
        read_table(database, "communities/read_links", LINKS, games=games), "id"
    )
    inside = table["id"].implode()
    table = table.with_columns(
        pl.col("similar").list.filter(pl.element().is_in(inside))
    ).sort("id")
    return Dataset(reviews.filter(pl.col("game").is_in(inside)), table)

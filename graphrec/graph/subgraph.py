"""The whole graph, or the part around a user or a game, as tables."""

import polars as pl

from graphrec.core.dataset import Dataset
from graphrec.graph.database import Database
from graphrec.graph.review_reader import read_reviews
from graphrec.graph.table_reader import read_games, read_table

LINKS = pl.Schema(
    {
        "id": pl.String(),
        "reviews": pl.Int64(),
        "hidden": pl.Boolean(),
        "community": pl.Int64(),
        "similar": pl.List(pl.String),
    }
)


def read_subgraph(database: Database, user: str | None, game: str | None) -> Dataset:
    """The part around a user or a game, or with neither the whole graph.

    Reviews have the column `order`, and games those of LINKS. No review or link points
    at a game outside the part.
    """
    user_ids = game_ids = None
    if user is not None or game is not None:
        (around,) = database.read("communities/around", user=user, game=game)
        user_ids, game_ids = around["users"], around["games"]
    reviews = read_reviews(database, user_ids).reviews
    details = read_games(database, game_ids)
    links = read_table(database, "communities/read_links", LINKS, games=game_ids)
    games = details.join(links, "id").sort("id")

    inside = games["id"].implode()
    similar_inside = pl.col("similar").list.filter(pl.element().is_in(inside))
    reviews = reviews.filter(pl.col("game").is_in(inside))
    return Dataset(reviews, games.with_columns(similar_inside))

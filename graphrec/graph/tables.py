"""Users, games, keywords and reviews, to and from tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import polars as pl

from graphrec.core.dataset import DETAILS, GAMES, KINDS, REVIEWS, Dataset, keyword_links
from graphrec.core.game_fields import DERIVED_FIELDS
from graphrec.core.merge import VALUES, Difference, difference
from graphrec.core.titles.listings import DERIVED, listings_of
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.graph.database import Batch, Database
from graphrec.graph.hand_additions import bring_back, bring_back_properties
from graphrec.graph.hiding import apply_hiding
from graphrec.graph.invalid_values import naming_invalid_values
from graphrec.graph.properties import OWN_PROPERTIES
from graphrec.graph.state import read_state, update_state
from graphrec.progress import SILENT, Progress
from graphrec.results import Changes

BATCH_REVIEWS = 10_000
# A larger batch touches each game less often. Small loads keep small ones, which suit a small heap.
LARGEST_BATCH = 25_000
BATCH_GAMES = 1000
LISTINGS = pl.Schema(
    {"id": pl.String(), "title": pl.String(), **DERIVED, "hidden": pl.Boolean()}
)


def read_table(
    database: Database, name: str, schema: pl.Schema, **parameters: Any
) -> pl.DataFrame:
    """A statement's rows. The first column is an id, which every row must have."""
    with naming_invalid_values(lambda: database):
        return _table(map(tuple.__iter__, database.read(name, **parameters)), schema)


def _read_flat_table(
    database: Database, name: str, schema: pl.Schema, **parameters: Any
) -> pl.DataFrame:
    """For a statement that gives each row as one list, as its columns are parameters."""
    with naming_invalid_values(lambda: database):
        return _table((row for (row,) in database.read(name, **parameters)), schema)


def _table(rows: Iterable[Iterable[Any]], schema: pl.Schema) -> pl.DataFrame:
    columns = list(zip(*rows, strict=True))
    if not columns:
        return schema.to_frame()
    table = pl.DataFrame(
        [
            _series(name, values, kind)
            for (name, kind), values in zip(schema.items(), columns, strict=True)
        ]
    )
    if table.to_series().has_nulls():
        raise ValueError("A row has no id.")
    return table


def _series(name: str, values: Sequence[Any], kind: pl.DataType) -> pl.Series:
    if not isinstance(kind, pl.List):
        return pl.Series(name, values, kind)
    # polars would make a series of each list, which takes ten times as long.
    flat = pl.Series(name, list(chain.from_iterable(values)), kind.inner).to_frame()
    rows = pl.DataFrame({"size": list(map(len, values))}).with_row_index("row")
    owners = rows.filter(pl.col("size") > 0).select(
        pl.col("row").repeat_by("size").explode()
    )
    lists = flat.hstack(owners).group_by("row").agg(name)
    return rows.join(lists, on="row", how="left", maintain_order="left")[
        name
    ].fill_null([])


def read_reviews(
    database: Database, users: list[str] | None = None
) -> tuple[pl.DataFrame, pl.Series]:
    """The reviews of some or all users, with `order` and in it, and the ids of those users who exist."""
    lists = {
        name: pl.List(kind)
        for name, kind in {**REVIEWS, "order": pl.Int64()}.items()
        if name != "user"
    }
    table = read_table(
        database,
        "data/read_reviews",
        pl.Schema({"user": pl.String(), **lists}),
        users=users,
    )
    with naming_invalid_values(
        lambda: database
    ):  # A game without an id leaves its list short.
        return table.filter(pl.col("rating").list.len() > 0).explode(*lists), table[
            "user"
        ]


def read_games(database: Database, games: list[str] | None = None) -> pl.DataFrame:
    return _read_flat_table(
        database,
        "data/read_games",
        GAMES,
        games=games,
        details=DETAILS.names(),
        kinds=KINDS,
    )


def read_listings(database: Database) -> pl.DataFrame:
    derived = [field.property for field in DERIVED_FIELDS]
    return _read_flat_table(database, "data/read_listings", LISTINGS, derived=derived)


def read_dataset(database: Database) -> Dataset:
    reviews, _ = read_reviews(
        database
    )  # Before the games, so that a review written meanwhile finds its game.
    return Dataset(reviews.drop("order"), read_games(database))


def write_dataset(
    database: Database, arrived: Dataset, progress: Progress = SILENT
) -> Changes:
    """Merge a dataset into the store. The caller holds the `data` lock.

    Each game and each user is written whole or not at all, so an interrupted call is completed by making it again.
    """
    with progress.step("Comparing with the store"):
        todo = _compare(database, arrived)
    write_games(database, todo.games, progress)
    apply_hiding(database)
    _write_reviews(database, todo, progress)
    return todo.changes


def write_games(database: Database, games: pl.DataFrame, progress: Progress) -> None:
    """Write these games as they are, and then what follows from them for the rest of the catalogue."""
    state = read_state(database)
    if games.is_empty() and not state.regrouping:
        return
    with progress.step("Writing games", len(games)) as advance:
        update_state(database, regrouping=True)
        write_keywords(
            database,
            keyword_links(games).select(
                "key", "name", kind=pl.col("kinds").list.first()
            ),
        )
        blank = {"blank_link": dict.fromkeys(OWN_PROPERTIES["HAS_KEYWORD"])}
        pieces = games.iter_slices(BATCH_GAMES)
        batches = (
            Batch({"rows": _game_rows(piece), **blank}, len(piece), (0, len(piece)))
            for piece in pieces
        )
        database.write_all("data/write_games", batches, advance)
        database.write("data/delete_idle_keywords")
        _regroup(database, read_games(database) if state.games else games)
        database.write("model/list_unseen_games")
        update_state(database, regrouping=None)


def write_review(database: Database, review: pl.DataFrame) -> None:
    """Make one review, of a game that exists, its user's newest. The caller holds the `data` lock."""
    games = pl.DataFrame([{"id": review["game"].item()}], GAMES)
    _write_reviews(
        database,
        _compare(database, Dataset(review, games), latest=review["at"].item()),
        SILENT,
    )


def _compare(
    database: Database, arrived: Dataset, latest: int | None = None
) -> Difference:
    """Users and games that were set aside come back first, and count as added."""
    state = read_state(database)
    game_ids, user_ids = (
        arrived.games["id"].to_list(),
        arrived.reviews["user"].unique().to_list(),
    )
    games = read_games(database, game_ids if state.games else [])
    reviews, users = read_reviews(database, user_ids if state.users else [])
    returned = []
    if state.set_aside:
        bring_back(database, "Game", game_ids)
        returned = bring_back(database, "User", user_ids)
    todo = difference(
        arrived,
        games,
        reviews,
        pl.concat([users, pl.Series(returned, dtype=pl.String)]),
        latest,
    )
    added = todo.changes.users_added + len(returned)
    return replace(
        todo, changes=replace(todo.changes, users_added=added, users_known=len(users))
    )


def _write_reviews(database: Database, todo: Difference, progress: Progress) -> None:
    new, known = todo.reviews_of_new_users, todo.reviews_of_known_users
    reviewed = pl.concat([new["game"], known["game"]])
    with progress.step("Writing reviews", len(reviewed)) as advance:
        ids, nodes = database.read(
            "data/locate_games", games=reviewed.unique().to_list()
        )[0]
        located = pl.col("game").replace_strict(ids, nodes, return_dtype=pl.String)
        for name, reviews in (
            ("data/create_reviews", new.drop("order")),
            ("data/merge_reviews", known),
        ):
            database.write_all(
                name, _review_batches(reviews.with_columns(located)), advance
            )
        bring_back_properties(database)


def write_keywords(database: Database, keywords: pl.DataFrame) -> None:
    for batch in keywords.unique("key", keep="first", maintain_order=True).iter_slices(
        BATCH_REVIEWS
    ):
        database.write("data/write_keywords", rows=batch.to_dicts())


def set_games(database: Database, values: pl.DataFrame) -> None:
    for batch in values.iter_slices(BATCH_REVIEWS):
        database.write("data/set_games", rows=batch.to_dicts())


def _game_rows(games: pl.DataFrame) -> list[dict[str, Any]]:
    links = keyword_links(games).with_columns(
        position=pl.int_range(pl.len()).over("id")
    )
    links = links.group_by("id").agg(
        links=pl.struct("key", "kinds", "position", "weight")
    )
    rows = (
        games.select("id", details=pl.struct(DETAILS.names()))
        .join(links, on="id", how="left")
        .to_dicts()
    )
    for row in rows:
        details = row["details"] = {
            name: value for name, value in row["details"].items() if value is not None
        }
        if title := details.get("title"):
            details.update(words=words(title), plain_title=plain_title(title))
    return rows


def _review_batches(reviews: pl.DataFrame) -> Iterator[Batch]:
    """Batches of whole users, as a list for each column. A game goes by its place among the batch's `games`."""
    if reviews.is_empty():
        return
    filled = [column.name for column in reviews if column.count()]
    size = min(max(len(reviews) // 10, BATCH_REVIEWS), LARGEST_BATCH)
    batched = reviews.with_row_index().select(
        *filled, batch=pl.col("index").min().over("user") // size
    )
    for part in batched.partition_by("batch", include_key=False):
        users, games = part["user"].rle().struct.unnest(), part["game"].unique().sort()
        columns = (
            part.drop("user")
            .with_columns(pl.col("game").rank("dense") - 1)
            .to_dict(as_series=False)
        )
        bounds = [0, *users["len"].cum_sum()]
        parameters = {
            "users": users["value"].to_list(),
            "bounds": bounds,
            "games": games.to_list(),
        }
        yield Batch(
            parameters | dict.fromkeys(VALUES) | columns, len(part), (len(part), 0)
        )


def _regroup(database: Database, games: pl.DataFrame) -> None:
    """Bring every game's kind, work and series up to date. One new title can change those of others."""
    due = listings_of(games).select("id", *DERIVED)
    changed = due.join(
        read_listings(database), on=due.columns, how="anti", nulls_equal=True
    )
    set_games(
        database,
        changed.rename({field.name: field.property for field in DERIVED_FIELDS}),
    )

"""Writing reviews of games that are stored. The caller holds the `data` lock."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from graphrec.core.dataset import by_whole_users, users_of
from graphrec.core.difference import (
    ReviewDifference,
    difference_from_nothing,
    review_difference,
    total,
)
from graphrec.core.merge import VALUES
from graphrec.graph.database import Batch, ChangeCounts, Database
from graphrec.graph.hand_additions import bring_back, bring_back_properties
from graphrec.graph.review_reader import read_reviews
from graphrec.graph.state import State, read_state
from graphrec.progress import SILENT, Progress
from graphrec.results import Changes

# A batch has a tenth of the reviews, within these bounds. A larger one touches each
# game less often, and a smaller one suits a server with a small heap.
BATCH_REVIEWS = 10_000
LARGEST_BATCH_REVIEWS = 25_000

# Writes all of a store's users at once, from pieces of ReviewDifference.of_new_users.
Importer = Callable[[Iterable[pl.DataFrame]], None]
# The importer takes a row to end at a line break, and a file at a zero byte.
NOT_IMPORTABLE = pl.col("user").str.contains(r"[\r\n\x00]")


def write_reviews(
    database: Database,
    state: State,
    reviews: pl.DataFrame,
    progress: Progress,
    latest: int | None = None,
) -> Changes:
    """Merge reviews into the store. `latest` is that of `merge_reviews`."""
    changes = []
    with progress.step("Writing reviews", len(reviews)) as advance:
        for piece in by_whole_users(reviews):
            todo = _compare(database, state, piece, latest)
            _write(database, todo, advance)
            if (
                unchanged := len(piece)
                - len(todo.of_new_users)
                - len(todo.of_known_users)
            ):
                advance(unchanged)
            changes.append(todo.changes)
        bring_back_properties(database)
    return total(changes)


def write_review(database: Database, review: pl.DataFrame) -> None:
    """Make one review its user's newest."""
    write_reviews(database, read_state(database), review, SILENT, review["at"].item())


def import_reviews(
    database: Database, importer: Importer, reviews: pl.DataFrame, progress: Progress
) -> Changes:
    """Write the reviews of a store that has no users yet."""
    changes = []

    def pieces() -> Iterator[pl.DataFrame]:
        with progress.step("Sorting reviews", len(reviews)) as advance:
            for piece in by_whole_users(reviews):
                todo = difference_from_nothing(piece.filter(~NOT_IMPORTABLE))
                changes.append(todo.changes)
                yield todo.of_new_users
                advance(len(piece))

    importer(pieces())
    rest = reviews.filter(NOT_IMPORTABLE)
    changes.append(write_reviews(database, read_state(database), rest, SILENT))
    return total(changes)


def _compare(
    database: Database, state: State, arrived: pl.DataFrame, latest: int | None
) -> ReviewDifference:
    """Users who were set aside are brought back, and count as added."""
    if not (state.users or state.set_aside):
        return difference_from_nothing(arrived, latest)
    ids = users_of(arrived).to_list()
    stored, known = read_reviews(database, ids)
    returned = bring_back(database, "User", ids) if state.set_aside else []
    users = pl.concat([known, pl.Series(returned, dtype=pl.String)])
    todo = review_difference(arrived, stored, users, latest)
    added = todo.changes.users_added + len(returned)
    changes = replace(todo.changes, users_added=added, users_known=len(known))
    return todo._replace(changes=changes)


def _write(
    database: Database, todo: ReviewDifference, advance: Callable[[int], None]
) -> None:
    by_statement = {
        "data/create_reviews": todo.of_new_users.drop("order"),
        "data/merge_reviews": todo.of_known_users,
    }
    reviewed = pl.concat(reviews["game"] for reviews in by_statement.values())
    (found,) = database.read("data/locate_games", games=reviewed.unique().to_list())
    game_as_element_id = pl.col("game").replace_strict(
        found["ids"], found["nodes"], return_dtype=pl.String
    )
    for name, reviews in by_statement.items():
        batches = _batches(reviews.with_columns(game_as_element_id))
        database.write_all(name, batches, advance)


def _batches(reviews: pl.DataFrame) -> Iterator[Batch]:
    """Batches of whole users. Each user's reviews must be next to each other."""
    if reviews.is_empty():
        return
    size = min(max(len(reviews) // 10, BATCH_REVIEWS), LARGEST_BATCH_REVIEWS)
    filled_columns = [column.name for column in reviews if column.count()]
    users_first_row = pl.col("index").min().over("user")
    numbered = reviews.with_row_index().select(
        *filled_columns, batch=users_first_row // size
    )
    for batch in numbered.partition_by("batch", include_key=False):
        changes = ChangeCounts(reviews=len(batch))
        yield Batch(_parameters(batch), len(batch), changes)


def _parameters(reviews: pl.DataFrame) -> dict[str, Any]:
    """The reviews as one list for each column, as data/create_reviews.cypher says."""
    runs_of_users = reviews["user"].rle().struct.unnest()
    place_in_games = pl.col("game").rank("dense") - 1
    columns = reviews.drop("user").with_columns(place_in_games)
    return {
        "users": runs_of_users["value"].to_list(),
        "bounds": [0, *runs_of_users["len"].cum_sum()],
        "games": reviews["game"].unique().sort().to_list(),
        **dict.fromkeys(VALUES),  # An empty column is sent as one null.
        **columns.to_dict(as_series=False),
    }

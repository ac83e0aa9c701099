"""Users who asked to be forgotten, and keeping their reviews out of later loads.

The store keeps a fingerprint of each such user, which is a hash of their id.
"""

import unicodedata
from collections.abc import Iterable

import polars as pl

from graphrec.core.dataset import FORGOTTEN
from graphrec.core.ids import fingerprint
from graphrec.graph.database import Database
from graphrec.graph.table_reader import read_table
from graphrec.system import clock


def forget_user(database: Database, user: str) -> int:
    """Delete the user, and return how many reviews they had.

    Their fingerprint is kept even if the store has no such user.
    """
    # Earlier releases stored the id of a live review as it was typed.
    forms = list({user, unicodedata.normalize("NFD", user)})
    (row,) = database.write(
        "forgetting/forget_user", ids=forms, hash=fingerprint(user), now=clock.now()
    )
    return int(row["reviews"])


def read_forgotten(database: Database) -> pl.DataFrame:
    """The forgotten users. The caller holds the `data` lock, as this may write.

    A time of forgetting that lies in the future is first set to now.
    """
    database.write(
        "forgetting/redate_forgotten", latest=clock.latest_credible(), now=clock.now()
    )
    return read_table(database, "forgetting/read_forgotten", FORGOTTEN)


def add_forgotten(database: Database, forgotten: pl.DataFrame) -> None:
    """Add to the forgotten users. Of two times for one user, the later counts."""
    stored = read_forgotten(database)
    latest = pl.col("at").max()
    all_ahead = pl.col("ahead").explode().drop_nulls().unique()
    merged = pl.concat([stored, forgotten]).group_by("hash").agg(latest, all_ahead)
    changed = merged.join(stored, on=["hash", "at"], how="anti")
    database.write("forgetting/write_forgotten", rows=changed.to_dicts())


def delete_fingerprints(database: Database, users: Iterable[str]) -> None:
    """Stop keeping these users out."""
    hashes = [fingerprint(user) for user in users]
    database.write("forgetting/delete_forgotten", hashes=hashes)


def without_forgotten(reviews: pl.DataFrame, forgotten: pl.DataFrame) -> pl.DataFrame:
    """The reviews, less those of forgotten users, unless provably written since."""
    if forgotten.is_empty():
        return reviews
    users = reviews["user"].unique()
    hashes = set(forgotten["hash"])
    found = [
        (user, hashed) for user in users if (hashed := fingerprint(user)) in hashes
    ]
    if not found:
        return reviews
    forgotten_users = (
        pl.DataFrame(found, ["user", "hash"], orient="row")
        .join(forgotten, on="hash")
        .select("user", "ahead", forgotten_at="at")
    )
    date = pl.col("at")
    # A date that was in the future when the user was forgotten proves nothing.
    is_new = (
        (date > pl.col("forgotten_at"))
        & (date <= clock.latest_credible())
        & ~pl.col("ahead").list.contains(date)
    )
    rows = reviews.select("user", "at").with_row_index("row")
    left_out = rows.join(forgotten_users, on="user").filter(~is_new.fill_null(False))
    return reviews.filter(~rows["row"].is_in(left_out["row"].implode()))

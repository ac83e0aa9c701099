"""Users who asked to be forgotten, and keeping them out."""

import unicodedata
from collections.abc import Iterable

import polars as pl

from graphrec.core.dataset import FORGOTTEN
from graphrec.core.ids import fingerprint
from graphrec.graph.database import Database
from graphrec.graph.tables import read_table
from graphrec.system import clock


def forget_user(database: Database, user: str) -> int:
    """Delete the user if they are there, keep their fingerprint either way, and return how many reviews went."""
    # Earlier releases stored the id of a live review as it was typed.
    forms = list({user, unicodedata.normalize("NFD", user)})
    (row,) = database.write(
        "forgetting/forget_user", ids=forms, hash=fingerprint(user), now=clock.now()
    )
    return int(row["reviews"])


def read_forgotten(database: Database) -> pl.DataFrame:
    """The caller holds the `data` lock, as a time of forgetting that lies in the future is first set to now."""
    database.write(
        "forgetting/redate_forgotten", latest=clock.latest_credible(), now=clock.now()
    )
    return read_table(database, "forgetting/read_forgotten", FORGOTTEN)


def add_forgotten(database: Database, forgotten: pl.DataFrame) -> None:
    """Of two times for one user, the later counts."""
    both = pl.concat([stored := read_forgotten(database), forgotten])
    merged = both.group_by("hash").agg(
        pl.col("at").max(), pl.col("ahead").explode().drop_nulls().unique()
    )
    changed = merged.join(stored, on=["hash", "at"], how="anti")
    database.write("forgetting/write_forgotten", rows=changed.to_dicts())


def delete_fingerprints(database: Database, users: Iterable[str]) -> None:
    """Stop keeping these users out."""
    hashes = [fingerprint(user) for user in users]
    database.write("forgetting/delete_forgotten", hashes=hashes)


def without_forgotten(reviews: pl.DataFrame, forgotten: pl.DataFrame) -> pl.DataFrame:
    """Of a forgotten user's reviews, keep only those that are known to be from after they were forgotten."""
    if forgotten.is_empty():
        return reviews
    users = reviews["user"].unique()
    hashes = pl.DataFrame(
        {"user": users, "hash": pl.Series(map(fingerprint, users), dtype=pl.String)}
    )
    gone = hashes.join(forgotten, on="hash").select("user", "ahead", since="at")
    date = pl.col("at")
    is_new = (
        (date > pl.col("since"))
        & (date <= clock.latest_credible())
        & ~pl.col("ahead").list.contains(date)
    )
    marked = reviews.join(gone, on="user", how="left", maintain_order="left")
    return marked.filter(pl.col("since").is_null() | is_new).select(reviews.columns)

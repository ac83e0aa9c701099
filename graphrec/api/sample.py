"""The sample data, and telling whether a store of it has been changed."""

from importlib import resources
from pathlib import Path

import polars as pl

from graphrec.api.inputs import Input
from graphrec.core.dataset import Dataset, in_alphabetical_order
from graphrec.core.hiding import Hiding
from graphrec.core.merge import differing_games, merge_reviews
from graphrec.errors import StoreError
from graphrec.graph.database import Database
from graphrec.graph.forgetting import delete_fingerprints
from graphrec.graph.hand_additions import nodes_with_additions
from graphrec.graph.hiding import read_all_hiding, write_hiding
from graphrec.graph.review_reader import read_dataset
from graphrec.graph.state import PART_OF_SAMPLE, State
from graphrec.progress import SILENT

SAMPLE = [
    Path(str(resources.files("graphrec.data") / name))
    for name in ("reviews.csv.gz", "games.csv")
]


def is_untouched_sample(database: Database, state: State) -> bool:
    """Whether the store holds the sample and nothing that its owner would miss."""
    if state.sample == PART_OF_SAMPLE:
        return True
    if state.sample != state.changes:
        return False
    # Edits in Browser do not count in `changes`, so the data itself is checked too.
    if nodes_with_additions(database) or read_all_hiding(database).games:
        return False
    try:
        stored = read_dataset(database)
    except StoreError:  # It has invalid values.
        return False
    sample = _read_sample()
    return (
        state.users == sample.reviews["user"].n_unique()
        and state.games == len(sample.games)
        and _are_same_games(stored.games, sample.games)
        and _are_same_reviews(
            stored.reviews, merge_reviews(sample.reviews).drop("order")
        )
    )


def _are_same_games(stored: pl.DataFrame, sample: pl.DataFrame) -> bool:
    # A sample that format 1 stored has lost the order of its keywords.
    stored, sample = in_alphabetical_order(stored), in_alphabetical_order(sample)
    return differing_games(stored, sample).is_empty()


def _are_same_reviews(stored: pl.DataFrame, sample: pl.DataFrame) -> bool:
    by_user = stored.sort("user", maintain_order=True)
    return by_user.equals(sample.sort("user", maintain_order=True))


def leave_sample(database: Database) -> None:
    """Drop what was hidden or forgotten in the sample. Real data may reuse its ids."""
    sample = _read_sample()
    hiding = read_all_hiding(database)
    ids = set(sample.games["id"])
    write_hiding(database, Hiding(hiding.games - ids), show=hiding.games & ids)
    delete_fingerprints(database, sample.reviews["user"].unique())


def _read_sample() -> Dataset:
    return Input(SAMPLE).read(SILENT).settle().dataset

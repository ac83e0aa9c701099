"""The sample, and whether a store that holds it has anything of its owner's."""

from importlib import resources
from pathlib import Path

from graphrec.api.inputs import Input
from graphrec.core.dataset import Dataset, in_alphabetical_order
from graphrec.core.hiding import Hiding
from graphrec.core.merge import difference_from_nothing, differing_games
from graphrec.errors import StoreError
from graphrec.graph.database import Database
from graphrec.graph.forgetting import delete_fingerprints
from graphrec.graph.hand_additions import nodes_with_additions
from graphrec.graph.hiding import read_all_hiding, write_hiding
from graphrec.graph.state import PART_OF_SAMPLE, State
from graphrec.graph.tables import read_dataset
from graphrec.progress import SILENT

SAMPLE = [
    Path(str(resources.files("graphrec.data") / name))
    for name in ("reviews.csv.gz", "games.csv")
]


def is_untouched_sample(database: Database, state: State) -> bool:
    """Edits in Browser are in no tally, so the store is also compared with the sample's files."""
    if state.sample == PART_OF_SAMPLE:
        return True
    if (
        state.sample != state.changes
        or nodes_with_additions(database)
        or read_all_hiding(database).games
    ):
        return False
    try:
        stored = read_dataset(database)
    except StoreError:
        return False
    sample = difference_from_nothing(_read_sample())
    reviews = sample.reviews_of_new_users.drop("order")
    return (
        (state.users, state.games)
        == (sample.changes.users_added, sample.changes.games_added)
        # A sample that format 1 stored has lost the order of its keywords.
        and differing_games(
            in_alphabetical_order(stored.games), in_alphabetical_order(sample.games)
        ).is_empty()
        and stored.reviews.sort("user", maintain_order=True).equals(
            reviews.sort("user", maintain_order=True)
        )
    )


def leave_sample(database: Database) -> None:
    """What was hidden in the sample, and which of its players were forgotten, says nothing about real data."""
    sample = _read_sample()
    hiding = read_all_hiding(database)
    ids = set(sample.games["id"])
    write_hiding(database, Hiding(hiding.games - ids), show=hiding.games & ids)
    delete_fingerprints(database, sample.reviews["user"].unique())


def _read_sample() -> Dataset:
    return Input(SAMPLE).read(SILENT).settle().dataset

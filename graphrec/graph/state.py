"""The store's own node: its format, its active model and what is unfinished."""

from dataclasses import dataclass, fields
from typing import Any

from graphrec.core.stored_format import FORMAT, need_known_format
from graphrec.errors import NotReadyError, StoreError
from graphrec.graph.database import Database
from graphrec.graph.models import is_whole
from graphrec.graph.statements import STATEMENTS

EMPTY = "The store is empty. Run `graphrec load PATH`, or `graphrec demo` for a sample."
# How many GraphrecLock nodes a store has. See locks.py.
LOCKS = 2
# The value of State.sample while the sample is being loaded or cleared.
PART_OF_SAMPLE = -1


@dataclass(frozen=True)
class State:
    users: int
    games: int
    reviews: int
    keywords: int
    locks: int
    # How many nodes and relationships are set aside. See hand_additions.py.
    set_aside: int

    # The rest are the properties of the Graphrec node.
    # None in a database that is not a store yet.
    format: int | None = None
    # The ids of the active model, of the one to roll back to, and of the newest ever.
    model: int | None = None
    previous: int | None = None
    models: int = 0
    # The scale of the ratings.
    scale: str | None = None
    # None unless the store holds the sample. Then it is what `changes` was once the
    # sample had been loaded, or PART_OF_SAMPLE.
    sample: int | None = None
    # The command that began to change the data and has not ended.
    unfinished: str | None = None
    # Whether that command was still deleting the old data.
    clearing: bool = False
    training: bool = False
    # Games were written, but their kinds, works and series are not yet up to date.
    regrouping: bool = False
    # An upgrade has begun, and hand-made properties are out of its way.
    upgrading: bool = False
    # While the store is being upgraded, the backup that holds its models.
    upgrade_backup: str | None = None
    # Running totals of the reviews and games that were added, changed or removed.
    review_changes: int = 0
    game_changes: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.users or self.games)

    @property
    def changes(self) -> int:
        return self.review_changes + self.game_changes

    def need_games(self) -> None:
        if self.is_empty:
            raise NotReadyError(EMPTY)

    def need_reviews(self) -> None:
        self.need_games()
        if not self.reviews:
            raise NotReadyError(
                "The store has games but no reviews. "
                "Run `graphrec load PATH` with your reviews."
            )

    def need_model(self) -> int:
        """The active model's id, or an error that says how to get a model."""
        if self.model is None:
            self.need_reviews()
            raise NotReadyError("The store has no model yet. Run `graphrec train`.")
        return self.model


def read_state(database: Database) -> State:
    """The state of an empty database or of a store. Any other database is refused."""
    (row,) = database.read("store/state")
    counts = row["counts"]
    store = row["store"]
    if store is None:
        if row["occupied"] and not counts["locks"]:
            raise StoreError(
                f"The database at {database.uri} holds data that is not graphrec's, "
                "so graphrec leaves it alone. "
                "Point GRAPHREC_URI or GRAPHREC_DATABASE at an empty one."
            )
        return State(**counts)

    need_known_format(store.get("format", 0), "The store")
    # A model whose node was deleted or damaged by hand counts as gone.
    usable = [model["id"] for model in row["models"] if is_whole(model)]
    for name in "model", "previous":
        if store.get(name) not in usable:
            store[name] = None
    known = {field.name for field in fields(State)}
    return State(**counts, **{name: store[name] for name in known & store.keys()})


def is_older_format(database: Database) -> bool:
    return any(row["format"] < FORMAT for row in database.read("store/read_format"))


def claim(database: Database) -> None:
    """Make an empty database a store.

    The store's node comes last, so an interrupted claim leaves the database empty.
    """
    state = read_state(database)
    if state.format is None or state.locks < LOCKS:
        create_schema(database)
        database.write("store/create_store", format=FORMAT)


def create_schema(database: Database) -> None:
    """Make the indexes and constraints that are missing."""
    for path in sorted((STATEMENTS / "schema").glob("*.cypher")):
        try:
            database.write(f"schema/{path.stem}")
        except StoreError as error:
            # Another process may be making the same index at this moment.
            if "already exists" not in str(error):
                raise


def update_state(database: Database, **values: Any) -> None:
    """Set properties of the store's node. None removes one."""
    database.write("store/update_store", values=values)

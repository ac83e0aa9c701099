"""The store's own node: its format, its active model and what is unfinished."""

from dataclasses import dataclass, fields
from typing import Any

from graphrec.core.stored_format import FORMAT, need_known_format
from graphrec.errors import NotReadyError, StoreError
from graphrec.graph.database import Database
from graphrec.graph.statements import STATEMENTS

EMPTY = "The store is empty. Run `graphrec load PATH`, or `graphrec demo` for a sample."
LOCKS = 2
PART_OF_SAMPLE = -1


@dataclass(frozen=True)
class State:
    users: int
    games: int
    reviews: int
    keywords: int
    locks: int
    # Nodes and relationships that wait with someone's additions for a user, a game or a review to come back.
    set_aside: int
    # The rest are the properties of the Graphrec node. A database without one has no format.
    format: int | None = None
    model: int | None = None
    previous: int | None = None
    models: int = 0
    scale: str | None = None
    # Set in a store of the sample: `changes` when it was loaded, or PART_OF_SAMPLE while it comes or goes.
    sample: int | None = None
    # The command that began to change the data and has not ended, and whether it was still deleting the old data.
    unfinished: str | None = None
    clearing: bool = False
    training: bool = False
    # Games were written, and the kinds, works and series that follow from them are not yet.
    regrouping: bool = False
    # While the store is being upgraded, the backup that holds its models.
    upgrade_backup: str | None = None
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
                "The store has games but no reviews. Run `graphrec load PATH` with your reviews."
            )

    def need_model(self) -> int:
        if self.model is None:
            self.need_reviews()
            raise NotReadyError("The store has no model yet. Run `graphrec train`.")
        return self.model


def read_state(database: Database) -> State:
    """The state of an empty database or of a store. Any other database is refused."""
    counts = dict(database.read("store/state")[0])
    store, occupied, whole = (
        counts.pop("store"),
        counts.pop("occupied"),
        counts.pop("whole"),
    )
    if store is None and occupied and not counts["locks"]:
        raise StoreError(
            f"The database at {database.uri} holds data that is not graphrec's, so graphrec leaves it alone. "
            "Point GRAPHREC_URI or GRAPHREC_DATABASE at an empty one."
        )
    if store:
        need_known_format(store.get("format", 0), "The store")
        # A model whose node was deleted by hand is gone.
        store |= {
            name: None for name in ("model", "previous") if store.get(name) not in whole
        }
    known = {field.name for field in fields(State)}
    return State(
        **counts,
        **{name: value for name, value in (store or {}).items() if name in known},
    )


def is_older_format(database: Database) -> bool:
    return any(row["format"] < FORMAT for row in database.read("store/read_format"))


def claim(database: Database) -> None:
    """Make an empty database a store. The node comes last, so an interrupted claim leaves the database empty."""
    state = read_state(database)
    if state.format is None or state.locks < LOCKS:
        create_schema(database)
        database.write("store/create_store", format=FORMAT)


def create_schema(database: Database) -> None:
    """Make the indexes and constraints that are missing."""
    for path in sorted((STATEMENTS / "schema").glob("*.cypher")):
        # A second claimant can be refused an index that the first is making.
        try:
            database.write(f"schema/{path.stem}")
        except StoreError as error:
            if "already exists" not in str(error):
                raise


def update_state(database: Database, **values: Any) -> None:
    database.write("store/update_store", values=values)

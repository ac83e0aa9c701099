"""Running one query through recommend.cypher."""

from collections.abc import Sequence
from typing import Any

from graphrec.core.shape import Shape
from graphrec.errors import StoreError
from graphrec.graph.candidates import searches
from graphrec.graph.database import Database, code_of
from graphrec.graph.entries import Entry
from graphrec.graph.state import read_state
from graphrec.graph.users import need_user

# The statement's one parameter, $ask. Its first lines list the keys.
Query = dict[str, Any]

# What Neo4j says when the model's index or nodes are removed under a running query.
MODEL_REMOVED = (
    "Neo.ClientError.Procedure.ProcedureCallFailed",
    "Neo.ClientError.Schema.IndexNotFound",
    "Neo.ClientError.Statement.EntityNotFound",
)


def query_for(shape: Shape, user: str | None, wished: Sequence[str] = ()) -> Query:
    """`wished` are the keys of keywords to favour. Defaults are left out."""
    query: Query = {"user": user, "top": shape.depth}
    query |= {each.parameter: each.value for each in shape.filters}
    if wished:
        query["wished"] = list(wished)
    if excluded := shape.excluded(user):
        query["exclude"] = excluded
    if shape.own_platforms:
        query["own_platforms"] = True
    if shape.editions:
        query["editions"] = True
    if shape.popularity is not None:
        query["popularity"] = float(shape.popularity)
    if shape.kind:
        query["kinds"] = list(shape.kinds)
    if not shape.limits:
        query["limits"] = False
    return query


def has_reviews(query: Query) -> bool:
    """Whether the query has a stored user, or a library in place of one."""
    return query["user"] is not None or "library" in query


def rank(database: Database, query: Query) -> list[Entry]:
    """Search ever more widely until the list is full, or holds all that qualifies."""
    for search in searches(database, query):
        entries = _run(database, query | search.steering)
        if not entries:
            read_state(database).need_model()
            need_user(database, query.get("user"))
        has_filler = any(entry.notes["surplus"] for entry in entries)
        if len(entries) == query["top"] and not has_filler:
            last = entries[-1]
            if search.is_deep_enough(last.score, last.notes["horizon"]):
                break
    return entries


def _run(database: Database, query: Query) -> list[Entry]:
    try:
        rows = database.read("recommend", ask=query)
    except StoreError as error:
        if code_of(error.__cause__) not in MODEL_REMOVED:
            raise
        rows = database.read("recommend", ask=query)  # This finds the new model.
    return [Entry(*row) for row in rows]


def read_item_vectors(database: Database, entries: list[Entry]) -> list[list[float]]:
    """Each entry's vector as a candidate, or zeros for a game that has none."""
    games = [entry.game for entry in entries]
    (row,) = database.read("model/read_targets", games=games, model=entries[0].model)
    size = row["dimensions"]
    return [target[:size] if target else [0] * size for target in row["targets"]]


def warm_up(database: Database, users: Sequence[str | None] = (None,)) -> None:
    """Have the statement planned, which takes seconds after a start or a training."""
    for user in users:
        database.read("recommend", ask={"user": user, "top": 10})

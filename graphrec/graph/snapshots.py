"""A whole store, out of a database and into one."""

import polars as pl

from graphrec.backup import TABLES, Snapshot
from graphrec.graph.communities import delete_communities
from graphrec.graph.data import read_dataset, read_listings, read_table, set_games, write_dataset, write_keywords
from graphrec.graph.database import Database
from graphrec.graph.embeddings import read_model, write_model
from graphrec.graph.forgetting import delete_nodes
from graphrec.graph.models import remove_models, stored_models
from graphrec.graph.state import read_state, update_state
from graphrec.progress import Progress

STAMP = ("id", "trained", "review_changes", "game_changes")
STATE = ("model", "previous", "scale", "sample", "review_changes", "game_changes", "unfinished")


def take_snapshot(database: Database) -> Snapshot:
    """The caller holds both locks."""
    dataset, state = read_dataset(database), read_state(database)
    tables = {
        "reviews": dataset.reviews,
        "games": dataset.games,
        "keywords": read_table(database, "read_keywords", TABLES["keywords"]),
        "hidden": read_listings(database).filter("hidden").select("id"),
        "forgotten": read_table(database, "read_forgotten", TABLES["forgotten"]),
    }
    whole = [stored for stored in stored_models(database).values() if stored["trained"] is not None]
    models = [({name: stored[name] for name in STAMP}, read_model(database, stored)) for stored in whole]
    return Snapshot(tables, {name: getattr(state, name) for name in STATE}, models)


def clear(database: Database, command: str, everything: bool) -> None:
    """Delete users, games, keywords and models. Who is forgotten and what is hidden go only with `everything`."""
    update_state(database, model=None, previous=None, scale=None, training=None, unfinished=command, clearing=True)
    remove_models(database)
    delete_communities(database)
    if everything:
        set_games(database, read_listings(database).filter("hidden").select("id", hidden=None))
        delete_nodes(database, "GraphrecForgotten")
    for label in "User", "Game", "Keyword":
        delete_nodes(database, label)
    database.write("strip_hidden_games")
    update_state(database, clearing=None, sample=None)


def put_snapshot(database: Database, snapshot: Snapshot, progress: Progress) -> None:
    """Fill a store that was cleared of everything. The caller holds both locks."""
    update_state(database, sample=None if snapshot.state["sample"] is None else -1)
    write_keywords(database, snapshot.tables["keywords"])
    write_dataset(database, snapshot.dataset, progress)
    set_games(database, snapshot.tables["hidden"].with_columns(hidden=pl.lit(True)))
    database.write("write_forgotten", rows=snapshot.tables["forgotten"].to_dicts())
    for stamp, model in snapshot.models:
        write_model(database, model, stamp, progress)
    update_state(database, **{name: snapshot.state[name] for name in STATE})

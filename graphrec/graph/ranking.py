"""Putting one question to recommend.cypher."""

from collections.abc import Sequence
from typing import Any

from neo4j import Record

from graphrec.errors import NotFoundError, StoreError
from graphrec.graph.candidates import searches
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.reasons import because
from graphrec.results import FROM_GAMES, PARTS, Contribution, Recommendation
from graphrec.shape import Shape


def ask_for(shape: Shape, user: str | None, wished: Sequence[str] = ()) -> dict[str, Any]:
    """The statement's parameter."""
    optional = {
        "require": shape.required,
        "without": shape.unwanted,
        "wished": list(wished),
        "exclude": shape.excluded(user),
        "editions": shape.editions,
    }
    ask = {"user": user, "top": shape.depth} | {name: value for name, value in optional.items() if value}
    return ask if shape.among is None else ask | {"among": list(shape.among)}


def rank(database: Database, ask: dict[str, Any]) -> list[Record]:
    """The statement's rows, from ever wider searches until they are enough. Fewer than `top` are all that qualify."""
    for search in searches(database, ask):
        rows = _run(database, ask | search.steering)
        if not rows:
            read_state(database).need_model()
            need_user(database, ask.get("user"))
        if len(rows) == ask["top"] and search.is_deep_enough(rows[-1]["score"], rows[-1]["horizon"]):
            break
    return rows


def _run(database: Database, ask: dict[str, Any]) -> list[Record]:
    try:
        return database.read("recommend", ask=ask)
    except StoreError:  # The model was removed while this reader was on it.
        return database.read("recommend", ask=ask)


def need_user(database: Database, user: str | None) -> None:
    read_state(database).need_games()
    if user is not None and not database.read("has_user", user=user)[0]["known"]:
        raise NotFoundError(f'No user has the id "{user}". For someone new, ask by the games that they liked.')


def recommendation(record: Record, place: int) -> Recommendation:
    row = dict(zip(record.keys(), tuple.__iter__(record), strict=True))  # A Record is slow to look into.
    parts = {part: round(row["parts"][part], 6) + 0.0 for part in PARTS[:-1]}
    parts["popular"] = round(row["score"] - sum(parts.values()), 6) + 0.0  # It takes up the rounding.
    games = sorted(row["sources"])
    leads = [max(games, key=lambda source: source[2][n], default=None) for n in range(len(FROM_GAMES))]
    sources = [(lead[1] or lead[0]) if lead and lead[2][n] > 0 else None for n, lead in enumerate(leads)]
    keywords = sorted(row["keywords"], key=lambda keyword: (-round(keyword[1], 6), keyword[0].lower()))
    shared = [name for name, amount, telling in keywords if amount > 0 and telling]
    reason = because(parts, sources, shared, bool(leads[0] and leads[0][3]), row["borrowed"], row["granted"])
    return Recommendation(place, row["game"], row["title"], row["score"], parts, reason, **row["details"])


def contributions(row: Record, parts: dict[str, float]) -> list[Contribution]:
    """Each part shared out among the user's games or keywords, in proportion to what they put in."""
    found = []
    for n, part in enumerate(PARTS):
        if part in FROM_GAMES:
            inputs = [(game, title, given[n]) for game, title, given, _ in row["sources"] if given[n]]
        else:
            inputs = [(name, None, amount) for name, amount, _ in row["keywords"] if part == "keywords"]
        total = sum(amount for _, _, amount in inputs)
        if parts[part]:
            given = [Contribution(part, id_, title, parts[part] * put / total) for id_, title, put in inputs if total]
            found += sorted(given, key=lambda one: -abs(one.amount)) or [Contribution(part, None, None, parts[part])]
    return found


def warm_up(database: Database, users: Sequence[str | None] = (None,)) -> None:
    """Have the statement planned, which takes seconds after a start or a change of indexes."""
    for user in users:
        database.read("recommend", ask={"user": user, "top": 10})

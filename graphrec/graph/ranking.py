"""Putting one question to recommend.cypher."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from neo4j import Record

from graphrec.core.parts import KEYWORDS, LISTS, PARTS, POPULAR, VECTOR, WEIGHTED_PARTS
from graphrec.errors import NotFoundError, StoreError
from graphrec.graph.candidates import searches
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.reasons import LEAST_RARITY, Circumstances, Grounds, Source, because
from graphrec.results import Contribution, Recommendation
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
    given = {
        "among": None if shape.among is None else list(shape.among),
        "popularity": None if shape.popularity is None else float(shape.popularity),
        "kinds": shape.kind and list(shape.kinds),
        "limits": None if shape.limits else False,
    }
    ask = {"user": user, "top": shape.depth} | {name: value for name, value in optional.items() if value}
    return ask | {name: value for name, value in given.items() if value is not None}


def rank(database: Database, ask: dict[str, Any]) -> list[Record]:
    """The statement's rows, from ever wider searches until they are enough. Fewer than `top` are all that qualify."""
    for search in searches(database, ask):
        rows = _run(database, ask | search.steering)
        if not rows:
            read_state(database).need_model()
            need_user(database, ask.get("user"))
        is_full = len(rows) == ask["top"] and not any(row["notes"]["surplus"] for row in rows)
        if is_full and search.is_deep_enough(rows[-1]["score"], rows[-1]["notes"]["horizon"]):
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


def kind_of(database: Database, game: str) -> str:
    return str(database.read("read_kind", game=game)[0]["kind"])


def cited(row: Record) -> dict[str, Any] | None:
    """The evidence from the user's game that an entry's reason cites."""
    evidence = row["evidence"]
    return evidence[0] if evidence and evidence[0]["citable"] else None


def recommendation(record: Record, place: int) -> Recommendation:
    row = dict(zip(record.keys(), tuple.__iter__(record), strict=True))  # A Record is slow to look into.
    parts = {part.name: round(row["parts"][part.name], 6) + 0.0 for part in WEIGHTED_PARTS}
    parts[POPULAR] = round(row["score"] - sum(parts.values()), 6) + 0.0  # It takes up the rounding.
    about = Circumstances(*(row["notes"][name] for name in Circumstances._fields))
    evidence = cited(record)
    reason = because(Grounds.of(parts), _source(evidence) if evidence else None, about, row["granted"])
    return Recommendation(place, row["game"], row["title"], row["score"], parts, reason, **row["details"])


def _source(evidence: dict[str, Any]) -> Source:
    telling = (path for path in evidence["keywords"] if path["rarity"] >= LEAST_RARITY)
    paths = sorted(telling, key=lambda path: (-round(path["amount"], 6), path["name"].lower()))
    return Source(
        title=evidence["title"] or evidence["game"],
        players=evidence["players"] or 0,
        followers=evidence["followers"] or 0,
        same_series=bool(evidence["same_series"]),
        same_words=evidence["text"] > 0,
        keywords=[path["name"] for path in paths],
    )


def contributions(row: Record, parts: dict[str, float]) -> list[Contribution]:
    """Each part shared out among the user's games or keywords, in proportion to what they put in."""
    by_keyword = Counter[str]()
    for own in row["evidence"]:
        by_keyword.update({path["name"]: path["amount"] for path in own["keywords"]})
    inputs: dict[str, list[tuple[str, str | None, float]]] = {
        KEYWORDS.name: [(name, None, amount) for name, amount in by_keyword.items()]
    }
    for part in *LISTS, VECTOR.name:
        inputs[part] = [(own["game"], own["title"], own[part]) for own in row["evidence"] if own[part]]
    found = []
    for part in filter(parts.get, PARTS):
        total = sum(amount for _, _, amount in inputs.get(part, ()))
        given = [
            Contribution(part, id_, title, parts[part] * put / total)
            for id_, title, put in inputs.get(part, ())
            if total
        ]
        found += sorted(given, key=lambda one: -abs(one.amount)) or [Contribution(part, None, None, parts[part])]
    return found


def warm_up(database: Database, users: Sequence[str | None] = (None,)) -> None:
    """Have the statement planned, which takes seconds after a start or a change of indexes."""
    for user in users:
        database.read("recommend", ask={"user": user, "top": 10})

"""Finds the repeated record in a JSON value, wherever it lies, and makes rows of it.

{"user": "ann", "games": [{"appid": 1}]}    user=ann, appid=1
{"ann": [{"appid": 1}]}                     outer key=ann, appid=1
{"1": {"name": "Portal"}}                   id=1, name=Portal
{"ann": {"Portal": 5}}                      outer key=ann, game=Portal, value=5
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from graphrec.read.column_choices import ColumnChooser
from graphrec.read.column_names import (
    GAME_LISTS,
    KEY,
    REVIEW_ROLES,
    WRAPPERS,
    plain_name,
)
from graphrec.read.events import Event, event_of

Record = dict[Any, Any]

RECORD_LISTS = GAME_LISTS | WRAPPERS | {"reviews", "ratings", "results", "users"}
# Fields that a game, a user or anything else may have, and their names in a game.
OWN_FIELDS = {"id": "game.id", "name": "game.name", "title": "game.title"}
# What `subjects` calls the fields of each role.
SUBJECTS = {
    "user": "user",
    "game": "game",
    "title": "game",
    "rating": "opinion",
    "hours": "opinion",
    "minutes": "opinion",
}
NAMED = {"user", "game", "thing"}
KEYS_LOOKED_AT = 20
# A few keys may pass for names of columns by chance, like a game called "Time".
MOST_KNOWN_KEYS = 0.2
FIELD_KEY = re.compile(r"[a-z][A-Za-z_]*(_\w+)?")


class Unnester:
    def __init__(self, chooser: ColumnChooser) -> None:
        self.chooser = chooser
        self._role = lru_cache(4096)(lambda key: chooser.role_of(str(key)))
        self._chosen = {choice.column.casefold() for choice in chooser.choices}

    def subjects(self, keys: Iterable[Any]) -> set[str]:
        """What a record's keys speak of: some of SUBJECTS, or a mere "thing"."""
        found = set()
        for key in keys:
            if subject := SUBJECTS.get(self._role(key) or ""):
                is_vague = subject == "game" and _label(key) in OWN_FIELDS
                found.add("thing" if is_vague else subject)
        return found

    def is_review(self, keys: Iterable[Any]) -> bool:
        """Whether records with these keys are reviews, and need no closer look."""
        has_list = any(_label(key) in GAME_LISTS for key in keys)
        return not has_list and {"user", "game"} <= self.subjects(keys)

    def are_flat(self, records: Sequence[Record]) -> bool:
        """Whether the records are rows as they are, judged by one value of each key."""
        keys = set().union(*records)
        if self.is_review(keys):
            return True
        example: Record = {}
        for key in keys:
            values = (record[key] for record in records if record.get(key))
            example[key] = next(values, [])
        return bool(NAMED & self.subjects(keys)) and self.rows(example, {}) == [example]

    def parts(self, document: Any) -> dict[str, list[Any]]:
        """A document's rows. If it holds several tables, each goes by its key."""
        if isinstance(document, dict) and not _has_id_keys(document):
            if self.chooser.score(map(str, document)) > 1 and _is_columnar(document):
                return {"": _transposed(document)}
            if not NAMED & self.subjects(self._unwrapped(document)):
                parts = self._contents(document, {})
                has_reviews = any(self.is_review(rows[0]) for rows in parts.values())
                if parts and (has_reviews or not self._is_keyed(document)):
                    return parts if len(parts) > 1 else {"": parts.popitem()[1]}
        return {"": self.rows(document, {})}

    def rows(self, value: Any, outer: Record, label: str = "") -> list[Any]:
        """`outer` has the enclosing records' fields, and `label` the value's key."""
        if isinstance(value, list):
            if self._are_plain_rows(value, outer, label):
                return [outer | item for item in value]
            return [row for item in value for row in self.rows(item, outer, label)]
        if isinstance(value, dict) and self._is_keyed(value, is_inner=bool(outer)):
            items = value.items()
            return [row for item in items for row in self._keyed(*item, outer, label)]
        if isinstance(value, dict):
            return self._record_rows(value, outer, label)
        if value is None:
            return []
        is_game = label in GAME_LISTS or event_of(label) or str(value).isdigit()
        return [outer | {"game" if is_game else "value": value} if outer else value]

    def _are_plain_rows(self, items: list[Any], outer: Record, label: str) -> bool:
        """Whether a list's first item is a row as it is, and the others are like it.

        Judging each of a library's games would take most of the time of reading it.
        """
        if len(items) < 2 or set(map(type, items)) != {dict}:
            return False
        first = items[0]
        return (
            all(isinstance(value, str | int | float) for value in first.values())
            and all(item.keys() == first.keys() for item in items)
            and self.rows(first, outer, label) == [outer | first]
        )

    def _keyed(self, key: Any, value: Any, outer: Record, label: str) -> list[Any]:
        if isinstance(value, dict) and not self._is_keyed(value, is_inner=True):
            return self._record_rows(value, outer, label, key)
        if isinstance(value, dict | list | None):
            return self.rows(value, outer | {KEY: key}, label)
        if outer:
            return [outer | {"game": key, "value": value}]
        return [{"id": key, "name" if isinstance(value, str) else "value": value}]

    def _record_rows(
        self, record: Record, outer: Record, label: str, key: Any = None
    ) -> list[Any]:
        """The rows that lie within the record, or else the record itself."""
        record = self._unwrapped(record)
        subjects = self.subjects(record)
        around = outer if key is None else outer | {KEY: key}
        if subjects & NAMED:
            if lists := self._inner_lists(record, subjects):
                return self._inner_rows(record, "user" in subjects, lists, around)
        elif not subjects:
            if contents := self._contents(record, around):
                return [row for rows in contents.values() for row in rows]
            if any(record[name] in ([], {}) for name in RECORD_LISTS & record.keys()):
                return []
        roles = set() if key is None else set(map(self._role, record))
        if any(roles) and "game" not in roles:
            record = {"id": key} | record
        if label in GAME_LISTS and "user" in self.subjects(outer):
            record = self._as_game(record)
        return [outer | record if outer else record]

    def _inner_lists(self, record: Record, subjects: set[str]) -> list[Any]:
        """The keys under which a user has games, or a game has reviews."""
        sure, possible = [], []
        for name, value in record.items():
            if not isinstance(value, list | dict) or self._role(name):
                continue
            label = _label(name)
            first = self._first_item(value)
            inner = self.subjects(first) if isinstance(first, dict) else set()
            if "user" not in subjects:
                # A product's videos have users too, but no opinions.
                are_reviews = "opinion" in inner or label in RECORD_LISTS
                are_games = label in GAME_LISTS and "game" not in subjects
                is_sure = (are_reviews and "user" in inner) or (are_games and first)
            elif "game" in subjects:
                # An order may have an "app_id" of its own beside its items.
                is_sure = label in GAME_LISTS and "game" in inner
            else:
                is_event = first and event_of(label)
                is_sure = label in GAME_LISTS or label == "ratings" or is_event
                if "game" in inner or (label in RECORD_LISTS and not value):
                    possible.append(name)
            if is_sure:
                sure.append(name)
        return sure or possible[:1]

    def _inner_rows(
        self, record: Record, is_user: bool, lists: list[Any], outer: Record
    ) -> list[Any]:
        fields = {name: value for name, value in record.items() if name not in lists}
        if is_user or _label(lists[0]) in GAME_LISTS:
            if not is_user and "id" in fields:
                fields[KEY] = fields["id"]
            # A user's name or an order's tags must not pass for a game's. A "type"
            # may be that of an event.
            kept = (None, *REVIEW_ROLES, "kind")
            fields = self._fields_with(fields, kept)
        else:
            fields = self._as_game(fields)
        rows = []
        for name in lists:
            label = _label(name)
            event = {} if event_of(label) in (None, Event.OWNED) else {"event": label}
            rows += self.rows(record[name], outer | fields | event, label)
        return rows

    def _contents(self, envelope: Record, outer: Record) -> dict[str, list[Any]]:
        """The rows under each key of an object that names no user or game itself."""
        unknown = self._fields_with(envelope, [None])
        # One of its plain values may be the user, under a name that is not known.
        outer = outer | {
            name: value
            for name, value in unknown.items()
            if not isinstance(value, dict | list)
        }
        sure, possible = {}, {}
        for name, value in unknown.items():
            first = value[0] if isinstance(value, list) and value else value
            if not isinstance(first, dict):
                continue
            rows = self.rows(value, outer, _label(name))
            if not rows or not isinstance(rows[0], dict):
                continue
            subjects = self.subjects(rows[0].keys() - outer.keys())
            is_described = self.chooser.score(map(str, rows[0])) > 1
            if subjects & {"user", "game"} or ("thing" in subjects and is_described):
                sure[str(name)] = rows
            elif len(rows) > 1:
                possible[str(name)] = rows
        return sure or possible

    def _fields_with(self, record: Record, roles: Collection[str | None]) -> Record:
        """The fields that have one of the roles, or that an option names."""
        return {
            name: value
            for name, value in record.items()
            if self._role(name) in roles or str(name).casefold() in self._chosen
        }

    def _is_keyed(self, value: Record, is_inner: bool = False) -> bool:
        """Whether an object's keys are ids or titles, and not the names of fields."""
        if _has_id_keys(value):
            return True
        items = [x for x in islice(value.values(), KEYS_LOOKED_AT) if x is not None]
        types = set(map(type, items))
        holds_numbers = is_inner and 2 * sum(map(_is_number, items)) >= len(items) > 0
        if not holds_numbers and (len(value) < 2 or types not in ({dict}, {list})):
            return False
        keys = [str(key) for key in islice(value, KEYS_LOOKED_AT)]
        if holds_numbers and all(map(FIELD_KEY.fullmatch, keys)):
            return False
        has_few_names = self.chooser.score(keys) <= MOST_KNOWN_KEYS * len(keys)
        return has_few_names and RECORD_LISTS.isdisjoint(map(_label, keys))

    def _first_item(self, value: list[Any] | Record) -> Any:
        """The first of a list or of a keyed object. None for a single record."""
        if isinstance(value, list):
            return value[0] if value else None
        is_keyed = self._is_keyed(value, is_inner=True)
        return next(iter(value.values())) if is_keyed else None

    def _unwrapped(self, record: Record) -> Record:
        for name in sorted(WRAPPERS & record.keys()):
            inner = record[name]
            if inner and isinstance(inner, dict) and not self._is_keyed(inner):
                others = {key: item for key, item in record.items() if key != name}
                return self._unwrapped(others | inner)
        return record

    def _as_game(self, record: Record) -> Record:
        """Rename OWN_FIELDS, which beside a user would be taken for the review's."""
        kept = set(self._chosen)
        if any(self._role(key) == "game" and key != "id" for key in record):
            kept.add("id")
        return {
            key if key in kept else OWN_FIELDS.get(key, key): value
            for key, value in record.items()
        }


def _label(key: Any) -> str:
    return plain_name(str(key))


def _is_number(value: Any) -> bool:
    if isinstance(value, str):
        return value.replace(".", "", 1).isdigit()
    return type(value) in (int, float)


def _has_id_keys(value: Record) -> bool:
    for key, item in islice(value.items(), KEYS_LOOKED_AT):
        is_code = isinstance(item, dict | list) and re.search(r"[\d@]", str(key))
        if not is_code and not str(key).isdigit():
            return False
    return bool(value)


def _is_columnar(document: Record) -> bool:
    """Whether each value is a whole column, as pandas writes them."""
    for column in document.values():
        if isinstance(column, dict) and _has_id_keys(column):
            column = list(column.values())
        if not isinstance(column, list) or dict in map(type, column):
            return False
    return len(set(map(len, document.values()))) == 1


def _transposed(document: Record) -> list[Record]:
    columns = [c.values() if isinstance(c, dict) else c for c in document.values()]
    return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]

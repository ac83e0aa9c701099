"""Finds the repeated record in a JSON value, wherever it lies, and makes rows of it.

{"user": "ann", "games": [{"appid": 1}]}    user=ann, appid=1
{"ann": [{"appid": 1}]}                     outer key=ann, appid=1
{"1": {"name": "Portal"}}                   id=1, name=Portal
{"ann": {"Portal": 5}}                      outer key=ann, game=Portal, value=5
"""

import re
from collections.abc import Collection, Iterable, Sequence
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
# Objects that count as WRAPPERS if they name a user or a game.
CONTEXTS = {"meta", "metadata"}
# Lists that describe a table's columns.
SCHEMA_LISTS = {"schema", "columns"}
# Fields that a game, a user or anything else may have.
OWN_FIELDS = {"id", "name", "title"}
# What `subjects` calls the fields of each role.
SUBJECTS = {"user": "user", "game": "game", "title": "game"}
SUBJECTS |= dict.fromkeys(("rating", "hours", "minutes"), "opinion")
NAMED = {"user", "game", "thing"}
KEYS_LOOKED_AT = 20
# A few keys may pass for names of columns by chance, like a game called "Time".
MOST_KNOWN_KEYS = 0.2
FIELD_KEY = re.compile(r"[a-z][A-Za-z_]*(_\w+)?")


class Unnester:
    def __init__(self, chooser: ColumnChooser) -> None:
        self.chooser = chooser
        self._chosen = {choice.column.casefold() for choice in chooser.choices}

    def _role(self, key: Any) -> str | None:
        return self.chooser.role_of(str(key))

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

    def are_rows(self, items: Sequence[Any], outer: Record, label: str = "") -> bool:
        """Whether items are rows as they are, judged by one value of each key.

        To judge each of them would take most of the time of reading.
        """
        if len(items) < 2 or set(map(type, items)) != {dict}:
            return False
        keys = set().union(*items)
        if self.is_review(keys) or not NAMED & self.subjects(keys):
            return self.is_review(keys)
        example: Record = {k: next((x[k] for x in items if x.get(k)), []) for k in keys}
        return self.rows(example, outer, label) == [outer | example]

    def tables(self, document: Any) -> dict[str, list[Any]]:
        """A document's rows. If it holds several tables, each goes by its key."""
        is_record = isinstance(document, dict) and not _has_id_keys(document)
        if is_record and not NAMED & self.subjects(self.unwrapped(document)):
            parts = self._contents(document, {})
            has_reviews = any(self.is_review(rows[0]) for rows in parts.values())
            if parts and (has_reviews or not self._is_keyed(document)):
                return parts if len(parts) > 1 else {"": parts.popitem()[1]}
        return {"": self.rows(document, {})}

    def rows(self, value: Any, outer: Record, label: str = "") -> list[Any]:
        """`outer` has the enclosing records' fields, and `label` the value's key."""
        if isinstance(value, list) and outer and _are_pairs(value):
            return [outer | {"game": game, "value": each} for game, each in value]
        if isinstance(value, list):
            if self.are_rows(value, outer, label):
                return [outer | item for item in value]
            return [row for item in value for row in self.rows(item, outer, label)]
        if isinstance(value, dict) and self._is_keyed(value, is_inner=bool(outer)):
            items = value.items()
            return [row for item in items for row in self._keyed(*item, outer, label)]
        if isinstance(value, dict):
            return self._record_rows(value, outer, label)
        if value is None:
            return []
        is_game = _holds_games(label) or str(value).isdigit()
        return [outer | {"game" if is_game else "value": value} if outer else value]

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
        record = self.unwrapped(record)
        subjects = self.subjects(record)
        around = outer if key is None else outer | {KEY: key}
        if subjects & NAMED:
            is_user = "user" in subjects or label == "users"
            if lists := self._inner_lists(record, is_user, "game" in subjects):
                return self._inner_rows(record, is_user, lists, around)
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

    def _inner_lists(self, record: Record, is_user: bool, is_game: bool) -> list[Any]:
        """The keys under which a user has games, or a game has reviews."""
        sure, possible = [], []
        for name, value in record.items():
            if not isinstance(value, list | dict) or self._role(name):
                continue
            label = _label(name)
            first = self._first_item(value)
            inner = self.subjects(first) if isinstance(first, dict) else set()
            if not is_user:
                # A product's videos have users too, but no opinions.
                are_reviews = "opinion" in inner or label in RECORD_LISTS
                are_games = label in GAME_LISTS and not is_game
                is_sure = (are_reviews and "user" in inner) or (are_games and first)
            elif is_game:
                # An order may have an "app_id" of its own beside its items.
                is_sure = label in GAME_LISTS and "game" in inner
            else:
                is_named = first and _holds_games(label)
                is_sure = label in GAME_LISTS or label == "ratings" or is_named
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
            if "id" in fields and "user" not in self.subjects(fields):
                fields[KEY] = fields["id"]
            # A user's name or an order's tags must not pass for a game's. A "type"
            # may be that of an event.
            fields = self._fields_with(fields, (None, *REVIEW_ROLES, "kind"))
        else:
            fields = self._as_game(fields)
        rows = []
        for name in lists:
            label = _label(name)
            is_plain = event_of(str(name)) in (None, Event.OWNED)
            event = {} if is_plain else {"event": name}
            rows += self.rows(record[name], outer | fields | event, label)
        return rows

    def _contents(self, envelope: Record, outer: Record) -> dict[str, list[Any]]:
        """The rows under each key of an object that names no user or game itself."""
        # One of its plain values may be the user, under a name that is not known.
        # Within a user, it may be an order, and its date that of each of its items.
        is_users = "user" in self.subjects(outer)
        unknown = self._fields_with(
            envelope, [None, *REVIEW_ROLES] if is_users else [None]
        )
        outer = outer | {k: v for k, v in unknown.items() if not _is_nested(v)}
        sure, possible = {}, {}
        for name, value in unknown.items():
            first = value[0] if isinstance(value, list) and value else value
            if not isinstance(first, dict) or name in SCHEMA_LISTS:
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

    def _first_item(self, value: Any) -> Any:
        """The first of a list or of a keyed object, or of one within an envelope."""
        if isinstance(value, list):
            return value[0] if value else None
        if self._is_keyed(value, is_inner=True):
            return next(iter(value.values()))
        fields = [] if self.subjects(value) else filter(_is_nested, value.values())
        records = (x for x in map(self._first_item, fields) if isinstance(x, dict))
        return next(filter(self.subjects, records), None)

    def unwrapped(self, record: Record) -> Record:
        """The record with the fields of its WRAPPERS as its own."""
        for name in sorted((WRAPPERS | CONTEXTS) & record.keys()):
            inner = record[name]
            if not inner or not isinstance(inner, dict) or self._is_keyed(inner):
                continue
            if name in WRAPPERS or {"user", "game"} & self.subjects(inner):
                others = {key: item for key, item in record.items() if key != name}
                return self.unwrapped(others | inner)
        return record

    def _as_game(self, record: Record) -> Record:
        """Rename OWN_FIELDS, which beside a user would be taken for the review's."""
        renamed = OWN_FIELDS - self._chosen
        if any(self._role(key) == "game" and key != "id" for key in record):
            renamed -= {"id"}
        return {f"game.{k}" if k in renamed else k: v for k, v in record.items()}


def as_grid(document: Any, chooser: ColumnChooser) -> list[Any]:
    """The rows of cells, with any header first, if a document has no records.

    pandas writes a list for each column or for each row, and spreadsheets the latter.
    """
    if not isinstance(document, dict):
        return document if _is_grid(document) else []
    for key in ("data", "values", "rows"):
        if _is_grid(document.get(key)):
            header = [document.get("columns")]
            return [*header, *document[key]] if _is_grid(header) else document[key]
    if chooser.score(map(str, islice(document, KEYS_LOOKED_AT))) < 2:
        return []
    columns = [
        list(each.values()) if isinstance(each, dict) and _has_id_keys(each) else each
        for each in document.values()
    ]
    is_columnar = _is_grid(columns) and len(set(map(len, columns))) == 1
    return [list(document), *zip(*columns, strict=True)] if is_columnar else []


def _is_grid(rows: Any) -> bool:
    if not rows or not isinstance(rows, list):
        return False
    return all(isinstance(row, list) and dict not in map(type, row) for row in rows)


def _has_id_keys(value: Record) -> bool:
    return bool(value) and all(
        str(key).isdigit() or (_is_nested(item) and re.search(r"[\d@]", str(key)))
        for key, item in islice(value.items(), KEYS_LOOKED_AT)
    )


def _label(key: Any) -> str:
    return plain_name(str(key))


def _holds_games(label: str) -> bool:
    """Whether a user's list is named like "owned_games" or "wishlist"."""
    return label.endswith(tuple(GAME_LISTS)) or bool(event_of(label))


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict | list)


def _is_number(value: Any) -> bool:
    if isinstance(value, str):
        return value.replace(".", "", 1).isdigit()
    return type(value) in (int, float)


def _are_pairs(items: list[Any]) -> bool:
    """Whether each item is a game and a number, as in ["Portal", 5]."""
    return all(
        isinstance(item, list | tuple) and len(item) == 2 and _is_number(item[1])
        for item in items
    )

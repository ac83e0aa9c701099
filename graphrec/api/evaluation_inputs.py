"""What the arguments `split`, `methods`, `lists` and `top` of an evaluation mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from itertools import chain, count
from os import PathLike
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import polars as pl

from graphrec.api.inputs import Input, as_polars
from graphrec.api.sources import Frame, ListSource, SplitSource
from graphrec.core.ids import as_id, as_ids
from graphrec.errors import InputError
from graphrec.evaluate.list_columns import ROLES, Choices
from graphrec.evaluate.own_methods import from_file, instance_of, name_of
from graphrec.evaluate.plan import ALL_METHODS
from graphrec.evaluation import HYBRID, NAMED_SPLITS, OwnMethod, Split
from graphrec.methods.registry import METHODS
from graphrec.options import Id, ReadOptions
from graphrec.read import Source

type Table = Path | pl.DataFrame

# The roles that `--column` can give a column of reviews.
REVIEW_ROLE = re.compile(
    "user|game|id|rating|hours|minutes|date|timestamp|action|event|status"
)
PYTHON_FILE = re.compile(r"\.py(:\w*)?$")
LISTS_ALONE = ("rank", "score")


def split_of(given: SplitSource | None) -> tuple[Split | datetime | None, Table | None]:
    """A named split or a moment, or else the reviews to hold out."""
    if given is None:
        return None, None
    if isinstance(given, Frame):
        return None, as_polars(given)
    if isinstance(given, str):
        if given in NAMED_SPLITS:
            return Split(given), None
        with suppress(ValueError):
            given = datetime.fromisoformat(given)
    if isinstance(given, date):
        moment = (
            given if isinstance(given, datetime) else datetime.combine(given, time())
        )
        return moment.replace(tzinfo=moment.tzinfo or UTC), None
    if not (given and Path(given).exists()):
        raise InputError(
            f"split is one of {', '.join(NAMED_SPLITS)}, a date such as 2024-05-31, or "
            f"a file or folder that exists, not {given}."
        )
    return None, Path(given)


def cut_offs_of(top: int | Iterable[int] | None) -> list[int]:
    if top is None:
        return []
    return [top] if isinstance(top, int) else list(top)


class NamedMethods:
    """Gives the caller's own methods names that no other method or list has."""

    def __init__(self, lists: Iterable[str]) -> None:
        self.own: dict[str, OwnMethod] = {}
        self._taken = {HYBRID, ALL_METHODS, *METHODS, *lists}
        self._named: list[tuple[object, str]] = []

    def name(self, method: str | OwnMethod) -> str:
        for earlier, name in self._named:
            if earlier is method or (isinstance(method, str) and earlier == method):
                return name
        if not isinstance(method, str):
            own = instance_of(method)
        elif method not in self._taken and PYTHON_FILE.search(method):
            own = instance_of(from_file(method))
        else:
            return method
        names = (f"{name_of(own)} {number}" for number in count(2))
        name = next(n for n in chain([name_of(own)], names) if n not in self._taken)
        self._taken.add(name)
        self._named.append((method, name))
        self.own[name] = own
        return name


def named_lists(given: ListSource | Iterable[ListSource]) -> dict[str, Table]:
    """Each file or frame of lists, by the name that its results go by."""
    is_one = isinstance(given, str | PathLike | Frame | Mapping)
    sources: Iterable[Any] = [given] if is_one else given  # type: ignore[assignment]
    tables: dict[str, Table] = {}
    for number, source in enumerate(sources, 1):
        if isinstance(source, str | PathLike):
            name = str(Path(source))
            is_taken = name in (HYBRID, *METHODS)
            tables[f"./{name}" if is_taken else name] = Path(source)
        else:
            frame = (
                _as_frame(source) if isinstance(source, Mapping) else as_polars(source)
            )
            tables["lists" if is_one else f"lists {number}"] = frame
    return tables


def _as_frame(lists: Mapping[Id, Sequence[Id]]) -> pl.DataFrame:
    rows = [(as_id(user), as_ids("lists", games)) for user, games in lists.items()]
    schema = pl.Schema({"user": pl.String(), "game": pl.List(pl.String)})
    return pl.DataFrame(rows, schema, orient="row")


class _Choice(NamedTuple):
    """One `--column`."""

    typed: str
    file: str
    role: str
    column: str

    @classmethod
    def parse(cls, typed: str) -> "_Choice":
        subject, _, column = typed.partition("=")
        file, _, role = subject.rpartition(":")
        return cls(typed, file, role.strip().lower(), column.strip())

    def names(self, table: Table | str | None) -> bool:
        """Whether its FILE is this one."""
        if not (self.file and isinstance(table, Path | str)):
            return False
        parts = PurePath(self.file).parts
        return PurePath(table).parts[-len(parts) :] == parts


class SharedOptions:
    """Deals the options of reading out to the data, the held-out reviews and the lists.

    A `--column` without a FILE is for the files of reviews or, with none, the lists.
    """

    def __init__(
        self, data: Input, held_out: Table | None, lists: Iterable[str]
    ) -> None:
        self._data, self._held_out, self._lists = data, held_out, list(lists)
        self._choices = list(map(_Choice.parse, data.options.get("columns", ())))

    def for_lists(self, name: str) -> Choices:
        own = [each for each in self._choices if self._is_for_lists(each, name)]
        for choice in own:
            if choice.role not in (*ROLES, "ignore"):
                raise InputError(
                    f"--column {choice.typed}: a column of lists is one of "
                    f"{', '.join(ROLES)} or ignore."
                )
        return [(choice.role, choice.column) for choice in own]

    def _is_for_lists(self, choice: _Choice, name: str) -> bool:
        if choice.file:
            return choice.names(name)
        has_no_reviews = self._data.is_empty and self._held_out is None
        return has_no_reviews or choice.role in LISTS_ALONE

    @property
    def _for_reviews(self) -> list[_Choice]:
        return [
            choice
            for choice in self._choices
            if not any(self._is_for_lists(choice, name) for name in self._lists)
        ]

    def for_split(self, table: Table) -> Input:
        """A file of the split. It is read on the scale of the data."""
        # A folder may be one that graphrec wrote, with other columns than the data's.
        shares_columns = table is self._held_out or self._data.is_empty
        columns = [
            choice.typed
            for choice in self._for_reviews
            if choice.names(table)
            or (
                shares_columns
                and not choice.file
                and REVIEW_ROLE.fullmatch(choice.role)
            )
        ]
        given = self._data.options
        options = ReadOptions(
            columns=columns,
            dates=given.get("dates"),
            decimal=given.get("decimal"),
            encoding=given.get("encoding"),
        )
        return Input([table], options)

    def for_data(self, sources: Sequence[Source], others: Sequence[Table]) -> Input:
        """The data. `others` are the files of the split that are read apart from it."""
        choices = [
            choice for choice in self._for_reviews if not any(map(choice.names, others))
        ]
        options = self._data.options.copy()
        if Input(sources, options).is_empty and (self._lists or others):
            # The data is the store's, and the options are for the other files.
            choices = [each for each in choices if each.file]
            options = ReadOptions(core=options.get("core", 0))
        options["columns"] = [choice.typed for choice in choices]
        return Input(sources, options)

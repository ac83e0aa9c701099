"""Ids and names from a caller, in the form that a load stores them."""

import hashlib
import unicodedata
from collections.abc import Iterable
from numbers import Integral
from typing import overload

from graphrec.errors import InputError
from graphrec.options import Id


@overload
def as_id(value: Id) -> str: ...
@overload
def as_id(value: None) -> None: ...
def as_id(value: object) -> str | None:
    """Text with its accents composed (NFC), so that both ways to write "José" are one id."""
    if value is None:
        return None
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value)
    if (
        isinstance(value, float) and value.is_integer()
    ):  # What a data frame makes of whole numbers with gaps.
        return str(int(value))
    raise InputError(f"An id or a name is text or a whole number, not {value!r}.")


def as_ids(argument: str, values: Iterable[Id]) -> list[str]:
    """`argument` names the list in an error."""
    need_lists(**{argument: values})
    ids = [as_id(value) for value in values]
    if None in ids:
        raise InputError(f"{argument} holds None, which is no id or name.")
    return ids


def keyword_key(name: str) -> str:
    return as_id(name).strip().lower()


def fingerprint(user: str) -> str:
    """What is kept of a forgotten user, to know them again in a later file."""
    return hashlib.sha256(as_id(user).encode(errors="replace")).hexdigest()


def need_lists(**values: object) -> None:
    """A string would pass for a list of its letters."""
    for name, value in values.items():
        if isinstance(value, str | Integral):
            raise InputError(f"{name} takes a list: {name}=[{value!r}]")

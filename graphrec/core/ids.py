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
    """The id as text in Unicode's NFC, so that both encodings of "José" are one id."""
    if value is None:
        return None
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return str(value)
    # pandas turns a column of whole numbers into floats if it has a gap.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    raise InputError(f"An id or a name is text or a whole number, not {value!r}.")


def as_ids(argument: str, values: Iterable[Id]) -> list[str]:
    """Each value as an id. `argument` is the name that an error gives the values."""
    need_lists(**{argument: values})
    ids = [as_id(value) for value in values]
    if None in ids:
        raise InputError(f"{argument} holds None, which is no id or name.")
    return ids


def keyword_key(name: str) -> str:
    """What identifies a keyword, however it was typed."""
    return as_id(name).strip().lower()


def fingerprint(user: str) -> str:
    """What is kept of a forgotten user, to know them again in a later file."""
    return hashlib.sha256(as_id(user).encode(errors="replace")).hexdigest()


def need_lists(**values: object) -> None:
    """Refuse a single id in place of a list. Text would pass for a list of letters."""
    for name, value in values.items():
        if isinstance(value, str | Integral):
            raise InputError(f"{name} takes a list: {name}=[{value!r}]")

"""Holding the arguments of public functions to their annotations.

A wrong argument is refused by name before any work starts. A right one is handed on in
its plainest form: a numpy number as Python's, and a series or a generator as a list.
pydantic would do much the same, but takes longer to import than a list takes to make.
"""

import inspect
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from functools import cache, wraps
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from graphrec.api.sources import BinaryFile, Frame
from graphrec.errors import InputError, only_graphrec_errors
from graphrec.evaluation import OwnMethod

# What a message calls a value of each type.
TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    date: "a date",
    NoneType: "None",
    tuple: "a pair",
    os.PathLike: "a path",
    Frame: "a data frame",
    BinaryFile: "a binary file",
    OwnMethod: "an object with fit and recommend",
    Mapping: "a dict",
    Callable: "a function",
}
LONGEST_SHOWN = 60
HALF_A_CHARACTER = re.compile("[\\ud800-\\udfff]")
# Up to this, a whole number is as good as a float. Neo4j takes none far beyond it.
LARGEST_EXACT = 2**53


def checked[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Check the function's arguments, and let it raise only a GraphrecError."""

    @wraps(function)
    def guarded(*arguments: P.args, **options: P.kwargs) -> R:
        with only_graphrec_errors():
            call = _checked_call(function, arguments, options)
            return function(*call.args, **call.kwargs)

    return guarded


def with_checked_methods[Class: type](kind: Class) -> Class:
    """Apply `checked` to every public method of a class."""
    for name, method in list(vars(kind).items()):
        if inspect.isfunction(method) and not name.startswith("_"):
            setattr(kind, name, checked(method))
    return kind


@cache
def parameters_of(
    function: Callable[..., object],
) -> tuple[inspect.Signature, dict[str, Any]]:
    """The signature, and the type of each parameter and each key of `**options`."""
    signature, types = inspect.signature(function), get_type_hints(function)
    del types["return"]
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            (typed_dict,) = get_args(types.pop(name))
            types |= get_type_hints(typed_dict)
    return signature, types


def _checked_call(
    function: Callable[..., object],
    arguments: tuple[object, ...],
    options: dict[str, object],
) -> inspect.BoundArguments:
    signature, types = parameters_of(function)
    for name in options:
        if name not in types:
            close = get_close_matches(name, types, n=1)
            advice = f"Did you mean {close[0]}?" if close else _listed(types)
            raise InputError(f"{function.__name__} has no argument {name}. {advice}")
    try:
        call = signature.bind(*arguments, **options)
    except TypeError as error:
        raise InputError(f"{function.__name__}: {error}. {_listed(types)}") from None

    for name, value in call.arguments.items():
        kind = signature.parameters[name].kind
        if kind is inspect.Parameter.VAR_KEYWORD:
            # Among `**options`, None stands for the default.
            value = {
                key: _argument(key, each, types[key])
                for key, each in value.items()
                if each is not None
            }
        elif kind is inspect.Parameter.VAR_POSITIONAL:
            label = f"Each of the {name}"
            value = tuple(_argument(label, each, types[name]) for each in value)
        elif name in types:
            value = _argument(name, value, types[name])
        call.arguments[name] = value
    return call


def _listed(types: Iterable[str]) -> str:
    return f"It takes: {', '.join(types) or 'nothing'}."


def _argument(name: str, value: object, expected: Any) -> object:
    try:
        return _as(expected, value)
    except _Mismatch as mismatch:
        shown, wanted = _shown(mismatch.value), _in_words(mismatch.expected)
        if mismatch.value is not value:
            raise InputError(f"{name} holds {shown}, which is not {wanted}.") from None
    with suppress(_Mismatch):
        _as(expected, [value])
        raise InputError(f"{name} takes a list: {name}=[{shown}]")
    raise InputError(f"{name} is {wanted}, not {shown}.")


class _Mismatch(Exception):
    """The argument, or the element of it, that is not what was expected."""

    def __init__(self, value: object, expected: Any) -> None:
        self.value, self.expected = value, expected


def _as(expected: Any, value: Any) -> object:
    """The value as one of the type. It raises _Mismatch if it is none."""
    origin, parts = _taken_apart(expected)
    if origin is Union:
        return _as_any_of(expected, value)
    if origin is Literal:
        if isinstance(value, str) and value in parts:
            return value
    elif origin in (bool, int, float):
        if (number := _as_number(origin, value)) is not None:
            return number
    elif origin is str:
        if isinstance(value, str):
            return _valid_text(value)
        # A whole number stands for its digits, as it does in a file.
        if (digits := _as_number(int, value)) is not None:
            return str(digits)
    elif origin is os.PathLike:
        if isinstance(value, os.PathLike):
            return Path(_valid_path(os.fsdecode(value)))
    elif origin is tuple:
        if isinstance(value, tuple | list) and len(value) == len(parts):
            return tuple(map(_as, parts, value))
    elif origin is Mapping:
        if isinstance(value, Mapping):
            keys, values = parts
            return {_as(keys, key): _as(values, each) for key, each in value.items()}
    elif len(parts) == 1:
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Frame):
            return [_as(parts[0], each) for each in value]
    elif isinstance(value, origin):
        return value
    raise _Mismatch(value, expected)


def _as_any_of(expected: Any, value: object) -> object:
    _, choices = _taken_apart(expected)
    if os.PathLike[str] in choices:
        if isinstance(value, str):
            return _valid_path(value)
        choices = tuple(choice for choice in choices if choice is not str)
    for choice in choices:
        try:
            return _as(choice, value)
        except _Mismatch as mismatch:
            if mismatch.value is not value:
                raise
    raise _Mismatch(value, expected)


def _valid_text(text: str) -> str:
    if not text.isascii() and HALF_A_CHARACTER.search(text):
        raise InputError(f"{text!a:.{LONGEST_SHOWN}} is not valid text.")
    return text


def _valid_path(path: str) -> str:
    """Unlike text, a path may hold bytes that are no characters."""
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(path):
            return path
    raise InputError(f"{path!a:.{LONGEST_SHOWN}} cannot be the name of a file.")


def _as_number(kind: type, value: Any) -> float | None:
    # numpy's bool is no number, and no bool either.
    is_flag = type(value).__name__ == "bool"
    if kind is bool:
        is_bit = isinstance(value, Integral) and value in (0, 1)
        return bool(value) if is_flag or is_bit else None
    if is_flag or not isinstance(value, Real):
        return None
    if isinstance(value, Integral):
        return int(value) if kind is int or abs(int(value)) <= LARGEST_EXACT else None
    number = float(value)
    if kind is int:
        # pandas turns a column of whole numbers into floats if it has a gap.
        return int(number) if number.is_integer() else None
    return number if math.isfinite(number) else None


@cache
def _taken_apart(expected: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type as its origin and its arguments, such as Sequence and (str,)."""
    origin = get_origin(expected) or expected
    if origin is Callable:
        return origin, ()
    return Union if origin is UnionType else origin, get_args(expected)


def _in_words(expected: Any) -> str:
    origin, parts = _taken_apart(expected)
    if origin is Union:
        named = [_in_words(part) for part in parts if part is not NoneType]
        return _either(list(dict.fromkeys(named)))
    if origin is Literal:
        return f"one of {_either(parts)}"
    if origin in TYPE_NAMES:
        return TYPE_NAMES[origin]
    return "a list" if parts else f"a {origin.__name__}"


def _either(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _shown(value: object) -> str:
    text = repr(value)
    is_short = len(text) <= LONGEST_SHOWN and "\n" not in text
    return text if is_short else f"a {type(value).__name__}"

"""JSON as people have it: with NaN, comments before it, or as Python literals."""

import ast
import json
import re
import warnings
from functools import lru_cache
from typing import Any

from graphrec.read import limits

# Comments and Markdown fences at the start of a text.
PREAMBLE = re.compile(r"(?:\s*(?://|```).*)*\s*")
START = re.compile(r"\{\s*(u?[\"'}]|\d+:|$)|\[\s*[\[{\]]")
# A second object at the left margin and in no list, or a line after a whole object.
SECOND_RECORD = re.compile(
    r"\{.*[^\[\s]\s*\n(?s:.*?)^\{|\{.*\}\s*\n\s*[^\s\]}]", re.MULTILINE
)
# What Python writes differently from JSON: strings, and three words.
TOKEN = re.compile(
    r"""( u?'[^'\\]*+(?:\\.[^'\\]*+)*+'
        | u?"[^"\\]*+(?:\\.[^"\\]*+)*+"
        | True | False | None )""",
    re.VERBOSE,
)


def body(text: str) -> str:
    """The text without its preamble."""
    return PREAMBLE.sub("", text, count=1)


def parsed(text: str) -> Any:
    """The value of JSON, or of a literal as older published sets hold."""
    try:
        return json.loads(text)
    except ValueError as error:
        if len(text) > limits.LITERAL_LINE:
            raise
        try:
            return literal_value(text)
        except (ValueError, SyntaxError, TypeError, MemoryError):
            raise error from None


def literal_value(text: str) -> Any:
    """What `ast.literal_eval` gives, in a fraction of its time.

    A file repeats its keys and titles millions of times. So each is translated to JSON
    once, and the JSON parser does the rest.
    """
    pieces = TOKEN.split(text)
    with warnings.catch_warnings(action="ignore"):
        pieces[1::2] = map(_as_json, pieces[1::2])
        try:
            return json.loads("".join(pieces))
        except ValueError:  # It has tuples, or keys that are numbers.
            return ast.literal_eval(text.strip())


@lru_cache(2**15)
def _as_json(token: str) -> str:
    return json.dumps(ast.literal_eval(token))

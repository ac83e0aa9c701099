"""Python literals, which the published Steam and older Amazon files hold for JSON."""

import ast
import json
import re
import warnings
from functools import lru_cache
from typing import Any

# What Python writes differently from JSON: strings, and three words.
TOKEN = re.compile(
    r"""( u?'[^'\\]*+(?:\\.[^'\\]*+)*+'
        | u?"[^"\\]*+(?:\\.[^"\\]*+)*+"
        | True | False | None )""",
    re.VERBOSE,
)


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

"""Keeping users' text as text in terminals and spreadsheets."""

import re
import shlex
import sys
from functools import lru_cache

# Control characters, and those that reverse the direction of what follows.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=-]+")
_FORMULA = re.compile(r"\s*[=+\-@]")


def printable(text: str) -> str:
    """The text with each control character spelled out, such as \\x1b."""
    return (
        text
        if text.isprintable()
        else _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
    )


@lru_cache(2**16)  # Titles and reasons come again and again in the lists of everyone.
def cell(text: str) -> str:
    """The text for a CSV file. An apostrophe keeps a spreadsheet from running it as a formula."""
    shown = printable(text)
    return f"'{shown}" if _FORMULA.match(shown) else shown


def quoted(argument: object) -> str:
    """A path or other text as one argument of a command that the user may paste."""
    text = str(argument)
    if sys.platform != "win32":
        return shlex.quote(text)
    # Double quotes work in both cmd and PowerShell, and no path there can hold one.
    return text if _PLAIN_ON_WINDOWS.fullmatch(text) else f'"{text}"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

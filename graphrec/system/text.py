"""Showing users' text so that no terminal, shell or spreadsheet acts on it."""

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
    if text.isprintable():
        return text
    return _CONTROLS.sub(_spelled_out, text)


def _spelled_out(control: re.Match[str]) -> str:
    return control.group().encode("unicode_escape").decode()


# An export of every user's list repeats the same titles and reasons many times.
@lru_cache(maxsize=2**16)
def csv_cell(text: str) -> str:
    """The text for a CSV file, with an apostrophe before what looks like a formula."""
    shown = printable(text)
    return f"'{shown}" if _FORMULA.match(shown) else shown


def quoted(argument: object) -> str:
    """A path or other text as one argument of a command that the user may paste."""
    text = str(argument)
    if sys.platform != "win32":
        return shlex.quote(text)
    if _PLAIN_ON_WINDOWS.fullmatch(text):
        return text
    # Double quotes work in both cmd and PowerShell, and both read "" inside as one.
    return '"' + text.replace('"', '""') + '"'


def counted(number: int, noun: str) -> str:
    """The number and its noun, such as "1 game" or "1,200 games"."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"

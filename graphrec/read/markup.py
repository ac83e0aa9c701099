"""Titles and descriptions without the web page that they were scraped from.

An HTML parser would lose text here: most cells are not HTML, and it takes the middle
of "a <b and c> d" and all of "<Untitled>" for tags.
"""

import html
import html.entities
import re
import unicodedata
from typing import Any

from graphrec.read.json_text import parsed

# The elements that are removed, by what takes their place.
_ELEMENTS = {
    "": "a|b|i|u|em|strong|span|font|sup|sub|small|big",
    " ": "p|br|hr|div|ul|ol|li|h[1-6]|img|table|tbody|thead|tr|td|th|dl|dt|dd"
    "|center|blockquote|html|body|script|style",
}
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"?|'[^'<]*'?|[^\s<>"']+)"""
TAGS = {
    gap: re.compile(
        rf"</?(?:{names})(?:(?:{_ATTRIBUTE})*+\s*/?>|(?:{_ATTRIBUTE})++\s*$)",
        re.IGNORECASE,
    )
    for gap, names in _ELEMENTS.items()
}
BLOCKS = re.compile(
    r"<(script|style)\b[^<>]*>.*?(?:</\1>|$)|<!--.*?(?:-->|$)",
    re.IGNORECASE | re.DOTALL,
)
# Where an object has one of these, that is its text.
TEXT_KEYS = ("name", "description", "large", "src", "url")
SCRIPT = re.compile(
    r"\bvar \w+ ?= ?(?:\(?new \w+\(|window\.|function\b).*"
    r"|\(function ?\(\w*\) ?\{.*",
    re.DOTALL,
)
# Without the semicolon, the "&not" of "Rock&nothing" would count as an entity.
ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,30});")


def clean(text: str) -> str:
    """One line of text, with no markup, entities or page script."""
    if "<" in text:
        text = BLOCKS.sub(" ", text)
        for gap, tag in TAGS.items():
            text = tag.sub(gap, text)
    if "var " in text or "(function" in text:
        text = SCRIPT.sub("", text)
    if "&" in text:
        text = ENTITY.sub(_character, text)
    return unicodedata.normalize("NFC", " ".join(text.replace("\0", "").split()))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    is_real = name[0] == "#" or f"{name};" in html.entities.html5
    return html.unescape(f"&{name};") if is_real else entity[0]


def listed(cell: str) -> list[str] | None:
    """The texts in a cell that holds a list or an object, or None for any other."""
    try:
        return _texts(parsed(cell)) if cell[0] + cell[-1] in ("[]", "{}") else None
    except ValueError:
        return None


def _texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value.encode(errors="replace").decode()]
    if isinstance(value, dict):
        for key in TEXT_KEYS:
            if key in value:
                return _texts(value[key])
        # An entry may wrap the named thing, as in {"platform": {"name": "PC"}}.
        for inner in value.values():
            if isinstance(inner, dict) and "name" in inner:
                return _texts(inner)
        # Steam's tags come as {"Action": 2681}, and its platforms as {"mac": false}.
        return _texts([key for key, count in value.items() if count])
    if isinstance(value, list | tuple | set):
        return [text for item in value for text in _texts(item)]
    return [] if value is None else [str(value)]


def description(cell: str) -> str:
    paragraphs = listed(cell)
    if paragraphs is None:
        return clean(cell)
    return " ".join(filter(None, map(clean, paragraphs)))


def address(cell: str) -> str:
    addresses = listed(cell)
    return cell if addresses is None else next(iter(addresses), "")

"""Titles and descriptions without the web page that they were scraped from."""

import html
import html.entities
import re
import unicodedata
from typing import Any

from graphrec.read.records import parsed

# Only real elements go, so that "x<b" and "<Untitled>" stay as they are.
_ELEMENTS = {
    "": "a|b|i|u|em|strong|span|font|sup|sub|small|big",
    " ": "p|br|hr|div|ul|ol|li|h[1-6]|img|table|tbody|thead|tr|td|th|dl|dt|dd|center|blockquote|html|body|script|style",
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
SCRIPT = re.compile(
    r"\bvar \w+ ?= ?(?:\(?new \w+\(|window\.|function\b).*|\(function ?\(\w*\) ?\{.*",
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
    return (
        html.unescape(f"&{name};")
        if name[0] == "#" or f"{name};" in html.entities.html5
        else entity[0]
    )


def listed(cell: str) -> list[str] | None:
    """The texts in a cell that holds a list or object, however nested, or None for any other cell."""
    try:
        return _texts(parsed(cell)) if cell[0] + cell[-1] in ("[]", "{}") else None
    except ValueError:
        return None


def _texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value.encode(errors="replace").decode()]
    if isinstance(value, dict):
        named = [
            value[key]
            for key in ("name", "description", "large", "src", "url")
            if key in value
        ]
        # Steam's tags come as {"Action": 2681}, and its platforms as {"mac": false}.
        return _texts(
            named[0] if named else [key for key, count in value.items() if count]
        )
    if isinstance(value, list | tuple | set):
        return [text for item in value for text in _texts(item)]
    return [] if value is None else [str(value)]


def description(cell: str) -> str:
    paragraphs = listed(cell)
    return (
        clean(cell)
        if paragraphs is None
        else " ".join(filter(None, map(clean, paragraphs)))
    )


def address(cell: str) -> str:
    addresses = listed(cell)
    return cell if addresses is None else next(iter(addresses), "")

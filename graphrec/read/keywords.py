"""Cells to lists of keywords, without the sales talk that scraped category lists run on into."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise, takewhile

import polars as pl

from graphrec.read.columns import plain
from graphrec.read.numbers import per_value
from graphrec.read.prose import ENTITY, clean, listed

NOTHING = {"", "(no genres listed)", "n/a", "#n/a"}
SENTENCE = re.compile(r"(\S+ ){4}.*[.!]$|.{81}|</\w+>", re.DOTALL)
LABEL = re.compile(r"(?:[^\sa-z:!?*.][^\s:!?*]*(?<!\.)|i[A-Z]\w+|and|of|for|the)")
SENTENCE_SHARE = 0.1


def keywords(cells: pl.Series, kind: str) -> pl.Series:
    """A list for each cell, and an empty one for an empty cell."""

    def convert(distinct: pl.Series) -> pl.Series:
        lists = {cell: listed(cell) for cell in distinct}
        tidy = cache(clean)
        separators = _separators(
            [cell for cell, entries in lists.items() if entries is None], kind
        )
        paths = {
            cell: [tidy(entry) for entry in entries]
            for cell, entries in lists.items()
            if entries is not None
        }
        if _scraped(cells.name, [entries for entries in lists.values() if entries]):
            paths = _pruned(paths, Counter(cells))
        split = [
            paths[cell] if cell in paths else _split(cell, separators)
            for cell in distinct
        ]
        # Building one string per cell is many times faster than building one list.
        joined = [
            "\n".join(entry for entry in entries if entry.lower() not in NOTHING)
            for entries in split
        ]
        return pl.Series(joined, dtype=pl.String)

    return (
        per_value(cells, convert)
        .fill_null("")
        .str.split("\n")
        .list.filter(pl.element() != "")
    )


def _separators(cells: list[str], kind: str) -> str:
    """A column's separator is the bar or the semicolon, whichever more cells have, and failing both the comma.

    So "Cases, Covers" survives among bars, and "Lotte|EoD" among semicolons. Makers are always split at semicolons,
    and never at the comma of "Making Fun, Inc.".
    """
    bars = sum("|" in cell for cell in cells)
    semicolons = sum(";" in ENTITY.sub("", cell) for cell in cells if ";" in cell)
    if kind == "maker":
        return "|;" if bars > semicolons else ";"
    if semicolons > bars:
        return ";"
    return "|" if bars else ","


def _split(cell: str, separators: str) -> list[str]:
    """Line breaks and the steps of a path separate too. A scraped brand may start with a line that says "by"."""
    line = clean(re.sub(r"^by\s*\n", "", cell).replace("\n", separators[0]))
    return [entry.strip() for entry in re.split(f"[{separators}]| > ", line)]


def _scraped(column: str, lists: list[list[str]]) -> bool:
    """Only paths from the root of a shop's tree that run on into sentences are pruned, and never a list of keywords."""
    entries = {entry for path in lists for entry in path}
    roots = {path[0] for path in lists}
    sentences = sum(bool(SENTENCE.search(entry)) for entry in entries)
    rooted = len(roots) <= max(1, len(lists) / 20)
    return (
        plain(column).startswith("categor")
        and rooted
        and sentences > SENTENCE_SHARE * len(entries)
    )


def _pruned(paths: dict[str, list[str]], games: Counter[str]) -> dict[str, list[str]]:
    """Cut each path where it leaves the shop's tree.

    Categories are short labels in title case. A feature such as "Dual Screen" looks the same, but few games share it
    and no category follows it.
    """
    # The scraper that lost the "&amp" of some names left its semicolon.
    labels = {
        cell: list(takewhile(_is_label, (e.replace("; ", " & ") for e in path)))
        for cell, path in paths.items()
    }
    size: Counter[str] = Counter()
    for cell, path in labels.items():
        size.update(dict.fromkeys(path, games[cell]))
    total = sum(games[cell] for cell in paths)
    enough = min(total / 50, max(5, total / 4000))
    kept = {}
    for cell, path in labels.items():
        pairs = takewhile(
            lambda pair: max(size[pair[0]], size[pair[1]]) >= enough,
            pairwise([*path, ""]),
        )
        kept[cell] = [label for label, _ in pairs]
    return kept


def _is_label(entry: str) -> bool:
    words = entry.split()
    shouted = entry.isupper() and len(entry) > 14
    return (
        0 < len(words) <= 5
        and not shouted
        and not re.search(r"^\d+ |-$", entry)
        and all(map(LABEL.fullmatch, words))
    )

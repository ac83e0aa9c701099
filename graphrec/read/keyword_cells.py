"""Cells to keywords, without the sales talk that scraped categories run on into."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise, takewhile

import polars as pl

from graphrec.read.column_names import plain_name, usual_role
from graphrec.read.markup import ENTITY, clean, listed
from graphrec.read.numbers import per_text, per_value

NO_KEYWORD = {"", "(no genres listed)", "n/a", "#n/a", "(not set)"}
FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
SENTENCE = re.compile(r"(\S+ ){4}.*[.!]$|.{81}|</\w+>", re.DOTALL)
# A word of a category's name: capitalised, like "iPhone", or a small linking word.
LABEL_WORD = re.compile(r"(?:[^\sa-z:!?*.][^\s:!?*]*(?<!\.)|i[A-Z]\w+|and|of|for|the)")
MOST_LABEL_WORDS = 5
LONGEST_CAPITALS = 14
# A column was scraped if more of its entries than this are sentences, and its paths
# have so few different roots.
SENTENCE_SHARE = 0.1
PATHS_PER_ROOT = 20


def keywords(cells: pl.Series, kind: str) -> pl.Series:
    """A list of keywords for each cell, and an empty one for an empty cell."""
    if not usual_role(cells.name) and cells.str.to_lowercase().is_in(list(FLAGS)).all():
        # A column of flags, such as "Action", gives its own name.
        cells = per_text(
            cells, lambda flag: cells.name if FLAGS[flag.lower()] else None
        )

    def convert(distinct: pl.Series) -> pl.Series:
        lists = {}
        texts = []
        for cell in distinct:
            entries = listed(cell)
            if entries is None:
                texts.append(cell)
            else:
                lists[cell] = entries
        tidy = cache(clean)
        split = {cell: list(map(tidy, entries)) for cell, entries in lists.items()}
        if _is_scraped(cells.name, list(filter(None, lists.values()))):
            split = _pruned(split, Counter(cells))
        # RecBole's header says where spaces separate.
        has_spaces = cells.name.endswith(":token_seq") and kind != "maker"
        separators = " " if has_spaces else _separators(texts, kind)
        split |= {cell: _split(cell, separators) for cell in texts}
        # Building one string per cell is many times faster than building one list.
        joined = [
            "\n".join(entry for entry in split[cell] if entry.lower() not in NO_KEYWORD)
            for cell in distinct
        ]
        return pl.Series(joined, dtype=pl.String)

    entries = per_value(cells, convert).fill_null("").str.split("\n")
    return entries.list.filter(pl.element() != "")


def _separators(cells: list[str], kind: str) -> str:
    """The bar or the semicolon, whichever more cells have, and failing both the comma.

    So "Cases, Covers" survives among bars, and "Lotte|EoD" among semicolons. Makers
    are always split at semicolons, and never at the comma of "Making Fun, Inc.".
    """
    bars = sum("|" in cell for cell in cells)
    semicolons = sum(";" in ENTITY.sub("", cell) for cell in cells if ";" in cell)
    if kind == "maker":
        return "|;" if bars > semicolons else ";"
    if semicolons > bars:
        return ";"
    return "|" if bars else ","


def _split(cell: str, separators: str) -> list[str]:
    """Line breaks and the steps of a path separate too."""
    # A scraped brand may start with a line that says "by".
    line = clean(re.sub(r"^by\s*\n", "", cell).replace("\n", separators[0]))
    return [entry.strip() for entry in re.split(f"[{separators}]| > ", line)]


def _is_scraped(column: str, paths: list[list[str]]) -> bool:
    """Whether these are paths through a shop's tree that run on into sentences."""
    if not plain_name(column).startswith("categor"):
        return False
    entries = {entry for path in paths for entry in path}
    roots = {path[0] for path in paths}
    sentences = sum(bool(SENTENCE.search(entry)) for entry in entries)
    has_few_roots = len(roots) <= max(1, len(paths) / PATHS_PER_ROOT)
    return has_few_roots and sentences > SENTENCE_SHARE * len(entries)


def _pruned(paths: dict[str, list[str]], games: Counter[str]) -> dict[str, list[str]]:
    """Cut each cell's path where it leaves the shop's tree. `games` counts each cell.

    Categories are short labels in title case. A feature such as "Dual Screen" looks
    the same, but few games share it and no category follows it.
    """
    # The scraper that lost the "&amp" of some names left its semicolon.
    labels = {
        cell: list(takewhile(_is_label, (e.replace("; ", " & ") for e in path)))
        for cell, path in paths.items()
    }
    games_with: Counter[str] = Counter()
    for cell, path in labels.items():
        games_with.update(dict.fromkeys(path, games[cell]))
    total = sum(games[cell] for cell in paths)
    # Five games, but fewer in a tiny catalogue and more in a huge one.
    enough = min(total / 50, max(5, total / 4000))

    def is_in_tree(label_and_next: tuple[str, str]) -> bool:
        return any(games_with[label] >= enough for label in label_and_next)

    return {
        cell: [label for label, _ in takewhile(is_in_tree, pairwise([*path, ""]))]
        for cell, path in labels.items()
    }


def _is_label(entry: str) -> bool:
    words = entry.split()
    is_shouted = entry.isupper() and len(entry) > LONGEST_CAPITALS
    return (
        0 < len(words) <= MOST_LABEL_WORDS
        and not is_shouted
        and not re.search(r"^\d+ |-$", entry)
        and all(map(LABEL_WORD.fullmatch, words))
    )

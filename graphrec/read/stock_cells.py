"""One word on a row's stock, from all the columns in which a shop speaks of it."""

import re
from collections.abc import Iterable, Sequence

import polars as pl

from graphrec.core.stock import is_sold_out
from graphrec.read import markup
from graphrec.read.column_names import plain_name
from graphrec.read.column_values import NEARLY_ALL
from graphrec.read.numbers import filled, keep_where, per_text

# These match a column's `plain_name`.
STATUS = re.compile("(product|item)?status")
SOLD_OUT_FLAG = re.compile("(is)?(soldout|outofstock)")
TRACKER = re.compile("(variant)?inventory(tracker|management)")
POLICY = re.compile("(variant)?inventorypolicy|continuesellingwhenoutofstock")
HANDLE = re.compile("(url)?handle")

# Under "status", these could mean anything.
BARE_ANSWER = r"(?i)^(yes|no|true|false|high|low|.|.*\d.*)$"
FLAG_SET = r"(?i)^(yes|y|true|t|x|1|1\.0)$"
FLAG_CLEAR = r"(?i)^(no|n|false|f|0|0\.0)$"
SELLS_ON = r"(?i)^(continue|true|yes)$"


def qualifiers(cells: pl.DataFrame, columns: Iterable[str]) -> list[str]:
    """Those of the columns that stand in for a column of stock, or overrule it."""
    kept = [name for name in columns if name in cells]
    statuses = [name for name in _named(STATUS, kept) if _are_statuses(cells[name])]
    return statuses + _named(SOLD_OUT_FLAG, kept)


def selling_terms(cells: pl.DataFrame, columns: Iterable[str]) -> list[str]:
    """Those of the columns that say whether a product sells with none left."""
    kept = [name for name in columns if name in cells]
    return _named(TRACKER, kept) + _named(POLICY, kept)


def stock(cells: pl.DataFrame, columns: Sequence[str]) -> pl.Series:
    """The first column that is filled, unless a later one says "sold out"."""
    terms = selling_terms(cells, columns[1:])
    found, *others = (_words(cells, name) for name in columns if name not in terms)
    for name in terms:
        if TRACKER.fullmatch(plain_name(name)):
            sells_on, text = filled(cells[name]).is_null(), "not tracked"
        else:
            sells_on, text = cells[name].str.contains(SELLS_ON), "available to order"
        is_none_left = found.cast(pl.Float64, strict=False) <= 0
        found = found.set((is_none_left & sells_on).fill_null(False), text)
    for other in others:
        is_out = sold_out(other).fill_null(False)
        # "Active" does not tell what a blank quantity leaves open.
        fallback = keep_where(other, other.str.to_lowercase() != "active")
        found = other.zip_with(is_out, found.fill_null(fallback))
    return found


def sold_out(stock: pl.Series) -> pl.Series:
    """Null where a cell is empty or does not say."""
    meanings = {cell: is_sold_out(cell) for cell in stock.drop_nulls().unique()}
    return stock.replace_strict(meanings, default=None, return_dtype=pl.Boolean)


def availability(stock: pl.Series) -> pl.Series:
    """A rank for choosing among variants: none, sold out, unclear, in stock."""
    rank = (3 - 2 * sold_out(stock).cast(pl.Int8)).fill_null(2)
    return rank.set(stock.is_null(), 0)


def with_nameless_variants(rows: pl.DataFrame, cells: pl.DataFrame) -> pl.DataFrame:
    """Let a product's first row take the best stock of its rows that name no game.

    Shopify gives a title only on the first row of a handle, and a SKU is optional.
    """
    handles = _handles(cells)
    if handles is None:
        return rows
    first_line = pl.col("line").first().over("handle")
    is_variant = pl.col("game").is_null() & pl.col("handle").is_not_null()
    product = pl.when(is_variant).then(first_line).otherwise("line")
    ranked = rows.with_columns(handle=handles, rank=availability(rows["stock"]))
    best = pl.col("stock").get(pl.col("rank").arg_max()).over("product")
    return rows.with_columns(ranked.with_columns(product=product).select(best))


def _named(pattern: re.Pattern[str], columns: Iterable[str]) -> list[str]:
    return [name for name in columns if pattern.fullmatch(plain_name(name))]


def _handles(cells: pl.DataFrame) -> pl.Series | None:
    return next((cells[name] for name in _named(HANDLE, cells.columns)), None)


def _are_statuses(cells: pl.Series) -> bool:
    """Whether nearly all are words such as "in stock" or "draft"."""
    words = filled(cells).drop_nulls()
    are_clear = sold_out(words).is_not_null() & ~words.str.contains(BARE_ANSWER)
    return are_clear.sum() >= NEARLY_ALL * len(words) > 0


def _words(cells: pl.DataFrame, name: str) -> pl.Series:
    """A column's cells as texts that `is_sold_out` takes the right way round."""
    words = per_text(filled(cells[name]), markup.clean)
    if SOLD_OUT_FLAG.fullmatch(plain_name(name)):
        is_clear = cells[name].str.contains(FLAG_CLEAR).fill_null(True)
        is_set = cells[name].str.contains(FLAG_SET).fill_null(False)
        return words.set(is_clear, "in stock").set(is_set, "sold out")
    if STATUS.fullmatch(plain_name(name)) and (handles := _handles(cells)) is not None:
        # Shopify gives a product's status only on its first row.
        products = pl.DataFrame({"status": words, "handle": handles})
        status = pl.when(pl.col("handle").is_not_null()).then("status")
        first = status.first().over("handle")
        return products.select(pl.col("status").fill_null(first)).to_series()
    return words

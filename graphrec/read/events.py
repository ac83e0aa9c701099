"""What an event or an order's status says of a row: "view", "dislike", "refunded"."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import polars as pl

from graphrec.read.column_names import EVENT_NAME, words_of
from graphrec.read.numbers import distinct_texts, filled, per_text


class Event(StrEnum):
    """What a row counts as. Where its columns differ, the first here wins."""

    DISLIKED = "a thumb down"
    # A refunded order was paid once, so a store may hold it. Leaving it out, as one
    # that was only cancelled is, would let that purchase stand.
    GIVEN_UP = "a dislike"
    CANCELLED = "no review"
    LIKED = "a thumb up"
    VIEWED = "less than a purchase"
    OWNED = "a purchase"


EVENTS = pl.Enum(Event)
# Matched in this order, at the start of any word.
PATTERNS = (
    (Event.OWNED, r"partial|(no|not|non) ?(refund|return|cancel)|checkout complete"),
    (Event.CANCELLED, r"cancel|void|fail|declin|reject|trash|charge ?back|unlike"),
    (Event.DISLIKED, r"dislik|thumbs? ?down|down ?vot|not (interest|recomm|lik)|hate"),
    (
        Event.VIEWED,
        r"(page|product|item)?view|click|impression|pv$|brows|visit|search|select"
        r"|detail|(addto)?(cart|basket|wish)|checkout|\w+ info$|backlog|(plan|want) to",
    ),
    (Event.GIVEN_UP, r"refund|return(s|ed)?\b|dropped|abandon"),
    (Event.LIKED, r"like[ds]?\b|thumbs? ?up|up ?vot|fav|love|recommend(ed)?$"),
    (
        Event.OWNED,
        r"purchase|buy|bought|sale|order|paid|transaction|play(s|ed|ing)?\b|complete"
        r"|finish|own(s|ed)?\b|install|download|rate|review|deliver|shipped"
        r"|(un)?fulfil|processing|pending|authori|on hold|beaten|retired|shelved",
    ),
)
NO = r"(?i)^(false|no|n|0|0\.0)$"
# Free text has sentences, or more different values than any column of events.
SENTENCE = r"(\S+ ){4}| .*[.!?]$"
MOST_EVENTS = 200
WORDS_SHOWN = 5


@lru_cache(4096)
def event_of(word: str) -> Event | None:
    words = words_of(word)
    for event, pattern in PATTERNS:
        if re.search(rf"\b(?:{pattern})", words):
            return event
    return None


def is_named_for_event(column: str) -> bool:
    return bool(EVENT_NAME.search(words_of(column)))


def are_events(cells: pl.Series) -> bool:
    """Whether most cells are known events, or any takes a purchase back."""
    if is_named_for_event(cells.name):
        return _words(cells).count() > 0
    distinct = distinct_texts(cells)
    if len(distinct) > MOST_EVENTS or distinct.str.contains(SENTENCE).any():
        return False
    known = [word for word in distinct if event_of(word)]
    against = {Event.CANCELLED, Event.DISLIKED, Event.GIVEN_UP}
    is_mostly_known = 2 * cells.is_in(known).sum() >= cells.count() > 0
    return is_mostly_known or not against.isdisjoint(map(event_of, known))


def _words(cells: pl.Series) -> pl.Series:
    """A column such as "Cancelled at" says its own name wherever it is filled."""
    if not is_named_for_event(cells.name):
        return cells
    happened = ~filled(cells).str.contains(NO)
    return pl.select(pl.when(happened).then(pl.lit(cells.name))).to_series()


def events_of(columns: Sequence[pl.Series], rows: pl.DataFrame) -> pl.Series:
    """The event of each row, from all the columns that speak of it."""
    found = [per_text(_words(cells), event_of).cast(EVENTS) for cells in columns]
    places = {str(at): each.to_physical() for at, each in enumerate(found)}
    first_listed = pl.DataFrame(places).min_horizontal()
    event = pl.Series(list(Event), dtype=EVENTS).gather(first_listed)
    rows = rows.with_columns(event=event)
    main = next((each for each in columns if not is_named_for_event(each.name)), None)
    if main is None:
        return event
    if re.search("status|state", words_of(main.name)):
        return _spread_over_orders(rows, main.is_null())
    return _cancel_earlier(rows)


def _spread_over_orders(rows: pl.DataFrame, lacks_status: pl.Series) -> pl.Series:
    """Shops write an order's status only on the first of its rows."""
    if "date" not in rows or not lacks_status.any():
        return rows["event"]
    goes_on = pl.col("date").eq(pl.col("date").shift()) & lacks_status
    goes_on &= pl.col("user").eq_missing(pl.col("user").shift())
    order = (~goes_on.fill_null(False)).cum_sum()
    return rows.select(pl.col("event").first().over(order)).to_series()


def _cancel_earlier(rows: pl.DataFrame) -> pl.Series:
    """In a log of events, a cancellation takes back the earlier rows of its game."""
    if not (rows["event"] == Event.CANCELLED).any():
        return rows["event"]
    time = pl.col("date" if "date" in rows else "line")
    cancelled = pl.when(pl.col("event") == Event.CANCELLED).then(time)
    is_undone = time < cancelled.max().over("user", "game")
    event = pl.when(is_undone).then(pl.lit(Event.CANCELLED, EVENTS)).otherwise("event")
    return rows.select(event).to_series()


def describe(columns: Sequence[pl.Series], found: pl.Series) -> str:
    """How the words that are no plain purchases count, or "" if there are none."""
    occurring = set(found.unique())
    words: dict[str, list[str]] = {}
    for cells in columns:
        for word in distinct_texts(_words(cells)):
            event = event_of(word)
            if event is not Event.OWNED and event in occurring:
                meaning = event or "a purchase, for want of a known meaning"
                words.setdefault(meaning, []).append(f'"{word[:40]}"')
    return "; ".join(
        f"{' or '.join(each[:WORDS_SHOWN])} counts as {meaning}"
        for meaning, each in words.items()
    )

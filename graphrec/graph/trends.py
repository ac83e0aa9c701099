"""What players took up lately, and which games are new.

Both go by the store's own clock and not by the calendar, so that data which ended years
ago has trends and new releases too. Times are in milliseconds since 1970.
"""

from datetime import date, timedelta
from typing import NamedTuple

from graphrec.core.constants import CONSTANTS
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.system.clock import latest_credible, now

DAY = 24 * 60 * 60 * 1000
# Up to this many reviews are scanned about as fast as an index is searched.
FEW_REVIEWS = 20_000
# The clock stands before this share of the reviews, and before at most so many. That
# way a few reviews that were added to old data do not move it.
STRAY_SHARE = 0.01
MOST_STRAYS = 100
# Trends are counted from this long before the clock. In a busy store the time is cut to
# about so many reviews.
TREND_TIME = 30 * DAY
MOST_TREND_REVIEWS = 20_000
# If the newest review lies far beyond the clock, no time before compares fairly.
LONGEST_COMPARED = 4 * TREND_TIME
# A first review is recent for this long, or for this share of a short log's time.
NEW_TIME = 90 * DAY
NEW_SHARE_OF_TIME = 0.25
# The newest years of release that together have this share of the games count as new.
NEW_SHARE_OF_GAMES = 0.02
# Games with neither a year nor a review are new arrivals if they are at most this share
# of the games without a year. More are a catalogue's unsold tail.
MOST_BLANK_SHARE = 0.2


class Clock(NamedTuple):
    """Where the store's dated reviews begin and end."""

    oldest: int
    present: int
    newest: int
    # How far back from `present` trends are counted.
    trend_time: int

    @property
    def trends_since(self) -> int:
        return (self.present - self.trend_time) // DAY * DAY

    @property
    def new_since(self) -> int:
        share_of_log = int(NEW_SHARE_OF_TIME * (self.present - self.oldest))
        return self.present - min(NEW_TIME, share_of_log)


class Players(NamedTuple):
    """How many took a game up since trends are counted, and in as long before."""

    recent: int
    before: int | None

    @property
    def rise(self) -> int:
        return 0 if self.before is None else max(self.recent - self.before, 0)


def day_of(time: int) -> date:
    return date(1970, 1, 1) + timedelta(milliseconds=time)


def index_dates(database: Database) -> None:
    """Index a large store's reviews. That is far quicker once they are written."""
    if read_state(database).reviews > FEW_REVIEWS:
        database.write("trends/index_dates")


def read_clock(database: Database) -> Clock | None:
    """None if next to no review has a date."""
    strays = min(int(STRAY_SHARE * read_state(database).reviews), MOST_STRAYS)
    (row,) = database.read(
        "trends/read_dates",
        places=[0, strays, MOST_TREND_REVIEWS],
        most=MOST_TREND_REVIEWS + 1,
        latest=latest_credible(),
    )
    newest, present, enough = row["newest"]
    if present is None:
        return None
    trend_time = TREND_TIME if enough is None else min(TREND_TIME, present - enough)
    return Clock(row["oldest"], present, newest, trend_time)


def count_players(database: Database, clock: Clock) -> dict[str, Players]:
    """For each game that has recent players."""
    since = clock.trends_since
    time = clock.newest - since
    is_compared = time <= LONGEST_COMPARED
    (row,) = database.read(
        "trends/count_players",
        before=since - time if is_compared else since,
        since=since,
        latest=clock.newest,
        bad_below=CONSTANTS.bad_below,
    )
    return {
        game: Players(recent, before if is_compared else None)
        for game, recent, before in row["games"]
    }


def find_new(database: Database, clock: Clock | None) -> dict[str, str]:
    """The new releases, each with the words that say so in its reason.

    A game is new if it is of the catalogue's newest years, or its first review is
    recent and its year does not gainsay that, or it has neither a year nor a review.
    """
    rows = database.read("trends/count_years")
    this_year = day_of(now()).year
    first_year = _first_new_year(
        {year: games for year, games, _ in rows if year and year <= this_year}
    )
    if clock:
        first_year = max(first_year, day_of(clock.present).year - 1)
    is_spread_out = clock and clock.new_since > clock.oldest
    (row,) = database.read(
        "trends/find_new",
        first_year=first_year,
        # Shops list what is due soon, but a later year stands for "unknown".
        last_year=this_year + 1,
        since=clock.new_since if clock and is_spread_out else None,
        with_blank=all(blank <= MOST_BLANK_SHARE * games for _, games, blank in rows),
    )
    return {game: _novelty(year, first) for game, year, first in row["games"]}


def _first_new_year(games_by_year: dict[int, int]) -> int:
    """The years must be in falling order."""
    wanted = NEW_SHARE_OF_GAMES * sum(games_by_year.values())
    for year, games in games_by_year.items():
        wanted -= games
        if wanted <= 0:
            return year
    return day_of(now()).year


def _novelty(year: int | None, first_review: int | None) -> str:
    if first_review is not None:
        return f"new since {day_of(first_review)}"
    return f"new in {year}" if year else "new in the catalogue"

"""Which games form a series, and which season (year) of a yearly series a game is.

Catalogues rarely say, so both are worked out from titles and makers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from graphrec.core.titles.plain_titles import plain_title, short_title
from graphrec.core.titles.product import Product
from graphrec.core.titles.works import NUMBER

_BEFORE_SUBTITLE = re.compile(r":|\s[-\u2013\u2014]\s|\(")
_FROM_NUMBER = re.compile(rf" (?:{NUMBER}|\d{{4}}|2k\d*)(?: .*|$)")
# A year in a title, as in "fifa 2004", "nba 2k14" and "fifa 14".
_YEAR = re.compile(
    r"(?<= )(?:(?P<full>199\d|20[0-3]\d)|2k(?P<k>\d\d?)|(?P<short>[012]\d|9\d))\b"
)
# A series that has reached these goes on to 10 and 11 without meaning years.
_HIGH_EPISODE = re.compile(r" (?:8|9|viii|ix)\b")
_SMALL_WORDS = {"a", "and", "in", "of", "the", "to"}
# A word that starts this share of the titles that have it is a name, like Halo, and
# no ordinary word, like Portal.
NAME_SHARE = 0.8
# A number is a year only if the series has another this near. "Metro 2033" and
# "Madden NFL 25" have none.
YEARS_APART = 2
# A series with this many seasons is yearly beyond doubt.
LONG_RUNNING = 5


def series_of(works: Mapping[str, Product]) -> dict[str, str]:
    """The series of each work that is in one, named by the words that start it.

    A title's *head* is its words before any number or subtitle. Two works with the
    same head found a series, which other titles that start with those words may join.
    """
    heads = {work: _head(game) for work, game in works.items()}
    games_with_head = defaultdict(list)
    for work, head in heads.items():
        games_with_head[head].append(works[work])
    founders = {
        head: games
        for head, games in games_with_head.items()
        if head and len(games) > 1
    }
    titles = [game.plain for game in works.values()]
    starting_with = Counter(title.partition(" ")[0] for title in titles)
    containing = Counter(word for title in titles for word in set(title.split()))

    def joins(game: Product, name: str, own_head: str) -> bool:
        """Whether a game whose title starts with `name` is of that series."""
        others = [other for other in founders.get(name, ()) if other is not game]
        if not others:
            return False
        if any(not game.makers.isdisjoint(other.makers) for other in others):
            return True
        if len(set(name.split()) - _SMALL_WORDS) > 1:
            return True
        # The name has only one telling word, which unrelated games may share.
        if all(map(game.has_other_makers_than, others)):
            return False
        if name == own_head:
            return True
        return " " not in name and starting_with[name] >= NAME_SHARE * containing[name]

    series = {}
    for work, game in works.items():
        for name in beginnings(heads[work]):
            if joins(game, name, heads[work]):
                series[work] = name
                break
    return series


def _head(game: Product) -> str:
    """The words before a title's number or subtitle."""
    main_title = _BEFORE_SUBTITLE.split(short_title(game.title), maxsplit=1)[0]
    return _FROM_NUMBER.sub("", plain_title(main_title))


def beginnings(plain: str) -> Iterator[str]:
    """A plain title's first word, its first two words, and so on to the whole."""
    for space in re.finditer(" ", plain):
        yield plain[: space.start()]
    yield plain


def seasons_of(
    works: Mapping[str, Product], series: Mapping[str, str]
) -> dict[str, int]:
    """The year of each work of a yearly series: 2014 for FIFA 14 and for NBA 2K14."""
    episodic = {
        name for work, name in series.items() if _HIGH_EPISODE.search(works[work].plain)
    }
    years = {}
    years_of_series = defaultdict(set)
    for work, name in series.items():
        year = _year_in(works[work].plain, two_digits=name not in episodic)
        if year:
            years[work] = year
            years_of_series[name].add(year)

    credible = {name: _close_together(each) for name, each in years_of_series.items()}
    seasons = {}
    for work, year in years.items():
        known_seasons = credible[series[work]]
        if year in known_seasons:
            seasons[work] = year
        elif len(known_seasons) >= LONG_RUNNING:
            # The number marks an anniversary, as in "Madden NFL 25". Without a release
            # year, the game is taken for the oldest, and so never for a new season.
            seasons[work] = works[work].year or min(known_seasons)
    return seasons


def _year_in(plain: str, two_digits: bool) -> int | None:
    """The year that a title names. A bare "14" counts only with `two_digits`."""
    found = _YEAR.search(plain)
    if not found or (found["short"] and not two_digits):
        return None
    if found["full"]:
        return int(found["full"])
    number = int(found["k"] or found["short"])
    return number + (1900 if number >= 90 else 2000)


def _close_together(years: set[int]) -> set[int]:
    """Those years that have another within YEARS_APART."""
    return {
        year
        for year in years
        if any(0 < abs(year - other) <= YEARS_APART for other in years)
    }

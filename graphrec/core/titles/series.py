"""Which games form a series, and which year of a yearly series a game is. Titles and makers are all that tells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from graphrec.core.titles.plain_titles import plain_title, short_title
from graphrec.core.titles.product import Product
from graphrec.core.titles.works import NUMBER

_BEFORE_SUBTITLE = re.compile(r":|\s[-\u2013\u2014]\s|\(")
_FROM_NUMBER = re.compile(rf" (?:{NUMBER}|\d{{4}}|2k\d*)(?: .*|$)")
_YEAR = re.compile(
    r"(?<= )(?:(?P<full>199\d|20[0-3]\d)|2k(?P<k>\d\d?)|(?P<short>[012]\d|9\d))\b"
)
# A series that has reached these goes on to 10 and 11 without meaning years.
_HIGH_EPISODE = re.compile(r" (?:8|9|viii|ix)\b")
_SMALL_WORDS = {"a", "and", "in", "of", "the", "to"}
# A word that starts this share of the titles that have it is a name, like Halo, and no ordinary word, like Portal.
NAME_SHARE = 0.8
# A year counts only if the series has another this near, which "Metro 2033" and "Madden NFL 25" lack.
YEARS_APART = 2
LONG_RUNNING = 5


def series_of(works: Mapping[str, Product]) -> dict[str, str]:
    """The series of each work that is in one, by the words that its titles start with.

    A series is founded by two works with the same words before their number or subtitle. Any other title that starts
    with those words joins it.
    """
    heads = {work: _head(game) for work, game in works.items()}
    founders = defaultdict(list)
    for work, head in heads.items():
        founders[head].append(works[work])
    founded = {
        head: games for head, games in founders.items() if head and len(games) > 1
    }
    starting = Counter(game.plain.partition(" ")[0] for game in works.values())
    having = Counter(
        word for game in works.values() for word in set(game.plain.split())
    )

    def joins(game: Product, head: str, own_head: str) -> bool:
        others = [other for other in founded.get(head, ()) if other is not game]
        if not others:
            return False
        if any(not game.makers.isdisjoint(other.makers) for other in others):
            return True
        if len(set(head.split()) - _SMALL_WORDS) > 1:
            return True
        if all(map(game.has_other_makers_than, others)):
            return False
        return head == own_head or (
            " " not in head and starting[head] >= NAME_SHARE * having[head]
        )

    found = {}
    for work, game in works.items():
        if series := next(
            (
                head
                for head in beginnings(heads[work])
                if joins(game, head, heads[work])
            ),
            None,
        ):
            found[work] = series
    return found


def _head(game: Product) -> str:
    """The words before a title's number or subtitle."""
    before_subtitle = plain_title(
        _BEFORE_SUBTITLE.split(short_title(game.title), maxsplit=1)[0]
    )
    return _FROM_NUMBER.sub("", before_subtitle)


def beginnings(plain: str) -> Iterator[str]:
    """Its first word, its first two words, and so on to the whole."""
    for space in re.finditer(" ", plain):
        yield plain[: space.start()]
    yield plain


def seasons_of(
    works: Mapping[str, Product], series: Mapping[str, str]
) -> dict[str, int]:
    """The year in the title of each work of a yearly series: 2014 for FIFA 14 and for NBA 2K14."""
    numbered = {
        name for work, name in series.items() if _HIGH_EPISODE.search(works[work].plain)
    }
    years, years_of_series = {}, defaultdict(set)
    for work, name in series.items():
        found = _YEAR.search(works[work].plain)
        if found and not (found["short"] and name in numbered):
            number = int(found["full"] or found["k"] or found["short"])
            years[work] = (
                number if found["full"] else number + (1900 if number >= 90 else 2000)
            )
            years_of_series[name].add(years[work])
    credible = {
        name: {
            year
            for year in found
            if any(0 < abs(year - other) <= YEARS_APART for other in found)
        }
        for name, found in years_of_series.items()
    }
    seasons = {}
    for work, year in years.items():
        if year in (usual := credible[series[work]]):
            seasons[work] = year
        elif len(usual) >= LONG_RUNNING:
            # Such a number marks an anniversary. Without a release year, the game is not taken for a new one.
            seasons[work] = works[work].year or min(usual)
    return seasons

"""Keeping each game's `hidden` in step with what the store was told to hide.

Whoever calls a function that writes must hold the `data` lock.
"""

from collections.abc import Collection, Iterable

from graphrec.core.hiding import Hiding
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.graph.database import Database
from graphrec.graph.matching import Match, match_names
from graphrec.results import Listing


def read_hiding(database: Database) -> Hiding:
    rows = database.read("hiding/read_hiding")
    return Hiding.from_lists(rows[0]["hiding"]) if rows else Hiding()


def read_all_hiding(database: Database) -> Hiding:
    """As `read_hiding`, plus the games hidden by hand or by an earlier release.

    This scans every game.
    """
    (row,) = database.read("hiding/read_hidden_games")
    return read_hiding(database) | Hiding(games=set(row["games"]))


def write_hiding(
    database: Database,
    hiding: Hiding,
    hide: Collection[str] = (),
    show: Collection[str] = (),
) -> None:
    """Record `hiding`, and in the same step hide and show the games with these ids."""
    database.write(
        "hiding/write_hiding",
        hiding=hiding.as_lists(),
        hide=list(hide),
        show=list(show),
    )


def apply_hiding(database: Database) -> None:
    """Hide the games that were loaded after their id or title was hidden."""
    hiding = read_hiding(database)
    if not (hiding.games or hiding.titles):
        return
    for match in match_names(database, list(hiding.titles)):
        hiding.games |= _ids(match.with_title) - hiding.shown
    write_hiding(database, hiding, hide=hiding.games)


def hide(database: Database, match: Match) -> None:
    games = _ids(match.editions)
    titles = set()
    if match.is_title:
        # A title with a platform that no listing has stands for the whole work.
        titles.add(match.name if match.with_title else plain_title(match.name))
    write_hiding(database, read_hiding(database) | Hiding(games, titles), hide=games)


def unhide(database: Database, match: Match) -> None:
    """Show games again. A title stays hidden for as long as any of its listings is."""
    games = _ids(match.editions)
    hiding = read_hiding(database)
    hiding.games -= games
    for title in match_names(database, list(hiding.titles)):
        now_shown = _ids(title.with_title) & games
        still_hidden = _ids(each for each in title.with_title if each.hidden) - games
        if now_shown and not still_hidden:
            hiding.titles.remove(title.name)
        else:
            hiding.shown |= now_shown
    write_hiding(database, hiding, show=games)


def unhide_absent(database: Database, name: str) -> bool:
    """Stop hiding an id or a title that no game has. Return whether it was hidden."""
    hiding = read_hiding(database)
    titles = {title for title in hiding.titles if words(title) == words(name)}
    if not (titles or name in hiding.games):
        return False
    hiding.games.discard(name)
    hiding.titles -= titles
    write_hiding(database, hiding)
    return True


def _ids(listings: Iterable[Listing]) -> set[str]:
    return {listing.game for listing in listings}

"""Keeping each game's `hidden` in step with what the store was told to hide. Callers hold the `data` lock."""

from graphrec.core.hiding import Hiding
from graphrec.core.titles.plain_titles import plain_title, words
from graphrec.graph.database import Database
from graphrec.graph.lookup import Match, match_names


def read_hiding(database: Database) -> Hiding:
    rows = database.read("hiding/read_hiding")
    return Hiding.from_lists(rows[0]["hiding"]) if rows else Hiding()


def read_all_hiding(database: Database) -> Hiding:
    """Also the games that were hidden by hand or by an earlier release, which takes a look at every game."""
    return read_hiding(database) | Hiding(
        set(database.read("hiding/read_hidden_games")[0]["games"])
    )


def write_hiding(
    database: Database,
    hiding: Hiding,
    hide: set[str] | None = None,
    show: set[str] | None = None,
) -> None:
    """Record `hiding`, and in the same step hide and show the games with these ids."""
    database.write(
        "hiding/write_hiding",
        hiding=hiding.as_lists(),
        hide=list(hide or ()),
        show=list(show or ()),
    )


def apply_hiding(database: Database) -> None:
    """Hide the games that have arrived since they or their title were hidden."""
    hiding = read_hiding(database)
    if hiding.games or hiding.titles:
        titled = {
            listing.game
            for match in match_names(database, list(hiding.titles))
            for listing in match.so_titled
        }
        hiding.games |= titled - hiding.shown
        write_hiding(database, hiding, hide=hiding.games)


def hide(database: Database, match: Match) -> None:
    games = {listing.game for listing in match.editions}
    titles = set()
    if match.is_title:
        # A title with a platform that no listing has was taken for the whole work.
        titles.add(match.name if match.so_titled else plain_title(match.name))
    write_hiding(database, read_hiding(database) | Hiding(games, titles), hide=games)


def unhide(database: Database, match: Match) -> None:
    """A hidden title stays so for as long as any of its listings does."""
    games = {listing.game for listing in match.editions}
    hiding = read_hiding(database)
    hiding.games -= games
    for hidden in match_names(database, list(hiding.titles)):
        meant = {listing.game for listing in hidden.so_titled}
        still_hidden = {
            listing.game for listing in hidden.so_titled if listing.hidden
        } - games
        if meant & games and not still_hidden:
            hiding.titles.remove(hidden.name)
        else:
            hiding.shown |= meant & games
    write_hiding(database, hiding, show=games)


def unhide_absent(database: Database, name: str) -> bool:
    """Stop hiding an id or a title that no game has at present, and return whether it was hidden."""
    hiding = read_hiding(database)
    titles = {title for title in hiding.titles if words(title) == words(name)}
    if not (titles or name in hiding.games):
        return False
    write_hiding(
        database, Hiding(hiding.games - {name}, hiding.titles - titles, hiding.shown)
    )
    return True

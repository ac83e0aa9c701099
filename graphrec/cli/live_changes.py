"""The commands review, hide, unhide and forget."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.command import confirm
from graphrec.cli.options import Game, User, Yes
from graphrec.cli.terminal import say
from graphrec.results import Listing
from graphrec.system.text import counted

if TYPE_CHECKING:
    from graphrec import Store


def review(
    store: "Store",
    user: User,
    game: Game,
    rating: Annotated[float | None, typer.Option(help="On the store's scale.")] = None,
    hours: Annotated[float | None, typer.Option(help="How long it was played.")] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove the review instead.")
    ] = False,
) -> None:
    """Record that USER, who can be new, has reviewed GAME. It counts at once.

    Example: graphrec review u1 "Portal 2" --rating 5
    """
    if remove:
        if (rating, hours) != (None, None):
            raise typer.BadParameter("--remove takes no --rating or --hours.")
        _say_for_each(f"Removed {user}'s review of", store.remove_review(user, game))
    else:
        _say_for_each(f"{user} has reviewed", [store.review(user, game, rating, hours)])


def hide(store: "Store", game: Game) -> None:
    """Keep GAME out of every list.

    An id hides one listing, and a title all its editions.

    Example: graphrec hide "Portal 2"
    """
    _say_for_each("Hid", store.hide(game))


def unhide(store: "Store", game: Game) -> None:
    """Let a hidden GAME be listed again.

    Example: graphrec unhide "Portal 2"
    """
    _say_for_each("No longer hiding", store.unhide(game))


def forget(store: "Store", user: User, yes: Yes = False) -> None:
    """Delete USER and their reviews, and keep later loads from bringing them back.

    Example: graphrec forget u7
    """
    # Only a person is asked. A script that names one user has been explicit enough.
    if sys.stdin and sys.stdin.isatty():
        confirm(f"Delete {user} and their reviews for good?", yes)
    if reviews := store.forget(user):
        say(f"Forgot {user} and {counted(reviews, 'review')}.")
    else:
        say(f"The store has no reviews by {user}, who is forgotten all the same.")
    say(
        "Later loads and restores leave out what they did until now. This does not "
        "reach backups on disk, exports, your own files or Neo4j's logs. Models hold "
        "no user ids, but keep the reviews' effect until two more trainings have "
        "replaced them."
    )


def _say_for_each(done: str, games: list[Listing]) -> None:
    for game in games:
        say(f"{done} {game.name}.")

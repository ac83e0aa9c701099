"""The commands recommend, similar, trending and explain."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.options import Game, User, repeated
from graphrec.cli.output import (
    Format,
    Output,
    print_all,
    print_ranking,
    print_rows,
    print_table,
)
from graphrec.cli.terminal import say
from graphrec.evaluation import HYBRID
from graphrec.options import ShapeOptions
from graphrec.results import Explanation, Ranking
from graphrec.system.text import printable

if TYPE_CHECKING:
    from graphrec import Store

# A contribution below this would be shown as 0.00.
SMALLEST_SHOWN = 0.005

ListFormat = Annotated[
    Output | None,
    typer.Option(
        "--format", help="How to print.", show_default="table, csv with --all"
    ),
]
Fallback = Annotated[
    bool,
    typer.Option(
        "--fallback", help="Pass over unknown names; with none left, list trending."
    ),
]
# The heading in `--help` of the options that say whose taste a list follows.
TASTE_PANEL = "What to go by"


def recommend(
    store: "Store",
    shape: ShapeOptions,
    user: Annotated[
        str | None, typer.Argument(help="A user's id.", metavar="USER")
    ] = None,
    liked: Annotated[
        list[str] | None, repeated("--liked", "GAME", "A game to go by.", TASTE_PANEL)
    ] = None,
    disliked: Annotated[
        list[str] | None,
        repeated("--disliked", "GAME", "A game to steer away from.", TASTE_PANEL),
    ] = None,
    keywords: Annotated[
        list[str] | None,
        repeated("--keyword", "KEYWORD", "A keyword to favour.", TASTE_PANEL),
    ] = None,
    about: Annotated[
        str | None,
        typer.Option(
            metavar="WORDS",
            help='Such as "relaxing farming game".',
            rich_help_panel=TASTE_PANEL,
        ),
    ] = None,
    library: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Steam's owned games, or a list of titles or ids.",
            rich_help_panel=TASTE_PANEL,
        ),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="A list for every user.")
    ] = False,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="A classic method, fitted on the spot.")
    ] = HYBRID,
    fallback: Fallback = False,
    output: ListFormat = None,
) -> None:
    """List the best games for a user, a library, some games or words, with reasons.

    Example: graphrec recommend --liked "Portal 2" --liked Braid --with PC
    """
    tastes = (user, liked or None, disliked or None, keywords or None, about, library)
    has_query = any(taste is not None for taste in tastes)
    if everyone == has_query:
        raise typer.BadParameter(
            "Give a USER, --liked, --keyword, --about or --library, or else --all."
        )
    if everyone:
        rankings = store.recommend_all(method=method, **shape)
        print_all(rankings, output or Output.csv)
    else:
        ranking = store.recommend(
            user,
            liked=liked or (),
            disliked=disliked or (),
            keywords=keywords or (),
            about=about,
            library=library,
            method=method,
            fallback=fallback,
            **shape,
        )
        _say_what_counted(ranking)
        print_ranking(ranking, output or Output.table, fallback)


def _say_what_counted(ranking: Ranking) -> None:
    if library := ranking.library:
        say(f"Known games of the library: {library.known:,} of {library.games:,}.")
    if ranking.understood:
        say(f"Understood: {', '.join(ranking.understood)}.")


def similar(
    store: "Store",
    shape: ShapeOptions,
    game: Annotated[
        str | None,
        typer.Argument(help="An id, or a title in any case.", metavar="GAME"),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="A list for every game.")
    ] = False,
    fallback: Fallback = False,
    output: ListFormat = None,
) -> None:
    """List the games most like GAME.

    Example: graphrec similar "Portal 2"
    """
    if every == (game is not None):
        raise typer.BadParameter("Give a GAME, or else --all.")
    if game is None:
        print_all(store.similar_all(**shape), output or Output.csv)
    else:
        ranking = store.similar(game, fallback=fallback, **shape)
        print_ranking(ranking, output or Output.table, fallback)


def trending(
    store: "Store",
    shape: ShapeOptions,
    new: Annotated[bool, typer.Option("--new", help="Only new releases.")] = False,
    output: Format = Output.table,
) -> None:
    """List the games that most players took up lately.

    Example: graphrec trending --new --with PC
    """
    print_ranking(store.trending(new=new, **shape), output)


def explain(
    store: "Store",
    shape: ShapeOptions,
    user: User,
    game: Game,
    output: Format = Output.table,
) -> None:
    """Show where GAME's score for USER comes from and, if it is not in the list, why.

    Example: graphrec explain u1 "Portal 2"
    """
    found = store.explain(user, game, **shape)
    if output is not Output.table:
        rows = [
            (each.part, each.source, each.title, each.amount)
            for each in found.contributions
        ]
        print_rows(found, ("part", "source", "title", "amount"), rows, output)
        return
    if found.rank:
        verdict = f"number {found.rank} for {user}: {found.because}"
    else:
        verdict = f"not in {user}'s list: {found.why_not}"
    say(printable(f"{found.title or found.game} is {verdict}.") + "\n", stderr=False)
    print_table(("part", "amount", "from", "gave"), list(_explanation_rows(found)))


def _explanation_rows(found: Explanation) -> Iterator[tuple[object, ...]]:
    """Each part of the score, with what the user's games or keywords gave to it."""
    for part, amount in found.parts.items():
        yield part, amount, "", None
        slight = []
        for each in found.contributions:
            if each.part != part or not each.source:
                continue
            if abs(each.amount) >= SMALLEST_SHOWN:
                yield "", None, each.title or each.source, each.amount
            else:
                slight.append(each.amount)
        if slight:
            yield "", None, f"{len(slight)} more", sum(slight)
    yield "score", found.score, "", None

"""search and show."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from graphrec.cli.options import Top
from graphrec.cli.output import Format, Output, print_rows, print_table
from graphrec.cli.terminal import say
from graphrec.results import (
    Community,
    CommunityView,
    GameView,
    KeywordView,
    PlacedGame,
    Recommendation,
    UserView,
)

if TYPE_CHECKING:
    from graphrec import Store

# The facts at the top of a page, then the header and rows of its table.
Page = tuple[list[tuple[str, object]], Sequence[str], Sequence[Sequence[object]]]


class Kind(StrEnum):
    user = "user"
    game = "game"
    keyword = "keyword"
    community = "community"
    communities = "communities"


def search(
    store: "Store",
    text: Annotated[str, typer.Argument(help="Words of a title.", metavar="TEXT")],
    top: Top = 10,
    output: Format = Output.table,
) -> None:
    """Find games by title, forgiving typos.

    Example: graphrec search "stardew vally"
    """
    found = store.search(text, top, hidden=True)
    if found or output is not Output.table:
        rows = [(game.game, game.title, game.reviews, game.hidden) for game in found]
        print_rows(found, ("game", "title", "reviews", "hidden"), rows, output)
    if not found:
        say("No title is like that.")


def show(
    store: "Store",
    kind: Annotated[Kind, typer.Argument(help="What NAME is.")],
    name: Annotated[
        str | None,
        typer.Argument(
            help="An id, a title, a keyword or words of a name.", metavar="[NAME]"
        ),
    ] = None,
    top: Top = 10,
    output: Format = Output.table,
) -> None:
    """Show a user's history, a game's neighbours, the best games of a keyword or a community, or all communities.

    Example: graphrec show game "Portal 2"
    """
    if name is None:
        if kind not in (Kind.community, Kind.communities):
            raise typer.BadParameter(f"Say which {kind}.", param_hint="NAME")
        _print_communities(store.communities(), output)
        return
    view: object
    match kind:
        case Kind.user:
            facts, header, rows = _user_page(view := store.user(name, top))
        case Kind.game:
            facts, header, rows = _game_page(view := store.game(name, top))
        case Kind.keyword:
            facts, header, rows = _keyword_page(view := store.keyword(name, top))
        case Kind.community | Kind.communities:
            facts, header, rows = _community_page(view := store.community(name, top))
    if output is Output.table:
        print_table(("", ""), [(label, str(value)) for label, value in facts if value])
        print()
    print_rows(view, header, rows, output)


def _user_page(user: UserView) -> Page:
    keywords = ", ".join(f"{each.keyword} ({each.games})" for each in user.keywords)
    rows = [
        (review.game, review.title, review.rating, review.hours, review.at)
        for review in user.history
    ]
    facts: list[tuple[str, object]] = [
        ("user", user.user),
        ("reviews", f"{user.reviews:,}"),
        ("keywords", keywords),
    ]
    return facts, ("game", "title", "rating", "hours", "at"), rows


def _game_page(game: GameView) -> Page:
    community = game.community if isinstance(game, PlacedGame) else None
    facts: list[tuple[str, object]] = [
        ("game", game.game),
        ("title", game.title),
        ("reviews", f"{game.reviews:,}"),
        ("hidden", game.hidden and "yes"),
        *((name, str(value)[:300]) for name, value in game.details.items()),
        ("keywords", ", ".join(each.keyword for each in game.keywords)),
        ("community", community and f"{community.name} ({community.id})"),
        *(
            ("edition", f"{other.title or ''} ({other.game})")
            for other in game.editions
        ),
    ]
    return facts, *_listed(game.neighbours)


def _keyword_page(keyword: KeywordView) -> Page:
    facts: list[tuple[str, object]] = [
        ("keyword", keyword.keyword),
        ("kind", keyword.kind),
        ("games", f"{keyword.games:,}"),
    ]
    return facts, *_listed(keyword.best)


def _community_page(community: CommunityView) -> Page:
    facts: list[tuple[str, object]] = [
        ("community", community.id),
        ("name", community.name),
        ("games", f"{community.games:,}"),
        ("keywords", ", ".join(community.keywords)),
        ("title words", ", ".join(community.words)),
    ]
    return (
        facts,
        ("game", "title", "reviews"),
        [(game.game, game.title, game.reviews) for game in community.best],
    )


def _print_communities(communities: list[Community], output: Output) -> None:
    if communities or output is not Output.table:
        rows = [
            (each.id, each.name, each.games, ", ".join(each.words))
            for each in communities
        ]
        print_rows(communities, ("community", "name", "games", "words"), rows, output)
    if not communities:
        say("Too few games are alike to form a community.")


def _listed(
    games: list[Recommendation],
) -> tuple[Sequence[str], Sequence[Sequence[object]]]:
    return ("rank", "game", "title", "score"), [
        (game.rank, game.game, game.title, game.score) for game in games
    ]

"""The commands search and show."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from graphrec.cli.options import Top
from graphrec.cli.output import Format, Output, print_facts, print_rows
from graphrec.cli.terminal import say
from graphrec.options import DEFAULT_TOP
from graphrec.results import (
    Community,
    CommunityView,
    KeywordView,
    PlacedGame,
    Recommendation,
    UserView,
)

if TYPE_CHECKING:
    from graphrec import Store

LONGEST_DETAIL = 300
LIST_HEADER = ("rank", "game", "title", "score")


class Page(NamedTuple):
    """What `show` prints about one thing: some facts, and a table below them."""

    # What is printed as JSON instead.
    view: object
    facts: Sequence[tuple[str, object]]
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


class Subject(StrEnum):
    user = "user"
    game = "game"
    keyword = "keyword"
    community = "community"
    communities = "communities"


def search(
    store: "Store",
    text: Annotated[str, typer.Argument(help="Words of a title.", metavar="TEXT")],
    top: Top = DEFAULT_TOP,
    output: Format = Output.table,
) -> None:
    """Find games by a name as people say it.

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
    kind: Annotated[Subject, typer.Argument(help="What NAME is.")],
    name: Annotated[
        str | None,
        typer.Argument(
            help="An id, a title, a keyword or words of a name.", metavar="[NAME]"
        ),
    ] = None,
    top: Top = DEFAULT_TOP,
    output: Format = Output.table,
) -> None:
    """Show a user, a game, a keyword, a community, or all communities.

    A user comes with their history, a game with its neighbours, and a keyword or a
    community with its best games.

    Example: graphrec show game "Portal 2"
    """
    if name is None:
        if kind not in (Subject.community, Subject.communities):
            raise typer.BadParameter(f"Say which {kind}.", param_hint="NAME")
        _print_communities(store.communities(), output)
        return
    match kind:
        case Subject.user:
            page = _user_page(store.user(name, top))
        case Subject.game:
            page = _game_page(store.game(name, top))
        case Subject.keyword:
            page = _keyword_page(store.keyword(name, top))
        case Subject.community | Subject.communities:
            page = _community_page(store.community(name, top))
    if output is Output.table:
        print_facts(page.facts)
        print()
    print_rows(page.view, page.header, page.rows, output)


def _user_page(user: UserView) -> Page:
    keywords = ", ".join(f"{each.keyword} ({each.games})" for each in user.keywords)
    facts = [
        ("user", user.user),
        ("reviews", f"{user.reviews:,}"),
        ("keywords", keywords),
    ]
    rows = [
        (review.game, review.title, review.rating, review.hours, review.at)
        for review in user.history
    ]
    return Page(user, facts, ("game", "title", "rating", "hours", "at"), rows)


def _game_page(game: PlacedGame) -> Page:
    community = game.community
    facts: list[tuple[str, object]] = [
        ("game", game.game),
        ("title", game.title),
        ("reviews", f"{game.reviews:,}"),
        ("hidden", "yes" if game.hidden else None),
        *((name, str(value)[:LONGEST_DETAIL]) for name, value in game.details.items()),
        ("keywords", ", ".join(each.keyword for each in game.keywords)),
        ("community", f"{community.name} ({community.id})" if community else None),
        *(("edition", f"{each.title or ''} ({each.game})") for each in game.editions),
    ]
    return Page(game, facts, LIST_HEADER, _list_rows(game.neighbours))


def _keyword_page(keyword: KeywordView) -> Page:
    facts = [
        ("keyword", keyword.keyword),
        ("kind", keyword.kind),
        ("games", f"{keyword.games:,}"),
    ]
    return Page(keyword, facts, LIST_HEADER, _list_rows(keyword.best))


def _community_page(community: CommunityView) -> Page:
    facts = [
        ("community", community.id),
        ("name", community.name),
        ("games", f"{community.games:,}"),
        ("keywords", ", ".join(community.keywords)),
        ("title words", ", ".join(community.words)),
    ]
    rows = [(game.game, game.title, game.reviews) for game in community.best]
    return Page(community, facts, ("game", "title", "reviews"), rows)


def _print_communities(communities: list[Community], output: Output) -> None:
    if communities or output is not Output.table:
        rows = [
            (each.id, each.name, each.games, ", ".join(each.words))
            for each in communities
        ]
        print_rows(communities, ("community", "name", "games", "words"), rows, output)
    if not communities:
        say("Too few games are alike to form a community.")


def _list_rows(games: list[Recommendation]) -> list[tuple[object, ...]]:
    return [(game.rank, game.game, game.title, game.score) for game in games]

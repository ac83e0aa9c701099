"""Games and keywords as a page shows them, with tags told apart from platforms."""

import textwrap
from collections.abc import Sequence

from graphrec.core.reasons import cited_title
from graphrec.core.tastes import is_platform, is_taste
from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.matching import find_games
from graphrec.graph.search import need_short
from graphrec.graph.state import read_state
from graphrec.progress import SILENT
from graphrec.results import GameSummaries, GameSummary, KeywordCount, KeywordGroups

LONGEST_DESCRIPTION = 400
# How many of the commonest keywords are searched for platforms and tags.
KEYWORDS_SEARCHED = 500
# A keyword is offered if this many of its products are games, or this share of them.
ENOUGH_GAMES = 50
ENOUGH_SHARE = 0.2


def summarise_games(database: Database, names: Sequence[str]) -> GameSummaries:
    """A summary for each name that means a game. A hidden game counts as unknown."""
    need_short(names)
    read_state(database).need_games()
    by_id = _read_summaries(database, names)
    found = {
        name: by_id.get(name) or _summary_by_title(database, name) for name in names
    }
    return GameSummaries(
        games={name: summary for name, summary in found.items() if summary},
        unknown=[name for name, summary in found.items() if not summary],
    )


def _summary_by_title(database: Database, name: str) -> GameSummary | None:
    try:
        (match,) = find_games(database, [name], SILENT)
    except NotFoundError:
        return None
    summaries = _read_summaries(database, [each.game for each in match.listings])
    return next(iter(summaries.values()), None)


def _read_summaries(database: Database, games: Sequence[str]) -> dict[str, GameSummary]:
    rows = database.read("lookup/summarise_games", games=list(games))
    return {row["game"]: _summary(*row) for row in rows}


def _summary(
    game: str, title: str | None, description: str | None, keywords: list[list[str]]
) -> GameSummary:
    others = [name for name, kind in keywords if kind != "maker"]
    return GameSummary(
        game=game,
        title=title,
        short_title=cited_title(title) if title else None,
        description=_shortened(description) if description else None,
        tags=list(filter(is_taste, others)),
        platforms=list(filter(is_platform, others)),
        makers=[name for name, kind in keywords if kind == "maker"],
    )


def _shortened(text: str) -> str:
    at_a_word = textwrap.shorten(text, LONGEST_DESCRIPTION, placeholder="…")
    # Japanese and Chinese have no spaces to cut at.
    return text[: LONGEST_DESCRIPTION - 1] + "…" if at_a_word == "…" else at_a_word


def group_keywords(database: Database, top: int) -> KeywordGroups:
    """The `top` commonest tags of games, and as many of their platforms."""
    rows = database.read(
        "lookup/list_game_keywords",
        top=max(top, KEYWORDS_SEARCHED),
        enough_games=ENOUGH_GAMES,
        enough_share=ENOUGH_SHARE,
    )
    counts = [KeywordCount(*row) for row in rows]
    return KeywordGroups(
        tags=[each for each in counts if is_taste(each.keyword)][:top],
        platforms=[each for each in counts if is_platform(each.keyword)][:top],
    )

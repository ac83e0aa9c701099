"""The games that most players took up lately, under the rules of every list."""

import math
from dataclasses import replace

from graphrec.api.connection import Connection
from graphrec.api.fresh import new_releases, with_new_entries
from graphrec.api.one_list import diversified, ranked_entries
from graphrec.core.fresh import Fresh, saying_new
from graphrec.core.score_parts import POPULAR
from graphrec.core.shape import Shape
from graphrec.graph.database import Database
from graphrec.graph.entries import DIGITS, Entry, recommendation
from graphrec.graph.ranking import Query, query_for, rank
from graphrec.graph.state import read_state
from graphrec.graph.trends import (
    TREND_TIME,
    Clock,
    Players,
    count_players,
    day_of,
    read_clock,
)
from graphrec.results import Ranking, Recommendation
from graphrec.system.clock import now
from graphrec.system.text import counted

# A trend counts this many times as much as popularity overall, which therefore only
# breaks ties, and orders the games that fill a short list.
TREND_WEIGHT = 10_000
# At first only this many games for each entry are tried against the rules and filters.
TRIED_PER_ENTRY = 20


def trending(connection: Connection, shape: Shape, only_new: bool = False) -> Ranking:
    database, progress = connection.database, connection.progress
    model = read_state(database).need_model()
    clock = read_clock(database)
    new = new_releases(database, clock, progress) if only_new or shape.fresh else {}
    if only_new:
        shape = replace(shape.only(new), fresh=0)
    query, fresh = query_for(shape, None), Fresh(shape, new if shape.fresh else {})

    if clock is None:
        progress.note("The reviews have no dates, so this goes by popularity overall.")
        entries = with_new_entries(
            lambda query, shape: ranked_entries(database, query, shape), query, fresh
        )
        games = [recommendation(entry, 0) for entry in entries]
    else:
        if clock.newest < now() - TREND_TIME:
            progress.note(f"The newest review is of {day_of(clock.newest)}.")
        trends = Trends(database, clock)
        games = list(map(trends.worded, with_new_entries(trends.best, query, fresh)))
    return Ranking(None, model, saying_new(games, new))


class Trends:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._since = day_of(clock.trends_since)
        self._players = count_players(database, clock)

    def best(self, query: Query, shape: Shape) -> list[Entry]:
        """The entries, with the scores that `worded` accounts for."""
        among = set(query.get("among", self._players))
        gains = {
            game: TREND_WEIGHT * sum(_parts(players).values())
            for game, players in self._players.items()
            if game in among
        }
        least = min(sorted(gains.values())[-TRIED_PER_ENTRY * shape.depth :], default=0)
        leaders = {game: gain for game, gain in gains.items() if gain >= least}
        only_leaders = {"favoured": leaders, "only_wished": True, "wished": []}
        entries = rank(self._database, query | only_leaders)
        if sum(not entry.notes["surplus"] for entry in entries) < shape.depth:
            entries = rank(self._database, query | {"favoured": gains})
        scaled = [
            entry._replace(score=round(entry.score / TREND_WEIGHT, DIGITS) + 0.0)
            for entry in entries
        ]
        return diversified(self._database, scaled, shape)

    def worded(self, entry: Entry) -> Recommendation:
        players = self._players.get(entry.game, Players(0, 0))
        parts = _parts(players)
        parts[POPULAR] = round(entry.score - sum(parts.values()), DIGITS) + 0.0
        if not players.recent:
            # It fills the list by the hybrid's score, and so has the hybrid's reason.
            unscaled = entry._replace(score=entry.score * TREND_WEIGHT)
            reason = recommendation(unscaled, 0).because
        else:
            reason = f"{counted(players.recent, 'player')} since {self._since}"
            if players.rise:
                reason += f", up from {players.before:,}"
        return Recommendation(
            0, entry.game, entry.title, entry.score, parts, reason, **entry.details
        )


def _parts(players: Players) -> dict[str, float]:
    """They add up to ln(1 + recent players + their rise over the time before)."""
    return {
        "recent": round(math.log1p(players.recent), DIGITS),
        "rising": round(math.log1p(players.rise / (1 + players.recent)), DIGITS),
    }

"""Lists that pass over what the store does not know, so that no shelf is empty."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from graphrec.api import recommend
from graphrec.api.connection import Connection
from graphrec.api.names import match_liked_and_disliked
from graphrec.api.recommend import Taste
from graphrec.api.trending import trending
from graphrec.core.shape import Shape, need_few
from graphrec.errors import NotFoundError
from graphrec.graph.keywords import keywords_meant
from graphrec.graph.matching import find_games
from graphrec.graph.users import need_user
from graphrec.progress import SILENT
from graphrec.results import PassedOver, Ranking

if TYPE_CHECKING:
    from graphrec.read.libraries import LibrarySource

# How a note speaks of each kind of thing that is passed over.
WORDING = {
    "user": 'the unknown user "{}"',
    "liked": 'the unknown game "{}"',
    "disliked": 'the unknown game "{}"',
    "game": 'the unknown game "{}"',
    "keyword": 'the unknown keyword "{}"',
    "about": 'the words "{}", which find no game',
    "library": "the library, as none of its games is known",
}


class Fallback:
    """Answers one query. Unknown keywords in filters are still an error."""

    def __init__(self, connection: Connection, shape: Shape) -> None:
        self._connection, self._shape = connection, shape
        self._passed_over: list[PassedOver] = []

    def recommend(
        self,
        ask: Callable[[Taste], Ranking],
        taste: Taste,
        library: "LibrarySource | None",
    ) -> Ranking:
        """What `ask` gives for the known part of a taste, or else the trending list."""
        need_few(taste.liked, taste.disliked, taste.keywords)
        known = self._known_part(taste, library)
        ranking = None
        if known.about is not None:
            try:
                ranking = ask(known)
            except NotFoundError:
                ranking = None
            if not (ranking and ranking.games):
                self._pass_over("about", known.about)
                known, ranking = known._replace(about=None), None
        if ranking is None:
            has_taste = known._replace(disliked=()) != Taste()
            ranking = ask(known) if has_taste else self._trending(known.disliked)
        return self._telling(ranking, taste.user)

    def similar(self, game: str) -> Ranking:
        try:
            return recommend.similar(self._connection, game, self._shape)
        except NotFoundError:
            self._pass_over("game", game)
        return self._telling(self._trending(), game)

    def _known_part(self, taste: Taste, library: "LibrarySource | None") -> Taste:
        database = self._connection.database

        def find_game(name: str) -> object:
            return find_games(database, [name], SILENT)

        def find_keyword(name: str) -> object:
            return keywords_meant(database, [name], SILENT)

        named = [] if taste.user is None else [taste.user]
        users = self._known("user", named, partial(need_user, database))
        known = Taste(
            user=users[0] if users else None,
            liked=self._known("liked", taste.liked, find_game),
            disliked=self._known("disliked", taste.disliked, find_game),
            keywords=self._known("keyword", taste.keywords, find_keyword),
            about=taste.about,
        )
        try:
            return recommend.with_library(self._connection, known, library)
        except NotFoundError:
            self._pass_over("library", "")
            return known

    def _known(
        self, parameter: str, names: Sequence[str], find: Callable[[str], object]
    ) -> tuple[str, ...]:
        known = []
        for name in dict.fromkeys(names):
            try:
                find(name)
                known.append(name)
            except NotFoundError:
                self._pass_over(parameter, name)
        return tuple(known)

    def _pass_over(self, parameter: str, value: str) -> None:
        self._passed_over.append(PassedOver(parameter, value))
        self._connection.progress.note(
            f"Passed over {WORDING[parameter].format(value)}."
        )

    def _trending(self, disliked: Sequence[str] = ()) -> Ranking:
        connection = self._connection
        connection.progress.note(
            "There is nothing to go by, so this is what is trending."
        )
        _, bad = match_liked_and_disliked(connection, (), disliked)
        unwanted = [listing.game for match in bad for listing in match.editions]
        shape = replace(self._shape, exclude=[*self._shape.exclude, *unwanted])
        return replace(trending(connection, shape), fallback=True)

    def _telling(self, ranking: Ranking, user: str | None) -> Ranking:
        return replace(ranking, user=user, passed_over=self._passed_over)

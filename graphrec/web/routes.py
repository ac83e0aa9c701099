"""The routes. Their docstrings are their descriptions in /docs.

An id can be any text, so ids travel in the query string or the body, never the path.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any, Literal

import msgspec
from fastapi import FastAPI, Query, Response

from graphrec import Store
from graphrec.errors import NotReadyError, ServerError
from graphrec.options import Id
from graphrec.results import (
    Explanation,
    GameSummaries,
    KeywordCount,
    KeywordGroups,
    Listing,
    Ranking,
)
from graphrec.web import parameters
from graphrec.web.error_responses import Failure
from graphrec.web.parameters import list_options

# Writers have their own threads, so that those waiting for a lock hold up no reader.
READ_THREADS = 16
WRITE_THREADS = 4
# How long a request waits for the store.
READ_SECONDS = 10
WRITE_SECONDS = 60

# The sections of /docs, and the OpenAPI security requirement of the routes in each.
Section = Literal["Ask", "Change", "Run"]
SECURITY: dict[Section, list[dict[str, list[str]]]] = {
    "Ask": [{"token": []}, {}],  # A token, or none if the server has none.
    "Change": [{"token": []}],
    "Run": [],
}
ERROR_RESPONSES = {
    "4XX": {
        "model": Failure,
        "description": "The request is refused. `error` says why.",
    },
    503: {
        "model": Failure,
        "description": "The database is down, or has no model yet.",
    },
}


@dataclass
class Health:
    status: Literal["ok"]


@dataclass
class Forgotten:
    user: str
    # How many of the user's reviews were deleted.
    reviews: int


class Workers:
    """Threads for calls to the store, which would otherwise block the event loop."""

    def __init__(self, threads: int, timeout_seconds: float) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._timeout_seconds = timeout_seconds

    async def respond(self, call: Callable[[], object]) -> Response:
        """Run `call` on one of the threads, and return its result as JSON."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(self._timeout_seconds):
                result = await loop.run_in_executor(self._pool, call)
        except TimeoutError:
            cause = f"Neo4j did not answer in {self._timeout_seconds} s."
            raise ServerError(cause) from None
        # Given anything but a Response, FastAPI would spend time validating it again.
        return Response(msgspec.json.encode(result), media_type="application/json")


def documented(section: Section, result_type: object) -> dict[str, Any]:
    """The arguments of a route's decorator that describe it in /openapi.json."""
    return {
        "tags": [section],
        "response_model": result_type,
        "responses": ERROR_RESPONSES,
        "openapi_extra": {"security": SECURITY[section]},
    }


def add_reading_routes(app: FastAPI, store: Store) -> None:
    respond = Workers(READ_THREADS, READ_SECONDS).respond

    @app.get("/recommend", **documented("Ask", Ranking))
    async def recommend(request: Annotated[parameters.Recommend, Query()]) -> Response:
        """The best games for any of a user, games, keywords and words.

        With none, the most popular.
        """
        return await respond(lambda: _recommend(store, request))

    @app.post("/recommend", **documented("Ask", Ranking))
    async def recommend_by_body(request: parameters.RecommendByBody) -> Response:
        """The same query as JSON, for a library or for more ids than a URL holds.

        It changes nothing.
        """
        return await respond(lambda: _recommend(store, request, request.library))

    @app.get("/similar", **documented("Ask", Ranking))
    async def similar(request: Annotated[parameters.Similar, Query()]) -> Response:
        """The games most like one game. The result's `user` holds that game's id."""
        options = list_options(request)
        return await respond(
            lambda: store.similar(request.game, fallback=request.fallback, **options)
        )

    @app.get("/trending", **documented("Ask", Ranking))
    async def trending(request: Annotated[parameters.Trending, Query()]) -> Response:
        """The games that most players took up lately."""
        options = list_options(request)
        return await respond(lambda: store.trending(new=request.new, **options))

    @app.get("/explain", **documented("Ask", Explanation))
    async def explain(request: Annotated[parameters.Explain, Query()]) -> Response:
        """The parts of a game's score for a user and, if it is not listed, why."""
        options = list_options(request)
        return await respond(
            lambda: store.explain(request.user, request.game, **options)
        )

    @app.get("/search", **documented("Ask", list[Listing]))
    async def search(request: Annotated[parameters.Search, Query()]) -> Response:
        """Games by id or by a name as people say it. Hidden games are never found."""
        return await respond(lambda: store.search(request.text, request.top))

    @app.get("/keywords", **documented("Ask", list[KeywordCount]))
    async def keywords(request: Annotated[parameters.Keywords, Query()]) -> Response:
        """The commonest keywords whose name holds `text`."""
        return await respond(lambda: store.keywords(request.text, request.top))

    @app.get("/keyword-groups", **documented("Ask", KeywordGroups))
    async def keyword_groups(
        request: Annotated[parameters.KeywordGroups, Query()],
    ) -> Response:
        """The commonest tags and the commonest platforms, to offer as filters."""
        return await respond(lambda: store.keyword_groups(request.top))

    @app.get("/games", **documented("Ask", GameSummaries))
    async def games(request: Annotated[parameters.Games, Query()]) -> Response:
        """The titles, tags and platforms of several games, and which are unknown.

        A hidden game counts as unknown.
        """
        return await respond(lambda: store.summaries(request.game))

    @app.get("/health", **documented("Run", Health))
    async def health() -> Response:
        """200 while the database answers and has a model, and 503 otherwise.

        It needs no token.
        """
        return await respond(lambda: _check_health(store))


def _recommend(
    store: Store, request: parameters.Recommend, library: str | list[Id] | None = None
) -> Ranking:
    return store.recommend(
        request.user,
        liked=request.liked,
        disliked=request.disliked,
        keywords=request.keyword,
        about=request.about,
        fallback=request.fallback,
        # The store would take a text for a path on this machine.
        library=_as_file(library) if isinstance(library, str) else library,
        **list_options(request),
    )


def _as_file(text: str) -> BytesIO:
    # JSON can hold half of a surrogate pair, which has no UTF-8.
    return BytesIO(text.encode(errors="replace"))


def _check_health(store: Store) -> Health:
    if not any(model.active for model in store.models()):
        raise NotReadyError(
            "The store has no model yet. `graphrec status` says what to do."
        )
    return Health("ok")


def add_writing_routes(app: FastAPI, store: Store) -> None:
    respond = Workers(WRITE_THREADS, WRITE_SECONDS).respond

    @app.post("/review", **documented("Change", Listing))
    async def review(request: parameters.NewReview) -> Response:
        """Make a game a user's newest review, and return it. The user can be new."""
        return await respond(
            lambda: store.review(
                request.user, request.game, request.rating, request.hours
            )
        )

    @app.delete("/review", **documented("Change", list[Listing]))
    async def remove_review(
        request: Annotated[parameters.OfUserAndGame, Query()],
    ) -> Response:
        """Remove a user's review of a game, and return the listings that lost one."""
        return await respond(lambda: store.remove_review(request.user, request.game))

    @app.post("/forget", **documented("Change", Forgotten))
    async def forget(request: parameters.OfUser) -> Response:
        """Delete a user and their reviews, so that no later load brings them back."""
        user = request.user
        return await respond(lambda: Forgotten(user, reviews=store.forget(user)))

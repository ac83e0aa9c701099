"""The routes. Names travel in the query or the body, never the path, as an id can be any text."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from fastapi import FastAPI, Query, Response

from graphrec import Store
from graphrec.errors import NotReadyError, ServerError
from graphrec.results import Explanation, KeywordCount, Listing, Ranking
from graphrec.web import parameters
from graphrec.web.error_responses import Failure

READ_SECONDS = 10
WRITE_SECONDS = 60


@dataclass
class Health:
    status: Literal["ok"]


@dataclass
class Forgotten:
    user: str
    reviews: int


class Workers:
    """Threads that call the store. Writers have their own, so that those waiting for a lock hold up no reader."""

    def __init__(self, threads: int, seconds: float) -> None:
        self._pool, self._seconds = ThreadPoolExecutor(threads), seconds

    async def __call__(self, call: Callable[[], object]) -> Response:
        try:
            async with asyncio.timeout(self._seconds):
                result = await asyncio.get_running_loop().run_in_executor(
                    self._pool, call
                )
        except TimeoutError:
            raise ServerError(f"Neo4j did not answer in {self._seconds} s.") from None
        # FastAPI would check the store's typed result all over again, unless it is handed a response.
        return Response(msgspec.json.encode(result), media_type="application/json")


def documented(tag: Literal["Ask", "Change", "Run"], result: object) -> dict[str, Any]:
    security: dict[str, list[dict[str, list[str]]]] = {
        "Ask": [{"token": []}, {}],
        "Change": [{"token": []}],
        "Run": [],
    }
    return {
        "tags": [tag],
        "response_model": result,
        "responses": {
            "4XX": {
                "model": Failure,
                "description": "The request is refused. `error` says why.",
            },
            503: {
                "model": Failure,
                "description": "The database is down, or has no model yet.",
            },
        },
        "openapi_extra": {"security": security[tag]},
    }


def add_reading(app: FastAPI, store: Store) -> None:
    answer = Workers(16, READ_SECONDS)

    @app.get("/recommend", **documented("Ask", Ranking))
    async def recommend(request: Annotated[parameters.Recommend, Query()]) -> Response:
        """The best games for a user, for some games and keywords, or for both. With neither, the most popular."""
        return await answer(
            lambda: store.recommend(
                request.user,
                liked=request.liked,
                disliked=request.disliked,
                keywords=request.keyword,
                **parameters.shape_of(request),
            )
        )

    @app.post("/recommend", **documented("Ask", Ranking))
    async def recommend_by_body(request: parameters.Recommend) -> Response:
        """The same question as JSON, for lists of ids that are too long for a URL. It changes nothing."""
        return await recommend(request)

    @app.get("/similar", **documented("Ask", Ranking))
    async def similar(request: Annotated[parameters.Similar, Query()]) -> Response:
        """The games most like one game, whose id is the list's `user`."""
        return await answer(
            lambda: store.similar(request.game, **parameters.shape_of(request))
        )

    @app.get("/explain", **documented("Ask", Explanation))
    async def explain(request: Annotated[parameters.Explain, Query()]) -> Response:
        """Where a game's score for a user comes from and, if it is not in their list, why."""
        return await answer(
            lambda: store.explain(
                request.user, request.game, **parameters.shape_of(request)
            )
        )

    @app.get("/search", **documented("Ask", list[Listing]))
    async def search(request: Annotated[parameters.Search, Query()]) -> Response:
        """Games by title or id, forgiving typos. Hidden games are never found."""
        return await answer(lambda: store.search(request.text, request.top))

    @app.get("/keywords", **documented("Ask", list[KeywordCount]))
    async def keywords(request: Annotated[parameters.Keywords, Query()]) -> Response:
        """The commonest keywords whose name holds `text`."""
        return await answer(lambda: store.keywords(request.text, request.top))

    @app.get("/health", **documented("Run", Health))
    async def health() -> Response:
        """200 while the database answers and has a model, and 503 otherwise. It needs no token."""
        return await answer(lambda: _health(store))


def _health(store: Store) -> Health:
    if not any(model.active for model in store.models()):
        raise NotReadyError(
            "The store has no model yet. `graphrec status` says what to do."
        )
    return Health("ok")


def add_writing(app: FastAPI, store: Store) -> None:
    answer = Workers(4, WRITE_SECONDS)

    @app.post("/review", **documented("Change", Listing))
    async def review(request: parameters.NewReview) -> Response:
        """Make a game a user's newest review, and return the game. The user can be new."""
        return await answer(
            lambda: store.review(
                request.user, request.game, request.rating, request.hours
            )
        )

    @app.delete("/review", **documented("Change", list[Listing]))
    async def remove_review(request: Annotated[parameters.OfBoth, Query()]) -> Response:
        """Remove a user's review of a game, and return the listings that lost one."""
        return await answer(lambda: store.remove_review(request.user, request.game))

    @app.post("/forget", **documented("Change", Forgotten))
    async def forget(request: parameters.OfUser) -> Response:
        """Delete a user and their reviews, and keep later loads from bringing them back."""
        return await answer(lambda: Forgotten(request.user, store.forget(request.user)))

"""From what went wrong to a status and a sentence that is safe to show."""

import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from graphrec.errors import (
    BusyError,
    GraphrecError,
    InputError,
    NotFoundError,
    NotReadyError,
)
from graphrec.system.text import printable

# The messages of other errors can name addresses and files, so they go to the log alone.
SHOWN: dict[type[Exception], int] = {
    InputError: 400,
    NotFoundError: 404,
    BusyError: 409,
    NotReadyError: 503,
}
FAULTS_NAMED = 5


@dataclass
class Failure:
    error: str


def failure(
    status: int, cause: str, headers: Mapping[str, str] | None = None
) -> Response:
    # A cause can quote a request, whose JSON can hold half of a surrogate pair.
    return JSONResponse(
        {"error": cause.encode(errors="replace").decode()}, status, headers
    )


async def _from_store(request: Request, error: GraphrecError) -> Response:
    status = SHOWN.get(type(error))
    retry = {"retry-after": "2"} if status in (None, 409, 503) else None
    if status:
        return failure(status, str(error), retry)
    _log_once(str(error), minute=int(time.monotonic() // 60))
    return failure(503, "The database is not available. Try again shortly.", retry)


@lru_cache(maxsize=16)
def _log_once(cause: str, minute: int) -> None:
    logging.getLogger("uvicorn.error").error(printable(cause))


async def _from_parsing(request: Request, error: RequestValidationError) -> Response:
    faults = []
    for fault in error.errors()[:FAULTS_NAMED]:
        place = [step for step in fault["loc"] if isinstance(step, str)][-1]
        cause = (
            "Send a JSON object, as application/json"
            if place == "body"
            else fault["msg"]
        )
        faults.append(f"{place[:100]}: {cause}.")
    return failure(422, " ".join(faults))


async def _from_routing(request: Request, error: HTTPException) -> Response:
    return failure(
        error.status_code, f"{error.detail}. /docs describes the routes.", error.headers
    )


async def _from_bug(request: Request, error: Exception) -> Response:
    return failure(500, "graphrec failed. The server's log says why.")


HANDLERS = {
    GraphrecError: _from_store,
    RequestValidationError: _from_parsing,
    HTTPException: _from_routing,
    Exception: _from_bug,
}

"""Turning each exception into a status and a sentence that is safe to show."""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from typing import Any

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

# The errors whose messages a client may see. Those of the others can name addresses
# and files, so they go only to the log.
PUBLIC_ERRORS: dict[type[Exception], HTTPStatus] = {
    InputError: HTTPStatus.BAD_REQUEST,
    NotFoundError: HTTPStatus.NOT_FOUND,
    BusyError: HTTPStatus.CONFLICT,
    NotReadyError: HTTPStatus.SERVICE_UNAVAILABLE,
}
WORTH_RETRYING = (HTTPStatus.CONFLICT, HTTPStatus.SERVICE_UNAVAILABLE)
RETRY_HEADERS = {"retry-after": "2"}
# Limits on how much of a faulty request its response repeats.
MOST_FAULTS_SHOWN = 5
LONGEST_PARAMETER_SHOWN = 100


@dataclass
class Failure:
    """The body of every error response."""

    error: str


def failure(
    status: int, cause: str, headers: Mapping[str, str] | None = None
) -> Response:
    # A cause can quote a request, whose JSON can hold half of a surrogate pair. That
    # cannot be sent as UTF-8.
    valid_text = cause.encode(errors="replace").decode()
    return JSONResponse({"error": valid_text}, status, headers)


async def _store_error(request: Request, error: GraphrecError) -> Response:
    if type(error) in PUBLIC_ERRORS:
        status = PUBLIC_ERRORS[type(error)]
        cause = str(error)
    else:
        _log_once(str(error), minute=int(time.monotonic() // 60))
        status = HTTPStatus.SERVICE_UNAVAILABLE
        cause = "The database is not available. Try again shortly."
    return failure(status, cause, RETRY_HEADERS if status in WORTH_RETRYING else None)


@lru_cache(maxsize=16)
def _log_once(cause: str, minute: int) -> None:
    """Log a cause. The cache skips repeats in a minute, so no outage floods the log."""
    logging.getLogger("uvicorn.error").error(printable(cause))


async def _invalid_request(request: Request, error: RequestValidationError) -> Response:
    faults = [_describe(fault) for fault in error.errors()[:MOST_FAULTS_SHOWN]]
    return failure(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(dict.fromkeys(faults)))


def _describe(fault: Mapping[str, Any]) -> str:
    # A location is "query" or "body", and then a path of names and positions. The
    # first name is the parameter's, as in ("query", "liked", 2).
    names = [step for step in fault["loc"][1:] if isinstance(step, str)]
    if not names:
        return "body: Send a JSON object, as application/json."
    return f"{names[0][:LONGEST_PARAMETER_SHOWN]}: {fault['msg']}."


async def _routing_error(request: Request, error: HTTPException) -> Response:
    cause = f"{error.detail}. /docs describes the routes."
    return failure(error.status_code, cause, error.headers)


async def _bug(request: Request, error: Exception) -> Response:
    cause = "graphrec failed. The server's log says why."
    return failure(HTTPStatus.INTERNAL_SERVER_ERROR, cause)


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Any]] = {
    GraphrecError: _store_error,
    RequestValidationError: _invalid_request,
    HTTPException: _routing_error,
    Exception: _bug,
}

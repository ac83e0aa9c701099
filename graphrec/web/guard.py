"""Which requests get in, and the headers that keep other sites' pages out."""

import re
from http import HTTPStatus

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphrec.web.error_responses import failure
from graphrec.web.tokens import READ, WRITE, Tokens

MOST_QUERY_STRING_BYTES = 32_000
# Steam's file of a library has up to 1 kB for each game.
MOST_BODY_BYTES = 8_000_000

# The host names that no outsider's DNS can point at this machine.
LOOPBACK_HOST = re.compile(
    r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE
)
# These show nothing from the store, so they need no token.
PUBLIC_PATH = re.compile(r"/(|docs|openapi\.json|health|(static|swagger)/.*)")
CONTENT_SECURITY_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; img-src %s"
)
OWN_IMAGES = b"'self' data:"
ANY_IMAGES = b"'self' data: https: http:"
SECURITY_HEADERS = [
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Refuses what `app` must not see, and adds security headers to every response.

    It is plain ASGI, as FastAPI's middleware and dependencies would take a good share
    of a request's time. With `images`, pages may show images from any host.
    """

    def __init__(self, app: ASGIApp, tokens: Tokens, images: bool) -> None:
        self.app = app
        self.tokens = tokens
        policy = CONTENT_SECURITY_POLICY % (ANY_IMAGES if images else OWN_IMAGES)
        self.headers = [(b"content-security-policy", policy), *SECURITY_HEADERS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self.headers]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        # A response is itself an ASGI application, which sends that response.
        responder = refusal or self.app
        await responder(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        """The response that turns this request away, or None if it may go on."""
        headers = {
            name.decode("latin-1"): value.decode("latin-1")
            for name, value in scope["headers"]
        }
        # In DNS rebinding, another site points its own name at this machine, so that
        # its page passes for ours. It has no token, so with one any name is safe.
        names_loopback = LOOPBACK_HOST.fullmatch(headers.get("host", ""))
        if self.tokens.read is None and not names_loopback:
            return failure(
                HTTPStatus.FORBIDDEN,
                "This server answers only to localhost. "
                f"To reach it by another name, set {READ}.",
            )
        is_get = scope["method"] in ("GET", "HEAD")
        if is_get and PUBLIC_PATH.fullmatch(scope["path"]):
            return None
        if _is_from_another_site(headers):
            cause = "Pages of other sites may not use this server."
            return failure(HTTPStatus.FORBIDDEN, cause)
        authorization = headers.get("authorization", "")
        # POST /recommend has a body only so that it can take more. It writes nothing.
        if is_get or scope["path"] == "/recommend":
            refusal = self._refusal_to_read(authorization)
        else:
            refusal = self._refusal_to_write(authorization)
        return refusal or _refusal_by_size(scope, headers)

    def _refusal_to_read(self, authorization: str) -> Response | None:
        return None if self.tokens.may_read(authorization) else _token_needed(READ)

    def _refusal_to_write(self, authorization: str) -> Response | None:
        if self.tokens.write is None:
            cause = f"Writing is off. To turn it on, start the server with {WRITE} set."
            return failure(HTTPStatus.FORBIDDEN, cause)
        return None if self.tokens.may_write(authorization) else _token_needed(WRITE)


def _token_needed(variable: str) -> Response:
    cause = f"Send the server's {variable} in the header `Authorization: Bearer TOKEN`."
    return failure(HTTPStatus.UNAUTHORIZED, cause, {"www-authenticate": "Bearer"})


def _is_from_another_site(headers: dict[str, str]) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers send Sec-Fetch-Site only to HTTPS and to loopback.
    if "origin" not in headers:
        return False
    _, _, origin_host = headers["origin"].partition("://")
    # A proxy may replace Host. No other site's page can add X-Forwarded-Host, as the
    # browser would first ask for a permission that this server never gives.
    return origin_host not in (headers.get("host"), headers.get("x-forwarded-host"))


def _refusal_by_size(scope: Scope, headers: dict[str, str]) -> Response | None:
    if len(scope["query_string"]) > MOST_QUERY_STRING_BYTES:
        return failure(
            HTTPStatus.REQUEST_URI_TOO_LONG,
            f"A query string has at most {MOST_QUERY_STRING_BYTES:,} bytes. "
            "POST /recommend takes more.",
        )
    # The size of a chunked body is not known until all of it has been read.
    if "transfer-encoding" in headers:
        return failure(HTTPStatus.LENGTH_REQUIRED, "A body needs a Content-Length.")
    if int(headers.get("content-length", 0)) > MOST_BODY_BYTES:
        cause = f"A body has at most {MOST_BODY_BYTES:,} bytes."
        return failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
    return None

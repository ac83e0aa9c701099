"""Which requests get in, and the headers that keep other sites' pages out."""

import re

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphrec.web.error_responses import failure
from graphrec.web.tokens import READ, WRITE, Tokens

LONGEST_QUERY = 32_000
LARGEST_BODY = 2_000_000

# Names that no outsider's DNS can point here.
LOOPBACK_HOST = re.compile(
    r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE
)
# These hold nothing from the store.
PUBLIC = re.compile(r"/(|docs|openapi\.json|health|(static|swagger)/.*)")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Plain ASGI, as FastAPI's middleware and dependencies would cost a good share of a query's time."""

    def __init__(self, app: ASGIApp, tokens: Tokens) -> None:
        self.app, self.tokens = app, tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = {
            name.decode("latin-1"): value.decode("latin-1")
            for name, value in scope["headers"]
        }
        # A page that has rebound its name to this address still lacks the token, so with one any name will do.
        if self.tokens.read is None and not LOOPBACK_HOST.fullmatch(
            headers.get("host", "")
        ):
            return failure(
                403,
                f"This server answers only to localhost. To reach it by another name, set {READ}.",
            )
        gets = scope["method"] in ("GET", "HEAD")
        if gets and PUBLIC.fullmatch(scope["path"]):
            return None
        if _is_from_another_site(headers):
            return failure(403, "Pages of other sites may not use this server.")
        reads = gets or scope["path"] == "/recommend"
        return self._unauthorised(
            headers.get("authorization", ""), reads
        ) or _oversized(scope, headers)

    def _unauthorised(self, authorization: str, reads: bool) -> Response | None:
        if (
            self.tokens.may_read(authorization)
            if reads
            else self.tokens.may_write(authorization)
        ):
            return None
        if not reads and self.tokens.write is None:
            return failure(
                403,
                f"Writing is off. To turn it on, start the server with {WRITE} set.",
            )
        cause = f"Send the server's {READ if reads else WRITE} in the header `Authorization: Bearer TOKEN`."
        return failure(401, cause, {"www-authenticate": "Bearer"})


def _is_from_another_site(headers: dict[str, str]) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    # Browsers send the header above only to HTTPS and to loopback.
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get(
        "host"
    )


def _oversized(scope: Scope, headers: dict[str, str]) -> Response | None:
    if len(scope["query_string"]) > LONGEST_QUERY:
        return failure(
            414,
            f"A query string has at most {LONGEST_QUERY:,} bytes. POST /recommend takes more.",
        )
    if "transfer-encoding" in headers:
        return failure(411, "A body needs a Content-Length.")
    if int(headers.get("content-length", 0)) > LARGEST_BODY:
        return failure(413, f"A body has at most {LARGEST_BODY:,} bytes.")
    return None

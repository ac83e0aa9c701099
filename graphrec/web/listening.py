"""Opening the port, and the uvicorn server that answers on it."""

import errno
import ipaddress
import socket

import uvicorn
from starlette.types import ASGIApp

from graphrec.errors import InputError
from graphrec.web.tokens import READ, TOKEN_ADVICE, Tokens

# For a request's first line and its headers together.
MOST_HEADER_BYTES = 128_000


def listen(host: str, port: int, tokens: Tokens) -> socket.socket:
    """A listening socket. Only loopback is allowed, unless reading needs a token."""
    try:
        matches = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f'"{host}" is not an address. Write it like --host 127.0.0.1'
        ) from error
    family, _, _, _, address = matches[0]
    ip_address = ipaddress.ip_address(address[0])
    if tokens.read is None and not ip_address.is_loopback:
        raise InputError(
            f"Other machines could reach {host}, so set {READ} to a secret first. "
            f"{TOKEN_ADVICE}"
        )
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise InputError(_cannot_listen(host, port, error)) from error
    # Nagle's algorithm delays small responses, and asyncio turns it off only for the
    # sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _cannot_listen(host: str, port: int, error: OSError) -> str:
    # create_server adds the address to the system's words. os.strerror would leave it
    # out, but does not know Windows' socket errors.
    cause, _, _ = str(error.strerror).lower().partition(" (while attempting")
    port_is_at_fault = error.errno in (errno.EADDRINUSE, errno.EACCES)
    option = "--port" if port_is_at_fault else "--host"
    return (
        f"Cannot listen on {host}, port {port}: {cause}. Choose another with {option}."
    )


def url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if listener.family == socket.AF_INET6:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def build_server(app: ASGIApp, access_log: bool = False) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        # Of uvicorn's two parsers, only h11 limits the headers that it holds in memory.
        http="h11",
        h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        ws="none",
        lifespan="off",
        log_level="info" if access_log else "warning",
        access_log=access_log,
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)

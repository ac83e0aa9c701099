"""Taking a port, and answering on it."""

import errno
import ipaddress
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from graphrec.errors import InputError
from graphrec.web.tokens import HOW_TO_MAKE, READ, Tokens

LARGEST_HEAD = 128_000


def listen(host: str, port: int, tokens: Tokens) -> socket.socket:
    """A listening socket. Any address but loopback is refused unless reading needs a token."""
    try:
        family, _, _, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
    except (OSError, UnicodeError) as error:
        raise InputError(
            f'"{host}" is not an address. Write it like --host 127.0.0.1'
        ) from error
    if tokens.read is None and not ipaddress.ip_address(address[0]).is_loopback:
        raise InputError(
            f"Other machines could reach {host}, so set {READ} to a secret first. {HOW_TO_MAKE}"
        )
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        option = (
            "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        )
        cause = os.strerror(error.errno or 0).lower()
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another with {option}."
        ) from error
    # asyncio leaves Nagle's delay on for a socket that it did not make.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def build_server(app: ASGIApp, access_log: bool = False) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        # Of uvicorn's two parsers, only this one limits the headers that it keeps in memory.
        http="h11",
        h11_max_incomplete_event_size=LARGEST_HEAD,
        ws="none",
        lifespan="off",
        log_level="info" if access_log else "warning",
        access_log=access_log,
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)

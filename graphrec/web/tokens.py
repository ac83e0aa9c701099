"""The secrets that let a request read or write."""

import os
import re
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import Self

from graphrec.errors import InputError

# The environment variables that hold the two tokens.
READ = "GRAPHREC_TOKEN"
WRITE = "GRAPHREC_WRITE_TOKEN"
SHORTEST_TOKEN = 16
VISIBLE_ASCII = re.compile(r"[!-~]+")
TOKEN_ADVICE = "A password manager or `openssl rand -hex 24` makes a good one."


@dataclass(frozen=True)
class Tokens:
    # Without it, anyone who reaches the server may read.
    read: str | None = field(default=None, repr=False)
    # Without it, nobody may write. Whoever has it may read as well.
    write: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        _check_strength(READ, self.read)
        _check_strength(WRITE, self.write)
        if self.read and self.read == self.write:
            raise InputError(
                f"{WRITE} is the same as {READ}, so every reader could write. "
                f"{TOKEN_ADVICE}"
            )

    @classmethod
    def from_environment(cls) -> Self:
        """An empty variable counts as unset."""
        return cls(os.environ.get(READ) or None, os.environ.get(WRITE) or None)

    def may_read(self, authorization: str) -> bool:
        """Whether a request with this Authorization header may read."""
        if self.read is None:
            return True
        return _has_token(authorization, self.read) or self.may_write(authorization)

    def may_write(self, authorization: str) -> bool:
        """Whether a request with this Authorization header may write."""
        return self.write is not None and _has_token(authorization, self.write)


def _check_strength(variable: str, token: str | None) -> None:
    if token is None:
        return
    if len(token) < SHORTEST_TOKEN or not VISIBLE_ASCII.fullmatch(token):
        raise InputError(
            f"{variable} needs {SHORTEST_TOKEN} or more ASCII characters, and no "
            f"spaces. {TOKEN_ADVICE}"
        )


def _has_token(authorization: str, token: str) -> bool:
    scheme, _, given = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return False
    # Unlike ==, this takes a time that does not tell how much of the token was right.
    return compare_digest(given.strip().encode(), token.encode())

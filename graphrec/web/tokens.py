"""The secrets that let a request read or write."""

import os
import re
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import Self

from graphrec.errors import InputError

READ, WRITE = "GRAPHREC_TOKEN", "GRAPHREC_WRITE_TOKEN"
SHORTEST = 16
HOW_TO_MAKE = "`openssl rand -hex 24` makes a good one."


@dataclass(frozen=True)
class Tokens:
    """Without `read`, anyone who reaches the server may read. Without `write`, nobody may write."""

    read: str | None = field(default=None, repr=False)
    write: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for variable, token in (READ, self.read), (WRITE, self.write):
            if token is not None and not re.fullmatch(rf"[!-~]{{{SHORTEST},}}", token):
                raise InputError(
                    f"{variable} needs {SHORTEST} or more ASCII characters, and no spaces. {HOW_TO_MAKE}"
                )
        if self.read and self.read == self.write:
            raise InputError(
                f"{WRITE} is the same as {READ}, so every reader could write. {HOW_TO_MAKE}"
            )

    @classmethod
    def from_environment(cls) -> Self:
        return cls(os.environ.get(READ) or None, os.environ.get(WRITE) or None)

    def may_read(self, authorization: str) -> bool:
        return (
            self.read is None
            or _bears(authorization, self.read)
            or self.may_write(authorization)
        )

    def may_write(self, authorization: str) -> bool:
        return self.write is not None and _bears(authorization, self.write)


def _bears(authorization: str, token: str) -> bool:
    scheme, _, given = authorization.partition(" ")
    return scheme.lower() == "bearer" and compare_digest(
        given.strip().encode(), token.encode()
    )

"""The addresses of mirrors, which may hold a login that no message may show."""

import os
import re

from graphrec.errors import InputError

LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")


def mirror_url(variable: str) -> str | None:
    """The address in an environment variable. One whose login cannot be told from the rest is refused unshown."""
    url = os.environ.get(variable, "").strip()
    if "@" in without_login(url):
        raise InputError(
            f"{variable} is not of the form https://USER:PASSWORD@HOST/PATH. "
            "In a password, write / as %2F, ? as %3F, # as %23 and a space as %20."
        )
    return url.rstrip("/") or None


def without_login(text: str) -> str:
    """The text with the user name and password taken out of every address in it."""
    return LOGIN.sub("", text)

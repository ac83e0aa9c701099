"""The addresses of mirrors, which may hold a login that no message may show."""

import os
import re
from urllib.parse import unquote_to_bytes

from graphrec.errors import InputError

# The USER:PASSWORD@ of a URL. It runs to the last @, as a password may hold one.
_LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")


def mirror_url(variable: str) -> str | None:
    """The URL in an environment variable, without a final slash, or None if unset."""
    url = os.environ.get(variable, "").strip()
    if "@" in without_login(url):
        # Part of the password would pass for the host or the path, and be shown.
        raise InputError(
            f"{variable} is not of the form https://USER:PASSWORD@HOST/PATH. "
            "In a password, write / as %2F, ? as %3F, # as %23 and a space as %20."
        )
    return url.rstrip("/") or None


def login_in(url: str) -> tuple[bytes, bytes] | None:
    """The URL's user name and password, with their %-escapes undone."""
    login = _LOGIN.search(url)
    if login is None:
        return None
    user, _, password = login.group().removesuffix("@").partition(":")
    return unquote_to_bytes(user), unquote_to_bytes(password)


def without_login(text: str) -> str:
    """The text with the user name and password taken out of every URL in it."""
    return _LOGIN.sub("", text)

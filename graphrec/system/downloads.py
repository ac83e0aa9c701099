"""The one HTTP client, which fetches Neo4j's jars and the published data sets.

It uses requests, which brings its own certificates. urllib has none in python.org's
build for macOS.
"""

import time
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import requests
import urllib3
from requests.auth import HTTPBasicAuth

from graphrec.progress import SILENT, Progress
from graphrec.system.mirrors import login_in, without_login

TIMEOUT_SECONDS = 60
BLOCK_BYTES = 2**20
# The pause before each retry, unless the server asks for a longer one.
RETRY_SECONDS = (1, 2, 4)
LONGEST_PAUSE_SECONDS = 30
TEMPORARY_STATUSES = {
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.INTERNAL_SERVER_ERROR,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
}
HEADERS = {
    "User-Agent": f"graphrec/{version('graphrec')}",
    "Accept-Encoding": "identity",
}


class DownloadError(OSError):
    """Its message gives the HTTP status or the network fault, and never a password."""


class _TemporaryError(DownloadError):
    """A failure that a retry may get past."""

    def __init__(self, cause: str, retry_after_seconds: int = 0) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


def download(url: str, file: Path, progress: Progress = SILENT) -> None:
    """Save `url` as `file`, retrying after failures that may be temporary.

    A USER:PASSWORD@ in the URL is sent as a Basic login. Hold a lock if another
    process may download the same file.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    for pause in RETRY_SECONDS:
        try:
            return _download_once(url, file, progress)
        except _TemporaryError as error:
            requested = min(error.retry_after_seconds, LONGEST_PAUSE_SECONDS)
            time.sleep(max(pause, requested))
    return _download_once(url, file, progress)


def _download_once(url: str, file: Path, progress: Progress) -> None:
    login = login_in(url)
    # Errors are raised `from None`, as the original may quote a proxy's password.
    try:
        with requests.get(
            without_login(url),
            auth=HTTPBasicAuth(*login) if login else None,
            headers=HEADERS,
            stream=True,
            timeout=TIMEOUT_SECONDS,
        ) as response:
            _check_status(response)
            _save_body(response, file, progress)
    except requests.exceptions.SSLError as error:
        raise DownloadError(_root_cause(error)) from None
    except (requests.ConnectionError, requests.Timeout) as error:
        raise _TemporaryError(_root_cause(error)) from None
    except (requests.RequestException, ValueError) as error:
        raise DownloadError(without_login(str(error))) from None


def _check_status(response: requests.Response) -> None:
    if response.status_code == HTTPStatus.OK:
        return
    cause = f"the server answered {response.status_code} {response.reason}".strip()
    if response.status_code not in TEMPORARY_STATUSES:
        raise DownloadError(cause)
    retry_after = response.headers.get("Retry-After", "")
    raise _TemporaryError(cause, int(retry_after) if retry_after.isdecimal() else 0)


def _save_body(response: requests.Response, file: Path, progress: Progress) -> None:
    length = response.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else None
    partial = file.with_name(f".{file.name}.part")
    try:
        with (
            partial.open("wb") as output,
            progress.step(f"Downloading {file.name}", total) as advance,
        ):
            # Some servers label a .gz file as gzip-encoded. It must stay compressed.
            for block in response.raw.stream(BLOCK_BYTES, decode_content=False):
                advance(output.write(block))
        partial.replace(file)
    except urllib3.exceptions.HTTPError as error:
        cause = f"the download was cut short ({_root_cause(error)})"
        raise _TemporaryError(cause) from None
    finally:
        partial.unlink(missing_ok=True)


def _root_cause(error: BaseException) -> str:
    """The plain fault, such as "Connection refused", without the libraries' layers."""
    while error.__context__ is not None:
        error = error.__context__
    return without_login(str(error))

"""The published data sets that graphrec can fetch by name."""

import gzip
import os
import zlib
from base64 import b64encode
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from urllib.request import Request, urlopen

from filelock import FileLock

from graphrec.errors import InputError
from graphrec.progress import SILENT, Progress
from graphrec.system.mirrors import LOGIN, mirror_url, without_login

PUBLISHER = "https://mcauleylab.ucsd.edu/public_datasets/data/"
BLOCK = 2**20


class Published(NamedTuple):
    reviews: str
    games: str
    authors: str


DATASETS = {
    "amazon-games-2014": Published(
        "amazon/categoryFiles/reviews_Video_Games_5.json.gz",
        "amazon/categoryFiles/meta_Video_Games.json.gz",
        "He and McAuley (2014 edition)",
    ),
    "amazon-games-2018": Published(
        "amazon_v2/categoryFilesSmall/Video_Games_5.json.gz",
        "amazon_v2/metaFiles2/meta_Video_Games.json.gz",
        "Ni, Li and McAuley (2018 edition)",
    ),
    "amazon-games-2023": Published(
        "amazon_2023/benchmark/5core/rating_only/Video_Games.csv.gz",
        "amazon_2023/raw/meta_categories/meta_Video_Games.jsonl.gz",
        "Hou et al. (2023 edition)",
    ),
}


def fetch(
    name: str, cache: Path, progress: Progress = SILENT
) -> tuple[list[Path], str]:
    """Give the files of a published set and its credit line, downloading those that `cache` lacks."""
    if name not in DATASETS:
        raise InputError(
            f"No data set is called {name}. Choose one of: {', '.join(DATASETS)}"
        )
    published = DATASETS[name]
    base = mirror_url("GRAPHREC_DATASET_URL") or PUBLISHER.rstrip("/")
    files = {
        cache / name / Path(path).name: f"{base}/{path}"
        for path in (published.reviews, published.games)
    }
    for file, url in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(file.with_name(".lock")):
                if not _whole(file):
                    _download(url, file, progress)
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(
                f"Cannot fetch {without_login(url)}: {error}.\n"
                "Run the command again, or download the file and load it by its path."
            ) from error
    return list(files), f"Amazon reviews by {published.authors}, from {PUBLISHER}"


def _download(url: str, file: Path, progress: Progress) -> None:
    partial = file.with_name(f".{file.name}.part")
    with (
        urlopen(_request(url), timeout=60) as response,
        partial.open("wb") as out,
        progress.step(
            f"Downloading {file.name}",
            int(response.headers.get("Content-Length", 0)) or None,
        ) as advance,
    ):
        while block := response.read(BLOCK):
            advance(out.write(block))
    if not _whole(partial):
        partial.unlink()
        raise OSError("the download is cut short or is not a gzip file")
    partial.replace(file)


def _request(url: str) -> Request:
    """urllib would take a login for part of the host's name, and repeat it in its errors."""
    request = Request(without_login(url))
    if found := LOGIN.search(url):
        login = unquote(found[0].removesuffix("@"))
        request.add_unredirected_header(
            "Authorization", f"Basic {b64encode(login.encode()).decode()}"
        )
    return request


def _whole(file: Path) -> bool:
    """Gzip ends in a checksum, which shows a cut file even when the server gave no length."""
    try:
        with gzip.open(file) as stream:
            return stream.seek(0, os.SEEK_END) > 0
    except (OSError, EOFError, zlib.error):
        return False

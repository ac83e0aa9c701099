"""The published data sets that graphrec can fetch by name."""

import gzip
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from graphrec.errors import InputError
from graphrec.progress import SILENT, Progress
from graphrec.system.mirrors import mirror_url, without_login

MCAULEY_LAB = "https://mcauleylab.ucsd.edu/public_datasets/data"


class PublishedFile(NamedTuple):
    # The same under the publisher's URL and under a mirror's.
    path: str
    publisher: str = MCAULEY_LAB


class Published(NamedTuple):
    reviews: PublishedFile
    games: PublishedFile
    credit: str
    # The k-core that is kept at least. 1 drops the products that nobody reviewed, which
    # in Amazon's catalogues are most, and have no tags to be recommended by.
    core: int = 1


DATASETS = {
    "steam": Published(
        PublishedFile("steam/australian_users_items.json.gz"),
        PublishedFile("steam_games.json.gz", "https://cseweb.ucsd.edu/~wckang"),
        "Steam libraries by Pathak, Gupta and McAuley, catalogue by Kang and McAuley",
        core=0,
    ),
    "amazon-games-2014": Published(
        PublishedFile("amazon/categoryFiles/reviews_Video_Games_5.json.gz"),
        PublishedFile("amazon/categoryFiles/meta_Video_Games.json.gz"),
        "Amazon reviews by He and McAuley (2014 edition)",
    ),
    "amazon-games-2018": Published(
        PublishedFile("amazon_v2/categoryFilesSmall/Video_Games_5.json.gz"),
        PublishedFile("amazon_v2/metaFiles2/meta_Video_Games.json.gz"),
        "Amazon reviews by Ni, Li and McAuley (2018 edition)",
    ),
    "amazon-games-2023": Published(
        PublishedFile("amazon_2023/benchmark/5core/rating_only/Video_Games.csv.gz"),
        PublishedFile("amazon_2023/raw/meta_categories/meta_Video_Games.jsonl.gz"),
        "Amazon reviews by Hou et al. (2023 edition)",
    ),
}


def fetch(
    name: str, cache: Path, progress: Progress = SILENT
) -> tuple[list[Path], str]:
    """Return a data set's files and credit line, downloading what `cache` lacks."""
    if name not in DATASETS:
        raise InputError(
            f"No data set is called {name}. Choose one of: {', '.join(DATASETS)}"
        )
    published = DATASETS[name]
    mirror = mirror_url("GRAPHREC_DATASET_URL")
    files = [
        _fetch_file(f"{mirror or file.publisher}/{file.path}", cache / name, progress)
        for file in (published.reviews, published.games)
    ]
    return files, f"{published.credit}, from {MCAULEY_LAB}/"


def _fetch_file(url: str, folder: Path, progress: Progress) -> Path:
    # Imported here, so that loading local files does not wait for it.
    from filelock import FileLock

    file = folder / url.rpartition("/")[2]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if not _is_whole_gzip(file):
                _download_gzip(url, file, progress)
    except OSError as error:
        raise InputError(
            f"Cannot fetch {without_login(url)}: {error}.\n"
            "Run the command again, or download the file and load it by its path."
        ) from error
    return file


def _download_gzip(url: str, file: Path, progress: Progress) -> None:
    # Imported here, so that loading local files does not wait for requests to import.
    from graphrec.system.downloads import DownloadError, download

    download(url, file, progress)
    if not _is_whole_gzip(file):
        file.unlink()
        raise DownloadError("the download is cut short or is not a gzip file")


def _is_whole_gzip(file: Path) -> bool:
    """Check gzip's checksum, which shows a cut even if the server gave no length."""
    try:
        with gzip.open(file) as stream:
            return stream.seek(0, os.SEEK_END) > 0
    except (OSError, EOFError, zlib.error):
        return False

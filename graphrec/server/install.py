"""Download Neo4j's jars from a Maven repository, and check them against jars.txt."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from filelock import FileLock

from graphrec.errors import ServerError
from graphrec.progress import Progress
from graphrec.system.downloads import download

PINNED_JARS = Path(__file__).with_name("jars.txt")
PARALLEL_DOWNLOADS = 8


@dataclass(frozen=True)
class Jar:
    """A jar's expected SHA-256 and its Maven coordinates."""

    sha256: str
    group: str
    artifact: str
    version: str
    # Tells apart the jars of one artifact, such as those with native code for a system.
    classifier: str = ""

    @property
    def maven_path(self) -> str:
        """Where it lies in a Maven repository, be that remote or our cache."""
        name = f"{self.artifact}-{self.version}"
        if self.classifier:
            name += f"-{self.classifier}"
        group_path = self.group.replace(".", "/")
        return f"{group_path}/{self.artifact}/{self.version}/{name}.jar"

    def path(self, repository: Path) -> Path:
        return repository / self.maven_path

    def is_intact(self, repository: Path) -> bool:
        path = self.path(repository)
        if not path.is_file():
            return False
        return hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    """The jars of the Neo4j server and of Browser."""
    jars = []
    for line in PINNED_JARS.read_text(encoding="utf-8").splitlines():
        coordinates, sha256 = line.split()
        jars.append(Jar(sha256, *coordinates.split(":")))
    return jars


def install(
    jars: list[Jar], cache: Path, progress: Progress, mirror: str | None = None
) -> list[Path]:
    """Return the class path, after downloading each jar that is missing or damaged."""
    repository = cache / "jars"
    repository.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "jars.lock"):
        missing = [jar for jar in jars if not jar.is_intact(repository)]
        if missing:
            _download_all(missing, mirror or _default_url(), repository, progress)
    return [jar.path(repository) for jar in jars]


def _default_url() -> str:
    # Imported here, as jgo is slow to import and most starts download nothing.
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def _download_all(
    jars: list[Jar], base_url: str, repository: Path, progress: Progress
) -> None:
    download_jar = partial(_download_jar, base_url=base_url, repository=repository)
    with (
        progress.step("Downloading Neo4j", len(jars)) as advance,
        ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool,
    ):
        for _ in pool.map(download_jar, jars):
            advance(1)


def _download_jar(jar: Jar, base_url: str, repository: Path) -> None:
    path = jar.path(repository)
    try:
        download(f"{base_url}/{jar.maven_path}", path)
    except OSError as error:
        raise ServerError(
            f"Could not download {path.name}: {error}.\n"
            "Check the network and run the command again; it goes on from here. "
            "GRAPHREC_MAVEN_URL names a mirror, and GRAPHREC_URI a Neo4j of your own."
        ) from error
    if not jar.is_intact(repository):
        path.unlink()
        raise ServerError(
            f"{path.name} arrived with the wrong SHA-256 and was deleted. "
            "Run the command again."
        )

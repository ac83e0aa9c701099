import hashlib
import threading
import traceback
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphrec.errors import ServerError
from graphrec.progress import SILENT
from graphrec.server.install import Jar, install, pinned_jars

CONTENT = b"the bytes of a jar"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example", "thing", "1.0", "linux")


@pytest.fixture
def mirror(tmp_path):
    """The address of a repository of our own, and the file that it serves."""
    served = JAR.path(tmp_path / "mirror")
    served.parent.mkdir(parents=True)
    served.write_bytes(CONTENT)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0),
        partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror"),
    ) as web:
        threading.Thread(target=web.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{web.server_port}", served
        web.shutdown()


def test_a_jar_is_fetched_once(mirror, tmp_path):
    url, served = mirror
    (path,) = install([JAR], tmp_path / "cache", SILENT, url)
    served.unlink()
    assert install([JAR], tmp_path / "cache", SILENT, url) == [path]
    assert path.read_bytes() == CONTENT


def test_a_broken_download_heals(mirror, tmp_path):
    (path,) = install([JAR], tmp_path / "cache", SILENT, mirror[0])
    path.write_bytes(CONTENT[:5])
    install([JAR], tmp_path / "cache", SILENT, mirror[0])
    assert path.read_bytes() == CONTENT


def test_a_jar_with_the_wrong_hash_is_refused_and_deleted(mirror, tmp_path):
    mirror[1].write_bytes(b"something else")
    with pytest.raises(ServerError, match="wrong SHA-256"):
        install([JAR], tmp_path / "cache", SILENT, mirror[0])
    assert not list((tmp_path / "cache").rglob("*.jar"))


def test_a_failed_download_says_what_to_do(mirror, tmp_path):
    mirror[1].unlink()
    with pytest.raises(ServerError, match=r"404.*\n.*run the command again"):
        install([JAR], tmp_path / "cache", SILENT, mirror[0])


@pytest.mark.parametrize(
    "address", ["http://me:se@cret@{host}", "http://me:secret@{host}:not-a-port"]
)
def test_a_failed_download_never_shows_the_mirrors_password(mirror, tmp_path, address):
    mirror[1].unlink()
    with pytest.raises(ServerError, match="Could not download") as failure:
        install(
            [JAR],
            tmp_path / "cache",
            SILENT,
            address.format(host=mirror[0].removeprefix("http://")),
        )
    assert "cret" not in "".join(traceback.format_exception(failure.value))


def test_without_a_mirror_the_address_is_jgos(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr("jgo.constants.MAVEN_CENTRAL_URL", mirror[0])
    (path,) = install([JAR], tmp_path / "cache", SILENT)
    assert path == tmp_path / "cache/jars/org/example/thing/1.0/thing-1.0-linux.jar"
    assert path.read_bytes() == CONTENT


def test_the_server_and_browser_are_pinned():
    assert {"neo4j", "neo4j-browser"} <= {
        jar.artifact for jar in pinned_jars() if len(jar.sha256) == 64
    }

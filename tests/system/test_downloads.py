import gzip
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from graphrec.system import downloads
from graphrec.system.downloads import DownloadError, download


@dataclass
class Reply:
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: bytes = b"content"


@pytest.fixture
def site(monkeypatch):
    """A server that gives its `replies` in turn, and notes each request's login."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.logins.append(self.headers["Authorization"])
            reply = server.replies.pop(0)
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body)

    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.logins = []
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds of each pause before a retry. None is really waited."""
    seconds = []
    monkeypatch.setattr(downloads, "time", SimpleNamespace(sleep=seconds.append))
    return seconds


def test_a_busy_server_is_asked_again_when_it_says(site, pauses, tmp_path):
    site.replies = [
        Reply(503),
        Reply(429, {"Retry-After": "9"}),
        Reply(429, {"Retry-After": "3600"}),
        Reply(),
    ]
    download(site.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"content"
    assert pauses == [1, 9, 30]


@pytest.mark.parametrize(
    ("status", "says", "requests"),
    [
        (403, "403 Forbidden", 1),
        (404, "404 Not Found", 1),
        (429, "429 Too Many Requests", 4),
        (503, "503 Service Unavailable", 4),
    ],
)
def test_a_refusal_names_its_status(site, tmp_path, status, says, requests):
    site.replies = [Reply(status)] * 4
    with pytest.raises(DownloadError, match=says):
        download(site.url, tmp_path / "file")
    assert len(site.logins) == requests


def test_a_cut_download_is_tried_again_and_never_kept(site, tmp_path):
    cut = Reply(headers={"Content-Length": "100"}, body=b"the first part")
    site.replies = [cut] * 5 + [Reply()]
    with pytest.raises(DownloadError, match="cut short"):
        download(site.url, tmp_path / "file")
    assert list(tmp_path.iterdir()) == []
    download(site.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"content"


def test_a_closed_port_is_tried_again_and_named_plainly(site, pauses, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    with pytest.raises(DownloadError, match=r"^\[\w+ \d+\] .*refused"):
        download(f"http://127.0.0.1:{port}/file", tmp_path / "file")
    assert pauses == [1, 2, 4]


def test_a_gzip_file_stays_compressed_whatever_its_label(site, tmp_path):
    compressed = gzip.compress(b"content")
    site.replies = [Reply(headers={"Content-Encoding": "gzip"}, body=compressed)]
    download(site.url, tmp_path / "file.gz")
    assert (tmp_path / "file.gz").read_bytes() == compressed


def test_a_login_does_not_follow_a_redirect_to_another_host(site, tmp_path):
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    site.replies = [Reply(302, {"Location": elsewhere}), Reply()]
    download(site.url.replace("//", "//me:p@%E2%82%AC@"), tmp_path / "file")
    # The Base64 of "me:p@€" in UTF-8.
    assert site.logins == ["Basic bWU6cEDigqw=", None]

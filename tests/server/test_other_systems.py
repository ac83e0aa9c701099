"""What differs on Windows and macOS, as far as any system can imitate it."""

import asyncio
import locale
import mimetypes
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest

from graphrec.errors import ServerError
from graphrec.progress import SILENT
from graphrec.server import PrivateServer, java, launch, processes
from graphrec.server.browser_jar import Guide
from graphrec.web.app import build_app
from graphrec.web.tokens import Tokens

WINDOWS_FLAGS = {"CREATE_NEW_PROCESS_GROUP": 0x200, "CREATE_NO_WINDOW": 0x8000000}


@pytest.fixture
def windows(monkeypatch):
    """Makes graphrec.server.java, and nothing else, take this system for Windows."""
    system = SimpleNamespace(platform="win32", getfilesystemencoding=lambda: "utf-8")
    monkeypatch.setattr(java, "sys", system)
    monkeypatch.setattr(java, "subprocess", SimpleNamespace(**WINDOWS_FLAGS))


def test_on_windows_the_server_leaves_the_console(windows, monkeypatch, tmp_path):
    monkeypatch.setattr(launch, "install", lambda *_: [])
    monkeypatch.setattr(launch, "with_guide", lambda *_: [])
    monkeypatch.setattr(psutil, "Popen", lambda command, **options: options)
    launcher = launch.Launcher(tmp_path, Guide({}, list), SILENT)
    assert launcher.launch(tmp_path / "log")["creationflags"] == 0x8000200


@pytest.mark.parametrize(
    ("code_page", "path", "written"),
    [
        ("cp1252", r"C:\Zoë Lee", b'"C:\\\\Zo\xeb Lee"'),
        # The second byte of this character is that of a backslash.
        ("cp932", r"C:\表", b'"C:\\\\\x95\\\\"'),
    ],
)
def test_on_windows_java_gets_paths_in_the_systems_code_page(
    windows, monkeypatch, code_page, path, written
):
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    assert java.arguments_file([path]) == written


def test_on_windows_a_path_outside_the_code_page_is_refused(windows, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    with pytest.raises(ServerError, match=r'"Юля" in it.* Set GRAPHREC_HOME'):
        java.arguments_file([r"C:\Users\Юля"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has an ASCII locale")
def test_java_reads_an_awkward_path_under_an_ascii_locale(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr(locale, "getencoding", lambda: "ANSI_X3.4-1968")
    path = '/a "home" #1/Zoë\\Юля'
    arguments = ["-Dstderr.encoding=UTF-8", "-XshowSettings:properties", "-version"]
    content = java.arguments_file([f"-Dhome={path}", *arguments])
    (tmp_path / "arguments").write_bytes(content)
    shown = subprocess.run(
        [java.JAVA, "@arguments"],
        cwd=tmp_path,
        env=java.environment(),
        capture_output=True,
        encoding="utf-8",
    )
    assert f" home = {path}\n" in shown.stderr


def test_a_server_is_recognised_under_another_spelling_of_its_folder(tmp_path):
    # On macOS, the two could differ in case or in how an accent is composed.
    (tmp_path / "other").mkdir()
    server = SimpleNamespace(
        cmdline=lambda: ["java", f"--home-dir={tmp_path}"], cwd=lambda: str(tmp_path)
    )
    assert processes.runs_in(server, Path(tmp_path, "other", ".."))
    assert not processes.runs_in(server, tmp_path / "other")


def test_a_full_disk_is_recognised_in_the_words_of_windows(tmp_path):
    error = "java.io.IOException: There is not enough space on the disk"
    assert "is full" in PrivateServer(tmp_path).shortage(error)


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/static/page.js", "text/javascript"),
        ("/static/icon.svg", "image/svg+xml"),
        ("/swagger/swagger-ui-bundle.js", "text/javascript"),
        ("/swagger/swagger-ui.css", "text/css"),
    ],
)
def test_pages_keep_their_media_types_whatever_the_registry_says(path, media_type):
    mimetypes.add_type("text/plain", Path(path).suffix or ".html")
    transport = httpx.ASGITransport(build_app(None, Tokens()))
    client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
    response = asyncio.run(client.get(path))
    assert response.headers["content-type"].split(";")[0] == media_type

"""The life of the server that belongs to one home."""

import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from graphrec.errors import ServerError
from graphrec.progress import Progress
from graphrec.server.browser_jar import Guide, is_current

START_SECONDS = 180
STOP_SECONDS = 60
ATTEMPTS = 3
HOME_OPTION = "--home-dir="


class Ports(NamedTuple):
    bolt: int
    http: int


class PrivateServer:
    """A Neo4j on loopback whose files are all under `home`. It runs from `start` until `stop`, across processes."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.password_file = home / "password"
        self._folder = home / "neo4j"
        self.log = self._folder / "server.log"
        self._ports_file = self._folder / "ports"
        # Written only once the server is ready.
        self._pid_file = self._folder / "server.pid"
        self._marker = f"{HOME_OPTION}{self._folder}"

    @property
    def exists(self) -> bool:
        return (self._folder / "data").exists()

    @property
    def is_wanted(self) -> bool:
        """Whether it was started and not stopped. It may have died since."""
        return self._pid_file.exists() or bool(self._find())

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    @property
    def ports(self) -> Ports:
        """The ports of the latest start, which the next one takes again if they are free."""
        try:
            return Ports(*map(int, self._ports_file.read_text().split()))
        except (OSError, TypeError, ValueError):
            return Ports(0, 0)

    @property
    def uri(self) -> str:
        return f"bolt://localhost:{self.ports.bolt}"

    @property
    def browser(self) -> str:
        return f"http://localhost:{self.ports.http}/browser/?dbms=bolt://neo4j@localhost:{self.ports.bolt}"

    def has_guide(self, guide: Guide) -> bool:
        """False if it was started by another release of graphrec, whose queries may not fit this one's store."""
        return is_current(guide, self._folder)

    def shortage(self, error: str) -> str | None:
        from graphrec.server.resources import shortage

        return shortage(self._folder, self.log, error)

    def start(self, guide: Callable[[], Guide], progress: Progress) -> bool:
        """Make sure that the server is ready, installing it if need be. Return whether it had to be started."""
        if self._is_ready():
            return False
        with self._lock():
            if self._is_ready():
                return False
            self._terminate()  # What an interrupted start left behind.
            self._start(guide(), progress)
            return True

    def stop(self) -> bool:
        """Stop the server. Return whether it was running."""
        if not self._folder.exists():
            return False
        with self._lock():
            return self._terminate()

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self._folder / "server.lock")

    def _start(self, guide: Guide, progress: Progress) -> None:
        from graphrec.server.launch import Launcher, free_ports, last_ran_elsewhere

        if last_ran_elsewhere(self._folder):
            # With the same ports and password, the original's clients would take this server for theirs.
            self.password_file.unlink(missing_ok=True)
            self._ports_file.unlink(missing_ok=True)
        self.log.unlink(missing_ok=True)
        if shortage := self.shortage(
            ""
        ):  # On a full disk, Neo4j neither starts nor gives up.
            raise ServerError(shortage)
        launcher = Launcher(self._folder, guide, progress)
        with progress.step("Starting Neo4j"):
            # Another program can take a port between our look and Neo4j's, so a failed start is tried again.
            for _ in range(ATTEMPTS):
                ports = Ports(*free_ports(*self.ports))
                launcher.configure(*ports)
                self._ports_file.write_text(f"{ports.bolt} {ports.http}\n")
                if not (self.password_file.exists() and self.exists):
                    launcher.make_password(self.password_file)
                process = launcher.launch(self._marker, self.log)
                if _becomes_ready(process, ports):
                    self._pid_file.write_text(f"{process.pid}\n")
                    return
        lines = self.log.read_text(errors="replace").splitlines()
        causes = [line for line in lines if not line.startswith("\t")] or [
            "it said nothing"
        ]
        raise ServerError(
            self.shortage(causes[-1])
            or f"Neo4j did not start: {causes[-1]}\nIts log is {self.log}"
        )

    def _is_ready(self) -> bool:
        with suppress(ValueError, OverflowError, psutil.Error):
            if (pid := self._pid()) and self._is_in_place(psutil.Process(pid)):
                return self.password_file.exists() and all(self.ports)
        return False

    def _pid(self) -> int | None:
        try:
            return int(self._pid_file.read_text())
        except (OSError, ValueError):
            return None

    def _is_in_place(self, process: psutil.Process) -> bool:
        """Whether it is this home's server, and the home is still where it was at the start."""
        return (
            self._marker in process.cmdline()
            and _folder_of(process) == self._folder.resolve()
        )

    def _find(self) -> list[psutil.Process]:
        """The servers that may write here: by the path that they were given, or through files that have moved here."""
        found = []
        for process in psutil.process_iter(["cmdline"]):
            words = process.info["cmdline"] or ()
            if any(word.startswith(HOME_OPTION) for word in words) and (
                folder := _folder_of(process)
            ):
                # A move to another disk copies the files and deletes the server's folder.
                left_behind = process.pid == self._pid() and not folder.exists()
                if (
                    self._marker in words
                    or folder == self._folder.resolve()
                    or left_behind
                ):
                    found.append(process)
        return found

    def _terminate(self) -> bool:
        processes = self._find()
        self._pid_file.unlink(missing_ok=True)
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                # Shutting down, a moved server would write part of the store to its old path. Killed, it writes
                # nothing, and the next start recovers all that was committed.
                _end(process, STOP_SECONDS if self._is_in_place(process) else 0)
        return bool(processes)


def _folder_of(process: psutil.Process) -> Path | None:
    """A server's working folder, which follows a move of its home."""
    try:
        return Path(process.cwd())
    except psutil.Error:
        return None


def _end(process: psutil.Process, patience_seconds: float) -> None:
    deadline = time.monotonic() + patience_seconds
    if patience_seconds:
        process.terminate()
    while process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() >= deadline:
            process.kill()
        time.sleep(0.05)


def _becomes_ready(process: psutil.Popen, ports: Ports) -> bool:
    """Wait for HTTP to answer, which Neo4j opens after its databases and Bolt."""
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, psutil.Error):
            listening = {
                c.laddr.port
                for c in process.net_connections("tcp")
                if c.status == psutil.CONN_LISTEN
            }
            if listening >= set(ports):
                with socket.create_connection(
                    ("127.0.0.1", ports.http), timeout=5
                ) as probe:
                    probe.sendall(b"OPTIONS / HTTP/1.0\r\n\r\n")
                    if probe.recv(4) == b"HTTP":
                        return True
        time.sleep(0.1)
    with suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()
    return False

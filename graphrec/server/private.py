"""Starting and stopping the Neo4j that belongs to one home.

Nearly every command finds the server running, so what only a start or a failure needs
is imported where it is used.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import psutil

from graphrec.errors import ServerError
from graphrec.progress import Progress
from graphrec.server import processes
from graphrec.server.browser_jar import Guide, holds_guide
from graphrec.server.processes import Ports

# Another program can take a free port before Neo4j does, so a start is tried again.
START_ATTEMPTS = 3


class PrivateServer:
    """A Neo4j on loopback whose files are all under `home`.

    It runs from `start` until `stop`, which another process may call.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.password_file = home / "password"
        self.folder = home / "neo4j"
        self.log = self.folder / processes.SERVER_LOG
        self._ports_file = self.folder / "ports"
        # Written only once the server is ready, and deleted when it is stopped.
        self._pid_file = self.folder / "server.pid"
        self._draft_home = self.folder / "draft"
        # A finished draft's data, which the next start puts in place.
        self._next_data = self.folder / "data.next"

    @property
    def exists(self) -> bool:
        """Whether the home has a database, running or not."""
        return (self.folder / "data").exists()

    @property
    def was_left_running(self) -> bool:
        """Whether it was started and not stopped. It may have died since."""
        return self._pid_file.exists() or bool(self._processes())

    @property
    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip()

    @property
    def ports(self) -> Ports:
        """The ports of the latest start, or zeros. The next start prefers the same."""
        try:
            bolt, http = self._ports_file.read_text(encoding="utf-8").split()
            return Ports(int(bolt), int(http))
        except (OSError, ValueError):
            return Ports(0, 0)

    @property
    def uri(self) -> str:
        return f"bolt://localhost:{self.ports.bolt}"

    @property
    def browser(self) -> str:
        """The URL of Neo4j Browser, with all of the login but the password."""
        bolt, http = self.ports
        return f"http://localhost:{http}/browser/?dbms=bolt://neo4j@localhost:{bolt}"

    def has_guide(self, guide: Guide) -> bool:
        """Whether it serves this guide, and not that of another graphrec release."""
        return holds_guide(guide, self.folder)

    def shortage(self, error: str) -> str | None:
        """A message for the user, if a lack of disk or memory explains `error`."""
        from graphrec.server.resources import explain_shortage

        return explain_shortage(self.folder, error)

    def start(self, guide: Callable[[], Guide], progress: Progress) -> bool:
        """Have the server ready, installing it if need be. False if it already was."""
        if self._is_ready():
            return False
        with self._lock():
            # Another command may have started it while this one waited for the lock.
            if self._is_ready():
                return False
            self._end_processes()  # An interrupted start can leave one behind.
            self._start(guide(), progress)
            return True

    def stop(self) -> bool:
        """Stop the server. Return whether it was running."""
        if not self.folder.exists():
            return False
        with self._lock():
            self._discard_draft()
            return self._end_processes()

    @contextmanager
    def draft(self) -> Iterator["PrivateServer"]:
        """A server with no data yet, which is ended and deleted after the block."""
        self._discard_draft()  # A killed command can leave one behind.
        draft = PrivateServer(self._draft_home)
        draft.folder.mkdir(parents=True)
        try:
            yield draft
        finally:
            self._discard_draft()

    def run_importer(self, guide: Guide, progress: Progress) -> None:
        """Make a draft's database from the ImportFiles in its folder."""
        from graphrec.server.launch import Launcher, free_ports

        launcher = Launcher(self.folder, guide, progress)
        launcher.configure(*free_ports(0, 0))
        with progress.step("Importing reviews", total=100) as advance:
            launcher.run_importer(advance)

    def restart_with(
        self, draft: "PrivateServer", guide: Guide, progress: Progress
    ) -> None:
        """Put a stopped draft's graph in the place of this one's. Logins stay."""
        with self._lock():
            self._end_processes()
            (draft.folder / "data").rename(self._next_data)
            self._start(guide, progress)

    def _put_next_data_in_place(self) -> None:
        """If this is interrupted, calling it again finishes the work."""
        for new in list(self._next_data.glob("*/neo4j")):
            old = self.folder / "data" / new.relative_to(self._next_data)
            if old.exists():
                shutil.rmtree(old)
            new.rename(old)
        shutil.rmtree(self._next_data, ignore_errors=True)

    def _discard_draft(self) -> None:
        if self._draft_home.exists():
            for process in processes.java_in(PrivateServer(self._draft_home).folder):
                with suppress(psutil.NoSuchProcess):
                    processes.end(process, gracefully=False)
            shutil.rmtree(self._draft_home)

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.folder / "server.lock")

    def _start(self, guide: Guide, progress: Progress) -> None:
        from graphrec.server.launch import Launcher, free_ports, last_ran_elsewhere

        if last_ran_elsewhere(self.folder):
            # If a copy kept the ports and password, the original's clients could
            # reach it by mistake.
            self.password_file.unlink(missing_ok=True)
            self._ports_file.unlink(missing_ok=True)
        self._put_next_data_in_place()
        self.log.unlink(missing_ok=True)
        # On a full disk, Neo4j neither starts nor gives up.
        if full_disk := self.shortage(error=""):
            raise ServerError(full_disk)
        launcher = Launcher(self.folder, guide, progress)
        with progress.step("Starting Neo4j"):
            for _ in range(START_ATTEMPTS):
                ports = Ports(*free_ports(*self.ports))
                launcher.configure(ports.bolt, ports.http)
                self._ports_file.write_text(f"{ports.bolt} {ports.http}\n", "utf-8")
                if not (self.password_file.exists() and self.exists):
                    launcher.make_password(self.password_file)
                process = launcher.launch(self.log)
                if processes.becomes_ready(process, ports):
                    self._pid_file.write_text(f"{process.pid}\n", "utf-8")
                    return
        raise ServerError(self._why_it_did_not_start())

    def _why_it_did_not_start(self) -> str:
        lines = self.log.read_text(encoding="utf-8", errors="replace").splitlines()
        # Java indents the frames of a stack trace, and gives the root cause last.
        messages = [line for line in lines if not line.startswith("\t")]
        cause = messages[-1] if messages else "it said nothing"
        shortage = self.shortage(cause)
        return shortage or f"Neo4j did not start: {cause}\nIts log is {self.log}"

    def _is_ready(self) -> bool:
        pid = self._recorded_pid()
        if not pid or not self.password_file.exists() or not all(self.ports):
            return False
        try:
            return processes.runs_in(psutil.Process(pid), self.folder)
        except (psutil.Error, ValueError, OverflowError):
            return False  # It has ended, or the file holds no possible pid.

    def _recorded_pid(self) -> int | None:
        try:
            return int(self._pid_file.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return None

    def _processes(self) -> list[psutil.Process]:
        return processes.servers_of(self.folder, self._recorded_pid())

    def _end_processes(self) -> bool:
        """End every server that may write here. Return whether there was one."""
        running = self._processes()
        self._pid_file.unlink(missing_ok=True)
        for process in running:
            with suppress(psutil.NoSuchProcess):
                # A server whose home has moved would write part of the store to the
                # old path as it shuts down. If it is killed, it writes nothing.
                in_place = processes.runs_in(process, self.folder)
                processes.end(process, gracefully=in_place)
        return bool(running)

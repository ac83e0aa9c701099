"""Starting and stopping the Neo4j that belongs to one home.

Nearly every command finds the server running, so what only a start or a failure needs
is imported where it is used.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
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
        self._folder = home / "neo4j"
        self.log = self._folder / "server.log"
        self._ports_file = self._folder / "ports"
        # Written only once the server is ready, and deleted when it is stopped.
        self._pid_file = self._folder / "server.pid"

    @property
    def exists(self) -> bool:
        """Whether the home has a database, running or not."""
        return (self._folder / "data").exists()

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
        return holds_guide(guide, self._folder)

    def shortage(self, error: str) -> str | None:
        """A message for the user, if a lack of disk or memory explains `error`."""
        from graphrec.server.resources import explain_shortage

        return explain_shortage(self._folder, self.log, error)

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
        if not self._folder.exists():
            return False
        with self._lock():
            return self._end_processes()

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self._folder / "server.lock")

    def _start(self, guide: Guide, progress: Progress) -> None:
        from graphrec.server.launch import Launcher, free_ports, last_ran_elsewhere

        if last_ran_elsewhere(self._folder):
            # If a copy kept the ports and password, the original's clients could
            # reach it by mistake.
            self.password_file.unlink(missing_ok=True)
            self._ports_file.unlink(missing_ok=True)
        self.log.unlink(missing_ok=True)
        # On a full disk, Neo4j neither starts nor gives up.
        if full_disk := self.shortage(error=""):
            raise ServerError(full_disk)
        launcher = Launcher(self._folder, guide, progress)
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
            return processes.runs_in(psutil.Process(pid), self._folder)
        except (psutil.Error, ValueError, OverflowError):
            return False  # It has ended, or the file holds no possible pid.

    def _recorded_pid(self) -> int | None:
        try:
            return int(self._pid_file.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return None

    def _processes(self) -> list[psutil.Process]:
        return processes.servers_of(self._folder, self._recorded_pid())

    def _end_processes(self) -> bool:
        """End every server that may write here. Return whether there was one."""
        running = self._processes()
        self._pid_file.unlink(missing_ok=True)
        for process in running:
            with suppress(psutil.NoSuchProcess):
                # A server whose home has moved would write part of the store to the
                # old path as it shuts down. If it is killed, it writes nothing.
                in_place = processes.runs_in(process, self._folder)
                processes.end(process, gracefully=in_place)
        return bool(running)

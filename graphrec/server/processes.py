"""Finding, awaiting and ending Neo4j's processes.

Two things tie a process to a folder. Its --home-dir argument says where the folder was
at the start. Its working directory says where it is now, as that follows a move.
"""

import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

HOME_OPTION = "--home-dir="
SERVER_LOG = "server.log"
LOOPBACK = "127.0.0.1"
START_SECONDS = 180
STOP_SECONDS = 60
PROBE_SECONDS = 5
POLL_SECONDS = 0.1


class Ports(NamedTuple):
    bolt: int
    http: int


def runs_in(process: psutil.Process, folder: Path) -> bool:
    """Whether the process is the server of `folder`, which has not moved since."""
    started_here = _is_same(_home_argument(process.cmdline()), folder)
    return started_here and _is_same(_working_folder(process), folder)


def servers_of(folder: Path, recorded_pid: int | None) -> list[psutil.Process]:
    """The servers that were started in `folder`, or whose files have moved there."""
    servers = []
    for process in psutil.process_iter(["cmdline"]):
        started_in = _home_argument(process.info["cmdline"] or [])
        if started_in is None:
            continue
        now_in = _working_folder(process)
        if now_in is None:
            continue
        # A move to another disk copies the files, with the pid file, and then deletes
        # the folder that the server runs in.
        left_behind = process.pid == recorded_pid and not now_in.exists()
        if _is_same(started_in, folder) or _is_same(now_in, folder) or left_behind:
            servers.append(process)
    return servers


def java_in(folder: Path) -> list[psutil.Process]:
    """The servers and admin tools that are working in `folder`."""
    return [
        process
        for process in psutil.process_iter(["name"])
        if (process.info["name"] or "").startswith("java")
        and _is_same(_working_folder(process), folder)
    ]


def _home_argument(command: list[str]) -> Path | None:
    for argument in command:
        if argument.startswith(HOME_OPTION):
            return Path(argument.removeprefix(HOME_OPTION))
    return None


def _working_folder(process: psutil.Process) -> Path | None:
    """None if the process has ended or is another user's."""
    try:
        return Path(process.cwd())
    except psutil.Error:
        return None


def _is_same(path: Path | None, folder: Path) -> bool:
    # A folder can have several spellings: macOS ignores case and how accents are
    # composed, and Windows has short names. A relative path is another program's.
    if path is None or not path.is_absolute():
        return False
    try:
        return path == folder or path.samefile(folder)
    except OSError:
        return False


def end(process: psutil.Process, gracefully: bool) -> None:
    """End the process and wait until it has gone.

    Gracefully, it first has STOP_SECONDS to shut down. Windows has no signal for that,
    so there psutil always kills it. Neo4j's next start recovers all that was committed.
    """
    kill_at = time.monotonic()
    if gracefully:
        process.terminate()
        kill_at += STOP_SECONDS
    # psutil's wait() would last for ever on a zombie that its parent never collects.
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() >= kill_at:
            process.kill()
        time.sleep(POLL_SECONDS)


def becomes_ready(process: psutil.Popen, ports: Ports) -> bool:
    """Wait until a new server answers. If it fails to, end it and return False."""
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, psutil.Error):
            # Neo4j opens HTTP last, after its databases and Bolt.
            if _listens_on(process, ports) and _answers_http(ports.http):
                return True
        time.sleep(POLL_SECONDS)
    with suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()
    return False


def _listens_on(process: psutil.Process, ports: Ports) -> bool:
    """Whether this process holds the ports, and not some other program."""
    listening = {
        connection.laddr.port
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }
    return listening.issuperset(ports)


def _answers_http(port: int) -> bool:
    with socket.create_connection((LOOPBACK, port), timeout=PROBE_SECONDS) as probe:
        probe.sendall(b"OPTIONS / HTTP/1.0\r\n\r\n")
        return probe.recv(len(b"HTTP")) == b"HTTP"

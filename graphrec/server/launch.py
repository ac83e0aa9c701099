"""Configure one Neo4j process and set it running."""

import os
import secrets
import shutil
import socket
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import psutil

from graphrec.errors import ServerError
from graphrec.progress import Progress
from graphrec.server import java
from graphrec.server.browser_jar import BROWSER_JAR, Guide, connect_commands, with_guide
from graphrec.server.install import install, pinned_jars
from graphrec.server.processes import HOME_OPTION, LOOPBACK
from graphrec.server.resources import (
    available_megabytes,
    explain_shortage,
    megabytes_in,
    memory_for,
)
from graphrec.system.folders import cache_folder
from graphrec.system.mirrors import mirror_url

SETTINGS_TEMPLATE = Path(__file__).with_name("neo4j.conf")
ARGUMENTS_FILE = "arguments"
SERVER_CLASS = "org.neo4j.server.CommunityEntryPoint"
ADMIN_CLASS = "org.neo4j.cli.AdminTool"
PASSWORD_BYTES = 16
JVM_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
    # Only Linux has transparent huge pages, so other systems must ignore the option.
    "-XX:+UseTransparentHugePages",
    "-XX:+IgnoreUnrecognizedVMOptions",
)


class Launcher:
    """Runs Neo4j's server and admin tool on the files in `folder`.

    Making one downloads any jars that are missing.
    """

    def __init__(self, folder: Path, guide: Guide, progress: Progress) -> None:
        self._folder = folder
        self._conf_folder = folder / "conf"
        self._guide = guide
        store_megabytes = megabytes_in(folder / "data" / "databases")
        self._memory = memory_for(available_megabytes(), store_megabytes)
        mirror = mirror_url("GRAPHREC_MAVEN_URL")
        jars = install(pinned_jars(), cache_folder(), progress, mirror)
        self._jars = with_guide(guide, jars, folder)

    def configure(self, bolt_port: int, http_port: int) -> None:
        """Write neo4j.conf."""
        settings = SETTINGS_TEMPLATE.read_text(encoding="utf-8").format(
            bolt=bolt_port,
            http=http_port,
            page_cache=self._memory.page_cache,
            on_connect=connect_commands(self._guide, http_port),
        )
        self._conf_folder.mkdir(parents=True, exist_ok=True)
        (self._conf_folder / "neo4j.conf").write_text(settings, encoding="utf-8")

    def make_password(self, file: Path) -> None:
        """Give the stopped server a new random password, and write it to `file`."""
        # Neo4j takes an initial password only while it has no `system` database. That
        # one holds the logins; the graph is in another, and stays.
        for place in ("databases", "transactions"):
            shutil.rmtree(self._folder / "data" / place / "system", ignore_errors=True)
        password = secrets.token_hex(PASSWORD_BYTES)
        admin = subprocess.run(
            self._java_command(ADMIN_CLASS, "dbms", "set-initial-password", password),
            cwd=self._folder,
            env=self._admin_environment(),
            capture_output=True,
            text=True,
            errors="replace",
        )
        (self._folder / ARGUMENTS_FILE).unlink()  # It holds the password.
        if admin.returncode:
            output = admin.stderr or admin.stdout
            raise ServerError(f"Neo4j's password could not be set: {output}")
        draft = file.with_suffix(".new")
        _write_private(draft, password.encode())
        draft.replace(file)

    def run_importer(self, advance: Callable[[int], None]) -> None:
        """Make the stopped server's database from the ImportFiles in its folder."""
        from graphrec.server.importer import ARGUMENTS, follow_importer

        command = self._java_command(
            f"-Xmx{self._memory.heap // 2}m",
            ADMIN_CLASS,
            *("database", "import", "full", "neo4j"),
            f"--max-off-heap-memory={self._memory.page_cache}m",
            *ARGUMENTS,
        )
        with subprocess.Popen(
            command,
            cwd=self._folder,
            env=self._admin_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as importer:
            try:
                output = follow_importer(importer.stdout or (), advance)
            except BaseException:
                importer.kill()
                raise
        if importer.returncode:
            shortage = explain_shortage(self._folder, output)
            raise ServerError(shortage or f"Neo4j's importer failed: {output}")

    def _admin_environment(self) -> dict[str, str]:
        folders = {"NEO4J_HOME": self._folder, "NEO4J_CONF": self._conf_folder}
        return java.environment() | {name: str(at) for name, at in folders.items()}

    def launch(self, log: Path) -> psutil.Popen:
        """Start the server as a process that outlives this one. Do not wait for it."""
        command = self._java_command(
            f"-Xms{self._memory.first_heap}m",
            f"-Xmx{self._memory.heap}m",
            SERVER_CLASS,
            "--console-mode",
        )
        # The home must show in the process list, as later commands find it there.
        command += [f"{HOME_OPTION}{self._folder}", f"--config-dir={self._conf_folder}"]
        with log.open("wb") as output:
            return psutil.Popen(
                command,
                cwd=self._folder,
                env=java.environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **java.detached(),
            )

    def _java_command(self, *arguments: str) -> list[str]:
        """Write the arguments to a file, and return a command that reads them there.

        That keeps a password out of the process list, and the long class path within
        the system's limit on a command's length.
        """
        class_path = os.pathsep.join(str(jar) for jar in self._jars)
        content = java.arguments_file([*JVM_OPTIONS, "-cp", class_path, *arguments])
        _write_private(self._folder / ARGUMENTS_FILE, content)
        return [java.JAVA, f"@{ARGUMENTS_FILE}"]


def _write_private(file: Path, content: bytes) -> None:
    file.touch(mode=0o600)
    file.write_bytes(content)


def last_ran_elsewhere(folder: Path) -> bool:
    """Whether the folder has been copied or moved since its server last started."""
    arguments = folder / ARGUMENTS_FILE
    if not arguments.exists():
        return False
    # The last start's class path names Browser's jar in the folder where it was then.
    own_jar = java.escaped(f"{os.pathsep}{folder / BROWSER_JAR}")
    return own_jar not in arguments.read_bytes()


def free_ports(*preferred: int) -> list[int]:
    """For each port, itself if it is free, and otherwise another. 0 asks for any."""
    # All are held until the last is chosen, so that no port is given twice.
    with ExitStack() as held:
        listeners = [held.enter_context(_listen(port)) for port in preferred]
        return [listener.getsockname()[1] for listener in listeners]


def _listen(preferred_port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, preferred_port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))

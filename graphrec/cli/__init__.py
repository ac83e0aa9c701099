"""The command line: parse, call the API, print."""

import io
import os
import sys
from pathlib import Path

from graphrec.cli.start_up import pause_garbage_collection


def main() -> None:
    pause_garbage_collection()
    from graphrec.cli.app import build_app

    # Python has no stream for one that was closed before the start, as by `>&-`.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    app = build_app(only=sys.argv[1:2])
    app(prog_name="graphrec")

import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from graphrec.system.text import quoted


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "text",
    ["/Users/ann/Library/Application Support/graphrec", "it's $HOME; *", '"é"', ""],
)
def test_a_shell_reads_quoted_text_back_as_one_argument(text):
    command = f"printf '[%s]' {quoted(text)}"
    shell = subprocess.run(["sh", "-c", command], capture_output=True, encoding="utf-8")
    assert shell.stdout == f"[{text}]"


@pytest.mark.parametrize(
    ("system", "argument", "shown"),
    [
        ("darwin", "/data/games.graphrec", "/data/games.graphrec"),
        ("darwin", "/data/my games", "'/data/my games'"),
        ("win32", PureWindowsPath("C:/Users/Zoë/a.csv"), r"C:\Users\Zoë\a.csv"),
        ("win32", PureWindowsPath("C:/Ann Lee/a.csv"), r'"C:\Ann Lee\a.csv"'),
        ("win32", "R&D(1).csv", '"R&D(1).csv"'),
        ("win32", 'The "Orange" Box', '"The ""Orange"" Box"'),
        ("win32", "", '""'),
    ],
)
def test_each_system_gets_its_own_quotes_and_only_where_needed(
    monkeypatch, system, argument, shown
):
    monkeypatch.setattr(sys, "platform", system)
    assert quoted(argument) == shown

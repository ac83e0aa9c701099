import runpy

import pytest
import typer
from support import ROOT, spawn
from typer.testing import CliRunner

from graphrec.cli.app import build_app

COMMANDS = list(typer.main.get_command(build_app()).commands)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    assert (
        f"Example: graphrec {name}"
        in CliRunner().invoke(build_app([name]), [name, "--help"]).output
    )


def test_the_command_reference_is_current():
    tool = runpy.run_path(str(ROOT / "tools/command_reference.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["reference"](), (
        "Run python tools/command_reference.py"
    )


@pytest.mark.parametrize(
    ("typed", "offered"), [("reco", "recommend"), ("recommend --div", "--diversity")]
)
def test_the_shell_completes_commands_and_options(typed, offered):
    words = {"COMP_WORDS": f"graphrec {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert spawn(
        env={"_GRAPHREC_COMPLETE": "complete_bash", **words}
    ).stdout.split() == [offered]

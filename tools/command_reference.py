"""Rewrite docs/commands.md from the command line's own help.

Usage: python tools/command_reference.py
"""

from pathlib import Path

import typer

from graphrec.cli.app import build_app

PAGE = Path(__file__).parents[1] / "docs/commands.md"
HEAD = """# Commands

<!-- Made by tools/command_reference.py. -->

Results go to stdout, and progress and notes to stderr. The exit status is 0 when done,
1 on failure and 2 on wrong usage. Nothing prompts unless stdin is a terminal. Every
command takes `--home FOLDER`. `graphrec --install-completion` sets up completion for
bash, zsh, fish or PowerShell.
"""
TABLE_HEAD = "\n| Argument or option | Meaning |\n|---|---|\n"


def as_cell(text: str) -> str:
    """Help text on one line, with Markdown's escapes in place of Rich's."""
    unescaped = text.replace("\\[", "[")
    return " ".join(unescaped.split()).replace("|", "\\|")


def row(parameter, context) -> str:
    name, about = parameter.get_help_record(context)
    return f"| `{as_cell(name)}` | {as_cell(about)} |\n"


def section(name, command) -> str:
    context = typer.Context(command)
    rows = [row(each, context) for each in command.params if each.name != "home"]
    table = TABLE_HEAD + "".join(rows) if rows else ""
    example = command.epilog.removeprefix("Example: ")
    return f"\n## {name}\n\n{command.help.strip()}\n\n```\n{example}\n```\n{table}"


def reference() -> str:
    commands = typer.main.get_command(build_app()).commands
    return HEAD + "".join(section(name, command) for name, command in commands.items())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

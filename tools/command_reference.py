"""Rewrite docs/commands.md from the command line's own help: python tools/command_reference.py"""

from pathlib import Path

import typer

from graphrec.cli.app import build_app

PAGE = Path(__file__).parents[1] / "docs/commands.md"
HEAD = """# Commands

<!-- Made by tools/command_reference.py. -->

Results go to stdout, and progress and notes to stderr. The exit status is 0 when done, 1 on failure and 2 on wrong
usage. Nothing prompts unless stdin is a terminal. Every command takes `--home FOLDER`.
`graphrec --install-completion` sets up completion for bash, zsh, fish or PowerShell.
"""


def row(parameter, context) -> str:
    name, about = parameter.get_help_record(context)
    return "| `{}` | {} |".format(
        *(
            " ".join(text.replace("\\[", "[").split()).replace("|", "\\|")
            for text in (name, about)
        )
    )


def section(name, command) -> str:
    context = typer.Context(command)
    rows = [
        row(parameter, context)
        for parameter in command.params
        if parameter.name != "home"
    ]
    example = command.epilog.removeprefix("Example: ")
    table = (
        "\n".join(["", "| Argument or option | Meaning |", "|---|---|", *rows, ""])
        if rows
        else ""
    )
    return f"\n## {name}\n\n{command.help.strip()}\n\n```\n{example}\n```\n{table}"


def reference() -> str:
    commands = typer.main.get_command(build_app()).commands
    return HEAD + "".join(section(name, command) for name, command in commands.items())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

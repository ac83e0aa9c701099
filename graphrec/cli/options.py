"""Arguments and options that several commands take."""

from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from graphrec.options import SHAPE_OPTIONS, Declaration


def repeated(
    flag: str, metavar: str | None, about: str, panel: str | None = None
) -> Any:
    return typer.Option(
        flag, metavar=metavar, help=f"{about} Repeatable.", rich_help_panel=panel
    )


def as_parameter(name: str, declaration: Declaration, panel: str) -> Parameter:
    """A declared option as a parameter of a command's function, which Typer reads.

    `panel` is its heading in `--help`, unless it has one of its own.
    """
    option = declaration.option
    kind = declaration.type
    if option.file_help:
        kind = Path | None
    elif option.repeatable:
        kind = list[str] | None
    offered = _typer_option(name, declaration)
    offered.rich_help_panel = option.panel or panel
    return Parameter(
        name,
        Parameter.KEYWORD_ONLY,
        default=option.default,
        annotation=Annotated[kind, offered],
    )


def _typer_option(name: str, declaration: Declaration) -> Any:
    option = declaration.option
    flag = f"--{option.alias or name}".replace("_", "-")
    if option.file_help:
        return typer.Option(flag, metavar="FILE", help=option.file_help)
    if option.repeatable:
        return repeated(flag, option.metavar, option.help)
    return typer.Option(
        flag,
        metavar=option.metavar,
        help=option.help,
        min=option.low,
        max=option.high,
        show_default=option.default_help or True,
    )


def value_of(name: str, typed: Any) -> Any:
    """What the API takes for an option. Some name a file that holds their value."""
    if not isinstance(typed, Path):
        return typed
    if name == "query":
        return typed.read_text(encoding="utf-8-sig", errors="replace")

    from graphrec.read import read_among, read_excluded

    return {"among": read_among, "exclude": read_excluded}[name](typed)


def list_option(name: str, panel: str | None = None) -> Any:
    """One of ShapeOptions by itself. `panel` is its heading in `--help`."""
    option = _typer_option(name, SHAPE_OPTIONS[name])
    option.rich_help_panel = panel
    return option


Top = Annotated[int, list_option("top")]
Home = Annotated[
    Path | None,
    typer.Option(
        help="The private server's folder.",
        metavar="FOLDER",
        show_default="GRAPHREC_HOME",
    ),
]
Game = Annotated[
    str, typer.Argument(help="An id, or a title in any case.", metavar="GAME")
]
User = Annotated[str, typer.Argument(help="A user's id.", metavar="USER")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]

"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from graphrec.shape import LONGEST_LIST, ShapeOptions
from graphrec.sources import ReadOptions

Home = Annotated[
    Path | None, typer.Option(help="The private server's folder.", metavar="FOLDER", show_default="GRAPHREC_HOME")
]
Game = Annotated[str, typer.Argument(help="An id, or a title in any case.", metavar="GAME")]
User = Annotated[str, typer.Argument(help="A user's id.", metavar="USER")]
Top = Annotated[int, typer.Option(min=1, max=LONGEST_LIST, help="How many to list.")]
Editions = Annotated[bool, typer.Option("--editions", help="Allow other editions of a game.")]
Popularity = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="From 0 (hidden gems) to 1 (the likeliest next).", show_default="0.35 to 0.7"),
]
KindOption = Annotated[
    Literal["game", "add-on", "hardware", "other", "all"] | None,
    typer.Option("--kind", help="What kind of product to list.", show_default="game"),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


def repeated(flag: str, metavar: str, about: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=f"{about} Repeatable.")


def shape_options(
    top: Top = 10,
    popularity: Popularity = None,
    kind: KindOption = None,
    with_: Annotated[
        list[str] | None, repeated("--with", "KEYWORD", 'Only games that have it; "PC|Wii" is either.')
    ] = None,
    without: Annotated[list[str] | None, repeated("--without", "KEYWORD", "Only games that lack it.")] = None,
    among: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Only this file's games that are in stock.")
    ] = None,
    exclude: Annotated[Path | None, typer.Option(metavar="FILE", help="None of this file's (user, game) rows.")] = None,
    editions: Editions = False,
    diversity: Annotated[float, typer.Option(min=0, max=1, help="How hard to push like games apart.")] = 0,
) -> ShapeOptions:
    shape = ShapeOptions(top=top, with_=with_ or (), without=without or (), editions=editions, diversity=diversity)
    shape |= ShapeOptions(popularity=popularity, kind=kind)
    if among or exclude:
        from graphrec.api.reading import shape_from_files

        shape |= shape_from_files(among, exclude)
    return shape


def read_options(
    dataset: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fetch amazon-games-2014, -2018 or -2023.")
    ] = None,
    query: Annotated[Path | None, typer.Option(metavar="FILE", help="Cypher that reads rows from NEO4J_URI.")] = None,
    columns: Annotated[list[str] | None, repeated("--column", "ROLE=NAME", "Name a column, or FILE:ROLE=NAME.")] = None,
    dates: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="What 03/04/2020 means.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark.")] = None,
    scale: Annotated[
        list[str] | None, repeated("--scale", "SCALE", "thumbs, stars, ten or percent, or FILE:SCALE.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The encoding of text files.")] = None,
    core: Annotated[int, typer.Option(min=0, metavar="N", help="Keep users and games with at least N reviews.")] = 0,
) -> ReadOptions:
    return ReadOptions(
        dataset=dataset,
        query=query.read_text(encoding="utf-8-sig", errors="replace") if query else None,
        columns=columns or (),
        dates=dates,
        decimal=decimal,
        scale=scale,
        encoding=encoding,
        core=core,
    )

"""The options of lists and of reading files, each declared once.

Python takes them as keyword arguments. The command line and HTTP make their own
options, help and limits from these declarations.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypedDict,
    get_args,
    get_type_hints,
)

# A whole number stands for its digits, as it does in a file.
Id = str | int
KindName = Literal["game", "add-on", "hardware", "other", "all"]

DEFAULT_TOP = 10
LONGEST_LIST = 1000
LONGEST_NAME = 1000
# How many games and keywords one query may name.
MOST_NAMED = 100
# Limits of one HTTP request.
MOST_KEYWORD_FILTERS = 20
MOST_IDS = 100_000
# Years have four digits, so that a slip such as `--since 15` is refused.
FIRST_YEAR = 1000
LAST_YEAR = 9999
FILTER_PANEL = "Filters"


@dataclass(frozen=True)
class Option:
    """How the command line and HTTP offer an option."""

    help: str
    default: Any = None
    # Said in the help where the default depends on the query.
    default_help: str | None = None
    # The option's name outside Python, if that differs.
    alias: str | None = None
    metavar: str | None = None
    low: int | None = None
    high: int | None = None
    # Whether it takes several texts, and how many HTTP accepts.
    repeatable: bool = False
    most_values: int | None = None
    # Set if the command line takes a file that holds the value.
    file_help: str | None = None
    # Its heading in `--help`, if not that of its whole group.
    panel: str | None = None


class ShapeOptions(TypedDict, total=False):
    """The options that every list takes. `exclude` may hold (user, game) pairs."""

    top: Annotated[
        int, Option("How many to list.", DEFAULT_TOP, low=1, high=LONGEST_LIST)
    ]
    popularity: Annotated[
        float | None,
        Option(
            "From 0 (hidden gems) to 1 (the likeliest next).",
            default_help="0.35 to 0.7",
            low=0,
            high=1,
        ),
    ]
    kind: Annotated[
        KindName | None, Option("What kind of product to list.", default_help="game")
    ]
    with_: Annotated[
        Sequence[str],
        Option(
            'Only games that have this keyword; "PC|Wii" is either.',
            alias="with",
            metavar="KEYWORD",
            repeatable=True,
            most_values=MOST_KEYWORD_FILTERS,
            panel=FILTER_PANEL,
        ),
    ]
    without: Annotated[
        Sequence[str],
        Option(
            "Only games that lack this keyword.",
            metavar="KEYWORD",
            repeatable=True,
            most_values=MOST_KEYWORD_FILTERS,
            panel=FILTER_PANEL,
        ),
    ]
    max_price: Annotated[
        float | None,
        Option(
            "Only games known to cost at most this.",
            metavar="PRICE",
            low=0,
            panel=FILTER_PANEL,
        ),
    ]
    since: Annotated[
        int | None,
        Option(
            "Only games released in this year or later.",
            metavar="YEAR",
            low=FIRST_YEAR,
            high=LAST_YEAR,
            panel=FILTER_PANEL,
        ),
    ]
    until: Annotated[
        int | None,
        Option(
            "Only games released in this year or earlier.",
            metavar="YEAR",
            low=FIRST_YEAR,
            high=LAST_YEAR,
            panel=FILTER_PANEL,
        ),
    ]
    own_platforms: Annotated[
        bool,
        Option(
            "Keep to the platforms in the user's history.", False, panel=FILTER_PANEL
        ),
    ]
    among: Annotated[
        Collection[Id] | None,
        Option(
            "Only the games with these ids.",
            repeatable=True,
            most_values=MOST_IDS,
            file_help="Only this file's games that are in stock.",
            panel=FILTER_PANEL,
        ),
    ]
    exclude: Annotated[
        Collection[Id | tuple[Id, Id]],
        Option(
            "None of the games with these ids.",
            repeatable=True,
            most_values=MOST_IDS,
            file_help="None of this file's (user, game) rows.",
            panel=FILTER_PANEL,
        ),
    ]
    fresh: Annotated[
        int,
        Option(
            "Keep N places for new releases.", 0, metavar="N", low=0, high=LONGEST_LIST
        ),
    ]
    editions: Annotated[bool, Option("Allow other editions of a game.", False)]
    diversity: Annotated[
        float, Option("How hard to push like games apart.", 0, low=0, high=1)
    ]


class ReadOptions(TypedDict, total=False):
    """Sources other than paths, and answers to what a file cannot say for itself.

    Each of `columns` is "ROLE=COLUMN" or "FILE:ROLE=COLUMN", where COLUMN is a name
    or a position from 1. `scale` is one or more of "SCALE" and "FILE:SCALE".
    """

    dataset: Annotated[
        str | None,
        Option("Fetch steam, or amazon-games-2014, -2018 or -2023.", metavar="NAME"),
    ]
    query: Annotated[
        str | None,
        Option(
            "Cypher that reads rows from NEO4J_URI.",
            file_help="A file of Cypher that reads rows from NEO4J_URI.",
        ),
    ]
    columns: Annotated[
        Sequence[str],
        Option(
            "Name a column, or FILE:ROLE=NAME.",
            alias="column",
            metavar="ROLE=NAME",
            repeatable=True,
        ),
    ]
    dates: Annotated[Literal["dmy", "mdy"] | None, Option("What 03/04/2020 means.")]
    decimal: Annotated[Literal["point", "comma"] | None, Option("The decimal mark.")]
    scale: Annotated[
        str | Sequence[str] | None,
        Option(
            "thumbs, stars, ten or percent, or FILE:SCALE.",
            metavar="SCALE",
            repeatable=True,
        ),
    ]
    encoding: Annotated[
        str | None, Option("The encoding of text files.", metavar="NAME")
    ]
    core: Annotated[
        int,
        Option("Keep users and games with at least N reviews.", 0, metavar="N", low=0),
    ]


class Declaration(NamedTuple):
    type: Any
    option: Option


def _declarations(group: type) -> dict[str, Declaration]:
    hints = get_type_hints(group, include_extras=True)
    return {name: Declaration(*get_args(hint)) for name, hint in hints.items()}


SHAPE_OPTIONS = _declarations(ShapeOptions)
READ_OPTIONS = _declarations(ReadOptions)

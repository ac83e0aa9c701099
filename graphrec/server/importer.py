"""What Neo4j's importer reads, and what it prints."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import polars as pl

HEADERS = {
    "blank.csv": ":ID",
    "users.csv": ":ID,id",
    "reviews.csv": (
        ":START_ID,:END_ID,"
        "order:long,rating:double,liked:double,hours:double,at:datetime"
    ),
}
# The importer's arguments for these files, when it runs in their folder.
ARGUMENTS = (
    "--id-type=actual",
    "--nodes=blank.csv",
    "--nodes=User=users.csv",
    "--relationships=REVIEWED=reviews.csv",
    "--bad-tolerance=0",
)
# The percentage of an import's time that each of its four stages takes.
STAGE_SHARES = (10, 65, 20, 5)
STAGE = re.compile(r"\((\d)/4\)")
STAGE_PERCENT = re.compile(r"[-. ]+(\d+)%")
LAST_LINES = 5


class ImportFiles:
    """The first `blank` node ids are for nodes without labels or properties.

    `games` has the node id of each game, which is one of those. Users come after them.
    """

    def __init__(self, folder: Path, blank: int, games: Mapping[str, int]) -> None:
        self._folder = folder
        self._games = pl.Series(list(games)), pl.Series(list(games.values()))
        self._next_node = blank
        self.reviews = 0
        for name, header in HEADERS.items():
            (folder / name).write_bytes(f"{header}\n".encode())
        self._append("blank.csv", pl.select(pl.int_range(blank)))

    def add(self, reviews: pl.DataFrame) -> None:
        """Add new users, each with their reviews in `order`. No id has a line break."""
        is_first = pl.col("order") == 0
        user_node = is_first.cum_sum().cast(pl.Int64) + self._next_node - 1
        rows = reviews.with_columns(node=user_node)
        users = rows.filter(is_first).select("node", "user")
        self._append("users.csv", users)
        game_node = pl.col("game").replace_strict(*self._games, return_dtype=pl.Int64)
        values = pl.col("order", "rating", "liked", "hours")
        time = pl.col("at").cast(pl.Datetime("ms"))
        self._append("reviews.csv", rows.select("node", game_node, values, time))
        self._next_node += len(users)
        self.reviews += len(reviews)

    def _append(self, name: str, rows: pl.DataFrame) -> None:
        with (self._folder / name).open("ab") as file:
            rows.write_csv(
                file,
                include_header=False,
                quote_style="always" if name == "users.csv" else "never",
                datetime_format="%FT%T%.fZ",
            )


def follow_importer(lines: Iterable[str], advance: Callable[[int], None]) -> str:
    """Advance by each further percent that it has done, and return its last words."""
    last: deque[str] = deque(maxlen=LAST_LINES)
    stage = reported = 0
    for line in filter(None, map(str.strip, lines)):
        last.append(line)
        if begun := STAGE.match(line):
            stage = int(begun[1]) - 1
        elif percent := STAGE_PERCENT.match(line):
            of_stage = STAGE_SHARES[stage] * int(percent[1]) // 100
            done = sum(STAGE_SHARES[:stage]) + of_stage
            advance(done - reported)
            reported = done
    return "\n".join(last)

"""One row for each game, from every table that names it, with games that go by title joined to their catalogue."""

from collections.abc import Callable, Sequence

import polars as pl

from graphrec.core.dataset import DETAILS, GAMES, KINDS, LONGEST_ID
from graphrec.errors import InputError
from graphrec.read import limits
from graphrec.read.meaning import Sheet

NAMES = pl.Schema({"id": pl.String(), "title": pl.String()})
# Exports drop the colon or the ® of a title, and change its case.
KEY = (
    pl.col("title")
    .str.to_lowercase()
    .str.replace_all(r"[^\p{L}\p{M}\p{N}+#]", "")
    .replace("", None)
)


def mentions(sheet: Sheet) -> pl.DataFrame:
    """What a table says of its games, without the repeats of a log."""
    said = sheet.rows.select(
        pl.col("game").alias("id"), *(name for name in GAMES if name in sheet.rows)
    )
    if "user" in sheet.roles:
        said = pl.concat(
            [said.clear(), *(_distinct(piece) for piece in said.iter_slices(500_000))]
        )
    return said.with_columns(
        titled=pl.lit(sheet.titled), reviewed=pl.lit("user" in sheet.roles)
    )


def _distinct(said: pl.DataFrame) -> pl.DataFrame:
    """The last of equal rows is kept, as a game takes its last details."""
    return said.unique(keep="last" if said.width > 1 else "first", maintain_order=True)


def gathered(tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
    empty = pl.DataFrame(schema={**GAMES, "titled": pl.Boolean, "reviewed": pl.Boolean})
    return pl.concat([empty, *tables], how="diagonal")


def join_by_title(
    said: pl.DataFrame, stored_games: Callable[[], pl.DataFrame] | None
) -> tuple[pl.DataFrame, dict[str, str]]:
    """Give `said` under the ids that the store will use, and the new id of each game that moved."""
    titled = said.filter("titled").select(NAMES.names()).unique(maintain_order=True)
    real = (
        said.filter(~pl.col("titled"))
        .group_by("id")
        .agg(pl.col("title").drop_nulls().last(), pl.col("reviewed").any())
    )
    # Reviews that name a game by id must find it under that id when they are loaded again, alone.
    movable = real.filter(~pl.col("reviewed"), pl.col("title").is_not_null())
    if titled.is_empty() and movable.is_empty():
        return said, {}
    stored = (
        stored_games().select(NAMES.names()).cast(NAMES)
        if stored_games
        else NAMES.to_frame()
    )
    real = real.select(NAMES.names())
    by_title = stored.filter(pl.col("id") == pl.col("title"))
    arriving = (
        _lowest(real)
        .join(movable, on="id", how="semi")
        .join(stored, on="id", how="anti")
    )
    moves = _matches(arriving, _lowest(by_title))
    known = pl.concat([stored, real.with_columns(pl.col("id").replace(moves))])
    homes = pl.concat([_lowest(known), titled]).filter(KEY.is_first_distinct())
    moves |= _matches(titled.join(known, on="id", how="anti"), homes)
    said = said.with_columns(pl.col("id", "edition_of", "add_on_of").replace(moves))
    # A game that goes by its title keeps it, which is how later loads know it. Any other keeps its catalogue's.
    has_title = pl.col("id").is_in(known.drop_nulls()["id"].implode())
    title = (
        pl.when(
            pl.col("id").is_in(by_title["id"].implode())
            & pl.col("id").is_in(list(moves.values()))
        )
        .then("id")
        .when(pl.col("titled"))
        .then(
            pl.when(~has_title | pl.col("id").is_in(by_title["id"].implode())).then(
                "id"
            )
        )
        .otherwise("title")
    )
    return said.with_columns(title=title), moves


def _lowest(games: pl.DataFrame) -> pl.DataFrame:
    """Of games with one title, that with the lowest id: the choice must not depend on the order of loading."""
    return games.sort(pl.col("id").str.len_bytes(), "id").filter(
        KEY.is_first_distinct()
    )


def _matches(games: pl.DataFrame, homes: pl.DataFrame) -> dict[str, str]:
    pairs = games.select("id", key=KEY).join(homes.select(home="id", key=KEY), on="key")
    return dict(
        pairs.filter(pl.col("id") != pl.col("home")).select("id", "home").iter_rows()
    )


def merged(said: pl.DataFrame) -> pl.DataFrame:
    """A game takes the last of each detail, and every keyword."""
    games = said.group_by("id", maintain_order=True).agg(
        pl.col(DETAILS.names()).drop_nulls().last()
    )
    for kind in KINDS:
        games = games.join(
            _keywords(said, kind), on="id", how="left", maintain_order="left"
        )
    count = pl.sum_horizontal(pl.col(KINDS).list.len())
    longest = pl.max_horizontal(
        pl.col(KINDS).list.eval(pl.element().str.len_chars()).list.max()
    )
    for failed, cause in (
        (
            count > limits.KEYWORDS_PER_GAME,
            f"more than {limits.KEYWORDS_PER_GAME:,} keywords",
        ),
        (longest > LONGEST_ID, f"a keyword longer than {LONGEST_ID} characters"),
    ):
        for game in games.filter(failed)["id"]:
            raise InputError(
                f"Game {game} has {cause}. If a column holds no keywords, add --column ignore=COLUMN"
            )
    return games


def _keywords(said: pl.DataFrame, kind: str) -> pl.DataFrame:
    """Each keyword is spelled as it first was."""
    pairs = said.select("id", kind).drop_nulls().explode(kind, empty_as_null=True)
    pairs = pairs.with_columns(
        pl.col(kind).first().over(pl.col(kind).str.to_lowercase())
    ).unique(maintain_order=True)
    return pairs.group_by("id", maintain_order=True).agg(pl.col(kind).drop_nulls())

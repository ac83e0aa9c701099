"""One row for each game, from every table that mentions it.

A game that has no id goes by its title, and joins the catalogue's game of that title.
"""

from collections.abc import Callable, Sequence

import polars as pl

from graphrec.core.dataset import DETAILS, GAMES, KEYWORD_KINDS, LONGEST_ID
from graphrec.errors import InputError
from graphrec.read import limits, stock_cells
from graphrec.read.parsed_table import ParsedTable
from graphrec.read.raw_table import LINES_PER_FILE

ID_AND_TITLE = pl.Schema({"id": pl.String(), "title": pl.String()})
# `file` counts up through the load. A log's files all count as its first.
MENTIONS = pl.Schema(
    {**GAMES, "by_title": pl.Boolean(), "reviewed": pl.Boolean(), "file": pl.Int64()}
)
# Exports drop the colon or the ® of a title, and change its case.
TITLE_KEY = (
    pl.col("title")
    .str.to_lowercase()
    .str.replace_all(r"[^\p{L}\p{M}\p{N}+#]", "")
    .replace("", None)
)
ROWS_AT_ONCE = 500_000


def mentions_in(tables: Sequence[ParsedTable]) -> pl.DataFrame:
    """What the tables' rows say of their games, without most repeats of a log."""
    pieces = [MENTIONS.to_frame()]
    first_file = 0
    for table in tables:
        details = [name for name in GAMES if name in table.rows]
        rows = table.rows.select(pl.col("game").alias("id"), "by_title", *details)
        is_log = "user" in table.roles
        if is_log:
            rows = _without_repeats(rows, has_details=bool(details))
        file = pl.lit(0, pl.Int64) if is_log else table.rows["line"] // LINES_PER_FILE
        pieces.append(rows.with_columns(reviewed=is_log, file=file + first_file))
        first_file += len(table.raw.files)
    return pl.concat(pieces, how="diagonal")


def _without_repeats(rows: pl.DataFrame, has_details: bool) -> pl.DataFrame:
    if not has_details or rows.is_empty():
        return rows.lazy().unique(maintain_order=True).collect(engine="streaming")
    # A game takes its last details, so the last of equal rows counts. To find it,
    # polars copies all that it is given.
    slices = rows.iter_slices(ROWS_AT_ONCE)
    return pl.concat(each.unique(keep="last", maintain_order=True) for each in slices)


def join_by_title(
    mentions: pl.DataFrame, stored_games: Callable[[], pl.DataFrame] | None
) -> tuple[pl.DataFrame, dict[str, str]]:
    """The mentions under the ids that the store will use, and each id that changed."""
    names = ID_AND_TITLE.names()
    without_id = mentions.filter("by_title").select(names).unique(maintain_order=True)
    with_id = (
        mentions.filter(~pl.col("by_title"))
        .group_by("id")
        .agg(pl.col("title").drop_nulls().last(), pl.col("reviewed").any())
    )
    # A reviewed game keeps its id, or the same reviews, loaded again, would miss it.
    movable = with_id.filter(~pl.col("reviewed"), pl.col("title").is_not_null())
    if without_id.is_empty() and movable.is_empty():
        return mentions, {}
    with_id = with_id.select(names)
    stored = ID_AND_TITLE.to_frame()
    if stored_games:
        stored = stored_games().select(names).cast(ID_AND_TITLE)
    stored_by_title = stored.filter(pl.col("id") == pl.col("title"))

    # A catalogue's new games join the stored games that go by title.
    arriving = _one_per_title(with_id).join(movable, on="id", how="semi")
    arriving = arriving.join(stored, on="id", how="anti")
    new_ids = _matches(arriving, _one_per_title(stored_by_title))

    # Games without an id join a known game, or else each other.
    known = pl.concat([stored, with_id.with_columns(pl.col("id").replace(new_ids))])
    targets = pl.concat([_one_per_title(known), without_id])
    targets = targets.filter(TITLE_KEY.is_first_distinct())
    new_ids |= _matches(without_id.join(known, on="id", how="anti"), targets)

    # A game that goes by its title keeps it, which is how later loads know it. Any
    # other keeps its catalogue's.
    game = pl.col("id")
    goes_by_title = game.is_in(stored_by_title["id"].implode())
    has_title = game.is_in(known.drop_nulls()["id"].implode())
    title = pl.coalesce(
        pl.when(goes_by_title, game.is_in(list(new_ids.values()))).then(game),
        pl.when("by_title", goes_by_title | ~has_title).then(game),
        pl.when(~pl.col("by_title")).then("title"),
    )
    renamed = pl.col("id", "edition_of", "add_on_of").replace(new_ids)
    return mentions.with_columns(renamed).with_columns(title=title), new_ids


def _one_per_title(games: pl.DataFrame) -> pl.DataFrame:
    """The lowest id wins, so that the order of loading makes no difference."""
    by_id = games.sort(pl.col("id").str.len_bytes(), "id")
    return by_id.filter(TITLE_KEY.is_first_distinct())


def _matches(games: pl.DataFrame, targets: pl.DataFrame) -> dict[str, str]:
    """For each game, the id of the other game among `targets` that has its title."""
    keyed_targets = targets.select(target="id", key=TITLE_KEY)
    pairs = games.select("id", key=TITLE_KEY).join(keyed_targets, on="key")
    pairs = pairs.filter(pl.col("id") != pl.col("target"))
    return dict(pairs.select("id", "target").iter_rows())


def merge_mentions(mentions: pl.DataFrame) -> pl.DataFrame:
    """A row for each game, with the last of each detail, and every keyword."""
    last_details = pl.col(DETAILS.names()).drop_nulls().last()
    games = mentions.group_by("id", maintain_order=True).agg(last_details)
    games = games.update(_stock(mentions), on="id")
    for kind in KEYWORD_KINDS:
        keywords = _keywords(mentions, kind)
        games = games.join(keywords, on="id", how="left", maintain_order="left")
    return games


def check_keywords(games: pl.DataFrame, tables: Sequence[ParsedTable]) -> None:
    """Refuse too many keywords or too long a one, which come from a column of text."""
    most = limits.KEYWORDS_PER_GAME
    is_crowded = pl.sum_horizontal(pl.col(KEYWORD_KINDS).list.len()) > most
    largest = pl.max_horizontal(pl.col(KEYWORD_KINDS).list.len())
    for kind in KEYWORD_KINDS:
        longest = pl.col(kind).list.eval(pl.element().str.len_chars()).list.max()
        for failed, cause in (
            (
                is_crowded & (pl.col(kind).list.len() == largest),
                f"more than {most:,} keywords",
            ),
            (longest > LONGEST_ID, f"a keyword longer than {LONGEST_ID} characters"),
        ):
            for game in games.filter(failed)["id"]:
                having = [table for table in tables if kind in table.roles]
                hints = (t.raw.chooser.hint("ignore", *t.roles[kind]) for t in having)
                raise InputError(
                    f"Game {game} has {cause}.\n"
                    f"To do without them, add {' '.join(hints)}"
                )


def _stock(mentions: pl.DataFrame) -> pl.DataFrame:
    """Each game's stock in its last file, in which a variant that is in stock wins.

    A log's rows are no variants, so there the last row wins.
    """
    given = mentions.select("id", "stock", "file", "reviewed").drop_nulls()
    rank = stock_cells.availability(given["stock"]).set(given["reviewed"], 0)
    ordered = given.with_columns(rank=rank).sort("file", "rank", maintain_order=True)
    return ordered.select("id", "stock").unique("id", keep="last")


def _keywords(mentions: pl.DataFrame, kind: str) -> pl.DataFrame:
    """Each game's keywords of one kind, each spelled as it first was."""
    pairs = mentions.select("id", kind).drop_nulls().explode(kind, empty_as_null=True)
    first_spelling = pl.col(kind).first().over(pl.col(kind).str.to_lowercase())
    pairs = pairs.with_columns(first_spelling).unique(maintain_order=True)
    return pairs.group_by("id", maintain_order=True).agg(pl.col(kind).drop_nulls())

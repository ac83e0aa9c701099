"""A split as a folder of files, which another tool can use and `evaluate` can read."""

from pathlib import Path

import polars as pl

from graphrec.core.dataset import KEYWORD_KINDS, Dataset
from graphrec.core.enjoyment import IS_ENJOYED
from graphrec.errors import InputError
from graphrec.evaluate.evaluation_data import EvaluationData
from graphrec.evaluate.splits import Holdout
from graphrec.evaluate.tables import games_table, reviews_table
from graphrec.system.atomic_files import draft_of

# The files' names, up to their first dot.
TRAIN, TEST, GAMES, HIDDEN = "train", "test", "games", "hidden"
# Where a spreadsheet would see a formula, and where an apostrophe has prevented that.
FORMULA = r"^('*\s*[=+@-])"
ESCAPED_FORMULA = r"^'('*\s*[=+@-])"


def write_split(folder: Path, data: EvaluationData, holdout: Holdout) -> None:
    """Write the files. One that is there with other contents is never replaced."""
    is_answer = holdout.held_out.select(IS_ENJOYED).to_series()
    tables = {
        TRAIN: reviews_table(holdout.shown, data.scale),
        TEST: reviews_table(holdout.held_out, data.scale).with_columns(
            answer=is_answer
        ),
        GAMES: _with_keywords_as_json(games_table(data.dataset.games.sort("id"))),
        HIDDEN: data.listings.filter("hidden").select(game=pl.col("id").sort()),
    }
    files = {
        folder / f"{name}.csv": _as_csv(table) if len(table) else None
        for name, table in tables.items()
    }
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} exists already. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        if content:
            with draft_of(path) as draft:
                draft.write_bytes(content)


def _with_keywords_as_json(games: pl.DataFrame) -> pl.DataFrame:
    """A keyword can hold any separator, so a cell of them is a JSON list."""

    def as_json(kind: str) -> pl.Expr:
        in_an_object = pl.struct(kind).struct.json_encode()
        cell = in_an_object.str.strip_prefix(f'{{"{kind}":').str.strip_suffix("}")
        return pl.when(pl.col(kind).list.len() > 0).then(cell).alias(kind)

    return games.with_columns(map(as_json, KEYWORD_KINDS))


def _as_csv(table: pl.DataFrame) -> bytes:
    filled = pl.DataFrame([column for column in table if column.count()])
    escaped = filled.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1"))
    return escaped.write_csv(datetime_format="%Y-%m-%dT%H:%M:%S%.fZ").encode()


def unescaped(dataset: Dataset) -> Dataset:
    """What was read from such files, without the apostrophes that they added."""
    texts = pl.col(pl.String).str.replace(ESCAPED_FORMULA, "$1")
    return Dataset(
        dataset.reviews.with_columns(texts), dataset.games.with_columns(texts)
    )


def files_of(folder: Path, name: str) -> list[Path]:
    """The folder's files of one name, in any format. TRAIN and TEST must be there."""
    found = sorted(folder.glob(f"{name}.*"))
    if not found and name in (TRAIN, TEST):
        raise InputError(
            f"{folder} has no file such as {name}.csv. A folder for --split holds "
            f"{TRAIN}.csv and {TEST}.csv, and can hold {GAMES}.csv."
        )
    return found

"""The role of each column, where its name alone does not settle it."""

import polars as pl

from graphrec.core.titles.product import Kind
from graphrec.errors import InputError
from graphrec.read.column_names import OF_REVIEWS, Roles, plain_name
from graphrec.read.files import Note
from graphrec.read.game_details import are_kinds
from graphrec.read.raw_table import RawTable

REVIEW_TEXT = {
    "text",
    "review",
    "reviewtext",
    "reviewbody",
    "body",
    "comment",
    "content",
}
# Beside a user, these may describe the review and not the game.
OF_EITHER = {"title", "description", "url", "link", "imageurl", "year", "image"}
ID_OR_TITLE = {"game", "product", "item", "movie"}


def roles_of(table: RawTable, cells: pl.DataFrame, note: Note) -> Roles:
    """The roles that the columns' names give them, corrected by what their cells show."""
    empty = [
        column
        for column in cells.columns
        if len(cells) and cells[column].null_count() == len(cells)
    ]
    titles = [column for column in cells.columns if _are_titles(cells[column])]
    roles = table.chooser.roles(table.header, table.layout, empty, titles)
    if "kind" in roles and not are_kinds(cells[roles["kind"][0]]):
        note(
            f"{table.name}: {roles.pop('kind')[0]} is left out, as it holds no kinds such as {', '.join(Kind)}."
        )
    if "game" not in roles and "title" not in roles:
        raise _missing(table, "game")
    game = (roles.get("game") or roles["title"])[0]
    if "user" not in roles and _is_log(table, roles, cells[game]):
        raise _missing(table, "user")
    if "user" not in roles or _is_tagging(table, roles, cells, game, note):
        return {
            role: columns for role, columns in roles.items() if role not in OF_REVIEWS
        }
    has_text = any(plain_name(column) in REVIEW_TEXT for column in table.header)
    for role, (column, *_) in list(roles.items()):
        doubtful = (
            column not in table.chooser.chosen
            and column != game
            and plain_name(column) in OF_EITHER
        )
        if doubtful and not _follows(cells, game, column, unknown=not has_text):
            note(
                f"{table.name}: {column} seems to be the review's. If it is the game's, add --column {role}={column}"
            )
            del roles[role]
    if "title" not in roles and game in titles and game not in table.chooser.chosen:
        roles["title"] = roles.pop("game")
    return roles


def _is_log(table: RawTable, roles: Roles, games: pl.Series) -> bool:
    """A catalogue may well have a rating, but it describes its games, and does not list them again and again."""
    reviewing = any(role in roles for role in OF_REVIEWS)
    describing = len(set(roles) - set(OF_REVIEWS)) > 1
    repeating = games.drop_nulls().n_unique() < 0.8 * games.count()
    return (
        (repeating or not describing)
        if reviewing
        else (repeating and not describing and len(table.header) > 1)
    )


def _is_tagging(
    table: RawTable, roles: Roles, cells: pl.DataFrame, game: str, note: Note
) -> bool:
    """Whether each row is one tag that a user gave a game, as in MovieLens."""
    user, tag = roles["user"][0], roles.get("tag", [""])[0]
    named_so = (
        plain_name(tag) == "tag"
        and user not in table.chooser.chosen
        and not {"rating", "hours"} & set(roles)
    )
    if tagging := named_so and not _follows(cells, game, tag, unknown=False):
        note(
            f"{table.name} was read as tags that users gave. If its rows are also reviews, add --column user={user}"
        )
    return tagging


def _missing(table: RawTable, role: str) -> InputError:
    place = f"{table.name}, line {table.header_line}"
    if table.layout is not None:
        return InputError(
            f"{place}: no header says which column is the user and which the game.\n"
            "Name them by position, as in --column user=1 --column game=2"
        )
    found = ", ".join(column[:40] for column in table.header[:30])
    return InputError(
        f"{place}: no column names the {role}. Found: {found}.\nName it with --column {role}=COLUMN"
    )


def _follows(cells: pl.DataFrame, game: str, column: str, unknown: bool) -> bool:
    """Whether most games with several rows have one value in the column; `unknown` if no game has several."""
    pairs = pl.DataFrame({"game": cells[game], "value": cells[column]}).drop_nulls()
    repeated = (
        pairs.group_by("game")
        .agg(pl.len(), same=pl.col("value").n_unique() == 1)
        .filter(pl.col("len") > 1)
    )
    return (
        bool(repeated["same"].sum() * 2 >= len(repeated)) if len(repeated) else unknown
    )


def _are_titles(cells: pl.Series) -> bool:
    """A column called just "game" holds titles if most of its values are words and not codes."""
    if plain_name(cells.name) not in ID_OR_TITLE:
        return False
    games = cells.drop_nulls().unique()
    wordy = games.str.contains(
        r"\p{L}.* | .*\p{L}|^\p{Lu}\p{Ll}{2,}[\p{L}:'!.-]*$|^\p{Lo}+$"
    )
    return wordy.sum() * 2 >= len(games) > 0

"""The role of each column of one table: names suggest it, and values confirm it."""

import re
from collections.abc import Iterable, Iterator

from graphrec.core.titles.product import Kind
from graphrec.read import column_clues as clues
from graphrec.read import column_names as names
from graphrec.read import file_series, game_details, stock_cells
from graphrec.read.column_clues import Clue
from graphrec.read.column_names import KEY, plain_name, usual_role
from graphrec.read.column_values import are_distinct
from graphrec.read.files import Note
from graphrec.read.numbers import is_guest
from graphrec.read.raw_table import RawTable
from graphrec.read.table import Table

REVIEW_TEXT = re.compile("text|review(text|body)?|body|comments?|content|quote")
ORDER_COLUMN = re.compile("lineitem.*|order(id|number|no|name)|financialstatus")
# Beside a user, these name the row, the reviewer, the shop or the review's tone.
NOT_OF_THE_GAME = {"id", "name", "store", "images", "positive", "negative", "sentiment"}
# Beside a user, these may describe the review and not the game.
OF_EITHER = {"title", "description", "url", "link", "imageurl", "year", "image"}
ID_OR_TITLE = {"game", "product", "item", "movie"}
# An unused column with a usual name of these roles may turn out to have another.
LOOSE_ROLES = (None, "kind", "title", "rating", "date")
STEAM_USER = re.compile(r"(?<!\d)7656\d{13}(?!\d)")


def find_roles(raw: RawTable, date_order: str | None, note: Note) -> Table:
    """The table with its roles, which may still lack a user or a game."""
    table = Table(raw, date_order, note)
    _go_by_names(table)
    if table.has("user") and not table.has("game"):
        column = _acting_as_game(table)
        _guess(table, "title" if plain_name(column) == "name" else "game", column)
    elif table.game and not table.has("user"):
        _guess(table, "user", _acting_as_user(table))
    if _holds_users_tags(table):
        user, tag = (table.hint(role, table.best(role)) for role in ("user", "tag"))
        table.note(
            "read as tags that users gave. "
            f"If its rows are also reviews, add {user} {tag}"
        )
        table.drop_review_roles()
    if table.has("user") and table.game:
        _confirm_reviews(table)
    _confirm_kind(table)
    for clue, column in _fitting(table, clues.strong_clues(table.has("user"))):
        if column in table.cells:
            table.roles.setdefault(clue.role, []).append(column)
    _prefer_title(table)
    table.roles = {role: _columns_to_read(table, role) for role in table.roles}
    if table.game and not table.has("user"):
        _complete_stock(table)
    return table


def point_out_unused(table: Table) -> None:
    """For each role that the table lacks, note the first column that seems to fit."""
    weak = clues.WEAK_IN_REVIEWS if table.has("user") else clues.WEAK_IN_CATALOGUES
    for clue, column in _fitting(table, weak):
        hint = table.hint(clue.role, column)
        if clue.role == "hours":
            hint += f" or {table.hint('minutes', column)}"
        elif clue.role == "date" and not table.values(column).has_review_dates():
            hint = f"{hint} --dates dmy or {hint} --dates mdy"
        table.note(f"{column} seems to hold {clue.contents}. To read it, add {hint}")


def _fitting(table: Table, tried: Iterable[Clue]) -> Iterator[tuple[Clue, str]]:
    """A column for each role that the table lacks, and every column of events."""
    taken = set(table.roles)
    free = [column for column in table.unused if usual_role(column) in LOOSE_ROLES]
    for clue in tried:
        for column in [each for each in free if clue.names(each)]:
            if clue.is_wanted(taken) and clue.test(table.values(column)):
                taken.add(clue.role)
                free.remove(column)
                yield clue, column


def _go_by_names(table: Table) -> None:
    """Give each role every column that its name or an option speaks for, best first."""
    named = table.raw.named_roles
    is_orders = _has_column(table, ORDER_COLUMN)
    for role in names.NAMES:
        columns = [each for each in named.get(role, ()) if each not in table.chosen]
        # An order's own "user_id" is the member of staff who took it.
        columns.sort(key=lambda column: not (is_orders and column == "customer.id"))
        # An empty column gives way to a filled one.
        columns.sort(key=lambda column: not table.cells[column].count())
        if columns := table.chosen_roles.get(role, []) + columns:
            table.roles[role] = columns
    if table.has("hours") and table.has("minutes"):
        del table.roles["hours" if "minutes" in table.chosen_roles else "minutes"]
    for role, column in _in_doubt(table):
        # With no rating beside it, this is the game's author.
        if plain_name(column) == "author" and not table.has("rating"):
            _drop(table, role, column)
    # A user that comes from outside the rows has no fields among them.
    if table.best("user") not in ("", KEY, *file_series.FILE_COLUMNS):
        for role, column in _in_doubt(table):
            if plain_name(column) in NOT_OF_THE_GAME:
                _drop(table, role, column)


def _in_doubt(table: Table) -> list[tuple[str, str]]:
    """Each role and column that no option settles."""
    return [
        (role, column)
        for role, columns in table.roles.items()
        if role not in table.chosen_roles or role in names.ROLES_WITH_MANY
        for column in columns
        if column not in table.chosen
    ]


def _drop(table: Table, role: str, column: str) -> None:
    table.roles[role].remove(column)
    if not table.roles[role]:
        del table.roles[role]


def _has_column(table: Table, pattern: re.Pattern[str]) -> bool:
    return any(pattern.fullmatch(plain_name(column)) for column in table.raw.header)


def _acting_as_game(table: Table) -> str:
    """The column that is the game though no name says so, or ""."""
    title = plain_name(table.game)
    if title and not (title == "title" and _has_column(table, REVIEW_TEXT)):
        return ""
    if KEY in table.unused:
        return KEY
    called = [each for each in table.unused if plain_name(each) in ("id", "name")]
    for column in [] if title else _lone_unknown(table) + called:
        values = table.values(column)
        is_likely = table.has_opinions or plain_name(column) == "name"
        if is_likely and values.pairs_like_reviews(values.users):
            return column
    if table.has_opinions and (column := file_series.id_column(table.raw.files)):
        # A file for one game has each user once.
        values = table.values(column)
        return column if are_distinct(values.cells + " " + values.users) else ""
    return ""


def _acting_as_user(table: Table) -> str:
    """The column that is the user though no name says so, or ""."""
    has_time = table.has("hours", "minutes")
    if KEY in table.unused and (has_time or table.lacks_user):
        return KEY
    for column in _lone_unknown(table) if table.has_opinions else ():
        # A reviewer's name is never taken unasked.
        values = table.values(column)
        is_name = "name" in names.words_of(column) or values.has_words()
        if table.lacks_user and not is_name and values.pairs_like_reviews(values.games):
            return column
    files = table.raw.files
    is_library = has_time and len(files) > 1 and table.games_repeat
    if is_library or all(map(STEAM_USER.search, files)):
        return file_series.id_column(files)
    return ""


def _lone_unknown(table: Table) -> list[str]:
    unknown = [column for column in table.unused if not usual_role(column)]
    is_lone = len(unknown) == 1 and table.raw.layout is None
    return unknown if is_lone and unknown[0] in table.cells else []


def _guess(table: Table, role: str, column: str) -> None:
    if column:
        table.roles[role] = [column]
        example = table.column(column).first(ignore_nulls=True)
        subject = "user" if role == "user" else "game"
        table.note(f'the {subject} is taken from "{column}", such as {example!s}.')


def _holds_users_tags(table: Table) -> bool:
    """Whether each row is one tag that a user gave a game, and no review."""
    if plain_name(table.best("tag")) != "tag" or table.has_opinions or not table.game:
        return False
    tags = table.values(table.best("tag"))
    is_in_doubt = table.has("user") and table.best("user") not in table.chosen
    return is_in_doubt and not tags.follows(tags.games)


def _confirm_reviews(table: Table) -> None:
    """Drop the roles that the values of a log contradict."""
    for role, column in _in_doubt(table):
        is_read = role in names.ROLES_WITH_MANY or column == table.best(role)
        if is_read and (owner := _other_owner(table, role, column)):
            _drop(table, role, column)
            if role == "rating":
                table.roles.setdefault("average_rating", [column])
            rightful = "the user's" if role == "rating" else "the game's"
            table.note(
                f"{column} seems to be the {owner}. "
                f"If it is {rightful}, add {table.hint(role, column)}"
            )


def _other_owner(table: Table, role: str, column: str) -> str | None:
    """Whose a column is, if its values show that its usual role is wrong."""
    values = table.values(column)
    if role == "rating" and values.is_games_average():
        return "game's average, as a game's rows all agree"
    name = plain_name(column)
    if column == table.game or not (role == "tag" or name in OF_EITHER):
        return None
    is_orders = _has_column(table, ORDER_COLUMN)
    is_games = values.follows(values.games)
    if is_orders and name == "tags":
        # Shops tag only some orders, and only on their first row.
        is_games = is_games and 2 * values.cells.count() > len(values.cells)
    elif is_games is None:
        is_games = role == "tag" or not _has_column(table, REVIEW_TEXT)
    if is_games:
        return None
    return "order's" if is_orders else "review's"


def _confirm_kind(table: Table) -> None:
    column = table.best("kind")
    if column and not game_details.are_kinds(table.values(column).cells):
        del table.roles["kind"]
        # Beside a user, a "type" is more often that of an event.
        if not table.has("user") or column in table.chosen:
            kinds = ", ".join(Kind)
            table.note(f"{column} is left out, as it holds no kinds ({kinds}).")


def _complete_stock(table: Table) -> None:
    """Add the columns that bear on a catalogue's stock, after the one that holds it."""
    columns = table.roles.get("stock", [])
    if columns:
        columns += stock_cells.selling_terms(table.cells, table.unused)
    if "stock" not in table.chosen_roles:
        columns += stock_cells.qualifiers(table.cells, table.unused)
    if columns:
        table.roles["stock"] = columns


def _prefer_title(table: Table) -> None:
    """Let games go by title if the column for their id really holds titles."""
    if table.has("title") or not table.has("game"):
        return
    if "game" in table.chosen_roles:
        # To choose a column that is called like an id says that it holds ids.
        role = usual_role(table.game)
        if role == "title" or (not role and table.values(table.game).has_words()):
            table.roles["title"] = table.roles.pop("game")
        return
    for column in table.roles["game"]:
        if plain_name(column) in ID_OR_TITLE and table.values(column).has_words():
            table.roles["title"] = [column]
            _drop(table, "game", column)
            return


def _columns_to_read(table: Table, role: str) -> list[str]:
    """All of a role's columns or the best, and for guests what stands in for it."""
    best, *others = table.roles[role]
    if role in names.ROLES_WITH_MANY:
        return [best, *others]
    for column in others if role == "user" else ():
        if plain_name(column) in names.GUEST_NAMES.split():
            stand_in = table.column(column)
            if stand_in.filter(is_guest(table.column(best), stand_in)).count():
                return [best, column]
    return [best]

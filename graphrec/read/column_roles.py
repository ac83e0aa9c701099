"""The role of each column of one table: names suggest it, and values confirm it."""

import re
from functools import cached_property

import polars as pl

from graphrec.core.titles.product import Kind
from graphrec.read import column_values as values
from graphrec.read import dates, events, file_series, game_details
from graphrec.read.column_choices import FILE_NAME, FILE_NUMBER
from graphrec.read.column_names import (
    GUEST_NAMES,
    KEY,
    NAMES,
    REVIEW_ROLES,
    ROLES_WITH_MANY,
    Roles,
    plain_name,
    suggested_role,
    usual_role,
    usual_roles,
    words_of,
)
from graphrec.read.files import Note
from graphrec.read.raw_table import LINE, RawTable

# Values are checked on so many rows.
CHECKED_ROWS = 50_000
# In a log, at most this share of the rows bring a new game.
MOST_NEW_GAMES = 0.8

REVIEW_TEXT = re.compile("text|review(text|body)?|body|comments?|content|quote")
ORDER_COLUMN = re.compile("lineitem.*|order(id|number|no|name)|financialstatus")
# Beside a user, these name the row, the reviewer, the shop or the review's tone.
NOT_OF_THE_GAME = {"id", "name", "store", "images", "positive", "negative", "sentiment"}
# Beside a user, these may describe the review and not the game.
OF_EITHER = {"title", "description", "url", "link", "imageurl", "year", "image"}
ID_OR_TITLE = {"game", "product", "item", "movie"}
STEAM_USER = r"^7656\d{13}$"


class TableRoles:
    """A table with the roles of its columns. They may still lack a user or a game."""

    def __init__(self, table: RawTable, date_order: str | None, note: Note) -> None:
        self.raw = table
        self.date_order = date_order
        self._note = note
        self.hint = table.chooser.hint
        self.cells = table.data_rows()
        # The columns that `--column` names: by role, and all together.
        self._chosen = table.chooser.chosen(table.header)
        self.chosen = {column for each in self._chosen.values() for column in each}
        self.roles = self._named_roles()
        self._drop_misleading_names()
        self._find_game()
        self._find_user()
        if "user" in self.roles and self.game and not self._is_tagging():
            self._confirm_for_reviews()
        elif "user" not in self.roles:
            self._confirm_kind()
            self._add_suggested()
        self._prefer_title()
        self.roles = {role: self._read_for(role) for role in self.roles}

    @property
    def game(self) -> str | None:
        """The column that tells games apart: their id, or else their title."""
        columns = self.roles.get("game") or self.roles.get("title")
        return columns[0] if columns else None

    @property
    def has_opinions(self) -> bool:
        return not {"rating", "hours", "minutes"}.isdisjoint(self.roles)

    @property
    def describes_games(self) -> bool:
        return not self.roles.keys() <= {*REVIEW_ROLES, "game"}

    @property
    def games_repeat(self) -> bool:
        games = self.top(self.game).drop_nulls() if self.game else pl.Series()
        return games.n_unique() < MOST_NEW_GAMES * len(games)

    @property
    def lacks_user(self) -> bool:
        """Whether it is a log with no user. A catalogue may well have a rating too."""
        if "user" in self.roles or not self.game:
            return False
        if not self.roles.keys().isdisjoint(REVIEW_ROLES):
            return self.games_repeat or not self.describes_games
        has_more = len(self.raw.header) > 1
        return self.games_repeat and not self.describes_games and has_more

    @property
    def unused(self) -> list[str]:
        """The columns of the sample that have no role, and that no option names."""
        used = self.chosen.union(*self.roles.values())
        return [name for name in self.raw.sample.columns[1:] if name not in used]

    def note(self, text: str) -> None:
        self._note(f"{self.raw.name}: {text}")

    def column(self, name: str) -> pl.Series:
        """A column's cells. Those that come from files' names are made when asked."""
        if name in (FILE_NAME, FILE_NUMBER) and name not in self.cells:
            of_file = file_series.stem if name == FILE_NAME else file_series.number
            per_file = pl.Series(map(of_file, self.raw.files), dtype=pl.String)
            offsets = pl.Series(self.raw.offsets, dtype=pl.UInt32)
            files = offsets.search_sorted(self.cells[LINE], side="left") - 1
            self.cells = self.cells.with_columns(per_file.gather(files).alias(name))
        return self.cells[name]

    def top(self, name: str) -> pl.Series:
        """The first cells of a column, which are enough to check it by."""
        return self.column(name).head(CHECKED_ROWS)

    def _drop(self, role: str, column: str) -> None:
        self.roles[role].remove(column)
        if not self.roles[role]:
            del self.roles[role]

    def _named_roles(self) -> Roles:
        """Every column that may have each role, best first."""
        free = [name for name in self.raw.header if name not in self.chosen]
        named = self.raw.layout or usual_roles(free)
        roles: Roles = {}
        for role in NAMES:
            columns = [name for name in named.get(role, ()) if name in free]
            # An empty column gives way to a filled one.
            columns.sort(key=lambda name: not self.cells[name].count())
            if columns := self._chosen.get(role, []) + columns:
                roles[role] = columns
        return roles

    def _drop_misleading_names(self) -> None:
        if "hours" in self.roles and "minutes" in self.roles:
            del self.roles["hours" if "minutes" in self._chosen else "minutes"]
        for column in self._free("user"):
            # With no rating beside it, this is the game's author.
            if plain_name(column) == "author" and "rating" not in self.roles:
                self._drop("user", column)
            # An order's own "user_id" is the member of staff who took it.
            if column == "customer.id" and self._is_orders:
                self.roles["user"].sort(key=lambda name: name != "customer.id")
        # A user that comes from outside the rows has no fields among them.
        if self.roles.get("user", [KEY])[0] in (KEY, FILE_NAME, FILE_NUMBER):
            return
        for role in list(self.roles):
            for column in self._free(role):
                if plain_name(column) in NOT_OF_THE_GAME:
                    self._drop(role, column)

    def _find_game(self) -> None:
        """If no name says which column is the game, take one that acts like it."""
        if "user" not in self.roles or "game" in self.roles:
            return
        titles = self.roles.get("title", [])
        if titles and not (self._has_review_text and plain_name(titles[0]) == "title"):
            return
        if KEY in self.unused:
            self.roles["game"] = [KEY]
            return
        users = self.top(self.roles["user"][0])
        for column in self._lone_unknown() + self._called("id", "name"):
            if not titles and values.pairs_like_reviews(self.top(column), users):
                is_name = plain_name(column) == "name"
                if self.has_opinions or is_name:
                    self._guess("title" if is_name else "game", column)
                    return
        of_file = self._file_column() if self.has_opinions else None
        # A file for one game has each user once.
        if of_file and values.are_distinct(self.top(of_file) + " " + users):
            self._guess("game", of_file)

    def _find_user(self) -> None:
        """If no name says which column is the user, take one that acts like it."""
        if "user" in self.roles or not self.game:
            return
        has_time = "hours" in self.roles or "minutes" in self.roles
        is_log = self.lacks_user
        if KEY in self.unused and (is_log or has_time):
            self._guess("user", KEY)
            return
        for column in self._lone_unknown() if is_log and self.has_opinions else ():
            # A reviewer's name is never taken unasked.
            users = self.top(column)
            is_name = "name" in words_of(column) or values.are_titles(users)
            if not is_name and values.pairs_like_reviews(users, self.top(self.game)):
                self._guess("user", column)
                return
        if of_file := self._file_column():
            is_steam_id = self.top(of_file).str.contains(STEAM_USER).all()
            is_library = has_time and len(self.raw.files) > 1 and self.games_repeat
            if is_steam_id or is_library:
                self._guess("user", of_file)

    def _guess(self, role: str, column: str) -> None:
        self.roles[role] = [column]
        example = next(iter(self.top(column).drop_nulls()), "")
        subject = "user" if role == "user" else "game"
        self.note(f'the {subject} is taken from "{column}", such as {example}.')

    def _lone_unknown(self) -> list[str]:
        unknown = [name for name in self.unused if not usual_role(name)]
        is_lone = len(unknown) == 1 and self.raw.layout is None
        return unknown if is_lone and unknown[0] in self.cells else []

    def _called(self, *names: str) -> list[str]:
        return [column for column in self.unused if plain_name(column) in names]

    def _file_column(self) -> str | None:
        """The part of the files' names that may be an id, if any is."""
        if file_series.are_numbered_by_id(self.raw.files):
            return FILE_NUMBER
        return FILE_NAME if file_series.are_named_by_id(self.raw.files) else None

    def _is_tagging(self) -> bool:
        """If each row is one tag that a user gave, make it a catalogue, and say so."""
        user = self.roles["user"][0]
        tag = self.roles.get("tag", [""])[0]
        if plain_name(tag) != "tag" or user in self.chosen or self.has_opinions:
            return False
        if self._follows_game(tag):
            return False
        self.note(
            "read as tags that users gave. If its rows are also reviews, add "
            f"{self.hint('user', user)} {self.hint('tag', tag)}"
        )
        for role in REVIEW_ROLES:
            self.roles.pop(role, None)
        return True

    def _confirm_for_reviews(self) -> None:
        for role in list(self.roles):
            for column in self._free(role):
                owner = self._other_owner(role, column)
                if owner is None:
                    if role not in ROLES_WITH_MANY:
                        break
                    continue
                self._drop(role, column)
                if role == "rating":
                    self.roles.setdefault("average_rating", [column])
                rightful = "the user's" if role == "rating" else "the game's"
                self.note(
                    f"{column} seems to be the {owner}. "
                    f"If it is {rightful}, add {self.hint(role, column)}"
                )
        for column in self._called("name"):
            if "title" not in self.roles and self._names_games(self.top(column)):
                self.roles["title"] = [column]
        self._confirm_kind()
        self._add_suggested()

    def _names_games(self, names: pl.Series) -> bool:
        """A "name" may be the reviewer's, unless it clearly goes with the game."""
        users_have_several = values.follows(names, self._users) is False
        is_games = users_have_several and values.is_one_per_game(names, self._games)
        return is_games and values.are_titles(names)

    def _other_owner(self, role: str, column: str) -> str | None:
        """Whose a column is, if its values show that its usual role is wrong."""
        if column == self.game:
            return None
        if role == "rating":
            is_average = self._is_games_average(column)
            return "game's average, as a game's rows all agree" if is_average else None
        name = plain_name(column)
        if role == "tag":
            # Shops tag an order on its first row only, so there a blank differs too.
            of_order = self._is_orders and name == "tags"
            follows = self._follows_game(column, count_blanks=of_order)
            is_games = follows or (follows is None and not of_order)
        elif name in OF_EITHER:
            follows = self._follows_game(column)
            is_games = follows or (follows is None and not self._has_review_text)
        else:
            return None
        if is_games:
            return None
        return "order's" if self._is_orders else "review's"

    def _confirm_kind(self) -> None:
        for column in self.roles.get("kind", [])[:1]:
            if not game_details.are_kinds(self.top(column)):
                del self.roles["kind"]
                # Beside a user, a "type" is more often that of an event.
                if "user" not in self.roles or column in self.chosen:
                    kinds = ", ".join(Kind)
                    self.note(f"{column} is left out, as it holds no kinds ({kinds}).")

    def _add_suggested(self) -> None:
        for column in self.unused:
            role = suggested_role(column, in_reviews="user" in self.roles)
            if not role or (role in self.roles and role != "action"):
                continue
            is_unknown = usual_role(column) in (None, "kind") and column in self.cells
            if is_unknown and self._fits(role, column):
                self.roles.setdefault(role, []).append(column)

    def _fits(self, role: str, column: str) -> bool:
        """Whether a column's values bear out the role that its name suggests."""
        cells = self.top(column)
        match role:
            case "action":
                return events.are_events(self.column(column))
            case "date":
                is_date = values.are_review_dates(cells, self.date_order)
                return is_date and not self._follows_game(column)
            case "rating":
                is_own = not values.follows(cells, self._users, values.NEARLY_ALL)
                is_own = is_own and not self._follows_game(column, share=1)
                return is_own and values.are_ratings(cells)
            case "title":
                return values.are_titles(cells) and values.are_distinct(cells)
            case "year":
                return 2 * dates.years(cells).count() > cells.count()
            case _:
                return values.are_titles(cells)

    def _prefer_title(self) -> None:
        """Let games go by title if the column for their id really holds titles."""
        columns = self.roles.get("game", [])
        if "title" in self.roles or not columns:
            return
        if "game" in self._chosen:
            # To choose a column that is called like an id says that it holds ids.
            role = usual_role(columns[0])
            if role == "title" or (not role and values.are_titles(self._games)):
                self.roles["title"] = self.roles.pop("game")
            return
        for column in columns:
            is_vague = plain_name(column) in ID_OR_TITLE
            if is_vague and values.are_titles(self.top(column)):
                self.roles["title"] = [column]
                self._drop("game", column)
                return

    def _read_for(self, role: str) -> list[str]:
        """All of a role's columns or the best, and for guests what stands in for it."""
        best, *others = self.roles[role]
        if role in ROLES_WITH_MANY:
            return [best, *others]
        for column in others:
            if role == "user" and plain_name(column) in GUEST_NAMES.split():
                stand_in = self.column(column)
                is_guest = values.is_guest(self.column(best), stand_in)
                if stand_in.filter(is_guest).count():
                    return [best, column]
        return [best]

    def _free(self, role: str) -> list[str]:
        """The role's columns that are still in doubt, as no option settles them."""
        if role in self._chosen and role not in ROLES_WITH_MANY:
            return []
        return [name for name in self.roles.get(role, ()) if name not in self.chosen]

    def _follows_game(
        self, column: str, share: float = 0.5, count_blanks: bool = False
    ) -> bool | None:
        cells = self.top(column).fill_null("") if count_blanks else self.top(column)
        if count_blanks:
            # Games that are blank throughout say nothing.
            tagged = self._games.filter(cells != "").implode()
            cells = cells.set(~self._games.is_in(tagged).fill_null(False), None)
        return values.follows(cells, self._games, share)

    def _is_games_average(self, column: str) -> bool:
        rows = {"user": self._users, "game": self._games, "rating": self.top(column)}
        distinct = pl.DataFrame(rows).unique()
        return values.is_games_average(distinct["rating"], distinct["game"])

    @property
    def _users(self) -> pl.Series:
        return self.top(self.roles["user"][0])

    @property
    def _games(self) -> pl.Series:
        return self.top(self.game or LINE)

    @cached_property
    def _has_review_text(self) -> bool:
        return any(REVIEW_TEXT.fullmatch(plain_name(c)) for c in self.raw.header)

    @cached_property
    def _is_orders(self) -> bool:
        return any(ORDER_COLUMN.fullmatch(plain_name(c)) for c in self.raw.header)

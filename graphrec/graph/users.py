"""One user in the graph."""

from datetime import UTC, datetime, timedelta

from graphrec.errors import NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.results import KeywordCount, Review, UserView

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def need_user(database: Database, user: str | None) -> None:
    """Refuse an empty store, and a user who is named but not in it."""
    read_state(database).need_games()
    if user is not None and not database.read("lookup/has_user", user=user)[0]["known"]:
        raise NotFoundError(
            f'No user has the id "{user}". '
            "For someone new, ask by the games that they liked."
        )


def read_user(database: Database, user: str, top: int) -> UserView:
    need_user(database, user)
    (row,) = database.read("lookup/show_user", user=user, top=top)
    history = [
        Review(game, title, rating, hours, _as_datetime(at))
        for game, title, rating, hours, at in row["history"]
    ]
    keywords = [KeywordCount(*keyword) for keyword in row["keywords"]]
    return UserView(user, row["reviews"], history, keywords)


def delete_reviews(database: Database, user: str, games: list[str]) -> list[str]:
    """Delete the user's reviews of these games, and return those that had one."""
    rows = database.write("data/delete_reviews", user=user, games=games)
    return rows[0]["games"] if rows else []


def _as_datetime(milliseconds: int | None) -> datetime | None:
    if milliseconds is None:
        return None
    return EPOCH + timedelta(milliseconds=milliseconds)


def some_users(database: Database, most: int) -> list[str]:
    return [row["user"] for row in database.read("lookup/some_users", most=most)]

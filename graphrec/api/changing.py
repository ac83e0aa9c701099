"""Small changes that the next query sees."""

import math
import time

from graphrec.api.asking import pick_games
from graphrec.api.communities import follow_model
from graphrec.api.connection import Connection
from graphrec.api.jobs import changing_data, job
from graphrec.errors import InputError, NotFoundError, NotReadyError
from graphrec.graph.database import Database
from graphrec.graph.finding import find_games
from graphrec.graph.forgetting import fingerprint
from graphrec.graph.models import describe, stored_models
from graphrec.graph.ranking import need_user
from graphrec.graph.state import read_state, update_state
from graphrec.progress import Progress
from graphrec.results import Listing, ModelInfo
from graphrec.scale import Scale


def review(connection: Connection, user: str, name: str, rating: float | None, hours: float | None) -> Listing:
    import polars as pl

    from graphrec.dataset import GAMES, LONGEST_ID, REVIEWS, Dataset, liking
    from graphrec.graph.data import write_dataset

    if not user.strip() or user != user.strip() or len(user) > LONGEST_ID:
        raise InputError(f"A user's id has 1 to {LONGEST_ID} characters, and no space at either end.")
    if hours is not None and not 0 <= hours < math.inf:
        raise InputError(f"Hours are 0 or more, not {hours:g}.")
    database = connection.database
    scale = Scale(read_state(database).scale or Scale.stars)
    worst, best = scale.ends
    if rating is not None and not 0 <= rating <= best:
        raise InputError(f"This store's ratings go from {worst} to {best}, so {rating:g} does not fit.")
    (game,) = pick_games(connection, [name])
    with changing_data(database):
        # Later than all else of this user's, even if a file's dates ran ahead of the clock.
        newest = database.read("newest_review", user=user, hash=fingerprint(user))[0]["at"]
        row = user, game.game, rating, None, hours, max(_now(), (newest or 0) + 1)
        games = pl.DataFrame([{"id": game.game}], GAMES)
        reviews = pl.DataFrame([row], REVIEWS, orient="row").with_columns(liked=liking(pl.lit(scale.value)))
        write_dataset(database, Dataset(reviews, games))
    return game


def remove_review(connection: Connection, user: str, name: str) -> list[Listing]:
    database = connection.database
    need_user(database, user)
    listings = find_games(database, [name], connection.progress)[0].listings
    with changing_data(database):
        removed = database.write("delete_reviews", user=user, games=[listing.game for listing in listings])
    if not removed:
        raise NotFoundError(f'{user} has no review of "{name}".')
    return [listing for listing in listings if listing.game in removed[0]["games"]]


def hide(connection: Connection, name: str, hidden: bool) -> list[Listing]:
    database = connection.database
    read_state(database).need_games()
    listings = find_games(database, [name], connection.progress)[0].listings
    rows = [{"id": listing.game, "hidden": hidden or None} for listing in listings if listing.hidden != hidden]
    database.write("set_games", changes=(0, len(rows)), rows=rows)
    return [Listing(listing.game, listing.title, listing.reviews, hidden) for listing in listings]


def forget(database: Database, user: str) -> int:
    read_state(database).need_games()
    with changing_data(database):
        removed = database.write("forget_user", user=user, hash=fingerprint(user), at=_now())
    if not removed:
        raise NotFoundError(f'No user has the id "{user}".')
    return int(removed[0]["reviews"])


def rollback(database: Database, progress: Progress) -> ModelInfo:
    read_state(database).need_model()
    with job(database):
        state = read_state(database)
        if state.previous is None:
            raise NotReadyError(f"No model from before model {state.model} is kept. `graphrec train` makes a new one.")
        update_state(database, model=state.previous, previous=None)
        follow_model(database, progress)
        return describe(stored_models(database)[state.previous], state.previous)


def _now() -> int:
    return int(time.time() * 1000)

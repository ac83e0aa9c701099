"""Changes that need no training: reviews, hiding, forgetting and rolling back."""

import math
from dataclasses import replace

from graphrec.api.communities import follow_model
from graphrec.api.connection import Connection
from graphrec.api.locks import changing_data, job
from graphrec.api.names import pick_game
from graphrec.core.scale import Scale
from graphrec.errors import InputError, NotFoundError, NotReadyError
from graphrec.graph import hiding
from graphrec.graph.database import Database
from graphrec.graph.matching import find_games
from graphrec.graph.models import describe, stored_models
from graphrec.graph.state import read_state, update_state
from graphrec.graph.users import delete_reviews, need_user
from graphrec.progress import Progress
from graphrec.results import Listing, ModelInfo
from graphrec.system import clock


def review(
    connection: Connection,
    user: str,
    name: str,
    rating: float | None,
    hours: float | None,
) -> Listing:
    import polars as pl

    from graphrec.core.dataset import REVIEWS, liking
    from graphrec.graph.review_writer import write_review

    _need_valid_id(user)
    if hours is not None and not 0 <= hours < math.inf:
        raise InputError(f"Hours are 0 or more, not {hours:g}.")
    database = connection.database
    # A load that we wait for can replace the scale and the game, so both are looked up
    # under the lock.
    with changing_data(database):
        scale = Scale(read_state(database).scale or Scale.stars)
        _need_on_scale(rating, scale)
        game = pick_game(connection, name, exact=True)
        values = {"user": user, "game": game.game, "rating": rating, "hours": hours}
        row = pl.DataFrame([values | {"at": clock.now()}], REVIEWS)
        write_review(database, row.with_columns(liked=liking(pl.lit(scale.value))))
    return game


def _need_valid_id(user: str) -> None:
    from graphrec.core.dataset import LONGEST_ID

    if not user or user != user.strip() or len(user) > LONGEST_ID:
        raise InputError(
            f"A user's id has 1 to {LONGEST_ID} characters, and no space at either end."
        )


def _need_on_scale(rating: float | None, scale: Scale) -> None:
    worst, best = scale.ends
    half_a_star = worst / 2  # Many sites that count from 1 allow it.
    if rating is not None and not half_a_star <= rating <= best:
        raise InputError(
            f"This store's ratings go from {worst} to {best}, "
            f"so {rating:g} does not fit."
        )


def remove_review(connection: Connection, user: str, name: str) -> list[Listing]:
    database = connection.database
    with changing_data(database):
        need_user(database, user)
        (match,) = find_games(database, [name], connection.progress, exact=True)
        listings = match.listings
        removed = delete_reviews(database, user, [each.game for each in listings])
    if not removed:
        raise NotFoundError(f'{user} has no review of "{name}".')
    return [listing for listing in listings if listing.game in removed]


def hide(connection: Connection, name: str) -> list[Listing]:
    database = connection.database
    with changing_data(database):
        (match,) = find_games(database, [name], connection.progress, exact=True)
        hiding.hide(database, match)
    return [replace(listing, hidden=True) for listing in match.editions]


def unhide(connection: Connection, name: str) -> list[Listing]:
    database = connection.database
    with changing_data(database):
        try:
            (match,) = find_games(database, [name], connection.progress, exact=True)
        except NotFoundError:
            if hiding.unhide_absent(database, name):
                return [Listing(name, None, 0, hidden=False)]
            raise
        hiding.unhide(database, match)
    return [replace(listing, hidden=False) for listing in match.editions]


def forget(connection: Connection, user: str) -> int:
    from graphrec.api.skipped_rows import purge_skipped
    from graphrec.graph.forgetting import forget_user, read_forgotten

    _need_valid_id(user)
    database = connection.database
    with changing_data(database):
        reviews = forget_user(database, user)
        purge_skipped(connection, read_forgotten(database)["hash"])
    return reviews


def rollback(database: Database, progress: Progress) -> ModelInfo:
    read_state(database).need_model()
    with job(database):
        state = read_state(database)
        if state.previous is None:
            raise NotReadyError(
                f"No model from before model {state.model} is kept. "
                "`graphrec train` makes a new one."
            )
        update_state(database, model=state.previous, previous=None)
        follow_model(database, progress)
        return describe(stored_models(database)[state.previous], state.previous)

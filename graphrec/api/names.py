"""From the ids and titles that a caller gives to games."""

import math
from collections.abc import Sequence

from graphrec.api.connection import Connection
from graphrec.errors import InputError
from graphrec.graph.matching import Match, find_games
from graphrec.results import Listing


def pick_game(connection: Connection, name: str, exact: bool = False) -> Listing:
    """One listing for a name, with a note if there was a choice."""
    (match,) = find_games(connection.database, [name], connection.progress, exact)
    first, *others = match.listings
    if others:
        connection.progress.note(
            f'"{name}": took {first.name}, '
            f"the most reviewed of {len(match.listings)} listings."
        )
    return first


def match_liked_and_disliked(
    connection: Connection,
    liked: Sequence[str],
    disliked: Sequence[str],
    also_liked: Sequence[Match] = (),
) -> tuple[list[Match], list[Match]]:
    """What the names mean, each side distinct and sorted. No game may be on both."""
    found = find_games(connection.database, [*liked, *disliked], connection.progress)
    good = _distinct([*found[: len(liked)], *also_liked])
    bad = _distinct(found[len(liked) :])
    if both := listing_weights(good).keys() & listing_weights(bad):
        raise InputError(f"{min(both)} is both liked and disliked.")
    return good, bad


def _distinct(matches: list[Match]) -> list[Match]:
    by_game = {match.editions[0].game: match for match in matches}
    return [by_game[game] for game in sorted(by_game)]


def listing_weights(matches: list[Match], total: float = 1.0) -> dict[str, float]:
    """Each name counts `total`, which is shared among the listings that it means.

    The well-known listings count more, but not so much that one platform rules.
    """
    weights = {}
    for match in matches:
        sizes = {each.game: math.sqrt(1 + each.reviews) for each in match.editions}
        for game, size in sizes.items():
            weights[game] = total * size / sum(sizes.values())
    return weights

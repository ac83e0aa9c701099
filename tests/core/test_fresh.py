from typing import NamedTuple

import pytest

from graphrec.core.fresh import Fresh, Kin
from graphrec.core.shape import Shape


class Entry(NamedTuple):
    game: str
    score: float


# Capitals are new. A is an edition of a, and S is in the series of s and t.
SCORES = {"a": 9, "s": 8, "t": 7, "N": 6, "b": 5, "c": 4, "A": 3, "S": 2, "M": 1}
KIN = {game: Kin(game.lower() + (game == "S") * "2", None) for game in SCORES}
KIN |= {game: KIN[game]._replace(series="saga") for game in "stS"}


@pytest.mark.parametrize(
    ("usual", "best_new", "places", "mixed"),
    [
        ("astb", "NM", 2, "asNM"),
        ("asNb", "NM", 1, "asNb"),
        ("asNb", "NM", 2, "asNM"),
        ("astb", "", 2, "astb"),
        ("ab", "M", 1, "abM"),
        ("astb", "A", 1, "stbA"),
        ("astb", "S", 1, "asbS"),
    ],
)
def test_new_releases_take_the_last_places_or_those_of_their_kin(
    usual, best_new, places, mixed
):
    def entries(games):
        return [Entry(game, SCORES[game]) for game in games]

    fresh = Fresh(Shape(top=4, fresh=places), dict.fromkeys("NASM", "new"))
    assert fresh.mixed(entries(usual), entries(best_new), KIN) == entries(mixed)

import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.dataset import GAMES, REVIEWS, Dataset
from graphrec.core.histories import Histories
from graphrec.core.model import IN_ANY_ORDER, IN_ORDER, LIKELY, QUALITY_SIGNAL
from graphrec.core.score_parts import PARTS
from graphrec.core.shape import Shape
from graphrec.core.tastes import PLACE_DECAY
from graphrec.core.titles.listings import listings_of
from graphrec.learn.training import Training, ablations, train
from graphrec.learn.validation import ValidationSplit
from graphrec.learn.weights import USUAL
from graphrec.progress import SILENT
from graphrec.rank.all_users import rank_everyone
from graphrec.rank.rules import Rules


def dataset(histories, games=(), dated=True):
    rows = [
        {"user": user, "game": game, "at": day * 86_400_000 if dated else None}
        for user, had in histories.items()
        for day, game in enumerate(had)
    ]
    reviews = pl.DataFrame(rows, REVIEWS)
    described = {game["id"]: game for game in games}
    ids = dict.fromkeys([*reviews["game"], *described])
    return Dataset(
        reviews,
        pl.DataFrame([described.get(game, {"id": game}) for game in ids], GAMES),
    )


def lists(data, top=10):
    return dict(
        rank_everyone(train(data), Catalogue(data.games), data.reviews, Shape(top))
    )


def chains(users=600):
    """Twelve series of eight games. Each user plays some of one series, in order."""
    chance = random.Random(0)
    histories = {}
    for user in range(users):
        series, start = chance.randrange(12), chance.randrange(5)
        histories[f"u{user}"] = [
            f"s{series}-{part}" for part in range(start, start + chance.randint(2, 4))
        ]
    return histories


def test_a_user_with_one_review_is_offered_what_comes_next():
    histories = chains()
    followers = sum({"s3-2", "s3-3"} <= set(had) for had in histories.values())
    first = lists(dataset(histories | {"new": ["s3-2"]}))["new"][0]
    assert (first.game, first.because) == (
        "s3-3",
        f"{followers} players of s3-2 went on to it",
    )


def test_held_out_recall_beats_popularity_where_there_is_a_pattern():
    scores = train(dataset(chains())).held_out
    assert scores.users == 120
    assert scores.recall > 0.95
    assert scores.popular_recall < 0.4


def test_held_out_reviews_reach_neither_the_vectors_nor_the_lists():
    # Only the held-out last review ties a user's games to its answer, so a leak would
    # be the only way to find it.
    histories = {
        f"u{user}": [f"a{user}", f"b{user}", f"c{user}"] for user in range(500)
    }
    assert train(dataset(histories)).held_out.recall < 0.05


def test_every_other_held_out_user_has_their_whole_last_sitting_hidden():
    day = 86_400_000
    rows = [
        {"user": f"u{user}", "game": game, "at": (100 - user) * day + since}
        for user in range(2)
        for game, since in zip("abcd", (-9 * day, 0, 1000, 2000), strict=True)
    ]
    split = ValidationSplit(
        Dataset(pl.DataFrame(rows, REVIEWS), dataset({"u": "abcd"}).games)
    )
    assert split.training_reviews.length.tolist() == [1, 3]
    assert split.catalogue.ids[split.answers].to_list() == ["b", "d"]


def test_a_game_without_reviews_takes_the_place_of_games_like_it():
    games = [
        {
            "id": f"s{series}-{part}",
            "title": f"Saga{series} Part{part}",
            "category": [f"kind{series}"],
        }
        for series in range(12)
        for part in range(9)
    ]
    listed = lists(dataset(chains() | {"new": ["s3-2"]}, games))["new"]
    assert "s3-8" in [game.game for game in listed]
    assert not any(
        "players of Saga3 Part2 went" in game.because
        for game in listed
        if game.game == "s3-8"
    )


def test_a_bare_entry_that_extends_a_title_is_taken_for_a_likely_add_on():
    games = [
        {"id": "s3-3", "title": "Moss Keep"},
        {"id": "bare", "title": "Moss Keep - Short Film Contest"},
        {"id": "tagged", "title": "Moss Keep - Deep Winter", "tag": ["Puzzle"]},
    ]
    model = train(dataset(chains(), games))
    likely = dict(zip(model.games, model.prior[:, LIKELY], strict=True))
    assert likely["bare"] == pytest.approx(likely["tagged"] - 3, abs=0.01)


def test_one_review_is_enough_to_train():
    assert lists(dataset({"u": ["a"]})) == {"u": []}


def libraries(order):
    """Each user has six games of one of forty shelves, listed in the `order` given."""
    chance = random.Random(0)
    owned = [
        [10 * shelf + n for n in chance.sample(range(10), 6)]
        for shelf in chance.choices(range(40), k=1200)
    ]
    return dataset(
        {
            f"u{user}": [f"g{game}" for game in order(games)]
            for user, games in enumerate(owned)
        },
        dated=False,
    )


def roughly_by_release(games):
    chance = random.Random(str(games))
    return sorted(games, key=lambda game: game * 3 % 10 + chance.gauss(0, 2))


@pytest.mark.parametrize(
    ("order", "memory"),
    [
        (list, IN_ANY_ORDER),
        (sorted, IN_ANY_ORDER),
        (lambda games: sorted(games, key=lambda game: game * 3 % 10), IN_ANY_ORDER),
        (roughly_by_release, IN_ORDER),
    ],
    ids=["shuffled", "sorted by id", "in one fixed order", "roughly by release"],
)
def test_training_finds_out_whether_rows_have_an_order(order, memory):
    model = train(libraries(order))
    assert model.memory == memory


def test_rows_sorted_by_hours_are_not_taken_for_a_history():
    data = libraries(roughly_by_release)
    played = data.reviews.with_columns(
        hours=100.0 - pl.int_range(pl.len()).over("user")
    )
    assert train(Dataset(played, data.games)).memory == IN_ANY_ORDER


def test_an_ablation_gives_its_part_no_weight():
    models = dict(ablations(dataset(chains())))
    assert list(models) == [None, *PARTS]
    assert (
        models["next"].weights["next"]
        == ((0, 0), (0, 0))
        != models[None].weights["next"]
    )
    assert models[None].prior[:, :QUALITY_SIGNAL].any()
    assert not models["popular"].prior[:, :QUALITY_SIGNAL].any()


def test_a_keyword_path_counts_by_rarity():
    games = [
        {"id": "a", "category": ["x", "y"]},
        {"id": "b", "tag": ["X"]},
        {"id": "c", "category": ["y"]},
        {"id": "d"},
    ]
    keywords = Catalogue(pl.DataFrame(games, GAMES)).keywords
    # Each keyword has the rarity ln(4 games / 2 that have it), and the second of a game
    # counts less than its first.
    rarity, shrinkage = np.log(2), CONSTANTS.keyword_shrinkage
    of_a, of_b = (
        rarity / np.sqrt(rarity**2 * squares + shrinkage)
        for squares in (1 + PLACE_DECAY**2, 1)
    )
    assert np.allclose(
        (keywords @ keywords.T).toarray()[1], [of_a * of_b, of_b**2, 0, 0]
    )


@given(
    arrays(
        np.float32,
        st.tuples(st.integers(1, 300), st.just(3)),
        elements=st.sampled_from([-np.inf, 0, 1, 2, 3]),
    ),
    st.integers(1, 12),
    st.integers(1, 40),
)
def test_choosing_is_a_stable_sort_that_keeps_one_game_of_a_work(totals, top, editions):
    works = np.arange(len(totals)) // editions
    ids, users = (
        pl.Series([f"{game:03}" for game in range(len(works))]),
        pl.Series(["a", "b", "c"]),
    )
    games = pl.DataFrame([{"id": id_} for id_ in ids], GAMES)
    catalogue = Catalogue(
        games, listings_of(games).with_columns(work=pl.Series(works).cast(pl.String))
    )
    rules = Rules(
        catalogue, Histories.of(REVIEWS.to_frame(), users, ids), users, Shape()
    )
    top = min(top, len(works))
    for user, found in enumerate(
        rules.choose(totals.T, np.arange(3), top).games.tolist()
    ):
        first_of_work = {}
        for game in sorted(
            np.flatnonzero(totals[:, user] > -np.inf),
            key=lambda game: -totals[game, user],
        ):
            first_of_work.setdefault(works[game], game)
        assert found == [*first_of_work.values(), *[-1] * top][:top]


def test_the_same_data_gives_the_same_model():
    first, second = (train(libraries(roughly_by_release)) for _ in range(2))
    assert np.array_equal(first.target, second.target)
    assert np.array_equal(first.prior, second.prior)
    assert first.weights == second.weights


def test_training_in_pieces_of_users_counts_the_same(monkeypatch):
    data = libraries(roughly_by_release)
    whole = train(data)
    monkeypatch.setattr("graphrec.core.histories.REVIEWS_AT_ONCE", 500)
    assert len(list(ValidationSplit(data).all_reviews.pieces())) > 3
    in_pieces = train(data)
    for name in "next", "together":
        difference = in_pieces.neighbours[name] - whole.neighbours[name]
        assert abs(difference).sum() < 0.01 * whole.neighbours[name].sum()
    players = [model.counts["players"].max() for model in (in_pieces, whole)]
    assert players[0] == players[1] > 0


def test_weights_are_also_learned_against_games_that_only_a_prior_keeps_down(
    monkeypatch,
):
    monkeypatch.setattr("graphrec.learn.training.LIKELIEST_CANDIDATES", 3)
    monkeypatch.setattr("graphrec.learn.training.CLOSEST_CANDIDATES", 3)
    split = ValidationSplit(libraries(roughly_by_release))
    games = Training(split, SILENT)._candidates(USUAL | {"count": (50.0, 0.0)}).games
    likeliest, closest = games[:, :3], games[:, 3:]
    reviews = split.all_reviews.count
    assert reviews[closest[closest >= 0]].mean() < reviews[likeliest].mean()
    assert all(len(set(row[row >= 0])) == (row >= 0).sum() for row in games)

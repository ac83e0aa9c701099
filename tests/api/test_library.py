"""Lists for a library, which stands in for a stored user."""

import io
import json

import polars as pl
import pytest
from support import SAMPLE

import graphrec
from graphrec import LibraryMatch


def games(ranking):
    return [entry.game for entry in ranking.games]


def steams_file(*owned):
    rows = [{"appid": id, "name": name, "playtime_forever": 600} for id, name in owned]
    return io.BytesIO(json.dumps({"response": {"games": rows}}).encode())


def test_hours_count_as_those_of_a_stored_user(store):
    owners = {"a": "1 2 3", "b": "1 2 4", "c": "4 5 6", "d": "3 5 6 7", "me": "1 5 7"}
    rows = [(user, game) for user, owned in owners.items() for game in owned.split()]
    reviews = pl.DataFrame(rows, ["user", "game"], orient="row")
    reviews = reviews.with_columns(hours=pl.Series([9.0] * 13 + [300, 0, 3]))
    store.load(reviews)
    library = reviews.filter(user="me").drop("user")
    for method in "hybrid", "item-knn":
        stored = store.recommend("me", method=method).games
        assert store.recommend(library=library, method=method).games == stored
    assert store.recommend(library=[1, 5, 7]).games != store.recommend("me").games


def test_ratings_and_dates_count_as_those_of_a_stored_user(sample):
    reviews = pl.read_csv(SAMPLE[0])
    user = reviews.filter(rating=1)["user"][0]
    library = reviews.filter(user=user).unique("timestamp", maintain_order=True)
    assert len(library) == sample.user(user).reviews
    brought = sample.recommend(library=library.drop("user").reverse())
    assert brought.games == sample.recommend(user).games
    assert brought.games != sample.recommend(library=library.select("game")).games


def test_a_library_is_counted_and_not_stored(sample, server, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("PORTAL 2\nbraid\nMoss Keep\n", encoding="utf-8")
    before = sample.status()
    done = server.run("recommend", "--library", file, "--format", "json")
    assert done.stderr.splitlines() == [
        "Not in the store: Moss Keep.",
        "Known games of the library: 2 of 3.",
    ]
    assert json.loads(done.stdout)["library"] == {"games": 3, "known": 2}
    assert sample.status() == before


def test_no_game_of_a_long_library_is_listed(sample):
    everything = games(sample.recommend(top=1000, popularity=1))
    owned, others = everything[:-5], everything[-5:]
    unknown = [f"Unknown {n}" for n in range(5000 - len(owned))]
    ranking = sample.recommend(library=owned + unknown, popularity=1)
    assert ranking.library == LibraryMatch(games=5000, known=len(owned))
    assert sorted(games(ranking)) == sorted(others)


def test_titles_count_where_the_ids_are_another_shops(sample):
    by_title = sample.recommend(library=steams_file(("x", "Braid"), ("y", "Portal")))
    clashing = steams_file(("minecraft", "Braid"), ("y", "Portal"))
    assert sample.recommend(library=clashing).games == by_title.games


def test_an_id_counts_for_a_game_that_was_renamed(sample):
    owned = steams_file(("braid", "Braid"), ("portal", "Portal"), ("minecraft", "Mc"))
    assert sample.recommend(library=owned).library == LibraryMatch(3, 3)


def test_a_library_goes_with_a_user_liked_games_and_words(sample):
    own = {review.game for review in sample.user("u1", top=1000).history}
    owned = games(sample.recommend("u1", about="puzzle", top=3))
    ranking = sample.recommend(
        "u1", library=[*owned, *own], liked=["Minecraft"], about="puzzle", top=5
    )
    assert len(ranking.games) == 5
    assert {*own, *owned, "minecraft"}.isdisjoint(games(ranking))


def test_a_library_of_unknown_games_is_an_error(sample):
    with pytest.raises(graphrec.NotFoundError, match=r"none .*: Moss Keep; 110\."):
        sample.recommend(library=["Moss Keep", 110])

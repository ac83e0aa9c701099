"""Random sequences of changes on a real server, against what must be true.

For a longer search, set SEQUENCE_SEED=2 and SEQUENCE_ROUNDS=10.
"""

import copy
import os
import random
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

import polars as pl
import pytest

import graphrec

SEED, ROUNDS = (
    int(os.environ.get("SEQUENCE_SEED", 1)),
    int(os.environ.get("SEQUENCE_ROUNDS", 2)),
)
USERS = ["ann", "bob", "cy", "Jos\u00e9", "77"]
# Each game's id, title and work.
CATALOGUE = {
    "p1": ("Portal", "Portal"),
    "p2": ("Portal 2", "Portal 2"),
    "p2x": ("Portal 2 - Xbox 360", "Portal 2"),
    "p2g": ("Portal 2 Gold Edition", "Portal 2"),
    "br": ("Braid", "Braid"),
    "brx": ("Braid - PC", "Braid"),
    "fez": ("Fez", "Fez"),
    "220": ("Half-Life 2", "Half-Life 2"),
}
YEAR_2020, YEAR = 1_577_836_800_000, 365 * 86_400_000
ROUND = [
    *["load", "review", "hide"] * 2,
    *[
        "replace",
        "remove_review",
        "unhide",
        "forget",
        "train",
        "rollback",
        "backup",
        "restore",
    ],
    *["delete_game", "annotate", "date_by_hand"],
]


def editions(work, games):
    return {game for game in games if CATALOGUE[game][1] == work}


def now():
    """A time that is later than all before it, and earlier than all after it."""
    time.sleep(0.002)
    moment = int(time.time() * 1000)
    time.sleep(0.002)
    return moment


@dataclass
class Truth:
    games: set = field(default_factory=set)
    reviews: dict = field(default_factory=dict)  # (user, game): (time, rating)
    forgotten: dict = field(default_factory=dict)  # user: time
    hidden_games: set = field(default_factory=set)
    hidden_works: set = field(default_factory=set)
    let_out: set = field(
        default_factory=set
    )  # Editions of a hidden work that were unhidden by their id.
    noted: set = field(
        default_factory=set
    )  # Users and games that were given a note by hand.
    models: list = field(default_factory=list)  # The newest first.
    active: int | None = None
    previous: int | None = None

    @property
    def users(self):
        return {user for user, _ in self.reviews}

    def take(self, reviews):
        for (user, game), review in reviews.items():
            if review[0] > self.forgotten.get(user, 0):
                self.reviews[user, game] = max(
                    review, self.reviews.get((user, game), review)
                )
        for work in self.hidden_works:
            self.hidden_games |= editions(work, self.games) - self.let_out


class Run:
    """Each step changes the store, and the truth as the docs say that it should."""

    def __init__(self, server, folder, seed):
        self.server, self.store, self.folder = server, server.store, folder
        self.random, self.truth, self.backups, self.trainings = (
            random.Random(seed),
            Truth(),
            [],
            0,
        )

    def pick(self, values):
        return self.random.choice(sorted(values))

    def load(self, replace=False):
        pairs = {(self.pick(USERS), self.pick(CATALOGUE)) for _ in range(8)}
        # A row is old, or else newer than every forgetting so far.
        times = [
            now()
            if self.random.random() < 0.3
            else YEAR_2020 + self.random.randrange(YEAR)
            for _ in pairs
        ]
        reviews = {
            pair: (at, self.random.randint(1, 5))
            for pair, at in zip(sorted(pairs), times, strict=True)
        }
        rows = [
            (
                user,
                game,
                CATALOGUE[game][0],
                rating,
                datetime.fromtimestamp((at + 0.5) / 1000, UTC),
            )
            for (user, game), (at, rating) in reviews.items()
        ]
        frame = pl.DataFrame(
            rows, ["user", "game", "title", "rating", "date"], orient="row"
        )
        self.store.load(frame, scale="stars", replace=replace, train=False)
        truth = self.truth
        if replace:
            truth.games, truth.reviews, truth.models, truth.active, truth.previous = (
                set(),
                {},
                [],
                None,
                None,
            )
        truth.games |= {game for _, game in pairs}
        truth.take(reviews)

    def replace(self):
        self.load(replace=True)

    def review(self):
        user, game, rating = (
            self.pick(USERS),
            self.pick(self.truth.games),
            self.random.randint(1, 5),
        )
        before = now()
        self.store.review(user, game, rating)
        newest = self.store.user(user).history[0]
        at = round(newest.at.timestamp() * 1000)
        assert (newest.game, before < at < now()) == (game, True)
        self.truth.reviews[user, game] = at, rating

    def remove_review(self):
        user, game = self.pick(self.truth.reviews)
        self.store.remove_review(user, game)
        del self.truth.reviews[user, game]

    def name_games(self, among):
        """An id or a title, and the games and the work that it means."""
        game = self.pick(among)
        work = CATALOGUE[game][1]
        return (
            (game, {game}, None)
            if self.random.random() < 0.5
            else (work, editions(work, self.truth.games), work)
        )

    def hide(self):
        name, games, work = self.name_games(self.truth.games)
        assert {listing.game for listing in self.store.hide(name)} == games
        self.truth.hidden_games |= games
        self.truth.let_out -= games
        self.truth.hidden_works |= {work} - {None}

    def unhide(self):
        truth = self.truth
        name, games, _ = self.name_games(
            truth.hidden_games & truth.games or truth.games
        )
        self.store.unhide(name)
        truth.hidden_games -= games
        work = CATALOGUE[min(games)][1]
        if (
            work in truth.hidden_works
            and editions(work, truth.games) & truth.hidden_games
        ):
            truth.let_out |= games
        else:
            truth.hidden_works.discard(work)

    def forget(self):
        truth, user = self.truth, self.pick(USERS)
        theirs = [pair for pair in truth.reviews if pair[0] == user]
        assert self.store.forget(user) == len(theirs)
        truth.reviews = {
            pair: review for pair, review in truth.reviews.items() if pair not in theirs
        }
        truth.forgotten[user] = now()
        truth.noted.discard(user)

    def train(self):
        truth = self.truth
        self.trainings += 1
        assert self.store.train(force=True).id == self.trainings
        truth.previous, truth.active = truth.active, self.trainings
        truth.models = [model for model in (truth.active, truth.previous) if model]

    def rollback(self):
        truth = self.truth
        if truth.previous is None:
            with pytest.raises(graphrec.NotReadyError):
                self.store.rollback()
            self.train()
            return
        self.store.rollback()
        truth.active, truth.previous = truth.previous, None

    def backup(self):
        self.store.backup(path := self.folder / f"{len(self.backups)}.graphrec")
        self.backups.append((path, copy.deepcopy(self.truth)))

    def restore(self):
        path, then = self.random.choice(self.backups)
        self.store.restore(path)
        truth = self.truth
        truth.games, truth.reviews = set(then.games), {}
        truth.models, truth.active, truth.previous = (
            then.models,
            then.active,
            then.previous,
        )
        truth.hidden_games |= then.hidden_games
        truth.hidden_works |= then.hidden_works
        truth.let_out = (truth.let_out | then.let_out) - truth.hidden_games
        truth.take(then.reviews)

    def delete_game(self):
        truth, game = self.truth, self.pick(self.truth.games)
        self.server.cypher("MATCH (game:Game {id: $id}) DETACH DELETE game", id=game)
        truth.games.remove(game)
        truth.reviews = {
            pair: review for pair, review in truth.reviews.items() if pair[1] != game
        }
        truth.noted.discard(game)

    def annotate(self):
        name = self.pick(self.truth.users | self.truth.games)
        self.server.cypher(
            "MATCH (node:User|Game {id: $id}) SET node:Noted, node.note = $id "
            "MERGE (mine:Model {name: 'PS5'}) MERGE (mine)-[:ABOUT]->(node)",
            id=name,
        )
        self.truth.noted.add(name)

    def date_by_hand(self):
        user, game = self.pick(self.truth.reviews)
        self.server.cypher(
            "MATCH (:User {id: $user})-[review:REVIEWED]->(:Game {id: $game}) "
            "SET review.at = date('2020-01-01')",
            user=user,
            game=game,
        )
        self.truth.reviews[user, game] = YEAR_2020, self.truth.reviews[user, game][1]

    def check(self):
        truth, cypher = self.truth, self.server.cypher
        stored = cypher(
            "MATCH (user:User)-[r:REVIEWED]->(game) "
            "RETURN user.id, game.id, datetime(toString(r.at)).epochMillis, r.rating, "
            "r.liked"
        )
        due = [
            (*pair, at, rating, (rating - 1) / 4)
            for pair, (at, rating) in truth.reviews.items()
        ]
        assert sorted(stored) == sorted(due)
        games = cypher(
            "MATCH (game:Game) RETURN game.id, game.title, game.hidden IS NOT NULL"
        )
        assert sorted(games) == sorted(
            (game, CATALOGUE[game][0], game in truth.hidden_games)
            for game in truth.games
        )
        noted = cypher(
            "MATCH (:Model {name: 'PS5'})-[:ABOUT]->(node:Noted) "
            "WHERE node.note = node.id RETURN node.id"
        )
        assert sorted(name for (name,) in noted) == sorted(truth.noted)
        assert [model.id for model in self.store.models()] == truth.models
        assert self.store.status().model == truth.active
        if truth.active and truth.reviews:
            self.check_list(self.pick(truth.users))

    def check_list(self, user):
        """With so few games, a list holds one edition of every work that the user may
        be shown.
        """
        truth = self.truth
        owned = {CATALOGUE[game][1] for whose, game in truth.reviews if whose == user}
        allowed = {
            game
            for game in truth.games - truth.hidden_games
            if CATALOGUE[game][1] not in owned
        }
        in_bulk = next(
            ranking for ranking in self.store.recommend_all() if ranking.user == user
        )
        for ranking in self.store.recommend(user), in_bulk:
            listed = [entry.game for entry in ranking.games]
            assert set(listed) <= allowed
            assert sorted(CATALOGUE[game][1] for game in listed) == sorted(
                {CATALOGUE[game][1] for game in allowed}
            )


def test_any_sequence_of_changes_leaves_the_store_as_it_must_be(
    store, server, tmp_path
):
    run = Run(server, tmp_path, SEED)
    steps = ["load", "train", "backup"]
    for _ in range(ROUNDS):
        steps += run.random.sample(ROUND, len(ROUND))
    for number, step in enumerate(steps):
        print(number, step)  # pytest shows it on a failure.
        while len(run.truth.reviews) < 2:
            run.load()
        getattr(run, step)()
        run.check()

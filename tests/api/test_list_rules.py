"""The rules of every list, and that Cypher and the matrices give the same lists."""

import csv
import io
import json
import random
from functools import partial
from itertools import islice

import polars as pl
import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import SAMPLE, agreement, real_data

from graphrec.graph.candidates import NARROW
from graphrec.web.app import build_app
from graphrec.web.tokens import Tokens

pytestmark = pytest.mark.large_store

KEYWORDS = [
    "Puzzle",
    "RPG",
    "PC",
    "Co-op",
    "Racing",
    "Valve",
    "Xbox 360",
    "Nintendo Switch",
]
HIDDEN = "minecraft"


class Shop:
    """The sample, with a second listing of every fifth game, a hidden game, and a game
    that came after training.
    """

    def __init__(self, server):
        games, reviews = pl.read_csv(SAMPLE[1]), pl.read_csv(SAMPLE[0])
        ports = games[::5].with_columns(
            pl.col("game") + "-port", pl.col("title") + " - Xbox 360"
        )
        moved = (pl.col("game") + "-port").is_in(ports["game"].implode()) & (
            pl.col("timestamp") % 7 < 3
        )
        reviews = reviews.with_columns(
            game=pl.when(moved).then(pl.col("game") + "-port").otherwise("game")
        )
        late = pl.DataFrame(
            [
                {
                    "game": "late",
                    "title": "Late",
                    "keywords": "Puzzle|Valve",
                    "developer": "Valve",
                }
            ]
        )
        self.store = server.holding("shop", reviews, pl.concat([games, ports]))
        self.store.load(late, train=False)
        self.store.hide(HIDDEN)
        self.keywords = {
            game: {*keywords.split("|"), maker}
            for table in (games, ports, late)
            for game, keywords, maker in table.select(
                "game", "keywords", "developer"
            ).rows()
        }
        self.owned = {
            user: set(had) for user, had in reviews.group_by("user").agg("game").rows()
        }

    def qualifying(self, user, with_, without, among, exclude, editions):
        """The works that may be listed, each with its listings, worked out from the
        files alone.
        """
        had = {work(game, editions) for game in (*self.owned[user], *exclude)}
        found = {}
        for game, keywords in self.keywords.items():
            passes = all(
                keywords & set(group.split("|")) for group in with_
            ) and keywords.isdisjoint(without)
            if (
                passes
                and game != HIDDEN
                and work(game, editions) not in had
                and (among is None or game in among)
            ):
                found.setdefault(work(game, editions), set()).add(game)
        return found


def work(game, editions):
    return game if editions else game.removesuffix("-port")


@pytest.fixture(scope="module")
def shop(server):
    return Shop(server)


IDS = pl.read_csv(SAMPLE[1])["game"].to_list()
FILTERS = st.fixed_dictionaries(
    {
        "with_": st.lists(
            st.lists(st.sampled_from(KEYWORDS), min_size=1, max_size=2).map("|".join),
            max_size=2,
        ),
        "without": st.lists(st.sampled_from(KEYWORDS), max_size=2),
        "among": st.none()
        | st.lists(
            st.sampled_from([*IDS, "late", "portal-port", "unknown"]), max_size=60
        ),
        "exclude": st.lists(st.sampled_from(IDS), max_size=5),
        "editions": st.booleans(),
    }
)
USERS = st.integers(1, 40).map("u{}".format)


def check_rules(shop, user, games, top, filters):
    allowed = shop.qualifying(user, **filters)
    works = [work(game["game"], filters["editions"]) for game in games]
    assert len(set(works)) == len(works) == min(top, len(allowed))
    assert all(
        game["game"] in allowed.get(each, ())
        for game, each in zip(games, works, strict=True)
    )
    assert [game["rank"] for game in games] == list(range(1, len(games) + 1))


def as_dicts(ranking):
    return [{"game": game.game, "rank": game.rank} for game in ranking.games]


@settings(max_examples=150)
@given(USERS, st.sampled_from([1, 10, 50, 500]), st.sampled_from([0, 0, 0.6]), FILTERS)
def test_a_list_in_cypher_obeys_the_rules(shop, user, top, diversity, filters):
    ranking = shop.store.recommend(user, top=top, diversity=diversity, **filters)
    check_rules(shop, user, as_dicts(ranking), top, filters)
    assert all(
        sum(game.parts.values()) == pytest.approx(game.score, abs=1e-9)
        for game in ranking.games
    )
    scores = [game.score for game in ranking.games]
    assert diversity or scores == sorted(scores, reverse=True)


@settings(max_examples=8)
@given(st.sampled_from([3, 10, 500]), st.sampled_from([0, 0, 0.6]), FILTERS)
def test_lists_from_matrices_obey_the_rules_and_agree_with_cypher(
    shop, top, diversity, filters
):
    lists = shop.store.recommend_all(top=top, diversity=diversity, **filters)
    lists = [next(lists) for _ in range(30)]
    for ranking in lists:
        check_rules(shop, ranking.user, as_dicts(ranking), top, filters)
    assert (
        agreement(
            lists,
            lambda user: shop.store.recommend(
                user, top=top, diversity=diversity, **filters
            ),
        )
        >= 0.98
    )


@settings(max_examples=5, suppress_health_check=list(HealthCheck))
@given(USERS, FILTERS)
def test_a_list_from_the_command_line_obeys_the_rules(
    shop, server, tmp_path, user, filters
):
    options = [f"--with={group}" for group in filters["with_"]] + [
        f"--without={name}" for name in filters["without"]
    ]
    options += ["--editions"] if filters["editions"] else []
    if filters["among"] is not None:
        (tmp_path / "stock.txt").write_text(
            "".join(f"{game}\n" for game in filters["among"])
        )
        options += ["--among", tmp_path / "stock.txt"]
    mailed = "".join(
        f"{user},{game}\nsomeone else,portal-2\n" for game in filters["exclude"]
    )
    (tmp_path / "mailed.csv").write_text(f"user,game\n{mailed}")
    done = server.run(
        "recommend",
        user,
        *options,
        "--exclude",
        tmp_path / "mailed.csv",
        "--format",
        "json",
    )
    check_rules(shop, user, json.loads(done.stdout)["games"], 10, filters)


@settings(max_examples=25)
@given(USERS, FILTERS)
def test_a_list_over_http_obeys_the_rules(shop, user, filters):
    asked = {name.removesuffix("_"): value for name, value in filters.items()}
    with TestClient(build_app(shop.store, Tokens()), "http://127.0.0.1") as client:
        check_rules(
            shop,
            user,
            client.post("/recommend", json={"user": user, **asked}).json()["games"],
            10,
            filters,
        )


def test_similar_agrees_with_similar_for_all(shop):
    lists = list(shop.store.similar_all())
    assert len(lists) == len(shop.keywords)
    assert agreement(lists[::8], shop.store.similar) >= 0.98


def test_last_weeks_lists_can_be_excluded_for_everyone(shop, server, tmp_path):
    def pairs(text):
        return {(row["user"], row["game"]) for row in csv.DictReader(io.StringIO(text))}

    first = server.run("recommend", "--all", "--top", 2).stdout
    (tmp_path / "mailed.csv").write_text(first, encoding="utf-8")
    second = server.run(
        "recommend", "--all", "--top", 2, "--exclude", tmp_path / "mailed.csv"
    ).stdout
    assert first.startswith("user,rank,game,title,score,because")
    assert len(pairs(first)) == len(pairs(second)) == 6000
    assert pairs(first).isdisjoint(pairs(second))


def test_a_game_that_the_model_has_not_seen_counts_at_once(shop):
    assert "late" in [
        game.game for game in shop.store.recommend("u1", with_=["Valve"], top=30).games
    ]
    assert shop.store.recommend(liked=["late"]).games[0].parts["keywords"] > 0


def test_a_title_stands_for_all_its_listings_without_a_note(shop, server):
    title = pl.read_csv(SAMPLE[1])["title"][5]
    done = server.run(
        "recommend",
        "--liked",
        title.upper(),
        "--editions",
        "--top",
        500,
        "--format",
        "json",
    )
    unlisted = shop.keywords.keys() - {
        game["game"] for game in json.loads(done.stdout)["games"]
    }
    assert (unlisted, done.stderr) == ({IDS[5], f"{IDS[5]}-port", HIDDEN}, "")


def test_showing_a_title_takes_the_most_reviewed_listing_and_says_so(shop, server):
    title = pl.read_csv(SAMPLE[1])["title"][5]
    assert (
        f"took {title} ({IDS[5]}), the most reviewed of 2 listings"
        in server.run("show", "game", title).stderr
    )
    assert shop.store.game(f"{title} - Xbox 360").game == f"{IDS[5]}-port"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["amazon-games-rated", "steam-reviews"])
def test_cypher_and_matrices_agree_on_real_data(server, name):
    store = server.holding(name, real_data(name))
    # The Amazon set has almost nobody with one review.
    games = [
        game
        for (game,) in server.cypher(
            "MATCH (:User)-[:REVIEWED {order: 0}]->(g) RETURN g.id LIMIT 100"
        )
    ]
    store.load(
        pl.DataFrame({"user": [f"new {n}" for n in range(100)], "game": games}),
        train=False,
    )
    lists = list(store.recommend_all())
    single = {
        user
        for (user,) in server.cypher(
            "MATCH (u:User) WHERE COUNT { (u)--() } = 1 RETURN u.id"
        )
    }
    assert agreement(random.Random(0).sample(lists, 100), store.recommend) >= 0.98
    assert (
        agreement(
            [ranking for ranking in lists if ranking.user in single][:100],
            store.recommend,
        )
        >= 0.98
    )
    common = store.keywords(top=1)[0]
    assert common.games > NARROW
    for shape in {"with_": [common.keyword]}, {"without": [common.keyword]}:
        filtered = list(islice(store.recommend_all(**shape), 60))
        assert agreement(filtered, partial(store.recommend, **shape)) >= 0.98
    held_out = store.status().held_out
    if (
        name == "amazon-games-rated"
    ):  # On the Steam reviews nearly everyone has the same few games, and the two tie.
        assert held_out.recall > 1.5 * held_out.popular_recall

import json
import re

import polars as pl
import pytest
from support import write

import graphrec
from graphrec.core.reasons import cited_title


def ids(ranking):
    return [game.game for game in ranking.games]


def test_a_user_is_offered_the_sequel_with_a_reason_in_their_own_games(sample, server):
    answer = json.loads(server.run("recommend", "u1", "--format", "json").stdout)
    assert (answer["user"], answer["model"]) == ("u1", 1)
    sequel = next(game for game in answer["games"] if game["game"] == "portal-2")
    assert list(sequel)[:6] == ["rank", "game", "title", "score", "parts", "because"]
    assert re.match(r"\d+ players who liked Portal ", sequel["because"])
    assert "shares Puzzle" in sequel["because"]
    assert sequel["year"] == 2011


def test_every_claim_about_other_players_is_true(sample, server):
    entries = [
        (ranking.user, game)
        for ranking in sample.recommend_all()
        for game in ranking.games
    ][:2000]
    pairs = server.cypher(
        "MATCH (a)<-[x:REVIEWED]-()-[y:REVIEWED]->(b) "
        "WHERE x.liked >= 0.75 AND y.liked >= 0.75 "
        "RETURN a.title, b.id, count(*), count(CASE WHEN y.order > x.order THEN 1 END)"
    )
    counts = {
        (title, game): {"liked it too": both, "went on to like it": later}
        for title, game, both, later in pairs
    }
    liked = set(
        server.cypher(
            "MATCH (u)-[r:REVIEWED]->(g) WHERE r.liked >= 0.5 RETURN u.id, g.title"
        )
    )
    titles = {cited_title(title): title for _, title in liked}
    checked = 0
    for user, game in entries:
        if claim := re.search(
            r"(\d+) players who liked (.+) (liked it too|went on to like it)",
            game.because,
        ):
            assert (user, titles[claim[2]]) in liked
            assert int(claim[1]) == counts[titles[claim[2]], game.game][claim[3]]
            checked += 1
    assert checked > 1000


def test_a_plain_recommendation_imports_nothing_heavy(sample, server):
    imported = server.spawn(
        "recommend", "u1", env={"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    modules = {line.split("|")[-1].strip() for line in imported.splitlines()}
    assert "neo4j" in modules
    assert modules.isdisjoint(
        {"gensim", "scipy", "polars", "sklearn", "fastapi", "networkx", "jgo"}
    )


def test_liked_games_count_alike_in_any_order(sample):
    one, other = (
        sample.recommend(liked=["Portal 2", "braid"]),
        sample.recommend(liked=["BRAID", "portal-2"]),
    )
    assert one == other
    assert {"portal-2", "braid"}.isdisjoint(ids(one))


def test_a_disliked_game_pushes_its_neighbours_down(sample):
    def score(**named):
        return (
            sample.recommend(liked=["Portal"], among=["fifa-15"], **named)
            .games[0]
            .score
        )

    assert score(disliked=["FIFA 14"]) < score() - 0.5


def test_a_keyword_serves_someone_with_no_history_and_adds_to_a_user(sample):
    racing = set(ids(sample.recommend(with_=["Racing"], top=100)))
    assert set(ids(sample.recommend(keywords=["racing"]))) <= racing
    first = ids(sample.recommend("u1", keywords=["Racing"], liked=["FIFA 14"]))[0]
    assert first in racing or first.startswith("fifa")
    assert sample.recommend(keywords=["racing"]).games[0].because.endswith("has Racing")


def test_with_nothing_to_go_by_the_list_says_that_it_is_only_popular(sample):
    assert {game.because for game in sample.recommend().games} == {"popular overall"}


def test_similar_finds_the_same_series(sample):
    assert ids(sample.similar("fifa 14"))[0].startswith("fifa")


def test_diversity_keeps_one_series_from_filling_the_list(sample):
    def sims(diversity):
        listed = sample.recommend(
            liked=["The Sims 2"], top=3, diversity=diversity
        ).games
        return sum(game.title.startswith("The Sims") for game in listed)

    assert sims(0) > sims(1) == 1


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("stardw vally", "stardew-valley"),
        ("PORTAL", "portal"),
        ("potral 2", "portal-2"),
        ("hollow kni", "hollow-knight"),
        ("half-life-2", "half-life-2"),
        ('title:"braid" AND (*) ~^ \\ /', "braid"),
    ],
)
def test_search_forgives_typos_and_takes_lucene_syntax_as_text(sample, typed, found):
    assert sample.search(typed)[0].game == found


@pytest.mark.parametrize("typed", ["", "*:*", "zzzzqqqq", "+"])
def test_a_search_that_matches_nothing_is_empty(sample, typed):
    assert sample.search(typed) == []


def test_show_gives_a_history_a_games_keywords_and_a_keywords_games(sample, server):
    user = sample.user("u1")
    assert [review.title for review in user.history] == [
        "The Witness",
        "Limbo",
        "Braid",
        "Portal",
    ]
    assert (user.keywords[0].keyword, user.keywords[0].games) == ("Puzzle", 4)
    assert "Portal 2" in server.run("show", "game", "portal").stdout
    assert "Portal 2" in server.run("show", "keyword", "PUZZLE").stdout


@pytest.mark.parametrize("game", ["Portal 2", "FIFA 14"])
def test_an_explanation_adds_up(sample, game):
    found = sample.explain("u1", game)
    assert sum(found.parts.values()) == pytest.approx(found.score, abs=1e-9)
    for part, amount in found.parts.items():
        assert sum(
            one.amount for one in found.contributions if one.part == part
        ) == pytest.approx(amount, abs=1e-9)
    sources = {one.source for one in found.contributions if one.part == "vector"}
    assert sources == {"portal", "braid", "limbo", "the-witness"}


def test_an_explanation_matches_the_list(sample):
    third = sample.recommend("u1").games[2]
    found = sample.explain("u1", third.game)
    assert (found.rank, found.score, found.parts, found.why_not) == (
        3,
        third.score,
        third.parts,
        None,
    )


@pytest.mark.parametrize(
    ("game", "shape", "why"),
    [
        ("Portal", {}, "u1 has reviewed it"),
        (
            "Portal 2",
            {"with_": ["Racing|RPG"]},
            "it is filtered out: it lacks Racing|RPG",
        ),
        ("Portal 2", {"without": ["puzzle"]}, "it is filtered out: it has Puzzle"),
        ("Portal 2", {"among": ["fez"]}, "it is filtered out: it is not among"),
        (
            "Portal 2",
            {"exclude": [("u1", "portal-2")]},
            "it is filtered out: it is excluded",
        ),
        ("FIFA 14", {}, "below number 10"),
    ],
)
def test_an_explanation_says_why_a_game_is_missing(sample, game, shape, why):
    found = sample.explain("u1", game, **shape)
    assert found.rank is None
    assert why in found.why_not


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["recommend", "nobody"], 1, 'No user has the id "nobody"'),
        (["recommend", "--liked", "Portal 3"], 1, "Nearest: Portal"),
        (["recommend", "u1", "--with", "Puz"], 1, "Nearest: Puzzle"),
        (["recommend", "u1", "--among", "missing.csv"], 1, "missing.csv"),
        (
            ["recommend", "--liked", "Braid", "--disliked", "braid"],
            1,
            "both liked and disliked",
        ),
        (["recommend", "\udcff"], 1, "not valid text"),
        (["recommend"], 2, "Give a USER"),
        (["recommend", "u1", "--all"], 2, "Give a USER"),
        (["recommend", "u1", "--top", "0"], 2, "--top"),
        (["recommend", "u1", "--popularity", "2"], 2, "--popularity"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(
    sample, server, arguments, status, says
):
    done = server.run(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert says in done.stderr


def test_an_empty_store_and_a_store_without_a_model_say_so(store, tmp_path):
    with pytest.raises(graphrec.NotReadyError, match="The store is empty"):
        store.recommend("a")
    store.load(write(tmp_path, reviews="user,game / a,1"), train=False)
    with pytest.raises(graphrec.NotReadyError, match="no model yet"):
        store.recommend("a")
    assert store.status().problems == (
        "The store has no model yet. Run `graphrec train`.",
    )


def test_ties_break_by_id(store):
    games = pl.DataFrame(
        {"game": ["c", "b", "B", "a"], "title": ["Cc", "Dd", "Ee", "Ff"]}
    )
    store.load(pl.DataFrame({"user": ["u"], "game": ["x"]}), games)
    (everyone,) = store.recommend_all(top=3)
    assert [game.game for game in store.recommend("u", top=3).games] == ["B", "a", "b"]
    assert [game.game for game in everyone.games] == ["B", "a", "b"]


def test_a_string_is_not_taken_for_a_list(store):
    with pytest.raises(graphrec.InputError, match="takes a list"):
        store.recommend(liked="Portal")

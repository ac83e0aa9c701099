"""What makes a list good, on the invented shop in a real store."""

import json
import re
from functools import partial

import invented
import pytest
from fastapi.testclient import TestClient
from invented import ADD_ONS, CAST, HARDWARE, LEAGUE, SAGA
from support import agreement

import graphrec
from graphrec.graph.statements import statement
from graphrec.web.app import build_app
from graphrec.web.tokens import Tokens

pytestmark = pytest.mark.large_store

CATALOGUE = invented.games().vstack(
    invented.LATE.cast({"positive_ratings": int, "negative_ratings": int})
)
TITLES = dict(CATALOGUE.select("game", "title").rows())
TAGS = {game: tags.split("|") for game, tags in CATALOGUE.select("game", "tags").rows()}
NOT_GAMES = {*ADD_ONS, *HARDWARE, "guide"}


@pytest.fixture
def shop(server):
    return invented.stocked(server)


@pytest.fixture
def client(shop):
    with TestClient(build_app(shop, Tokens()), "http://127.0.0.1") as opened:
        yield opened


def ids(ranking):
    return [game.game for game in ranking.games]


def having(tag, ranking):
    return sum(tag in TAGS[game] for game in ids(ranking))


def entries(store, games, user=None, **asked):
    return {
        game.game: game
        for game in store.recommend(user, among=games, top=len(games), **asked).games
    }


@pytest.mark.parametrize("how", ["long at", "fond of"])
def test_hours_and_ratings_say_how_much_a_game_counts(shop, how):
    farming, racing = (
        shop.recommend(f"{how} {genre}", popularity=0.2)
        for genre in ("farming", "racing")
    )
    assert having("Farming", farming) >= 7
    assert having("Farming", racing) <= 3


def test_games_that_nobody_plays_or_most_dislike_sink(shop):
    found = entries(shop, ["loved", "unplayed", "disliked"], "farmer")
    for flop in "unplayed", "disliked":
        assert found[flop].parts["quality"] < found["loved"].parts["quality"] - 1
    assert {*found} & {*ids(shop.recommend("farmer", top=5))} == {"loved"}


def test_a_bad_review_pushes_its_like_away_as_disliking_does(shop):
    def gap(user, **asked):
        found = entries(shop, ["horror1", "racing1"], user, popularity=0.2, **asked)
        return found["horror1"].score - found["racing1"].score

    assert gap("scared puzzler") < gap("puzzler") - 2
    assert gap("puzzler", disliked=["horror0"]) < gap("puzzler") - 2


@pytest.mark.parametrize("user", ["scared puzzler", "only scared"])
def test_a_bad_review_is_never_cited(shop, user):
    reasons = [
        game.because for game in shop.recommend(user, with_=["Horror"], top=50).games
    ]
    assert len(reasons) == 36
    assert [reason for reason in reasons if TITLES["horror0"] in reason] == []


def test_the_catalogues_ratings_lift_a_good_unreviewed_game_over_junk(shop):
    found = entries(shop, ["praised", "junk"], liked=["harvest"])
    assert found["praised"].score > found["junk"].score + 2
    assert {*found} & {*ids(shop.recommend(liked=["harvest"]))} == {"praised"}


def test_a_shared_word_in_a_title_is_likeness_only_in_a_series(shop):
    assert entries(shop, ["namesake"], liked=["harvest"])["namesake"].parts["text"] == 0
    assert entries(shop, ["saga2"], liked=["saga1"])["saga2"].parts["text"] > 0


def test_a_store_feature_is_no_path_between_games(shop):
    found = entries(shop, ["racing4", "horror4"], liked=["racing0"])
    assert found["horror4"].parts["keywords"] == 0
    assert found["racing4"].parts["keywords"] > 1


def test_a_game_loaded_since_training_gets_and_enters_a_good_list(shop):
    assert (shop.status().games > 200, shop.status().games_since_training) == (True, 1)
    assert having("Farming", shop.similar("Late Orchard")) == 10
    assert "late" in ids(shop.recommend(liked=["Golden Harvest"]))


def test_the_dial_goes_from_hidden_gems_to_the_likeliest_next(shop):
    gems, usual, likeliest = (
        shop.recommend(liked=["puzzle0"], popularity=dial) for dial in (0, None, 1)
    )
    assert having("Puzzle", gems) == having("Puzzle", usual) == 10
    assert "arena" in ids(likeliest)
    reviews = dict(invented.reviews()["game"].value_counts().rows())
    assert sum(map(reviews.get, ids(gems))) < 0.7 * sum(
        map(reviews.get, ids(likeliest))
    )


def in_cypher(server, **ask):
    return server.driver.execute_query(statement("recommend"), ask=ask).records


def test_the_default_leans_more_to_taste_for_named_games_than_for_a_history(
    shop, server
):
    asks = {"liked": ["puzzle0"]}, {"user": "puzzler"}, {"user": "u0"}, {}
    named, short, long, nobody = (
        in_cypher(server, **ask)[0]["notes"]["dial"] for ask in asks
    )
    assert 0 < named < short < long < nobody <= 1


def test_every_interface_takes_the_dial_and_the_kind(shop, server, client):
    wanted = ids(shop.recommend("farmer", popularity=1, kind="all"))
    assert (
        ids(shop.recommend("farmer", kind="all"))
        != wanted
        != ids(shop.recommend("farmer", popularity=1))
    )
    asked = {"user": "farmer", "popularity": 1, "kind": "all"}
    answers = [
        json.loads(
            server.run(
                "recommend",
                "farmer",
                "--popularity",
                1,
                "--kind",
                "all",
                "--format",
                "json",
            ).stdout
        ),
        client.post("/recommend", json=asked).json(),
        client.get("/recommend", params=asked).json(),
        {
            "games": in_cypher(
                server,
                user="farmer",
                popularity=1,
                kinds=["game", "add-on", "hardware", "other"],
            )
        },
    ]
    assert [[game["game"] for game in answer["games"]] for answer in answers] == [
        wanted
    ] * 4


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("popularity", 1.5),
        ("popularity", -0.1),
        ("popularity", float("nan")),
        ("kind", "dlc"),
    ],
)
def test_a_bad_dial_or_kind_is_refused(shop, server, client, name, value):
    with pytest.raises(graphrec.InputError, match=f"^{name} is"):
        shop.recommend("farmer", **{name: value})
    refusal = client.get("/recommend", params={name: value})
    assert (refusal.is_client_error, name in refusal.text) == (True, True)
    done = server.run("recommend", "farmer", f"--{name}={value}")
    assert (done.returncode > 0, done.stdout, name in done.stderr) == (True, "", True)


def test_a_list_holds_only_games_unless_told(shop):
    assert TITLES.keys() - ids(shop.recommend("farmer", top=500)) == {
        *NOT_GAMES,
        "harvest",
        "harvest-port",
    }
    assert ids(shop.recommend("farmer", kind="other")) == ["guide"]


def test_an_add_on_is_offered_only_with_its_base_game(shop):
    assert {*ids(shop.recommend("farmer", kind="add-on"))} == ADD_ONS - {
        "arena-skins",
        "stray",
    }
    assert ids(shop.recommend(liked=["arena"], kind="add-on")) == ["arena-skins"]
    assert ADD_ONS.isdisjoint(ids(shop.recommend("puzzler", kind="all", top=500)))


def test_an_add_on_of_no_known_game_is_offered_only_at_popularity_1(shop):
    assert ids(shop.recommend(kind="add-on")) == []
    assert ids(shop.recommend(kind="add-on", popularity=1)) == ["stray"]


def test_what_owners_of_a_game_have_and_never_start_is_an_add_on(shop):
    assert shop.game("harvest-winter").details["kind"] == "add-on"
    assert "kind" not in shop.game("unplayed").details


def test_a_second_mouse_or_the_same_console_is_offered_only_at_popularity_1(shop):
    assert {*ids(shop.recommend("shopper", kind="hardware"))} == {"ps4", "echo"}
    assert {*ids(shop.recommend("shopper", kind="hardware", popularity=1))} == {
        "ps4",
        "echo",
        "cobra",
        "xbox-large",
    }


def test_similar_keeps_to_the_kind_asked_about(shop):
    assert NOT_GAMES.isdisjoint(ids(shop.similar("harvest", top=500)))
    assert {*ids(shop.similar("viper"))} == HARDWARE - {"viper"}
    for add_on in "harvest-pass", "harvest-winter":
        assert {*ids(shop.similar(add_on))} == ADD_ONS - {add_on, "arena-skins"}


def test_one_series_does_not_fill_a_list_but_at_popularity_1(shop):
    assert having("Dragons", shop.recommend("saga fan", popularity=0)) == 2
    assert having("Dragons", shop.recommend("saga fan", popularity=1)) >= 5


def test_the_limit_on_a_series_gives_way_where_nothing_else_is_left(shop):
    listed = ids(
        shop.recommend("saga fan", popularity=0, among=[*SAGA, "horror30"], top=5)
    )
    assert (len(listed), listed[-1]) == (5, "horror30")


def test_an_older_year_is_offered_only_at_popularity_1(shop):
    assert (
        {*entries(shop, LEAGUE, "striker")}
        == {*entries(shop, LEAGUE, liked=["goal16"])}
        == {"goal17", "goal18"}
    )
    assert {*entries(shop, LEAGUE, "striker", popularity=1)} == {
        "goal14",
        "goal15",
        "goal17",
        "goal18",
    }


@pytest.mark.parametrize("top", [3, 9])
def test_every_named_game_is_represented(shop, top):
    ranking = shop.recommend(liked=["Golden Harvest", "horror30", "puzzle20"], top=top)
    assert [having(tag, ranking) for tag in ("Farming", "Horror", "Puzzle")] == [
        top // 3
    ] * 3


def test_a_users_own_games_are_represented_beside_a_named_one(shop):
    ranking = shop.recommend("farmer", liked=["horror30"], popularity=0.2)
    assert min(having("Farming", ranking), having("Horror", ranking)) >= 4


@pytest.mark.parametrize(
    ("user", "game", "kind", "why_not"),
    [
        (
            "farmer",
            "harvest-pass",
            None,
            "it is an add-on, which --kind add-on or all would list",
        ),
        (
            "farmer",
            "harvest-winter",
            None,
            "it is an add-on, which --kind add-on or all would list",
        ),
        (
            "farmer",
            "viper",
            None,
            "it is hardware, which --kind hardware or all would list",
        ),
        (
            "farmer",
            "guide",
            None,
            "it is no game, and --kind other or all would list it",
        ),
        (
            "farmer",
            "loved",
            "hardware",
            "it is a game, which --kind game or all would list",
        ),
        (
            "farmer",
            "arena-skins",
            "all",
            "it is an add-on to a game that farmer does not have",
        ),
        (
            "striker",
            "goal15",
            None,
            "striker has a newer year of it, or already has such a device",
        ),
        (
            "shopper",
            "cobra",
            "hardware",
            "shopper has a newer year of it, or already has such a device",
        ),
    ],
)
def test_explain_names_the_rule_that_bars_a_product(shop, user, game, kind, why_not):
    assert shop.explain(user, game, kind=kind).why_not == why_not


def test_explain_says_when_a_series_has_no_more_places(shop):
    first, _, third, *_ = entries(shop, SAGA, "saga fan", popularity=0).values()
    why_not = shop.explain("saga fan", third.game, popularity=0).why_not
    assert why_not == f"its series already has 2 places, the first for {first.title}"


@pytest.fixture
def everyones(shop):
    return [game for ranking in shop.recommend_all() for game in ranking.games]


def listings_called(title):
    return (
        ["harvest", "harvest-port"]
        if title == "Golden Harvest"
        else [g for g in TITLES if TITLES[g] == title]
    )


def test_counts_of_players_are_true(everyones, server):
    enjoyed = "coalesce({0}.rating >= 4, {0}.hours >= 2)".format
    pairs = server.cypher(
        f"MATCH (a)<-[first:REVIEWED]-()-[second:REVIEWED]->(b) "
        f"WHERE {enjoyed('first')} AND {enjoyed('second')} "
        "RETURN a.id, b.id, count(*), "
        "count(CASE WHEN first.order < second.order THEN 1 END)"
    )
    true = {
        (a, b): {"liked it too": both, "went on to like it": later}
        for a, b, both, later in pairs
    }
    claim = re.compile(
        r"(\d+) players who liked (.+?) (liked it too|went on to like it)"
    )
    claims = {
        (game.game, *found.groups())
        for game in everyones
        if (found := claim.search(game.because))
    }
    assert len(claims) > 200
    for game, count, title, what in claims:
        assert (
            3
            <= int(count)
            in [
                true.get((source, game), {}).get(what)
                for source in listings_called(title)
            ]
        )


def test_cited_keywords_are_tastes_of_both_games(everyones):
    claims = {
        (game.game, game.because) for game in everyones if "shares" in game.because
    }
    assert len(claims) > 200
    any_title = re.compile("|".join(sorted(TITLES.values(), key=len, reverse=True)))
    for game, because in claims:
        source = listings_called(any_title.search(because)[0])[0]
        cited = because.partition("shares ")[2].partition(" with ")[0].split(", ")
        assert {*cited} <= {*TAGS[game]} & {*TAGS[source]} - {
            "Steam Cloud",
            "Single-player",
        }


def test_popularity_is_admitted_where_it_is_the_largest_part(everyones):
    popular = [
        game for game in everyones if max(game.parts, key=game.parts.get) == "popular"
    ]
    assert popular
    assert [
        game.because
        for game in popular
        if not game.because.split(";")[0].endswith("popular overall")
    ] == []


@pytest.mark.parametrize(
    ("popularity", "kind"),
    [
        (None, None),
        (0, None),
        (1, "all"),
        (0.5, "all"),
        (None, "add-on"),
        (0.3, "hardware"),
    ],
)
def test_cypher_and_matrices_agree(shop, popularity, kind):
    shape = {"popularity": popularity, "kind": kind}
    lists = [
        each
        for each in shop.recommend_all(**shape)
        if each.user in CAST or int(each.user[1:]) < 12
    ]
    assert any(each.games for each in lists)
    assert agreement(lists, partial(shop.recommend, **shape)) >= 0.98


def test_cypher_and_matrices_agree_on_similar_products_of_every_kind(shop):
    asked = {*NOT_GAMES, "late", "praised", "saga3", "goal16", "harvest", "racing7"}
    assert (
        agreement(
            [each for each in shop.similar_all() if each.user in asked], shop.similar
        )
        >= 0.98
    )

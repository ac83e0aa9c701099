"""Whether lists for named games fit the taste that those games stand for.

DATA/tastes/cases.csv has the games and the tags of each taste, and steam-facts.csv.gz
has Steam's word on each product. graphrec itself reads neither.
"""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import polars as pl

import graphrec

PLACES = 10
FIRST_TAGS = 10
FEWEST_RATINGS = 100
LEAST_POSITIVE = 0.7
MOST_OF_A_SERIES = 2

Fact = dict[str, str]


def words(title: str) -> list[str]:
    found = re.findall(r"[a-z0-9]+", title.lower())
    return [word for word in found if word not in ("the", "a")]


def rows_of(path: Path) -> list[Fact]:
    return pl.read_csv(path, infer_schema=False).fill_null("").to_dicts()


def fits(fact: Fact, tags: set[str]) -> bool:
    good, bad = int(fact.get("positive") or 0), int(fact.get("negative") or 0)
    is_liked = good + bad >= FEWEST_RATINGS and good >= LEAST_POSITIVE * (good + bad)
    own_tags = fact.get("tags", "").split("|")[:FIRST_TAGS]
    return fact.get("type") == "game" and is_liked and not tags.isdisjoint(own_tags)


def ask(store: graphrec.Store, games: list[str]) -> dict[str, graphrec.Ranking]:
    lists = {"`--liked`": store.recommend(liked=games)}
    if len(games) == 1:
        lists["`similar`"] = store.similar(games[0])
    user = f"taste of {games}"
    for game in games:
        store.review(user, game)
    lists["A stored user"] = store.recommend(user)
    for game in games:
        store.remove_review(user, game)
    return lists


def answers(data: Path) -> dict[str, list[tuple[set[str], graphrec.Ranking]]]:
    """For each way of asking, the tags of each taste with its list."""
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, graphrec.connect(home) as store:
        try:
            store.load(data / "raw/steam")
            for case in rows_of(data / "tastes/cases.csv"):
                for way, ranking in ask(store, case["liked"].split("|")).items():
                    found[way].append((set(case["tags"].split("|")), ranking))
        finally:
            store.stop()
    return found


def table(data: Path) -> Iterator[tuple[str, ...]]:
    facts = rows_of(data / "tastes/steam-facts.csv.gz")
    by_id = {fact["game"]: fact for fact in facts}
    games_last = sorted(facts, key=lambda fact: fact["type"] == "game")
    by_title = {"".join(words(fact["title"])): fact for fact in games_last}

    yield "Asked as", "Fit", "No games", "Lists that hold the commonest game"
    yield ("---",) * 4
    for way, lists in answers(data).items():
        fitting = no_games = 0
        listed = Counter(entry.game for _, each in lists for entry in each.games)
        for tags, ranking in lists:
            of_series = Counter()
            for entry in ranking.games:
                title = words(entry.title or entry.game)
                fact = by_id.get(entry.game) or by_title.get("".join(title), {})
                series = tuple(title[:2])
                of_series[series] += 1
                fitting += fits(fact, tags) and of_series[series] <= MOST_OF_A_SERIES
                no_games += fact.get("type", "game") != "game"
        places = PLACES * len(lists)
        commonest = max(listed.values()) / len(lists)
        yield (
            way,
            f"{fitting / places:.0%}",
            f"{no_games / places:.1%}",
            f"{commonest:.0%}",
        )

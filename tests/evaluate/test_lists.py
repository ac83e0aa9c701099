"""Scoring lists that were made earlier, or by another system."""

import gzip
import io
import json
import os
from contextlib import redirect_stdout
from datetime import UTC, date, datetime

import polars as pl
import pytest
from support import run, write

import graphrec
from graphrec.cli.output import Output, print_rankings

# The mail goes out on 1 March. Afterwards ann buys c and d, bob buys d and dislikes c,
# -eve is new and buys c, and cy, who got no mail, buys b. Before, a sold best.
REVIEWS = (
    "user,game,rating,date / ann,a,5,2024-01-01 / bob,a,5,2024-01-02 / "
    "cy,a,5,2024-01-03 / di,a,4,2024-01-04 / di,b,4,2024-01-05 / bob,b,4, / "
    "di,c,4,2024-01-06 / ann,c,5,2024-03-02 / ann,d,5,2024-03-03 / "
    "bob,d,5,2024-03-04 / bob,c,1,2024-03-04 / -eve,c,5,2024-03-05 / cy,b,5,2024-03-06"
)
TITLES = {"a": "Alpha", "b": "Beta, Two", "c": "=Gamma", "d": "Delta  Force"}
MAIL = {"ann": ["b", "c"], "bob": ["d", "c"], "-eve": ["gone", "c"], "zed": ["a", "b"]}
# Of ann, bob and -eve.
RECALL = (1 / 2 + 1 + 1) / 3
MRR = (1 / 2 + 1 + 1 / 2) / 3
ENTRIES = [
    (user, rank, game) for user in MAIL for rank, game in enumerate(MAIL[user], 1)
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    games = "game,title / " + " / ".join(f'{id},"{t}"' for id, t in TITLES.items())
    return write(tmp_path_factory.mktemp("shop"), reviews=REVIEWS, games=games)


def evaluate(shop, lists, split="2024-03-01", **options):
    return graphrec.connect().evaluate(shop, lists=lists, split=split, **options)


def scores(found, place=1):
    figures = found.results[place].figures["all"]
    return pytest.approx((figures["recall"].value, figures["mrr"].value))


def lines(header, template, entries=ENTRIES):
    rows = [
        template.format(user=user, rank=rank, game=game, title=TITLES.get(game, "?"))
        for user, rank, game in entries
    ]
    return "\n".join([header, *rows])


def whole_lists(header, template):
    rows = [template.format(user, *games) for user, games in MAIL.items()]
    return "\n".join([header, *rows])


def printed(output):
    def entry(rank, game):
        title, score = TITLES.get(game), 1.5 - rank
        return graphrec.Recommendation(rank, game, title, score, {}, "a reason")

    rankings = [
        graphrec.Ranking(user, 1, [entry(*each) for each in enumerate(games, 1)])
        for user, games in MAIL.items()
    ]
    with redirect_stdout(io.StringIO()) as text:
        print_rankings(rankings, output)
    return text.getvalue()


def written(writer):
    frame = pl.DataFrame({"who": list(MAIL), "what": list(MAIL.values())})
    file = io.BytesIO()
    writer(frame, file)
    return file.getvalue()


BACKWARDS = ENTRIES[::-1]
FILES = {
    **{f"our {output}": printed(output) for output in Output},
    "ranks": lines("CustomerID;Position;SKU", "{user};{rank};{game}", BACKWARDS),
    "scores": lines("item\tuid\tp_score", "{game}\t{user}\t-{rank},5", BACKWARDS),
    "neither": lines("kunde,artikel", "{user},{game}"),
    "titles": lines("recipient,Game name", '{user},"{title}"'),
    "no header": lines("", "{user},{game}"),
    "TREC": lines("", "{user} Q0 {game} {rank} 0.5 mine"),
    "wide": whole_lists("user,rec_2,rec_1", "{0},{2},{1}"),
    "wide, no header": whole_lists("", "{0},{1},{2}"),
    "in one cell": whole_lists("user,games", "{0},{1}|{2}"),
    "as Python writes it": whole_lists(",user,top", "0,{0},\"['{1}', '{2}']\""),
    "by user": json.dumps(MAIL),
    "scores by user": json.dumps({u: {b: 1, a: 2} for u, (a, b) in MAIL.items()}),
    "wrapped": json.dumps({"data": [{"user": u, "items": g} for u, g in MAIL.items()]}),
    "JSON Lines": "\n".join(
        json.dumps({"id": user, "recs": [{"id": game} for game in games]})
        for user, games in MAIL.items()
    ),
    "UTF-16": printed(Output.csv).replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(printed(Output.csv).encode()),
    "Parquet": written(pl.DataFrame.write_parquet),
    "xlsx": written(pl.DataFrame.write_excel),
}


@pytest.mark.parametrize("form", FILES)
def test_the_same_lists_score_the_same_in_any_form(shop, tmp_path, form):
    content, file = FILES[form], tmp_path / "mail"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    found = evaluate(shop, file)
    assert scores(found) == (RECALL, MRR)
    assert (found.lists[0].users, found.lists[0].unknown_entries) == (4, 1)


def test_lists_stand_beside_what_was_popular_before_them(shop):
    found = evaluate(shop, MAIL, date(2024, 3, 1))
    # Popularity gives ann b and c, bob c and d, and -eve a and b.
    assert [each.method for each in found.results] == ["popular", "lists"]
    assert scores(found, 0) == ((1 / 2 + 1 + 0) / 3, (1 / 2 + 1 / 2 + 0) / 3)
    recall = found.results[1].figures["all"]["recall"]
    assert recall.difference.value == pytest.approx(1 / 3)
    assert recall.low < RECALL < recall.high
    protocol, (summary,) = found.protocol, found.lists
    assert (protocol.top, protocol.scored_users, protocol.held_out_users) == (2, 3, 4)
    assert (summary.unknown_users, summary.hits, summary.users_with_hits) == (2, 3, 3)
    assert [group.key for group in found.groups][1] == "history 0"


def test_a_repeated_game_is_one_hit(shop):
    found = evaluate(shop, {"bob": ["d", "d", "Delta Force"]})
    assert found.results[1].figures["all"]["precision"].value == pytest.approx(1 / 3)


def test_each_users_newest_list_is_scored_from_its_own_date(shop, tmp_path):
    mail = "user,game,sent / ann,a,1 Feb 2024 / ann,d,3 Mar 2024 / bob,d,1 Mar 2024"
    found = evaluate(shop, write(tmp_path, mail=mail) / "mail.csv", split=None)
    # ann bought c before her mail, so it is no answer.
    assert (found.protocol.cut, found.protocol.answers, scores(found)) == (
        datetime(2024, 3, 1, tzinfo=UTC),
        2,
        (1, 1),
    )


def test_undated_lists_are_as_old_as_their_file_and_the_command_says_so(shop, tmp_path):
    file = tmp_path / "mail.csv"
    file.write_text(FILES["our csv"])
    too_new = run("evaluate", shop, "--lists", file)
    assert too_new.returncode == 1
    assert "the newest review at 2024-03-06" in too_new.stderr
    assert "--split DATE" in too_new.stderr

    os.utime(file, (0, datetime(2024, 3, 1, 3, tzinfo=UTC).timestamp()))
    done = run("evaluate", shop, "--lists", file)
    assert "as old as the file: 2024-03-01 03:00" in done.stderr
    assert "3 hits, for 3 of the 3 scored users" in done.stdout


def test_the_later_reviews_can_be_a_file_of_their_own(shop, tmp_path):
    later = write(tmp_path, later="buyer,thing / di,d / di,brand-new") / "later.csv"
    columns = ["later.csv:game=thing"]
    found = evaluate(shop, {"di": ["brand-new"]}, later, columns=columns)
    assert scores(found) == (1 / 2, 1)


def test_a_column_can_be_named_or_passed_over(shop, tmp_path):
    mail = lines("user,game,n,rank", "{user},{game},{rank},-{rank}", BACKWARDS)
    file = write(tmp_path, mail=mail) / "mail.csv"
    assert scores(evaluate(shop, file, columns=["rank=n"])) == (RECALL, MRR)
    found = evaluate(shop, file, columns=["mail.csv:ignore=rank"])
    assert found.lists[0].columns == {"user": "user", "game": "game"}


def test_several_lists_are_compared_on_the_users_that_all_have(shop):
    found = evaluate(shop, [MAIL, {"ann": ["d", "c"]}], against="lists 2")
    assert [each.method for each in found.results] == ["lists 2", "lists 1", "popular"]
    assert found.results[1].figures["all"]["recall"].difference.value == -1 / 2
    with pytest.raises(graphrec.InputError, match="Score each on its own"):
        evaluate(shop, [{"bob": ["d"]}, {"ann": ["d"]}])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no lists"),
        ("user,game", "holds no lists"),
        ("[1, 2]", "expected named values"),
        ('{"ann": [', "cannot be read as CSV, JSON"),
        ("user,game\nx,a", 'no user of the column user, such as "x"'),
        ("user,game\nann,x", 'no game of the column game, such as "x"'),
        ("user\nann", "no column holds the data's games. Found: user."),
        ("user,game,rank\nann,a,1\nann,b,two", '"two" under rank is no rank'),
        ("user,game,date\nann,a,soon", "date"),
        ("user,game\ndi,a", "nothing to find"),
    ],
)
def test_unusable_lists_are_refused_with_the_cause(shop, tmp_path, text, message):
    (file := tmp_path / "mail.csv").write_text(text)
    with pytest.raises(graphrec.InputError, match=message):
        evaluate(shop, file)

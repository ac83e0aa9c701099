"""Several files in one load: what is passed over, joined, or read as one series."""

import io
import json
import zipfile

import pytest
from typer.testing import CliRunner

from graphrec.cli.app import build_app
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import read

RATINGS = [(1, 1, 5), (1, 2, 1), (2, 1, 4), (3, 2, 3)]
REVIEWS = "user,game\nann,1\nann,2\nbob,1\n"


def ratings(separator):
    return "".join(separator.join(map(str, (*r, 881250949))) + "\n" for r in RATINGS)


def movie(number, title, flags):
    start = f"{number}|{title}|01-Jan-1995||http://example.org/{number}|0|"
    return start + "|".join(flags.ljust(18, "0")) + "\n"


MOVIELENS = {
    "100k": {
        "README": "SUMMARY & USAGE LICENSE\n",
        "mku.sh": "#!/bin/sh\n",
        "u.data": ratings("\t"),
        "u.genre": "unknown|0\nAction|1\n",
        "u.info": "3 users\n2 items\n",
        "u.item": (movie(1, "Café", "1") + movie(2, "Heat", "00001")).encode("latin-1"),
        "u.user": "1|24|M|technician|85711\n2|53|F|other|94043\n",
        "u1.base": ratings("\t"),
    },
    "1m": {
        "README": "SUMMARY\n",
        "movies.dat": "1::Café::Action\n2::Heat::Comedy\n".encode("latin-1"),
        "ratings.dat": ratings("::"),
        "users.dat": "".join(f"{user}::F::1::10::48067\n" for user in (1, 2, 3)),
    },
    "25m": {
        "README.txt": "Summary\n",
        "genome-scores.csv": "movieId,tagId,relevance\n1,1,0.02\n1,2,0.5\n2,1,0.1\n",
        "genome-tags.csv": "tagId,tag\n1,007\n2,zombies\n",
        "links.csv": "movieId,imdbId,tmdbId\n1,0114709,862\n2,0113497,8844\n",
        "movies.csv": "movieId,title,genres\n1,Café,Action\n2,Heat,Comedy\n",
        "ratings.csv": "userId,movieId,rating,timestamp\n" + ratings(","),
        "tags.csv": "userId,movieId,tag,timestamp\n9,1,old,1e9\n8,1,fun,1e9\n",
    },
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"folder/{name}", content)
    return data.getvalue()


@pytest.mark.parametrize("edition", MOVIELENS)
def test_movielens_loads_as_downloaded(load, edition):
    dataset = load(zipped(MOVIELENS[edition]), "ml.zip").dataset
    assert dataset.reviews.select("user", "game", "rating", "at").rows() == [
        (str(user), str(game), rating, 881250949000) for user, game, rating in RATINGS
    ]
    assert dataset.games.sort("id").select("id", "title", "category").rows() == [
        ("1", "Café", ["Action"]),
        ("2", "Heat", ["Comedy"]),
    ]
    assert set(dataset.games["tag"].explode()) <= {None, "old", "fun"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("people.csv", "user_id,age\nann,30\nbob,41\n"),
        ("people.csv", "id,name,email\n1,Ann Lee,a@example.org\n2,Bo Ek,b@x.org\n"),
        ("people.csv", "id,name\nann,Ann Lee\nbob,Bo Ek\n"),
        ("users.csv", "id,name\n1,Ann Lee\n2,Bo Ek\n"),
        ("people.csv", "User ID,Spent,Orders,Refunds\nann,0,0,0\nbob,25.5,14,0\n"),
        ("users.csv", "user,level,wins,losses\nann,1,0,3\nbob,2,4,0\n"),
    ],
)
def test_a_table_of_users_gives_no_games_or_reviews(load_folder, name, content):
    settled = load_folder({"reviews.csv": REVIEWS, name: content})
    assert settled.dataset.games.select("id", "title").rows() == [
        ("1", None),
        ("2", None),
    ]
    assert len(settled.dataset.reviews) == 3
    assert settled.notes[0].endswith("passed over, as it lists users and no games.")


def test_reviews_with_an_unknown_game_are_not_passed_over(load_folder):
    other = "user,thing,shop,stars\nann,1,x,5\nbob,2,y,4\n"
    with pytest.raises(InputError, match="no column names the game"):
        load_folder({"reviews.csv": REVIEWS, "more.csv": other})


@pytest.mark.parametrize("columns", [["user=1", "game=2"], ["user=who", "game=thing"]])
def test_a_choice_for_the_reviews_makes_no_reviews_of_other_files(load_folder, columns):
    files = {
        "plays.csv": "who,thing\nann,1\nbob,1\n",
        "games.csv": "id,title,who\n1,Moss Keep,Acme\n",
        "users.csv": "user_id,age\nann,30\nbob,41\n",
    }
    dataset = load_folder(files, columns=columns).dataset
    assert dataset.reviews["user"].to_list() == ["ann", "bob"]
    assert dataset.games.select("id", "title").rows() == [("1", "Moss Keep")]


@pytest.mark.parametrize(
    "catalogue",
    [
        "sku,id,name\nS1,1,Moss Keep\nS2,2,Tin Rally",
        "name,nr\nMoss Keep,1\nTin Rally,2",
    ],
)
def test_a_catalogues_id_is_the_column_with_the_reviewed_ids(load_folder, catalogue):
    games = load_folder({"a.csv": catalogue, "b.csv": REVIEWS}).dataset.games
    assert games.select("id", "title").rows() == [
        ("1", "Moss Keep"),
        ("2", "Tin Rally"),
    ]


def test_a_catalogue_that_joins_nothing_gets_a_note(load_folder):
    settled = load_folder({"a.csv": "sku,name\nS1,Moss\nS2,Tin\n", "b.csv": REVIEWS})
    assert settled.notes[0].endswith(
        "none of its games is reviewed here. "
        "It has ids such as S1, and the reviews such as 1."
    )


def reviews_of(game):
    return {"reviews": [{"author": {"steamid": f"u{game}"}, "voted_up": True}]}


@pytest.mark.parametrize(
    ("name", "prefix"),
    [("review_{}.json", ""), ("{}/r.json", ""), ("{}.json", "game-")],
)
def test_many_files_are_one_table_whose_games_are_their_names(
    load_folder, name, prefix
):
    # In letters, as names that differ only in numbers are a series sooner.
    letters = str.maketrans("0123456789", "abcdefghij") if prefix else {}
    games = [f"{prefix}{number}".translate(letters) for number in range(100, 160)]
    settled = load_folder({name.format(game): reviews_of(game) for game in games})
    (file,) = settled.files
    assert (file.format, file.rows) == ("JSON from 60 files", 60)
    assert settled.dataset.reviews.select("user", "game").rows() == [
        (f"u{game}", game) for game in games
    ]


def test_a_series_may_be_an_archive_or_many_paths(load, save):
    files = {f"app_{n}.json": json.dumps({"appid": n}) for n in range(20)}
    paths = [save(content, name) for name, content in files.items()]
    for settled in (load(zipped(files), "apps.zip"), read(paths).settle()):
        assert (len(settled.files), len(settled.dataset.games)) == (1, 20)


def test_a_series_does_without_a_few_failed_downloads(load_folder):
    files = {f"{n}.json": {"appid": n, "name": "Moss Keep"} for n in range(100, 130)}
    failed = {"1.json": "", "2.json": "null", "3.json": {"success": False}}
    settled = load_folder(files | failed | {"4.json": '{"appid": 4, "na'})
    assert len(settled.dataset.games) == 30
    assert "Passed over 1 broken file" in settled.notes[0]
    with pytest.raises(InputError, match="not valid JSON"):
        load_folder({f"{n}.json": '{"app' for n in range(5, 9)})


def test_a_skipped_row_of_a_series_has_its_own_file_and_line(load_folder):
    files = {f"day{n}.csv": "user,game,hours\nu,g,1\nv,g,2\n" for n in range(10, 30)}
    files["day15.csv"] += "w,g,long\nTotal,,3\n"
    skipped = load_folder(files).skipped
    assert skipped["file"].str.ends_with("day15.csv").all()
    assert skipped.select("line", "reason").rows() == [
        (4, "bad hours"),
        (5, "totals row"),
    ]


def test_an_option_can_single_out_one_file_of_a_series(save, tmp_path):
    for number in range(20):
        save(f"user,game,rating\nu{number},g,4\n", f"r{number}.csv")
    settled = read([tmp_path], ReadOptions(scale=["stars", "r7.csv:ten"])).settle()
    assert [(file.rows, file.scale) for file in settled.files] == [
        (19, "stars"),
        (1, "ten"),
    ]


def test_a_year_in_a_files_name_is_no_game(load_folder):
    with pytest.raises(InputError, match="no column names the game"):
        load_folder({"sales_2020.csv": "user,thing,stars\nann,a,5\nbob,b,4\n"})


def test_the_summary_of_very_many_tables_stays_short(save):
    paths = [save(REVIEWS, f"{'x' * length}.csv") for length in range(1, 23)]
    printed = CliRunner().invoke(
        build_app(["load"]), ["load", "--dry-run", *map(str, paths)]
    )
    assert printed.stdout.count("read as CSV") == 20
    assert "And 2 more with 6 rows" in printed.stdout

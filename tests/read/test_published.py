import gzip
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import run

from graphrec.errors import InputError
from graphrec.read import fetch, read

FILES = {
    "/amazon_v2/categoryFilesSmall/Video_Games_5.json.gz": (
        b'{"reviewerID": "A1", "asin": "B1", "overall": 5.0}\n'
    ),
    "/amazon_v2/metaFiles2/meta_Video_Games.json.gz": (
        b'{"asin": "B1", "title": "Portal"}\n'
    ),
    "/steam/australian_users_items.json.gz": (
        b"{'user_id': 'p1', 'items_count': 1, 'items': [{'item_id': '110', "
        b"'item_name': 'Moss Keep', 'playtime_forever': 90, 'playtime_2weeks': 0}]}\n"
        b"{'user_id': 'p2', 'items_count': 0, 'items': []}\n"
    ),
    "/steam_games.json.gz": (
        b"{u'id': u'110', u'app_name': u'Moss Keep', u'tags': [u'Puzzle']}\n"
        b"{u'id': u'120', u'app_name': u'Tin Rally', u'tags': [u'Racing']}\n"
    ),
}


@pytest.fixture
def publisher(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.login = self.headers["Authorization"]
            if self.path not in FILES:
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(gzip.compress(FILES[self.path])[: server.cut])

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.cut = [], None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(
        "GRAPHREC_DATASET_URL", f"http://127.0.0.1:{server.server_port}/"
    )
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_a_published_set_is_fetched_once(publisher, tmp_path):
    files, credit = fetch("amazon-games-2018", tmp_path)
    assert read(files).settle().dataset.games.select("id", "title").rows() == [
        ("B1", "Portal")
    ]
    assert "Ni, Li and McAuley" in credit
    assert (fetch("amazon-games-2018", tmp_path)[0], len(publisher.asked)) == (files, 2)


def test_steams_libraries_come_with_hours_and_their_catalogue(publisher, tmp_path):
    dataset = read(fetch("steam", tmp_path)[0]).settle().dataset
    assert dataset.reviews.select("user", "game", "hours").rows() == [
        ("p1", "110", 1.5)
    ]
    assert dataset.games.select("title", "tag").rows() == [
        ("Moss Keep", ["Puzzle"]),
        ("Tin Rally", ["Racing"]),
    ]


def test_steams_unplayed_games_are_loaded_too(publisher, tmp_path):
    env = {"GRAPHREC_CACHE": str(tmp_path)}
    done = run("load", "--dataset", "steam", "--dry-run", env=env)
    assert "Games:   2 added" in done.stdout + done.stderr


def test_a_cut_download_is_not_kept_and_heals(publisher, tmp_path):
    publisher.cut = 30
    with pytest.raises(InputError, match="cut short"):
        fetch("amazon-games-2018", tmp_path)
    assert list(tmp_path.rglob("*.gz*")) == []
    publisher.cut = None
    reviews = fetch("amazon-games-2018", tmp_path)[0][0]
    reviews.write_bytes(reviews.read_bytes()[:30])
    assert (
        len(read(fetch("amazon-games-2018", tmp_path)[0]).settle().dataset.reviews) == 1
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [("amazon-games-2014", "404"), ("chess", "Choose one of: steam")],
)
def test_a_set_that_cannot_be_had_is_refused(publisher, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        fetch(name, tmp_path)


def test_a_mirrors_login_is_sent(publisher, tmp_path, monkeypatch):
    monkeypatch.setenv(
        "GRAPHREC_DATASET_URL", f"http://me:se%2Fcret@127.0.0.1:{publisher.server_port}"
    )
    fetch("amazon-games-2018", tmp_path)
    assert publisher.login == "Basic bWU6c2UvY3JldA=="


@pytest.mark.parametrize(
    ("start", "says"),
    [
        ("http://me:secret", "404"),
        ("http://me:secret/1", "%2F"),
        ("me:secret", "not of the form"),
    ],
)
def test_a_mirrors_password_is_never_shown(
    publisher, tmp_path, monkeypatch, start, says
):
    monkeypatch.setenv(
        "GRAPHREC_DATASET_URL", f"{start}@127.0.0.1:{publisher.server_port}"
    )
    with pytest.raises(InputError, match=says) as failure:
        fetch("amazon-games-2014", tmp_path)
    assert "secret" not in "".join(traceback.format_exception(failure.value))


# Review rows, users, games and skipped rows. They were counted without graphrec, with
# the csv, json and ast modules alone.
COUNTS = {
    "amazon-2014": (1000, 995, 31541, 0),
    "amazon-2014/meta_Amazon_Instant_Video.json.gz": (0, 0, 30648, 0),
    "amazon-2014/reviews_Electronics.json.gz": (1000, 995, 893, 0),
    "amazon-2018": (3518, 993, 1569, 0),
    "amazon-2018/Gift_Cards_5.json.gz": (2972, 458, 148, 0),
    "amazon-2018/Magazine_Subscriptions.csv": (546, 535, 22, 0),
    "amazon-2018/meta_Gift_Cards.json.gz": (0, 0, 1547, 0),
    "amazon-2023": (3535, 574, 2251, 1),
    "amazon-2023/All_Beauty.csv.gz": (2535, 253, 356, 1),
    "amazon-2023/Video_Games.jsonl.gz": (1000, 327, 913, 0),
    "amazon-2023/meta_Video_Games.jsonl.gz": (0, 0, 1000, 0),
    "movielens": (100836, 610, 9742, 0),
    "movielens/movies.csv.gz": (0, 0, 9742, 0),
    "movielens/ratings.csv.gz": (100836, 610, 9724, 0),
    "movielens/tags.csv.gz": (0, 0, 1572, 0),
    "steam": (200000, 12393, 44456, 2),
    "steam/steam-200k.csv.gz": (200000, 12393, 5152, 0),
    "steam/steam.csv.gz": (0, 0, 27075, 0),
    "steam/steam_games.json.gz": (0, 0, 32132, 2),
}


@pytest.mark.parametrize("path", COUNTS)
def test_published_files_load_with_the_right_counts(real_data, path):
    settled = read([real_data / "raw" / path]).settle()
    reviews, games = settled.dataset.reviews, settled.dataset.games
    assert (
        len(reviews),
        reviews["user"].n_unique(),
        len(games),
        len(settled.skipped),
    ) == COUNTS[path]


def test_the_2018_category_lists_keep_their_real_categories(real_data):
    raw, picked = (
        read([real_data / "amazon-games-2018" / name])
        .settle()
        .dataset.games.select("id", "category")
        .explode("category")
        for name in ("categories-raw.csv.gz", "games.csv.gz")
    )
    raw, picked = raw.drop_nulls(), picked.drop_nulls()
    both = raw.join(picked, on=["id", "category"])
    assert len(both) > 0.995 * max(len(raw), len(picked))
    assert raw["category"].n_unique() < 100

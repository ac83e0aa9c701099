import pytest

from graphrec.core.merge import merge_reviews
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import read


def pairs(settled):
    return settled.dataset.reviews.select("user", "game").rows()


def test_the_summary_gives_the_role_of_each_column(load):
    file = load(
        "ID,Name,Email,SKU,Product name,Tags,Note\n"
        "1,Buyer,a@example.org,s1,Portal,Puzzle,x\n"
    ).files[0]
    assert (file.format, file.role, file.rows, file.ignored) == (
        "CSV",
        "reviews and games",
        1,
        ("ID", "Name", "Note"),
    )
    assert file.columns == {
        "user": "Email",
        "game": "SKU",
        "title": "Product name",
        "tag": "Tags",
    }


@pytest.mark.parametrize(
    "column", ["game=thing", "game=THING", "game=2", "data.csv:game=thing"]
)
def test_a_column_can_be_named(load, column):
    assert pairs(load("customer,thing,stars\nu1,g1,5\n", columns=[column])) == [
        ("u1", "g1")
    ]


def test_a_choice_for_one_file_leaves_the_others_alone(save):
    files = [save("user,game,old\nu,a,b\n", name) for name in ("one.csv", "done.csv")]
    assert pairs(read(files, ReadOptions(columns=["one.csv:game=old"])).settle()) == [
        ("u", "b"),
        ("u", "a"),
    ]


def test_a_column_can_be_ignored(load):
    assert load("user,game,score\nu,g,9000\n", columns=["ignore=score"]).files[
        0
    ].ignored == ("score",)


def test_an_empty_column_gives_way_to_a_filled_one(load):
    assert pairs(load("customer id,email,sku\n,a@example.org,g\n")) == [
        ("a@example.org", "g")
    ]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (
            "customer,thing,stars\nu,g,5\n",
            [],
            "line 1: no column names the game. Found: customer, thing, stars",
        ),
        ("who,game,stars\nu,g1,5\n", [], "no column names the user"),
        ("who,game\nu1,g1\nu2,g1\n", [], "no column names the user"),
        ("1,2\n3,4\n", [], "--column user=1 --column game=2"),
        ("user,game\nu,g\n", ["rating=strs"], "--column rating=strs matches no column"),
        ("user,game\nu,g\n", ["colour=game"], "write ROLE=COLUMN"),
    ],
)
def test_unclear_columns_get_a_message_that_names_the_option(
    load, content, columns, message
):
    with pytest.raises(InputError, match=message):
        load(content, columns=columns)


@pytest.mark.parametrize("header", ["", "what,who\n"])
def test_bare_columns_are_named_by_position(load, header):
    assert pairs(load(header + "1,2\n3,4\n", columns=["user=2", "game=1"])) == [
        ("2", "1"),
        ("4", "3"),
    ]


@pytest.mark.parametrize("row", ["A1B2C3D4E5F6,0700026398", "0700026398,A1B2C3D4E5F6"])
def test_amazon_ratings_need_no_header_in_either_order(load, row):
    assert pairs(load(f"{row},5.0,1005177600\n")) == [("A1B2C3D4E5F6", "0700026398")]


def test_a_steam_purchase_has_zero_hours_which_never_undo_play(load):
    dataset = load('1,"Portal 2",purchase,1.0,0\n1,"Portal 2",play,27.5,0\n').dataset
    assert dataset.reviews.select("game", "hours").rows() == [
        ("Portal 2", 0),
        ("Portal 2", 27.5),
    ]
    assert merge_reviews(dataset.reviews, dataset.reviews.head(1))[
        "hours"
    ].to_list() == [27.5]
    assert dataset.games.select("id", "title").rows() == [("Portal 2", "Portal 2")]


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("user,game,title\nu1,g1,Portal\n", "Portal"),
        ("user,game,title,text\nu1,g1,Loved it,x\n", None),
        ("user,game,title\nu1,g1,Loved it\nu2,g1,Dull\n", None),
        ("user,game,title,text\nu1,g1,Portal,x\nu2,g1,Portal,y\n", "Portal"),
    ],
)
def test_a_review_title_is_not_taken_for_the_games(load, content, title):
    assert load(content).dataset.games["title"].to_list() == [title]


def test_tags_that_users_gave_are_keywords_and_not_reviews(load):
    dataset = load(
        "userId,movieId,tag,timestamp\n2,6,funny,1445714994\n3,6,Funny,1445714996\n3,6,long,1\n"
    ).dataset
    assert (len(dataset.reviews), dataset.games["tag"].to_list()) == (
        0,
        [["funny", "long"]],
    )


def test_a_catalogues_own_rating_is_ignored(load):
    file = load("id,name,rating\n1,Portal,4.8\n").files[0]
    assert (file.role, file.ignored) == ("games", ("rating",))


def test_a_game_column_of_words_beside_an_id_holds_the_titles(load):
    file = load("id,game,author\n1,Half Life,Valve\n").files[0]
    assert (file.role, file.columns) == ("games", {"game": "id", "title": "game"})


def test_games_go_by_title_even_beside_a_review_title(load):
    assert load("user,game,title,review\nu1,Half Life,Loved it,x\n").dataset.games[
        "title"
    ].to_list() == ["Half Life"]


def table(header, *rows):
    return "\n".join([header, *rows])


def test_ratings_that_agree_by_chance_stay_the_users(load):
    rows = ["a,1,5", "b,1,5", "a,2,3", "b,2,3"]
    assert load(table("user,game,rating", *rows)).dataset.reviews["rating"].count() == 4


def test_the_next_rating_column_stands_in_for_a_games_average(load):
    rows = [f"u{u},{g},4.{g},{(u + g) % 9 + 1}" for u in range(4) for g in range(4)]
    columns = load(table("user,game,rating,score", *rows)).files[0].columns
    assert (columns["rating"], columns["average_rating"]) == ("score", "rating")


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["Moss Keep", "Tin Rally", "Moss Keep"], {"Moss Keep", "Tin Rally"}),
        (["Ann Lee", "Ann Lee", "Bo Ek"], {None}),
        (["#1001", "#1002", "#1003"], {None}),
    ],
)
def test_a_name_beside_a_user_is_a_title_only_if_it_goes_with_the_game(
    load, names, titles
):
    rows = map(",".join, zip("aab", "121", names, strict=True))
    assert set(load(table("user,game,name", *rows)).dataset.games["title"]) == titles


def test_a_reviewers_name_is_not_taken_as_the_user_unasked(load):
    rows = ["Ann Lee,1,5", "Ann Lee,2,3", "Bo Ek,1,4"]
    with pytest.raises(InputError, match="no column names the user"):
        load(table("critic,game,stars", *rows))


def test_a_games_platforms_may_differ_between_its_rows(load):
    games = load(table("user,game,platform", "a,1,PC", "b,1,Wii")).dataset.games
    assert games["category"].to_list() == [["PC", "Wii"]]


def test_a_tag_on_a_single_order_is_not_the_games(load):
    games = load(table("order_id,user,game,tags", "1,a,1,vip", "2,b,1,")).dataset.games
    assert games["tag"].to_list() == [None]


@pytest.mark.parametrize(
    ("column", "cells", "dated"),
    [
        ("bought_on", ["2020-01-01", "2020-01-02", "2020-01-03"], 3),
        ("bought_on", ["2020-01-01", "2020-01-02", "Steam"], 0),
        ("game_date", ["2020-01-01", "2020-01-02", "2020-01-01"], 0),
        ("time_spent", ["30000", "40000", "35000"], 0),
    ],
)
def test_a_name_that_suggests_a_date_needs_dates_of_reviews(load, column, cells, dated):
    rows = map(",".join, zip("aab", "121", cells, strict=True))
    reviews = load(table(f"user,game,{column}", *rows)).dataset.reviews
    assert (len(reviews), reviews["at"].count()) == (3, dated)


def test_columns_that_the_first_rows_confirm_are_read_to_the_end(load):
    rows = [f"u{n},g{n % 7},{10**9 + n},{n % 5 + 1},Words" for n in range(30_000)]
    reviews = load(table("user,game,ts,my_rating,text", *rows)).dataset.reviews
    assert (reviews["at"].count(), reviews["rating"].count()) == (30_000, 30_000)


def test_a_column_that_gives_nothing_gets_a_note(load):
    settled = load(table("id,name,tags,metascore", "1,Moss,,tbd"))
    assert settled.notes[0].endswith("nothing could be read from tags, metascore.")


@pytest.mark.parametrize("guest", ["", "0", "Guest"])
def test_guests_go_by_their_email(load, guest):
    rows = ["7,a@x.org,g", f"{guest},b@x.org,g", f"{guest},c@x.org,g", ",,g"]
    settled = load(table("customer_id,billing_email,sku", *rows))
    assert settled.dataset.reviews["user"].to_list() == ["7", "b@x.org", "c@x.org"]
    assert settled.files[0].skipped == {"no user": 1}


def test_a_file_in_which_no_row_has_a_user_is_refused(load):
    with pytest.raises(InputError, match="no row names a user: email is empty"):
        load(table("email,sku", ",a", ",b"))


def test_a_blank_sku_joins_the_game_of_its_name(load):
    rows = ["a,S1,Moss Keep", "b,,Moss Keep", "b,,Tin Rally"]
    assert pairs(load(table("user,sku,item name", *rows))) == [
        ("a", "S1"),
        ("b", "S1"),
        ("b", "Tin Rally"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "title,Action,Puzzle,Racing\nMoss Keep,1,0,0\nTin Rally,0,0,1",
        "title,Graphics,Sound,Story\nMoss Keep,7,8,9\nTin Rally,5,4,3",
        "title,PS3,PS4,Xbox 360\nMoss Keep,1,0,0\nTin Rally,0,0,1",
    ],
)
def test_a_catalogue_of_numbers_is_no_matrix_of_ratings(load, content):
    assert load(content).files[0].role == "games"


def test_a_matrix_that_holds_no_ratings_needs_its_unit(load):
    content = "user,Moss,Tin,Star\np1,120,,30\np2,,45,\n"
    with pytest.raises(InputError, match="give it one review to a row"):
        load(content)
    reviews = load(content, columns=["minutes=cell value"]).dataset.reviews
    assert reviews.select("user", "game", "hours").rows() == [
        ("p1", "Moss", 2),
        ("p1", "Star", 0.5),
        ("p2", "Tin", 0.75),
    ]


@pytest.mark.parametrize("cells", [['"[1, 2]"', "[1]", "[]"], ["1|2", "1", ""]])
def test_a_cell_may_list_a_users_games(load, cells):
    rows = map(",".join, zip("abc", cells, strict=True))
    settled = load(table("user,library", *rows))
    assert pairs(settled) == [("a", "1"), ("a", "2"), ("b", "1")]
    assert settled.skipped.is_empty()


@pytest.mark.parametrize(
    ("rows", "stock"),
    [
        (["sku,name,qty", "a,Moss,0", "b,Tin,3"], ["0", "3"]),
        (["sku,name,qty", "a,Moss,1", "a,Moss,2"], [None]),
        (["sku,user,qty", "a,ann,1", "b,bob,2"], [None, None]),
    ],
)
def test_a_quantity_is_stock_only_in_a_catalogue(load, rows, stock):
    assert load(table(*rows)).dataset.games["stock"].to_list() == stock


def test_a_column_may_be_called_like_a_pattern(load):
    assert pairs(load("^who$,*,game\nu,x,g\n", columns=["user=1"])) == [("u", "g")]


def test_a_matrix_may_have_a_title_and_totals(load):
    rows = ["user,Moss,Tin,Star", "p1,5,,4.5", "p2,,4,9", "Total,5,4,13.5"]
    assert len(load(table("Our club,,,", *rows)).dataset.reviews) == 4


def test_a_matrix_that_was_read_as_a_catalogue_gets_a_note(load):
    settled = load(table("title,p1,p2,p3,Remarks", "Moss,5,,3,Fun", "Tin,,4,,Dull"))
    assert "give it one review to a row" in settled.notes[0]


def test_a_row_of_totals_does_not_change_how_a_column_is_read(load):
    settled = load(table("name,average_rating", "Moss,5", "Tin,3", "Total,8"))
    assert settled.dataset.games["average_rating"].to_list() == [1, 0.5]


def test_a_filled_last_column_needs_no_name(load):
    assert pairs(load(table("user,game,", "u,g,0", "v,g,1"))) == [
        ("u", "g"),
        ("v", "g"),
    ]

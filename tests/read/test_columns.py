import pytest

from graphrec.core.merge import merge_reviews
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import read


def pairs(intake):
    return intake.dataset.reviews.select("user", "game").rows()


def test_the_account_gives_the_role_of_each_column(load):
    file = load(
        "ID,Name,Email,SKU,Product name,Tags,Note\n1,Buyer,a@example.org,s1,Portal,Puzzle,x\n"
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

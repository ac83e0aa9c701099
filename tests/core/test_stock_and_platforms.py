import pytest
from support import catalogue

from graphrec.core.platforms import platforms_of
from graphrec.core.stock import is_sold_out, notes_on_stock


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("0|0.0|0,00|-2|0 in stock|In stock (0)|no|N|FALSE|out|outofstock", True),
        ("Out of stock|out_of_stock|SOLD OUT!|Currently unavailable.", True),
        ("Not in stock|not yet available|No longer available|onbackorder", True),
        ("https://schema.org/OutOfStock|http://schema.org/PreOrder|Discontinued", True),
        ("Back in stock soon|Nicht verfügbar|Épuisé", True),
        ("1|12|0.5|1.200|10+|>5|<5|3 in stock|Only 2 left|yes|Y|true|x", False),
        ("In Stock|instock|in_stock|Low stock|Available now|Auf Lager", False),
        ("https://schema.org/InStock|schema:LimitedAvailability|OnlineOnly", False),
        ("ask us|n/a|-|unknown|November", None),
    ],
)
def test_stock_is_understood_as_shops_write_it(texts, expected):
    found = {text: is_sold_out(text) for text in texts.split("|")}
    assert found == dict.fromkeys(found, expected)


@pytest.mark.parametrize(
    ("row", "stock"),
    [
        ({"In stock?": 1, "Stock": 0}, "1"),
        ({"qty": 0, "is_in_stock": 1}, "1"),
        ({"Variant Inventory Qty": -2}, "-2"),
        ({"g:availability": "out of stock"}, "out of stock"),
        ({"available": False}, "false"),
        ({"stock_status": "outofstock", "stock_quantity": 3}, "outofstock"),
    ],
)
def test_a_status_is_read_before_a_quantity(row, stock):
    assert catalogue({"title": "Braid", **row})["stock"].to_list() == [stock]


def test_a_load_says_what_is_sold_out_and_what_it_could_not_tell():
    assert list(notes_on_stock(["3", "yes"])) == []
    sold_out, unclear = notes_on_stock(["0", "3", "ask us", "no", "ask us"])
    assert "2 of 5 games" in sold_out
    assert '2, such as "ask us"' in unclear


def test_platforms_have_one_key_each_and_come_from_keywords_or_else_the_title():
    cases = [
        ({"keywords": "PS4|Sony PlayStation 4|Puzzle"}, ["playstation4"]),
        ({"keywords": "Nintendo 3DS & 2DS|Nintendo 3DS"}, ["3ds"]),
        ({"keywords": "Windows|PC & Mac|Steam|Download"}, ["mac", "pc"]),
        ({"keywords": "Wii U|Xbox 360"}, ["wiiu", "xbox360"]),
        ({"keywords": "Atari 2600", "title": "Pong - PC"}, ["atari2600"]),
        ({"title": "FIFA 15 - Xbox One [Digital Code]"}, ["xboxone"]),
        ({"title": "PS3 Gran Turismo 5"}, ["playstation3"]),
        ({"title": "Celeste (Switch)"}, ["switch"]),
        ({"title": "Kill Switch", "developer": "Sega of America"}, []),
    ]
    games = catalogue(*(row for row, _ in cases))
    assert platforms_of(games) == [keys for _, keys in cases]

import pytest

from graphrec.read import read, read_among

SHOPIFY = (
    "Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,"
    "Variant Inventory Policy,Image Src,Status\n"
    "moss,Moss,m1,shopify,0,deny,m.png,active\n"
    "moss,,m2,shopify,2,deny,,\n"
    "moss,,,,,,m2.png,\n"
    "tin,Tin,t1,,0,deny,,active\n"
    "star,Star,s1,shopify,-1,continue,,active\n"
    "fez,Fez,f1,shopify,5,deny,,draft\n"
    "fez,,f2,,0,deny,,\n"
)


def stock_of(settled):
    return dict(settled.dataset.games.select("id", "stock").rows())


@pytest.mark.parametrize(
    ("text", "stock"),
    [
        ("sku,stock\na,3\na,0\nb,0\nb,no", {"a": "3", "b": "no"}),
        ("sku,stock\na,ask\na,0\nb,1\nb,ask", {"a": "ask", "b": "1"}),
        ("title,stock\nTin Rally,3\nTin rally,0", {"Tin Rally": "3"}),
        ("user,sku,stock\nann,a,3\nbob,a,0", {"a": "0"}),
    ],
)
def test_a_variant_that_is_in_stock_wins_in_a_catalogue(load, text, stock):
    assert stock_of(load(text)) == stock


@pytest.mark.parametrize("days", [2, 13])
def test_a_later_file_beats_an_earlier_one(save, days):
    paths = [save("sku,stock\na,3\nb,1", f"day{n:02}.csv") for n in range(days - 1)]
    paths.append(save("sku,stock\na,0\nb,", "day99.csv"))
    assert stock_of(read(paths).settle()) == {"a": "0", "b": "1"}


def test_shopify_sells_what_it_does_not_count_and_never_a_draft(load, save):
    assert stock_of(load(SHOPIFY)) == {
        "m1": "0",
        "m2": "2",
        "t1": "not tracked",
        "s1": "available to order",
        "f1": "draft",
        "f2": "draft",
    }
    assert read_among(save(SHOPIFY)) == ["m2", "t1", "s1"]


def test_a_variant_with_no_sku_counts_for_its_product(load):
    text = (
        "Handle,Title,Variant Inventory Qty,Variant Price\n"
        "moss,Moss,0,5\nmoss,,2,9\ntin,Tin,0,5\ntin,,,\n"
    )
    games = load(text).dataset.games.select("id", "stock", "price")
    assert games.rows() == [("Moss", "2", 5), ("Tin", "0", 5)]


@pytest.mark.parametrize(
    ("header", "rows", "stock"),
    [
        ("stock", ["n/a", "0", "-"], [None, "0", None]),
        ("qty", ["N/A", "0", "2"], [None, "0", "2"]),
        ("status", ["In stock", "Sold out", ""], ["In stock", "Sold out", None]),
        ("status", ["active", "archived"], ["active", "archived"]),
        ("status", ["Released", "Coming soon"], [None, None]),
        ("status", ["0", "1"], [None, None]),
        ("sold_out", ["true", "0", ""], ["sold out", "in stock", "in stock"]),
        ("Out of stock?", ["Sold out", "n/a"], ["Sold out", None]),
        ("stock,sold_out", ["3,x", "0,no", ",no"], ["sold out", "0", "in stock"]),
        ("stock,status", ["3,draft", "0,active", ",active"], ["draft", "0", None]),
    ],
)
def test_stock_is_read_from_statuses_and_flags(load, header, rows, stock):
    lines = [f"sku,{header}", *(f"g{n},{row}" for n, row in enumerate(rows))]
    assert list(stock_of(load("\n".join(lines))).values()) == stock


@pytest.mark.parametrize(
    ("option", "stock"),
    [("ignore=status", "3"), ("stock=stock", "3"), ("stock=sold_out", "in stock")],
)
def test_an_option_overrules_a_status(load, option, stock):
    text = "sku,stock,status,sold_out\na,3,draft,no"
    assert stock_of(load(text, columns=[option])) == {"a": stock}


def test_a_list_of_games_leaves_out_those_marked_as_sold_out(save):
    assert read_among(save("sku,sold_out\na,yes\nb,\nc,no")) == ["b", "c"]


def test_a_status_makes_no_catalogue_of_a_table_of_users(load_folder):
    users = "id,name,status\nann,Ann,active\nbob,Bob,inactive"
    settled = load_folder({"log.csv": "user,game\nann,a\nbob,a", "users.csv": users})
    assert stock_of(settled) == {"a": None}

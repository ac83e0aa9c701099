import pytest

from graphrec.errors import InputError
from graphrec.read import read_among, read_excluded


@pytest.mark.parametrize("reader", [read_among, read_excluded])
@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("", []),
        ("portal\n", ["portal"]),
        ("portal\n220\n", ["portal", "220"]),
        ("portal\r\nfifa-14\r\n\r\n007\r\n", ["portal", "fifa-14", "007"]),
        ("\ufeffSKU;Name;In stock\n007;Braid;3\n", ["007"]),
        ("code,qty\np1,3\np2,1\n", ["p1", "p2"]),
        ("code\nportal\n", ["portal"]),
        ("Name,Price,Barcode\nBraid,9,007\n", ["007"]),
        ("available,thing\nyes,portal\n", ["portal"]),
        ('{"game": "007"}\n{"game": "8"}\n', ["007", "8"]),
    ],
)
def test_games_are_read_with_or_without_a_header(save, reader, text, games):
    assert reader(save(text)) == games


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("u1,portal\nu2,007\n", [("u1", "portal"), ("u2", "007")]),
        ("ann,portal\nbob,braid\n", [("ann", "portal"), ("bob", "braid")]),
        ("Game,Customer\nportal,ann\n", [("ann", "portal")]),
        ("customer,code,qty\nann,portal,0\n", [("ann", "portal")]),
        (
            "user,rank,game,title,score,because\n'@ann,1,portal,Portal,-3.5,popular\n",
            [("@ann", "portal")],
        ),
    ],
)
def test_excluded_games_are_paired_with_users_whatever_the_quantity(save, text, rows):
    assert read_excluded(save(text)) == rows


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("game,stock\na,0\nb,2\nc,-1\nd,\ne,0.0\nf,10+\n", ["b", "f"]),
        ("code,qty\na,0\nb,10\n", ["b"]),
        ('sku;name;Qty on hand\na;A;0,00\nb;B;"1.200"\n', ["b"]),
        ("sku,availability\na,Out of stock\nb,in_stock\nc,Sold out\n", ["b"]),
        ("SKU,Name,In stock?,Stock\na,A,1,0\nb,B,1,\nc,C,0,\n", ["b"]),
        ("sku,stock\na,0\na,4\n,Total\n", ["a"]),
        ("sku,stock\na,\nb,\n", ["a", "b"]),
        ("sku,stock\na,0\n", []),
        (
            '{"game": "a", "available": false}\n{"game": "b", "available": true}\n',
            ["b"],
        ),
    ],
)
def test_games_that_are_out_of_stock_are_left_out(save, text, games):
    assert read_among(save(text)) == games


@pytest.mark.parametrize(
    ("reader", "text", "says"),
    [
        (read_excluded, "title\nPortal\n", "no column is known to hold game ids"),
        (read_excluded, "user,game\na\n", "line 2"),
        (read_excluded, "thing,left\np1,3\n", "Found: thing, left"),
        (read_among, "thing,left\np1,3\n", "Found: thing, left"),
        (read_among, "p1,3\np2,0\n", "Give the file a header"),
        (read_among, "game,stock\na,1\nb,ask us\n", 'line 3: "ask us" under stock'),
    ],
)
def test_a_file_that_cannot_be_used_whole_is_refused(save, reader, text, says):
    with pytest.raises(InputError, match=says):
        reader(save(text))

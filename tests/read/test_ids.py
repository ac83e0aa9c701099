import pytest

from graphrec.errors import InputError
from graphrec.read import read_ids


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", []),
        ("portal\n", ["portal"]),
        ("portal\r\nfifa-14\r\n\r\n007\r\n", ["portal", "fifa-14", "007"]),
        ("\ufeffSKU;Name;In stock\n007;Braid;3\n", ["007"]),
        ("ann,portal\nu2,007\n", [("ann", "portal"), ("u2", "007")]),
        ("Game,Customer\nportal,ann\n", [("ann", "portal")]),
        ("user,rank,game,title,score,because\n'@ann,1,portal,Portal,-3.5,popular\n", [("@ann", "portal")]),
        ('{"game": "007"}\n{"game": "8"}\n', ["007", "8"]),
    ],
)
def test_ids_are_read_with_or_without_a_header(tmp_path, text, rows):
    (tmp_path / "ids").write_bytes(text.encode())
    assert read_ids(tmp_path / "ids") == rows


@pytest.mark.parametrize(
    ("text", "says"), [("title\nPortal\n", "no column holds game ids"), ("user,game\na\n", "line 2")]
)
def test_a_file_that_cannot_be_used_whole_is_refused(tmp_path, text, says):
    (tmp_path / "ids").write_text(text)
    with pytest.raises(InputError, match=says):
        read_ids(tmp_path / "ids")

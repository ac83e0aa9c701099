import gzip
import io
import sys
import zipfile
from datetime import date, datetime, timedelta, timezone

import polars as pl
import pytest
import xlsxwriter

from graphrec.core.dataset import GAMES, REVIEWS
from graphrec.errors import InputError
from graphrec.options import ReadOptions
from graphrec.read import Rows, read

CSV = "user,game,rating,date\nzoë,0700026398,4.5,2020-03-14\nNA,g2,1,2021-11-25\n"
ONE = '{"user": "zoë", "game": "0700026398", "rating": 4.5, "date": "2020-03-14"}'
TWO = '{"date": 1637798400, "rating": "1", "game": "g2", "user": "NA", "text": "Dull"}'
EXPECTED = [
    ("zoë", "0700026398", 4.5, 0.875, None, 1584144000000),
    ("NA", "g2", 1.0, 0.0, None, 1637798400000),
]
FRAME = pl.DataFrame(
    {
        "user": ["zoë", "NA"],
        "game": ["0700026398", "g2"],
        "rating": [4.5, 1],
        "date": [date(2020, 3, 14), date(2021, 11, 25)],
    }
)
GOOD = "".join(f"u{n},g{n},5\n" for n in range(100))


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return data.getvalue()


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 1, row)
    return data.getvalue()


def parquet(frame=FRAME):
    data = io.BytesIO()
    frame.write_parquet(data)
    return data.getvalue()


FORMS = {
    "csv": CSV,
    "tabs": CSV.replace(",", "\t"),
    "semicolons and decimal commas": CSV.replace(",", ";").replace("4.5", "4,5"),
    "spaces after commas": CSV.replace(",", ", "),
    "trailing separators": CSV.replace("\n", ",\n"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "byte-order mark": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CSV.replace(",", "\t").encode("utf-16"),
    "windows-1252": CSV.encode("cp1252"),
    "decomposed accents": CSV.replace("ë", "e\u0308"),
    "title and empty rows": "sep=,\nReviews, all of them\nDate,2024-01-01\n\n"
    + CSV.replace("\nNA", "\n,,,\n \nNA"),
    "totals row": CSV + "Total,,5.5,\n",
    "a shop's names": CSV.replace(
        "user,game,rating,date", "Customer Email,SKU,Stars,Created at (UTC)"
    ),
    "json lines": f"{ONE}\n\n{TWO}",
    "json list": f"[\n{ONE},\n{TWO}\n]",
    "json wrapped": f'{{"count": 2, "reviews": [\n{ONE},\n{TWO}]}}',
    "json with objects for ids": f"{ONE}\n{TWO}".replace(
        '"zoë"', '{"id": "zoë"}'
    ).replace('"NA"', '{"id": "NA"}'),
    "python literals": f"{ONE}\n{TWO}".replace('{"', '{u"').replace('"', "'"),
    "gzip": gzip.compress(CSV.encode()),
    "zip": zipped(README_txt="Hello", reviews_csv_gz=gzip.compress(CSV.encode())),
    "parquet": parquet(),
    "xlsx": workbook(
        Notes=[["Title"], ["Our export"]],
        Data=[["Reviews"], [], FRAME.columns, *FRAME.rows()],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_reviews(load, form):
    dataset = load(FORMS[form], "export").dataset
    assert dataset.reviews.rows() == EXPECTED
    assert (dataset.reviews.schema, dataset.games.schema) == (REVIEWS, GAMES)


@pytest.mark.parametrize("form", ["csv", "gzip", "zip", "xlsx"])
def test_standard_input_is_read_like_a_file(monkeypatch, form):
    content = FORMS[form].encode() if form == "csv" else FORMS[form]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read(["-"]).settle().dataset.reviews.rows() == EXPECTED


def test_frames_and_rows_are_read_like_files():
    for source in (FRAME, Rows("query", FRAME.iter_rows(named=True))):
        assert read([source]).settle().dataset.reviews.rows() == EXPECTED


def test_rows_may_mix_types():
    noon = datetime(2020, 3, 14, 13, tzinfo=timezone(timedelta(hours=1)))
    rows = [
        {"user": 7, "game": 12.0, "liked": True, "at": noon, "tags": ["Co-op"]},
        {"user": 10**30, "game": "x", "liked": False, "at": None, "tags": None},
    ]
    dataset = read([Rows("query", rows)]).settle().dataset
    assert dataset.reviews.rows() == [
        ("7", "12", 1, 1, None, 1584187200000),
        ("1" + "0" * 30, "x", 0, 0, None, None),
    ]
    assert dataset.games["tag"].to_list() == [["Co-op"], []]


def test_another_encoding_can_be_named(load):
    content = "user,game\nюля,g1\n".encode("cp1251")
    assert load(content, encoding="cp1251").dataset.reviews["user"].to_list() == ["юля"]
    assert "--encoding" in load(content).notes[0]
    with pytest.raises(InputError, match="is not utf-8 throughout"):
        load(content, encoding="utf-8")
    with pytest.raises(InputError, match="no such encoding"):
        load(content, encoding="base64")


def test_a_folder_gives_its_data_files_and_notes_the_rest(save, tmp_path):
    for name in ("README.txt", ".hidden.csv", "notes.txt", "logo.png"):
        save("Some words", name)
    save(CSV, "2020/reviews.csv")
    settled = read([tmp_path]).settle()
    assert settled.dataset.reviews.rows() == EXPECTED
    assert [note.removeprefix(str(tmp_path)) for note in settled.notes] == [
        ": passed over .hidden.csv, README.txt, logo.png.",
        "/notes.txt: passed over, as it has no columns of reviews or games.",
    ]


def test_malformed_rows_are_skipped_with_their_line_numbers(load):
    settled = load(
        'user,game,rating\n"two\nlines",g,5\nu,g\nu,g,5,6\n,g,5\nu,g,good\n"u"x,g,5\n'
        + GOOD
    )
    assert settled.skipped.drop("file").rows()[:4] == [
        (4, "too few cells", "2 cells, not 3: u, g"),
        (5, "too many cells", "4 cells, not 3: u, g, 5, 6"),
        (6, "no user", "user=, game=g, rating=5"),
        (7, "bad rating", "user=u, game=g, rating=good"),
    ]
    assert (
        settled.files[0].rows,
        settled.files[0].skipped["stray quote"],
        len(settled.dataset.reviews),
    ) == (106, 1, 101)


def test_skipped_rows_hold_no_review_text_or_reviewer_name(load):
    rows = [
        '{"reviewerName": "Secret", "reviewText": "Secret", "asin": "g"}',
        '{"reviewText": "Secret',
        *[ONE] * 50,
    ]
    in_csv = "user,game,text\nu,g,Secret,too\n,g,Secret\n" + GOOD
    for content in ("\n".join(rows).replace("asin", "game"), in_csv):
        texts = load(content).skipped["text"]
        assert (len(texts), texts.str.contains("Secret").any()) == (2, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (
            "user,game,rating\n" + GOOD + "u\n" * 6,
            r"6 of 106 rows are malformed, over 5%.\n  line 102: too few",
        ),
        ('user,game,text\nu,g,"unclosed\n' + GOOD, "line 2: stray quote"),
        ("user,game\nu,1.23457E+12\n", "game id rounded by a spreadsheet"),
        ('{"user": "u", "game": ["a", "b"]}', "a list in place of one game"),
        (f"[{ONE},", "not valid JSON, or is cut short"),
        (FORMS["gzip"][:-9], "damaged or cut short"),
        (FORMS["zip"][:-30], "damaged or cut short"),
        (FORMS["xlsx"][:-30], "damaged or cut short"),
        (FORMS["parquet"][:-30], "damaged or cut short"),
        (zipped(inner_zip=FORMS["zip"]), "archive inside another"),
        (zipped(photo_png="x"), "holds no CSV"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value[:20],
)
def test_a_broken_file_is_refused_with_its_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"Cannot read nowhere\.csv: No such file"):
        read(["nowhere.csv"], ReadOptions())


def far_cell():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "user")
        sheet.write("XFD1048576", "x")
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: gzip.compress(b"user,game\n" + b"u,g\n" * 8_000_000),
            "unpacks to more than",
        ),
        (lambda: zipped(a_csv=b"u,g\n" * 8_000_000), "unpacks to more than"),
        (
            lambda: "user,game\n" + "x" * 17_000_000,
            "line 2: longer than the limit of 16,000,000",
        ),
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: ONE + '\n{"user": ' + "[" * 100_000, "nested too deeply"),
        (lambda: f"user,game\n{'u' * 501},g\n", "user id longer than 500 characters"),
        (
            lambda: "game,tags\ng," + "|".join(map(str, range(5001))),
            "Game g has more than 5,000 keywords",
        ),
        (lambda: "game,tags\ng," + "k" * 501, "a keyword longer than 500"),
        (
            lambda: "\n".join(f'{{"c{n}": 1}}' for n in range(2001)),
            "more than 2,000 columns",
        ),
        (lambda: "user,game" + ",x" * 2000, "more than 2,000 columns"),
        (
            lambda: parquet(pl.select(game=pl.repeat(1, 3_000_000))),
            "unpacks to more than",
        ),
        (far_cell, "spans more than 30,000,000 cells"),
    ],
)
def test_input_past_a_limit_is_refused(load, make, message):
    with pytest.raises(InputError, match=message):
        load(make())

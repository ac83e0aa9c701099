"""Bytes to tables. The bytes decide the format, as a file's name may say anything."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import polars as pl
from python_calamine import CalamineWorkbook

from graphrec.errors import InputError
from graphrec.read import cell_rows, json_text, limits, nested_json, records
from graphrec.read.files import HEAD, Note, check_unpacked
from graphrec.read.raw_table import Destination

WORKBOOKS = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xls"}
# A few bytes of Parquet can stand for a billion equal rows, each this big in memory.
LEAST_ROW_BYTES = 16
# Text is read so many characters at a time.
BLOCK = 1_000_000
# The first block is small, as a CSV file's is split the slow way to find the header.
FIRST_BLOCK = 16_000


class BadDocumentError(InputError):
    """A JSON document gave no rows, so that a series can do without it."""


def read(
    into: Destination, stream: io.BufferedReader, encoding: str | None, note: Note
) -> None:
    head = stream.peek(HEAD)
    if head.startswith(b"PAR1"):
        _parquet(into, _whole(into.file, stream))
    elif head[:4] in WORKBOOKS:
        _sheets(into, WORKBOOKS[head[:4]], _whole(into.file, stream))
    else:
        _text(into, stream, head, encoding or _encoding(into.series, head, note))


def _whole(name: str, stream: io.BufferedReader) -> io.BytesIO:
    data = stream.read(limits.UNPACKED_WHOLE + 1)
    check_unpacked(name, len(data), limits.UNPACKED_WHOLE)
    return io.BytesIO(data)


def _parquet(into: Destination, data: io.BytesIO) -> None:
    limit = limits.unpacked(len(data.getvalue()))
    frame = pl.scan_parquet(data)
    rows = frame.select(pl.len()).collect().item()
    check_unpacked(into.file, rows * LEAST_ROW_BYTES, limit)
    records.from_frame(into, "Parquet", frame)


def _sheets(into: Destination, format: str, data: io.BytesIO) -> None:
    if format == "xlsx":
        _check_workbook(into.file, data)
    data.seek(0)
    book = CalamineWorkbook.from_filelike(data)
    several = len(book.sheet_names) > 1
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False)
        part = name if several else ""
        table = cell_rows.from_rows(into, format, enumerate(rows, 1), part)
        table.may_be_notes = several


def _check_workbook(name: str, data: io.BytesIO) -> None:
    archive = zipfile.ZipFile(data)
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(f"{name} is an archive inside another. Unpack it first.")
    limit = min(limits.UNPACKED_WHOLE, limits.unpacked(len(data.getbuffer())))
    check_unpacked(name, sum(member.file_size for member in archive.infolist()), limit)
    for member in archive.namelist():
        if "worksheets/" in member and _area(archive.read(member)) > limits.SHEET_CELLS:
            raise InputError(
                f"{name}: a sheet spans more than {limits.SHEET_CELLS:,} cells. "
                "Save it as CSV."
            )


def _area(sheet: bytes) -> int:
    """A sheet is read as a full rectangle, so one far cell could ask for gigabytes."""
    rows = re.findall(rb' r="[A-Z]*(\d{4,10})"', sheet)
    columns = set(re.findall(rb' r="([A-Z]{2,4})\d', sheet))
    width = 0
    for letter in max(columns, key=lambda name: (len(name), name), default=b"Z"):
        width = 26 * width + letter - ord("A") + 1
    return width * max(map(int, rows), default=1000)


def encoding_of(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    # It takes longer to import than most files take to read.
    from bs4.dammit import UnicodeDammit

    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return guess.original_encoding or "utf-8"


def _encoding(name: str, head: bytes, note: Note) -> str:
    if len(head) >= HEAD:
        # A head that ends within a character would not pass for UTF-8.
        head = head[: max(head.rfind(b"\n"), head.rfind(b","))]
    encoding = encoding_of(head)
    if not encoding.startswith("utf"):
        note(
            f"{name} is not UTF-8, and was read as {encoding}. "
            "If its letters look wrong, name another with --encoding."
        )
    return encoding


def _text(
    into: Destination, stream: io.BufferedReader, head: bytes, encoding: str
) -> None:
    file = io.TextIOWrapper(stream, encoding)
    start = head.decode(encoding, "replace").removeprefix("\ufeff")
    start = re.sub("\r\n?", "\n", start)
    if start[:200].count("\0") > 20:
        for order, spare_bytes in (("le", head[1:200:2]), ("be", head[:200:2])):
            if not any(spare_bytes[:8]) and not encoding.startswith("utf-16"):
                raise InputError(
                    f"{into.file} seems to be UTF-16 with no mark. "
                    f"To read it so, add --encoding utf-16{order}"
                )
        raise InputError(f"{into.file} is not a table.")
    body = json_text.body(start).rstrip()
    try:
        if not json_text.START.match(body):
            cell_rows.from_csv(into, start, _blocks(into.file, file))
        elif "\n" in body and json_text.SECOND_RECORD.match(body):
            lines = chain.from_iterable(map(io.StringIO, _blocks(into.file, file)))
            records.from_records(into, "JSON Lines", records.decoded(lines))
        else:
            _document(into, file)
    except UnicodeDecodeError as error:
        before = error.object[max(0, error.start - 20) : error.end]
        near = before.decode(encoding, "replace").splitlines()[-1]
        # Latin-1, unlike Windows-1252, has a character for every byte.
        guess = "windows-1252" if encoding.startswith("utf") else "latin-1"
        raise InputError(
            f'{into.file} is not {encoding} throughout: see "{near}".\n'
            f"Name its encoding, for example with --encoding {guess}"
        ) from error


def _blocks(name: str, file: io.TextIOWrapper) -> Iterator[str]:
    """The text in blocks of whole lines."""
    block = file.read(FIRST_BLOCK).removeprefix("\ufeff")
    lines = 0
    while block:
        block += file.readline(limits.LINE)
        last_start = block.rfind("\n", 0, -1) + 1
        lines += block.count("\n", 0, last_start) + 1
        if len(block) - last_start >= limits.LINE:
            raise InputError(
                f"{name}, line {lines}: "
                f"longer than the limit of {limits.LINE:,} characters."
            )
        yield block
        block = file.read(BLOCK)


def _document(into: Destination, file: io.TextIOWrapper) -> None:
    text = file.read(limits.JSON_DOCUMENT + 1).removeprefix("\ufeff")
    if len(text) >= limits.JSON_DOCUMENT:
        raise InputError(
            f"{into.file}: longer than the limit of {limits.JSON_DOCUMENT:,} "
            "characters for one JSON document.\n"
            "Save it as JSON Lines, one record a line."
        )
    body = json_text.body(text)
    # Empty lines in place of the preamble keep the line numbers of errors right.
    blank_lines = "\n" * text.count("\n", 0, len(text) - len(body))
    try:
        document = json_text.parsed(blank_lines + body.rstrip("`\n "))
    except ValueError as error:
        raise BadDocumentError(
            f"{into.file} is not valid JSON, or is cut short: {error}"
        ) from error
    if grid := nested_json.as_grid(document, into.chooser()):
        cell_rows.from_rows(into, "JSON", enumerate(grid, 1))
    else:
        records.from_document(into, document)

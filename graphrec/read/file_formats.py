"""Bytes to tables, by what the bytes are: a file's name may say anything, and standard input has none."""

import io
import re
import zipfile
from collections.abc import Iterator

import polars as pl
from bs4.dammit import UnicodeDammit
from python_calamine import CalamineWorkbook

from graphrec.errors import InputError
from graphrec.read import grid, limits, records
from graphrec.read.columns import Chooser
from graphrec.read.files import HEAD, Note, check_unpacked
from graphrec.read.table import Table

WORKBOOKS = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xls"}


def tables(
    chooser: Chooser, stream: io.BufferedReader, encoding: str | None, note: Note
) -> Iterator[Table]:
    head = stream.peek(HEAD)
    if head.startswith(b"PAR1"):
        yield _parquet(chooser, _whole(chooser.table, stream))
    elif head[:4] in WORKBOOKS:
        yield from _sheets(chooser, WORKBOOKS[head[:4]], _whole(chooser.table, stream))
    else:
        yield from _text(
            chooser, stream, head, encoding or _encoding(chooser.table, head, note)
        )


def _whole(name: str, stream: io.BufferedReader) -> io.BytesIO:
    data = io.BytesIO()
    while block := stream.read(HEAD):
        data.write(block)
        check_unpacked(name, data.tell(), limits.UNPACKED_WHOLE)
    data.seek(0)
    return data


def _parquet(chooser: Chooser, data: io.BytesIO) -> Table:
    limit = limits.unpacked(len(data.getvalue()))
    frame = pl.scan_parquet(data)
    # A few bytes of Parquet can stand for a billion equal rows, and no row takes less than 16 bytes in memory.
    check_unpacked(chooser.table, 16 * frame.select(pl.len()).collect().item(), limit)
    return records.from_frame(Table(chooser, "Parquet"), frame)


def _sheets(chooser: Chooser, format: str, data: io.BytesIO) -> Iterator[Table]:
    if format == "xlsx":
        _check_workbook(chooser.table, data)
    data.seek(0)
    book = CalamineWorkbook.from_filelike(data)
    for name in book.sheet_names:
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        several = len(book.sheet_names) > 1
        table = Table(
            chooser.within(name) if several else chooser, format, optional=several
        )
        yield grid.from_rows(table, enumerate(rows, 1))


def _check_workbook(name: str, data: io.BytesIO) -> None:
    """A sheet is read as a full rectangle, so one far cell in a tiny file could ask for gigabytes."""
    archive = zipfile.ZipFile(data)
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(f"{name} is an archive inside another. Unpack it first.")
    limit = min(limits.UNPACKED_WHOLE, limits.unpacked(len(data.getbuffer())))
    check_unpacked(name, sum(member.file_size for member in archive.infolist()), limit)
    for member in (member for member in archive.namelist() if "worksheets/" in member):
        xml = archive.read(member)
        height = max(map(int, re.findall(rb' r="[A-Z]*(\d{4,10})"', xml)), default=1000)
        letters = max(
            set(re.findall(rb' r="([A-Z]{2,4})\d', xml)),
            key=lambda s: (len(s), s),
            default=b"Z",
        )
        width = sum(
            (letter - 64) * 26**place for place, letter in enumerate(reversed(letters))
        )
        if height * width > limits.SHEET_CELLS:
            raise InputError(
                f"{name}: a sheet spans more than {limits.SHEET_CELLS:,} cells. Save it as CSV."
            )


def _encoding(name: str, head: bytes, note: Note) -> str:
    # A head that ends within a character would not pass for UTF-8.
    whole = (
        head if len(head) < HEAD else head[: max(head.rfind(b"\n"), head.rfind(b","))]
    )
    encoding = (
        UnicodeDammit(whole, user_encodings=["utf-8", "windows-1252"]).original_encoding
        or "utf-8"
    )
    if not encoding.startswith("utf"):
        note(
            f"{name} is not UTF-8, and was read as {encoding}. If its letters look wrong, name another with --encoding."
        )
    return encoding


def _text(
    chooser: Chooser, stream: io.BufferedReader, head: bytes, encoding: str
) -> Iterator[Table]:
    file = io.TextIOWrapper(stream, encoding)
    start = re.sub("\r\n?", "\n", head.decode(encoding, "replace")).removeprefix(
        "\ufeff"
    )
    if start[:200].count("\0") > 20:
        raise InputError(
            f"{chooser.table} is not a table, or is UTF-16 with no mark. For that, add --encoding utf-16le"
        )
    try:
        if not records.is_json(start):
            yield grid.from_csv(chooser, start, _lines(chooser.table, file))
        elif records.is_json_lines(start):
            yield records.from_json_lines(chooser, _lines(chooser.table, file))
        else:
            yield from records.from_json(chooser, _document(chooser.table, file))
    except UnicodeDecodeError as error:
        near = (
            error.object[max(0, error.start - 20) : error.end]
            .decode(encoding, "replace")
            .splitlines()[-1]
        )
        raise InputError(
            f'{chooser.table} is not {encoding} throughout: see "{near}".\n'
            "Name its encoding, as in --encoding windows-1252"
        ) from error


def _lines(name: str, file: io.TextIOWrapper) -> Iterator[str]:
    line, number = file.readline(limits.LINE + 1).removeprefix("\ufeff"), 1
    while line:
        if len(line) >= limits.LINE:
            raise InputError(
                f"{name}, line {number}: longer than the limit of {limits.LINE:,} characters."
            )
        yield line
        line, number = file.readline(limits.LINE), number + 1


def _document(name: str, file: io.TextIOWrapper) -> str:
    blocks = []
    while block := file.read(HEAD):
        blocks.append(block)
        if len(blocks) * HEAD > limits.JSON_DOCUMENT:
            raise InputError(
                f"{name}: longer than the limit of {limits.JSON_DOCUMENT:,} characters for one JSON document.\n"
                "Save it as JSON Lines, one record a line."
            )
    return "".join(blocks).removeprefix("\ufeff")

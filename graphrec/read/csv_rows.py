"""CSV text to rows.

polars splits it many times faster than the csv module, but knows no line numbers, and
pads a short row without a word. So it gets only blocks that have nothing to report.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from graphrec.read import limits

# A line's number, and its cells.
Row = tuple[int, Sequence[Any]]


class CsvRows:
    """Iterates over the rows in blocks of whole lines."""

    def __init__(self, blocks: Iterable[str], separator: str) -> None:
        self._blocks = iter(blocks)
        self._separator = separator
        self._lines_done = 0
        # Once this is set, a block whose every line is a row of this width comes as
        # one item: its first line's number, and the single cell of a data frame.
        self.width = 0
        # The number of each line that could not be split, and the cause.
        self.unsplit: list[tuple[int, str]] = []

    def __iter__(self) -> Iterator[Row]:
        if self._separator == "::":
            lines = (line for block in self._blocks for line in io.StringIO(block))
            yield from enumerate((line.split("::") for line in lines), 1)
            return
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE))
        for block in self._blocks:
            frame = _as_frame(block, self._separator, self.width)
            if frame is None:
                yield from self._split(block)
            else:
                yield self._lines_done + 1, [frame]
                self._lines_done += len(frame)

    def _split(self, block: str) -> Iterator[Row]:
        """The rows of the block, and of each further one that a row runs on into."""
        start = self._lines_done

        def lines() -> Iterator[str]:
            yield from io.StringIO(block)
            while self._lines_done < start + reader.line_num:
                if not (following := next(self._blocks, "")):
                    return
                yield from io.StringIO(following)

        # Without `strict`, one stray quote silently swallows the rows after it.
        reader = csv.reader(
            lines(), delimiter=self._separator, skipinitialspace=True, strict=True
        )
        while True:
            try:
                for cells in reader:
                    if cells:
                        yield self._lines_done + 1, cells
                    self._lines_done = start + reader.line_num
                return
            except csv.Error as error:
                self._give_up(start + reader.line_num, error)

    def _give_up(self, last_line: int, error: csv.Error) -> None:
        first_line = self._lines_done + 1
        cause = f"in the row that starts on line {first_line}: {error}"
        self.unsplit += [(line, cause) for line in range(first_line, last_line + 1)]
        self._lines_done = last_line
        if len(self.unsplit) > max(limits.HOPELESS_ROWS, last_line / 2):
            raise ValueError(f"most rows have stray quotes, as {cause}") from error


def _as_frame(block: str, separator: str, width: int) -> pl.DataFrame | None:
    """The block's cells, if each of its lines is one well-formed row of this width."""
    if width < 2 or not block.endswith("\n"):
        return None
    data, mark = block.encode(errors="replace"), separator.encode()
    quoted_cell = rb'"(?<![^%b\n]")(?:[^"\n]++|"")*+"(?![^%b\n])' % (mark, mark)
    unquoted = re.sub(quoted_cell, b"", data) if b'"' in data else data
    content = bytes(set(range(256)) - set(mark + b'"\n'))
    punctuation = unquoted.translate(None, content)
    row = mark * (width - 1) + b"\n"
    if punctuation != row * (len(punctuation) // len(row)):
        return None
    # Without a header, polars takes a block that starts with "x^" for compressed.
    header = mark.join(b"%d" % at for at in range(width)) + b"\n"
    return pl.read_csv(header + data, separator=separator, infer_schema=False)

"""Results that turn into data frames, and show as tables in a console or a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from graphrec.errors import InputError
from graphrec.system.text import printable

if TYPE_CHECKING:
    import polars as pl


class Display(NamedTuple):
    """A short table for people to read."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # The columns that hold words, and so are set to the left.
    words: Sequence[str]
    footer: str = ""

    def as_text(self) -> str:
        from rich.cells import cell_len

        rows = [list(map(printable, row)) for row in (self.header, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

        def padded(cell: str, name: str, width: int) -> str:
            padding = " " * (width - cell_len(cell))
            return cell + padding if name in self.words else padding + cell

        lines = ["  ".join(map(padded, row, self.header, widths)) for row in rows]
        lines = [printable(self.caption), *lines, printable(self.footer)]
        return "\n".join(line.rstrip() for line in lines if line)

    def as_html(self) -> str:
        def safe(text: str) -> str:
            return escape(printable(text))

        def row(tag: str, cells: Sequence[str]) -> str:
            sides = ("left" if name in self.words else "right" for name in self.header)
            return "".join(
                f'<{tag} style="text-align:{side}">{safe(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )

        body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in self.rows)
        # The classes keep Jupyter from setting text between dollar signs as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{safe(self.caption)}</p>'
            f"<table><thead><tr>{row('th', self.header)}</tr></thead>"
            f"<tbody>{body}</tbody></table><p>{safe(self.footer)}</p></div>"
        )


class Tabular(ABC):
    """A dataclass that inherits from this needs `repr=False`."""

    __slots__ = ()

    @abstractmethod
    def _table(self) -> tuple[dict[str, type], Iterable[Sequence[object]]]:
        """The type of each column of the frame, and its rows."""

    @abstractmethod
    def _display(self) -> Display: ...

    def to_frame(self) -> pl.DataFrame:
        """The result as a polars frame."""
        import polars as pl

        columns, rows = self._table()
        return pl.DataFrame(list(rows), columns, orient="row")

    def to_pandas(self) -> Any:
        """`to_frame` for pandas. Unlike polars' `to_pandas`, it needs no pyarrow."""
        try:
            import pandas
        except ImportError as error:
            raise InputError("to_pandas needs pandas: pip install pandas") from error
        return pandas.DataFrame(
            {each.name: each.to_numpy() for each in self.to_frame()}
        )

    def __repr__(self) -> str:
        return self._display().as_text()

    def _repr_html_(self) -> str:
        return self._display().as_html()

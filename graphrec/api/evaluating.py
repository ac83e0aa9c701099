"""The part of a store that compares methods."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from graphrec.api.connection import Connection
from graphrec.errors import InputError, file_errors
from graphrec.evaluation import HYBRID, Evaluation, Split
from graphrec.scale import Scale
from graphrec.shape import Shape, need_lists
from graphrec.text import counted

if TYPE_CHECKING:
    from graphrec.api.loading import Request
    from graphrec.evaluate.material import Material
    from graphrec.read import Source


class Evaluating:
    _connection: Connection

    @file_errors()
    def evaluate(
        self,
        *sources: Source,
        split: Split | str | None = None,
        methods: Sequence[str] = (),
        against: str = HYBRID,
        top: int = 10,
        editions: bool = False,
        ablate: bool = False,
        seed: int = 0,
        query: str | None = None,
        dataset: str | None = None,
        columns: Sequence[str] = (),
        dates: Literal["dmy", "mdy"] | None = None,
        decimal: Literal["point", "comma"] | None = None,
        scale: Scale | str | None = None,
        encoding: str | None = None,
        core: int = 0,
    ) -> Evaluation:
        """Hold reviews out, fit each method on the rest, and compare its lists with those of `against`.

        Sources are read as `load` reads them, and need no server. Without any, the store is read and left unchanged.
        `methods` may hold "all". `ablate` also tries the hybrid without each of its parts.
        """
        from graphrec.api.by_method import read_material
        from graphrec.api.loading import Request
        from graphrec.evaluate.run import Plan, evaluate
        from graphrec.read import Options

        need_lists(methods=methods, columns=columns)
        for name, given, choices in (("split", split, list(Split)), ("scale", scale, list(Scale))):
            if given not in (None, *choices):
                raise InputError(f"{name} is one of {', '.join(map(str, choices))}, not {given}.")
        plan = Plan(Split(split) if split else None, methods, against, Shape(top, editions=editions), ablate, seed)
        options = Options(tuple(columns), dates, Scale(scale) if scale else None, encoding, decimal)
        if sources or query or dataset:
            material = self._read_files(Request(sources, options, query, dataset, core))
        elif core or options != Options():
            raise InputError("Options for reading, such as --column and --core, need a PATH to read.")
        else:
            material = read_material(self._connection)
        return evaluate(material, plan, self._connection.progress)

    def _read_files(self, request: Request) -> Material:
        from graphrec.api.loading import chosen_part, read_request
        from graphrec.evaluate.material import as_stored

        progress = self._connection.progress
        intake = read_request(request, progress).settle()
        for note in intake.notes:
            progress.note(note)
        if skipped := len(intake.skipped):
            progress.note(f"Skipped {counted(skipped, 'row')}. `graphrec load --dry-run` says which and why.")
        paths = [str(source) for source in request.sources if isinstance(source, str | Path)]
        named = ", ".join(filter(None, [*paths, request.dataset, request.query and "a query"]))
        return as_stored(named or "data frames", chosen_part(intake, request), intake.scale)

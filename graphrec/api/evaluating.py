"""The part of a store that compares methods."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from graphrec.api.connection import Connection
from graphrec.errors import InputError, file_errors
from graphrec.evaluation import HYBRID, SCORED_USERS, Evaluation, Split
from graphrec.ids import need_lists
from graphrec.shape import Shape
from graphrec.sources import ReadOptions
from graphrec.text import counted

if TYPE_CHECKING:
    from graphrec.api.reading import Input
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
        popularity: float | None = None,
        kind: str | None = None,
        ablate: bool = False,
        seed: int = 0,
        users: int = SCORED_USERS,
        **reading: Unpack[ReadOptions],
    ) -> Evaluation:
        """Hold reviews out, fit each method on the rest, and compare its lists with those of `against`.

        Sources are read as `load` reads them, and need no server. Without any, the store is read and left unchanged.
        `methods` may hold "all". `ablate` also tries the hybrid without each of its parts.
        Where more than `users` have held-out reviews, a sample of that many is scored.
        """
        from graphrec.api.by_method import read_material
        from graphrec.api.reading import Input
        from graphrec.evaluate.run import Plan, evaluate

        need_lists(methods=methods)
        if split not in (None, *Split):
            raise InputError(f"split is one of {', '.join(Split)}, not {split}.")
        shape = Shape(top, editions=editions, popularity=popularity, kind=kind)
        plan = Plan(Split(split) if split else None, methods, against, shape, ablate, seed, users)
        given = Input(sources, **reading)
        if sources or given.query or given.dataset:
            material = self._read_files(given)
        elif any(reading.values()):
            raise InputError("Options for reading, such as --column and --core, need a PATH to read.")
        else:
            material = read_material(self._connection)
        return evaluate(material, plan, self._connection.progress)

    def _read_files(self, given: Input) -> Material:
        from graphrec.evaluate.material import as_stored

        progress = self._connection.progress
        intake = given.read(progress).settle()
        for note in intake.notes:
            progress.note(note)
        if skipped := len(intake.skipped):
            progress.note(f"Skipped {counted(skipped, 'row')}. `graphrec load --dry-run` says which and why.")
        return as_stored(given.name, given.chosen_part(intake), intake.scale)

"""A whole store as one file.

It is a zip of a JSON manifest, a Parquet file for each table, and a folder of NumPy
files for each model.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from graphrec.backup.snapshot import TABLES, SavedModel, Snapshot, Stamp
from graphrec.core.dataset import FORGOTTEN
from graphrec.core.hiding import Hiding
from graphrec.core.model import Memory, Model, Weight
from graphrec.core.stored_format import need_known_format
from graphrec.errors import InputError
from graphrec.results import HeldOut
from graphrec.system.atomic_files import draft_of

MANIFEST = "graphrec.json"
# The fields of a Model that go into its arrays.npz.
ARRAYS = ("source", "target", "prior", "borrowed", "add_on", "platform_axes")
# Those that go into the manifest as they are.
PLAIN_FIELDS = ("games", "weights", "unseen_prior", "memory", "reviews", "graded")
# What reading a damaged file can raise.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    TypeError,
    ValueError,
    pl.exceptions.PolarsError,
)


def save(snapshot: Snapshot, path: Path) -> None:
    """Write a draft of the file, read it back, and only then give it its name."""
    with draft_of(path) as draft:
        draft.touch(0o600)
        _write_zip(draft, _members(snapshot))
        for name, table in load(draft).tables.items():
            if not table.equals(snapshot.tables[name]):
                raise InputError(
                    f"{path} did not read back as it was written. Check the disk."
                )


def _write_zip(path: Path, members: dict[str, bytes]) -> None:
    with path.open("wb") as file:
        with zipfile.ZipFile(
            file, "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        file.flush()
        os.fsync(file.fileno())


def _members(snapshot: Snapshot) -> dict[str, bytes]:
    """The content of each file in the zip, by name."""
    manifest = {
        "format": snapshot.format,
        "state": snapshot.state,
        "models": [_manifest_entry(stamp, model) for stamp, model in snapshot.models],
        "hiding": snapshot.hiding.as_lists(),
    }
    members = {MANIFEST: json.dumps(manifest).encode()}
    for name, table in snapshot.tables.items():
        members[f"{name}.parquet"] = _bytes_from(table.write_parquet)
    for stamp, model in snapshot.models:
        arrays = {name: getattr(model, name) for name in ARRAYS}
        members[_model_file(stamp, "arrays")] = _bytes_from(np.savez, **arrays)
        for name, matrix in (model.neighbours | model.counts).items():
            content = _bytes_from(sparse.save_npz, matrix, compressed=False)
            members[_model_file(stamp, name)] = content
    return members


def _manifest_entry(stamp: Stamp, model: Model) -> dict[str, Any]:
    return {
        "stamp": stamp,
        "held_out": asdict(model.held_out) if model.held_out else None,
        **{name: getattr(model, name) for name in PLAIN_FIELDS},
        # The names of its neighbour matrices, and of its matrices of counts.
        "lists": list(model.neighbours),
        "counts": list(model.counts),
    }


def _model_file(stamp: Stamp, name: str) -> str:
    return f"model-{stamp['id']}/{name}.npz"


def _bytes_from(write: Callable[..., object], *args: Any, **options: Any) -> bytes:
    """What a function writes to the file that is its first argument."""
    buffer = io.BytesIO()
    write(buffer, *args, **options)
    return buffer.getvalue()


def is_backup(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def load(path: Path) -> Snapshot:
    """Read a whole backup. The zip's checksums catch damage."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            need_known_format(manifest["format"], f"The backup {path}")
            return _snapshot(archive, manifest)
    except DAMAGE as error:
        raise InputError(
            f"{path} is not a graphrec backup, or is damaged or cut short: {error}"
        ) from error


def _snapshot(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> Snapshot:
    tables = {name: _table(archive, name) for name in TABLES}
    entries = manifest["models"]
    if manifest["format"] <= 1:
        entries = map(_entry_of_format_1, entries)
    models = [_model(archive, **entry) for entry in entries]
    hiding = Hiding.from_lists(manifest.get("hiding", {}))
    hiding |= Hiding(games=set(tables["hidden"]["id"]))
    return Snapshot(tables, manifest["state"], models, hiding, manifest["format"])


def _table(archive: zipfile.ZipFile, name: str) -> pl.DataFrame:
    """One of TABLES. Columns that came with a later format are left empty."""
    table = pl.read_parquet(archive.read(f"{name}.parquet"))
    if name == "forgotten" and "ahead" not in table:
        table = table.with_columns(ahead=pl.lit([], FORGOTTEN["ahead"]))
    schema = TABLES[name]
    return pl.concat([schema.to_frame(), table], how="diagonal_relaxed").cast(schema)


def _entry_of_format_1(entry: dict[str, Any]) -> dict[str, Any]:
    """A model's entry in a manifest of format 1, with the keys of the present one."""
    weights = {part: (pair, pair) for part, pair in entry["weights"].items()}
    return entry | {
        "weights": weights,
        "lists": ["next", "together", "text"],
        "counts": [],
        "graded": False,
    }


def _model(
    archive: zipfile.ZipFile,
    stamp: Stamp,
    held_out: dict[str, Any] | None,
    memory: list[Any],
    weights: dict[str, Any],
    lists: list[str],
    counts: list[str],
    **plain_fields: Any,
) -> SavedModel:
    """A model, from the keys of its entry in the manifest."""

    def member(name: str) -> io.BytesIO:
        return io.BytesIO(archive.read(_model_file(stamp, name)))

    arrays = {
        # Format 1 lacks these two.
        "add_on": np.zeros(len(plain_fields["games"]), bool),
        "platform_axes": np.zeros((0, 0)),
        **np.load(member("arrays")),
    }
    model = Model(
        **arrays,
        **plain_fields,
        memory=Memory(*memory),
        weights={
            part: Weight(tuple(likely), tuple(taste))
            for part, (likely, taste) in weights.items()
        },
        neighbours={name: sparse.load_npz(member(name)) for name in lists},
        counts={name: sparse.load_npz(member(name)) for name in counts},
        held_out=HeldOut(**held_out) if held_out else None,
    )
    return SavedModel(stamp, model)

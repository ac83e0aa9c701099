"""A whole store as one file: a zip of a manifest, Parquet tables and each model's arrays."""

import io
import json
import os
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from graphrec.backup.snapshot import TABLES, Snapshot
from graphrec.core.dataset import FORGOTTEN
from graphrec.core.hiding import Hiding
from graphrec.core.model import Memory, Model, Weight
from graphrec.core.stored_format import need_known_format
from graphrec.errors import InputError
from graphrec.results import HeldOut
from graphrec.system.atomic_files import draft_of

MANIFEST = "graphrec.json"
ARRAYS = ("source", "target", "prior", "borrowed", "add_on", "platform_axes")
SCALARS = ("games", "weights", "unseen_prior", "memory", "reviews", "graded")


def save(snapshot: Snapshot, path: Path) -> None:
    """Write the file beside its place, read it back and only then move it there."""
    with draft_of(path) as draft:
        draft.touch(0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(
                file, "w", zipfile.ZIP_DEFLATED, compresslevel=1
            ) as archive:
                for name, content in _members(snapshot).items():
                    archive.writestr(name, content)
            file.flush()
            os.fsync(file.fileno())
        if not all(
            table.equals(snapshot.tables[name])
            for name, table in load(draft).tables.items()
        ):
            raise InputError(
                f"{path} did not read back as it was written. Check the disk."
            )


def _members(snapshot: Snapshot) -> dict[str, bytes]:
    def written(write: Any, *args: Any, **options: Any) -> bytes:
        write(buffer := io.BytesIO(), *args, **options)
        return buffer.getvalue()

    members = {
        f"{name}.parquet": written(table.write_parquet)
        for name, table in snapshot.tables.items()
    }
    models = []
    for stamp, model in snapshot.models:
        folder = f"model-{stamp['id']}"
        members[f"{folder}/arrays.npz"] = written(
            np.savez, **{name: getattr(model, name) for name in ARRAYS}
        )
        for name, table in (model.neighbours | model.counts).items():
            members[f"{folder}/{name}.npz"] = written(
                sparse.save_npz, table, compressed=False
            )
        scalars = {name: getattr(model, name) for name in SCALARS}
        scalars |= {"lists": list(model.neighbours), "counts": list(model.counts)}
        models.append(
            {
                "stamp": stamp,
                "held_out": model.held_out and asdict(model.held_out),
                **scalars,
            }
        )
    manifest = {
        "format": snapshot.format,
        "state": snapshot.state,
        "models": models,
        "hiding": snapshot.hiding.as_lists(),
    }
    return {MANIFEST: json.dumps(manifest).encode(), **members}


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
            tables = {name: _table(archive, name) for name in TABLES}
            entries = (
                manifest["models"]
                if manifest["format"] > 1
                else map(_entry_of_format_1, manifest["models"])
            )
            models = [_model(archive, **entry) for entry in entries]
            hiding = Hiding.from_lists(manifest.get("hiding", {})) | Hiding(
                set(tables["hidden"]["id"])
            )
            return Snapshot(
                tables, manifest["state"], models, hiding, manifest["format"]
            )
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        pl.exceptions.PolarsError,
    ) as error:
        raise InputError(
            f"{path} is not a graphrec backup, or is damaged or cut short: {error}"
        ) from error


def _table(archive: zipfile.ZipFile, name: str) -> pl.DataFrame:
    """Columns that came with a later format are empty."""
    table = pl.read_parquet(archive.read(f"{name}.parquet"))
    if name == "forgotten" and "ahead" not in table:
        table = table.with_columns(ahead=pl.lit([], FORGOTTEN["ahead"]))
    return pl.concat([TABLES[name].to_frame(), table], how="diagonal_relaxed").cast(
        TABLES[name]
    )


def _entry_of_format_1(entry: dict[str, Any]) -> dict[str, Any]:
    weights = {part: (pair, pair) for part, pair in entry["weights"].items()}
    return entry | {
        "weights": weights,
        "lists": ["next", "together", "text"],
        "counts": [],
        "graded": False,
    }


def _model(
    archive: zipfile.ZipFile,
    stamp: dict[str, Any],
    held_out: dict[str, Any] | None,
    memory: list[Any],
    weights: dict[str, Any],
    lists: list[str],
    counts: list[str],
    **scalars: Any,
) -> tuple[dict[str, Any], Model]:
    def member(name: str) -> io.BytesIO:
        return io.BytesIO(archive.read(f"model-{stamp['id']}/{name}.npz"))

    arrays = {
        "add_on": np.zeros(len(scalars["games"]), bool),
        "platform_axes": np.zeros((0, 0)),
        **np.load(member("arrays")),
    }
    return stamp, Model(
        **arrays,
        **scalars,
        memory=Memory(*memory),
        weights={
            part: Weight(tuple(likely), tuple(taste))
            for part, (likely, taste) in weights.items()
        },
        neighbours={name: sparse.load_npz(member(name)) for name in lists},
        counts={name: sparse.load_npz(member(name)) for name in counts},
        held_out=HeldOut(**held_out) if held_out else None,
    )

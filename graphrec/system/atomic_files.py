"""Files that are written whole or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a temporary path, and move it to `path` if the block raises no error."""
    # A rename is atomic only within one file system, so the draft lies beside `path`.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".graphrec-") as folder:
        draft = Path(folder, "draft")
        yield draft
        draft.replace(path)

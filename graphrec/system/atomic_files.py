"""Files that are written whole or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A place to write beside `path`, which takes its name only if the block ends without an error."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".graphrec-") as folder:
        yield (draft := Path(folder, "draft"))
        draft.replace(path)

import json
from pathlib import Path

import pytest

from graphrec.options import ReadOptions
from graphrec.read import read


@pytest.fixture
def save(tmp_path):
    def save(content, name="data.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Read one file with this content into an empty store."""
    return lambda content, name="data.csv", **options: read(
        [save(content, name)], ReadOptions(**options)
    ).settle()


@pytest.fixture
def real_data():
    folder = Path(__file__).resolve().parents[3] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture
def load_folder(save, tmp_path):
    """Save files by name, as JSON unless they are text, and read their folder."""

    def load_folder(files, **options):
        for name, content in files.items():
            is_text = isinstance(content, str | bytes)
            save(content if is_text else json.dumps(content), f"in/{name}")
        return read([tmp_path / "in"], ReadOptions(**options)).settle()

    return load_folder

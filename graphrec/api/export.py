"""Files for other programs.

Each is written whole or not at all, and replaces only a file of its own kind.
"""

import re
from itertools import compress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from graphrec.api.communities import need_communities
from graphrec.api.connection import Connection
from graphrec.api.names import pick_game
from graphrec.errors import InputError
from graphrec.graph.communities import read_communities
from graphrec.graph.database import Database
from graphrec.graph.state import read_state
from graphrec.graph.users import need_user
from graphrec.report.browser import saved_files
from graphrec.results import Exported
from graphrec.system.atomic_files import draft_of

EXPORTS = (".graphml", ".kv", ".vec")
HEAD_BYTES = 1024


class FileKind(NamedTuple):
    name: str
    # A pattern that is found in the first HEAD_BYTES of every such file.
    signature: bytes


KINDS = {
    ".graphml": FileKind("GraphML", rb"<graphml\b"),
    ".kv": FileKind("gensim's KeyedVectors", rb"gensim\.models\.keyedvectors"),
    ".vec": FileKind("vectors as text", rb"\A\d+ \d+\r?\n"),
    ".grass": FileKind("a Browser style", rb"\Anode \{"),
    ".html": FileKind("a page of graphrec's", rb"<!-- Written by graphrec\. -->"),
    ".cypher": FileKind("a query of graphrec's guide", rb"\A// graphrec \d"),
    ".zip": FileKind("graphrec's favourites", rb"\.cypher// graphrec \d"),
}


def export(
    connection: Connection, path: Path, user: str | None, game: str | None
) -> Exported:
    suffix = path.suffix.lower()
    if suffix not in EXPORTS:
        raise InputError(
            f"{path}: end the name in .graphml for the graph, "
            "or in .kv or .vec for the game vectors."
        )
    if suffix != ".graphml" and (user, game) != (None, None):
        raise InputError(
            "Vectors are written for all games. "
            "A user or a game picks a part of a .graphml file only."
        )
    _need_writable(path)
    if suffix == ".graphml":
        return _export_graph(connection, path, user, game)
    with connection.progress.step("Exporting the vectors"):
        return _export_vectors(connection.database, path)


def write_report(connection: Connection, path: Path, tune: bool) -> None:
    from graphrec.api.report import report_page

    if path.suffix.lower() != ".html":
        raise InputError(f"{path}: end the report's name in .html.")
    _need_writable(path)
    page = report_page(connection, tune)
    with draft_of(path) as draft:
        draft.write_text(page, encoding="utf-8")


def save_for_browser(folder: Path) -> list[Path]:
    files = {folder / name: content for name, content in saved_files().items()}
    for path in files:
        _need_replaceable(path)
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        with draft_of(path) as draft:
            draft.write_bytes(content)
    return list(files)


def _export_graph(
    connection: Connection, path: Path, user: str | None, game: str | None
) -> Exported:
    from graphrec.graph.subgraph import read_subgraph
    from graphrec.report.graphml import write_graphml

    database = connection.database
    state = read_state(database)
    state.need_games()
    need_user(database, user)
    game = None if game is None else pick_game(connection, game).game
    if state.model is not None:
        need_communities(database, connection.progress)
    with (
        connection.progress.step("Exporting the graph"),
        draft_of(path) as draft,
        draft.open("wb") as file,
    ):
        subgraph = read_subgraph(database, user, game)
        nodes, edges = write_graphml(file, subgraph, read_communities(database))
    return Exported(path, nodes=nodes, edges=edges)


def _export_vectors(database: Database, path: Path) -> Exported:
    import numpy as np
    from gensim.models import KeyedVectors

    from graphrec.graph.model_reader import read_model

    model = read_model(database, read_state(database).need_model())
    has_vector = np.count_nonzero(model.source, axis=1) > 0
    ids = list(compress(model.games, has_vector))
    if not ids:
        raise InputError("No game has a vector, as no user has reviewed two games.")
    vectors = KeyedVectors(model.source.shape[1])
    with draft_of(path) as draft:
        if path.suffix.lower() == ".kv":
            vectors.add_vectors(ids, model.source[has_vector])
            vectors.save(str(draft), separately=[])
        else:
            vectors.add_vectors(list(map(_spaceless, ids)), model.source[has_vector])
            vectors.save_word2vec_format(str(draft))
    return Exported(path, vectors=len(ids))


def _spaceless(game: str) -> str:
    """The id with its spaces percent-encoded, as a space ends an id in a .vec file."""
    return re.sub(r"[\s%]", lambda found: quote(found[0]), game)


def _need_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    _need_replaceable(path)


def _need_replaceable(path: Path) -> None:
    if not path.exists():
        return
    kind = KINDS[path.suffix.lower()]
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        if not head or re.search(kind.signature, head):
            return
    raise InputError(
        f"{path} exists and is not {kind.name}, so it is left alone. "
        "Name another place."
    )

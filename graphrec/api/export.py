"""Files for other programs. Each is written whole or not at all, and only over one of its own kind."""

import re
from pathlib import Path
from urllib.parse import quote

from graphrec.api.communities import need_communities
from graphrec.api.connection import Connection
from graphrec.api.names import pick_game
from graphrec.errors import InputError
from graphrec.graph.communities import read_communities
from graphrec.graph.database import Database
from graphrec.graph.models import stored_models
from graphrec.graph.state import read_state
from graphrec.graph.users import need_user
from graphrec.report.browser import favourites, served_files
from graphrec.results import Exported
from graphrec.system.atomic_files import draft_of

EXPORTS = (".graphml", ".kv", ".vec")
# What each kind of file is called, and what its beginning holds.
KINDS = {
    ".graphml": ("GraphML", rb"<graphml\b"),
    ".kv": ("gensim's KeyedVectors", rb"gensim\.models\.keyedvectors"),
    ".vec": ("vectors as text", rb"\A\d+ \d+\r?\n"),
    ".grass": ("a Browser style", rb"\Anode \{"),
    ".html": ("a page of graphrec's", rb"<!-- Written by graphrec\. -->"),
    ".cypher": ("a query of graphrec's guide", rb"\A// graphrec \d"),
}


def export(
    connection: Connection, path: Path, user: str | None, game: str | None
) -> Exported:
    suffix = path.suffix.lower()
    if suffix not in EXPORTS:
        raise InputError(
            f"{path}: end the name in .graphml for the graph, or in .kv or .vec for the game vectors."
        )
    if suffix != ".graphml" and (user, game) != (None, None):
        raise InputError(
            "Vectors are written for all games. A user or a game picks a part of a .graphml file only."
        )
    _need_writable(path)
    if suffix == ".graphml":
        return _export_graph(connection, path, user, game)
    with connection.progress.step("Exporting the vectors"):
        return _export_vectors(connection.database, path)


def write_report(connection: Connection, path: Path) -> None:
    from graphrec.api.report import report_page

    if path.suffix.lower() != ".html":
        raise InputError(f"{path}: end the report's name in .html.")
    _need_writable(path)
    page = report_page(connection)
    with draft_of(path) as draft:
        draft.write_text(page, encoding="utf-8")


def save_for_browser(folder: Path) -> list[Path]:
    files = {
        folder / name: text for name, text in (served_files() | favourites()).items()
    }
    for path in files:
        _need_replaceable(path)
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        with draft_of(path) as draft:
            draft.write_text(text, encoding="utf-8")
    return list(files)


def _export_graph(
    connection: Connection, path: Path, user: str | None, game: str | None
) -> Exported:
    from graphrec.graph.subgraph import read_part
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
        nodes, edges = write_graphml(
            file, read_part(database, user, game), read_communities(database)
        )
    return Exported(path, nodes=nodes, edges=edges)


def _export_vectors(database: Database, path: Path) -> Exported:
    from gensim.models import KeyedVectors

    from graphrec.graph.embeddings import read_model

    active = read_state(database).need_model()
    model = read_model(database, stored_models(database)[active])
    known = (model.source != 0).sum(axis=1) > 0
    ids = [
        game for game, has_vector in zip(model.games, known, strict=True) if has_vector
    ]
    if not ids:
        raise InputError("No game has a vector, as no user has reviewed two games.")
    vectors = KeyedVectors(model.source.shape[1])
    with draft_of(path) as draft:
        if path.suffix.lower() == ".kv":
            vectors.add_vectors(ids, model.source[known])
            vectors.save(str(draft), separately=[])
        else:
            # In this format a space ends the id.
            spaceless = [
                re.sub(r"[\s%]", lambda found: quote(found[0]), game) for game in ids
            ]
            vectors.add_vectors(spaceless, model.source[known])
            vectors.save_word2vec_format(str(draft))
    return Exported(path, vectors=len(ids))


def _need_writable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    _need_replaceable(path)


def _need_replaceable(path: Path) -> None:
    if not path.exists():
        return
    kind, mark = KINDS[path.suffix.lower()]
    if path.is_file():
        with path.open("rb") as file:
            if not (head := file.read(1024)) or re.search(mark, head):
                return
    raise InputError(
        f"{path} exists and is not {kind}, so it is left alone. Name another place."
    )

"""A video-game recommender on Neo4j that explains itself.

with graphrec.connect() as store:
    for game in store.recommend("u1").games:
        print(game.title, game.because)
"""

from typing import TYPE_CHECKING, Any

from graphrec.core.shape import Shape
from graphrec.errors import (
    BusyError,
    FileError,
    GraphrecError,
    InputError,
    NotFoundError,
    NotReadyError,
    ServerError,
    StoreError,
    UnexpectedError,
    WorseModelError,
)
from graphrec.evaluation import Evaluation
from graphrec.progress import Progress
from graphrec.results import (
    Account,
    Explanation,
    LibraryMatch,
    Listing,
    ModelInfo,
    Ranking,
    Rankings,
    Recommendation,
    Status,
)

if TYPE_CHECKING:
    from graphrec.api import Store, connect

__all__ = [
    "Account",
    "BusyError",
    "Evaluation",
    "Explanation",
    "FileError",
    "GraphrecError",
    "InputError",
    "LibraryMatch",
    "Listing",
    "ModelInfo",
    "NotFoundError",
    "NotReadyError",
    "Progress",
    "Ranking",
    "Rankings",
    "Recommendation",
    "ServerError",
    "Shape",
    "Status",
    "Store",
    "StoreError",
    "UnexpectedError",
    "WorseModelError",
    "connect",
]


def __getattr__(name: str) -> Any:
    # The API imports the Neo4j driver, which `graphrec --help` and shell completion
    # should not have to wait for.
    if name in ("Store", "connect"):
        from graphrec import api

        return getattr(api, name)
    raise AttributeError(f"module 'graphrec' has no attribute {name!r}")

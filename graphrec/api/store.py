"""The object that `graphrec.connect()` returns.

Whatever needs polars, scipy or gensim is imported where it is used, so that asking for a list starts quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar, Unpack

import neo4j

from graphrec.api import asking, changing, explaining, showing
from graphrec.api.connection import Connection, browser_guide
from graphrec.api.evaluating import Evaluating
from graphrec.api.exploring import Exploring
from graphrec.api.jobs import job
from graphrec.api.status import status
from graphrec.communities import PlacedGame
from graphrec.errors import InputError, file_errors
from graphrec.graph import finding
from graphrec.graph.flaws import naming_flaws
from graphrec.graph.models import describe, stored_models
from graphrec.graph.ranking import warm_up
from graphrec.graph.state import read_state
from graphrec.ids import Id, as_id, as_ids
from graphrec.progress import SILENT, Progress
from graphrec.results import (
    Account,
    Explanation,
    KeywordCount,
    KeywordView,
    Listing,
    ModelInfo,
    Ranking,
    Status,
    UserView,
)
from graphrec.server import PrivateServer
from graphrec.shape import Shape, ShapeOptions, keyword_key, need_length
from graphrec.sources import ReadOptions

if TYPE_CHECKING:
    from graphrec.read import Source


def connect(
    home: str | Path | None = None,
    *,
    driver: neo4j.Driver | None = None,
    database: str | None = None,
    progress: Progress = SILENT,
) -> Store:
    """Open the store behind your own `driver`, or else at GRAPHREC_URI, or else on the private server in `home`.

    Nothing is started or reached until it is needed. A driver of yours is never closed.
    """
    return Store(Connection(home, driver, database, progress))


P = ParamSpec("P")
R = TypeVar("R")


def _naming_flaws(method: Callable[Concatenate[Store, P], R]) -> Callable[Concatenate[Store, P], R]:
    """Where a value that was written by hand makes a question fail, the error names that value."""

    @wraps(method)
    def guarded(store: Store, /, *arguments: P.args, **options: P.kwargs) -> R:
        with naming_flaws(lambda: store._connection.database):
            return method(store, *arguments, **options)

    return guarded


class Store(Evaluating, Exploring):
    """Safe to share between threads. A game is named by its id or its title. `shape` takes the fields of `Shape`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A private server goes on running."""
        self._connection.close()

    def report_to(self, progress: Progress) -> None:
        """Send notes and steps somewhere else from now on."""
        self._connection.progress = progress

    @_naming_flaws
    def recommend(
        self,
        user: Id | None = None,
        *,
        liked: Sequence[Id] = (),
        disliked: Sequence[Id] = (),
        keywords: Sequence[str] = (),
        method: str = "hybrid",
        **shape: Unpack[ShapeOptions],
    ) -> Ranking:
        """The best games for a user, for some games and keywords, or for both. With neither, the most popular.

        Any `method` but the hybrid, such as "user-knn:similarity=pearson", is fitted on the spot.
        """
        taste = as_id(user), as_ids("liked", liked), as_ids("disliked", disliked), as_ids("keywords", keywords)
        if method != "hybrid":
            from graphrec.api.by_method import recommend_by

            return recommend_by(self._connection, method, *taste, self._shape(shape))
        return asking.recommend(self._connection, *taste, self._shape(shape))

    def recommend_all(self, *, method: str = "hybrid", **shape: Unpack[ShapeOptions]) -> Iterator[Ranking]:
        """A list for every user. Holds the reviews and the model in memory, and makes lists as they are taken."""
        if method != "hybrid":
            from graphrec.api.by_method import recommend_all_by

            return recommend_all_by(self._connection, method, self._shape(shape))
        return self._rank_all(self._shape(shape), of_games=False)

    @_naming_flaws
    def similar(self, game: Id, **shape: Unpack[ShapeOptions]) -> Ranking:
        """The products most like one, and of its kind. Its id is the list's `user`."""
        return asking.similar(self._connection, as_id(game), self._shape(shape))

    def similar_all(self, **shape: Unpack[ShapeOptions]) -> Iterator[Ranking]:
        """What `similar` gives, for every game."""
        return self._rank_all(self._shape(shape), of_games=True)

    def _shape(self, options: ShapeOptions) -> Shape:
        return finding.with_whole_keywords(self._connection.database, Shape.of(**options))

    def _rank_all(self, shape: Shape, of_games: bool) -> Iterator[Ranking]:
        from graphrec.api.everyone import rank_all

        return rank_all(self._connection.database, shape, of_games, self._connection.progress)

    @_naming_flaws
    def explain(self, user: Id, game: Id, **shape: Unpack[ShapeOptions]) -> Explanation:
        """Where a game's score for a user comes from and, if it is not in their list, why."""
        return explaining.explain(self._connection, as_id(user), as_id(game), self._shape(shape))

    @_naming_flaws
    def search(self, text: str, top: int = 10, *, hidden: bool = False) -> list[Listing]:
        """Works by title, forgiving typos. Hidden games are found only with `hidden`."""
        need_length(top)
        return finding.search(self._connection.database, as_id(text), top, hidden)

    def keywords(self, text: str = "", top: int = 10) -> list[KeywordCount]:
        """The commonest keywords whose name holds `text`."""
        need_length(top)
        rows = self._connection.database.read("list_keywords", text=keyword_key(text), top=top)
        return [KeywordCount(*row) for row in rows]

    @_naming_flaws
    def user(self, user: Id, top: int = 20) -> UserView:
        return showing.show_user(self._connection, as_id(user), top)

    @_naming_flaws
    def game(self, game: Id, top: int = 10) -> PlacedGame:
        return showing.show_game(self._connection, as_id(game), top)

    @_naming_flaws
    def keyword(self, keyword: str, top: int = 10) -> KeywordView:
        return showing.show_keyword(self._connection, keyword, top)

    @file_errors()
    def load(
        self,
        *sources: Source,
        replace: bool = False,
        train: bool = True,
        force: bool = False,
        dry_run: bool = False,
        before_training: Callable[[Account], None] = lambda account: None,
        **reading: Unpack[ReadOptions],
    ) -> Account:
        """Add files, folders and data frames to the store, and train.

        `replace` keeps a backup and clears the store first, without asking. `dry_run` needs no server.
        `before_training` hears the account as soon as the data is written.
        """
        from graphrec.api import loading
        from graphrec.api.reading import Input

        request = loading.Request(Input(sources, **reading), replace, train, force, dry_run)
        return loading.load(self._connection, request, before_training)

    @file_errors()
    def load_sample(self) -> None:
        """Load and train on the simulated sample, unless it is there. A store of real data is refused."""
        from graphrec.api import loading
        from graphrec.api.reading import Input
        from graphrec.api.sample import SAMPLE

        state = read_state(self._connection.database)
        if state.sample is None or state.unfinished or state.model is None:
            loading.load(self._connection, loading.Request(Input(SAMPLE), is_sample=True), lambda account: None)

    @file_errors()
    def train(self, *, force: bool = False) -> ModelInfo:
        """Learn a model and switch to it. One clearly worse than popularity replaces another only with `force`."""
        from graphrec.api.training import train_store

        database = self._connection.database
        read_state(database).need_reviews()
        with job(database) as confirm:
            return train_store(database, confirm, force, self._connection.progress)

    def models(self) -> list[ModelInfo]:
        """The models that are kept, the newest first."""
        database = self._connection.database
        active = read_state(database).model
        return [describe(model, active) for model in stored_models(database).values() if model["trained"] is not None]

    def rollback(self) -> ModelInfo:
        """Switch back to the model before the active one."""
        return changing.rollback(self._connection.database, self._connection.progress)

    @_naming_flaws
    def review(self, user: Id, game: Id, rating: float | None = None, hours: float | None = None) -> Listing:
        """Make a game a user's newest review. The user can be new. `rating` is on the store's scale."""
        return changing.review(self._connection, as_id(user), as_id(game), rating, hours)

    @_naming_flaws
    def remove_review(self, user: Id, game: Id) -> list[Listing]:
        return changing.remove_review(self._connection, as_id(user), as_id(game))

    @_naming_flaws
    def hide(self, game: Id) -> list[Listing]:
        """Keep a game out of every list: one listing by its id, or by its title all editions, later ones too."""
        return changing.hide(self._connection, as_id(game))

    @_naming_flaws
    def unhide(self, game: Id) -> list[Listing]:
        return changing.unhide(self._connection, as_id(game))

    @file_errors()
    def forget(self, user: Id) -> int:
        """Delete a user, if present, keep later loads and restores from bringing them in, and count their reviews."""
        return changing.forget(self._connection, as_id(user))

    @file_errors()
    def backup(self, path: str | Path) -> None:
        """Write the whole store to a file, models included."""
        from graphrec.api.backups import back_up

        back_up(self._connection, Path(path))

    @file_errors()
    def restore(self, path: str | Path) -> None:
        """Put a backup in the store's place, without asking, after keeping a backup of the store."""
        from graphrec.api.backups import restore

        restore(self._connection, Path(path))

    def status(self) -> Status:
        return status(self._connection)

    @file_errors()
    def start(self) -> bool:
        """Start the private server, and return whether it had to be."""
        started = self._private_server().start(browser_guide, self._connection.progress)
        if started and read_state(self._connection.database).model is not None:
            warm_up(self._connection.database)
        return started

    @file_errors()
    def stop(self) -> bool:
        """Stop the private server, and return whether it was running."""
        self.close()
        return self._private_server().stop()

    def _private_server(self) -> PrivateServer:
        if self._connection.server is None:
            raise InputError("graphrec starts and stops only its private server, and GRAPHREC_URI or a driver is set.")
        return self._connection.server

"""The object that `graphrec.connect()` returns.

Whatever needs polars, scipy or gensim is imported where it is used, so that asking for
a list starts quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, Self, Unpack

import neo4j

from graphrec.api import explain, live_changes, recommend, show
from graphrec.api.arguments import checked, with_checked_methods
from graphrec.api.browser import prepare_browser
from graphrec.api.communities import list_communities, show_community
from graphrec.api.connection import Connection, browser_guide
from graphrec.api.fallback import Fallback
from graphrec.api.recommend import Taste
from graphrec.api.sources import (
    FilePath,
    Frame,
    LibrarySource,
    ListSource,
    Source,
    SplitSource,
)
from graphrec.api.status import list_models, status
from graphrec.api.trending import trending
from graphrec.core.ids import as_id, as_ids
from graphrec.core.shape import Shape, need_in_range
from graphrec.errors import InputError
from graphrec.evaluation import HYBRID, SCORED_USERS, Evaluation, OwnMethod
from graphrec.graph.invalid_values import naming_invalid_values
from graphrec.graph.keywords import commonest_keywords, with_keywords_meant
from graphrec.graph.ranking import warm_up
from graphrec.graph.search import search
from graphrec.graph.state import read_state
from graphrec.graph.users import read_user
from graphrec.options import Id, KindName, ReadOptions, ShapeOptions
from graphrec.progress import SILENT, Progress
from graphrec.results import (
    Account,
    BrowserLogin,
    Community,
    CommunityView,
    Explanation,
    Exported,
    GameSummaries,
    KeywordCount,
    KeywordGroups,
    KeywordView,
    Listing,
    ModelInfo,
    PlacedGame,
    Ranking,
    Rankings,
    Status,
    UserView,
)
from graphrec.server import PrivateServer


@checked
def connect(
    home: FilePath | None = None,
    *,
    driver: neo4j.Driver | None = None,
    database: str | None = None,
    progress: Progress = SILENT,
) -> Store:
    """Open a store.

    It is the one behind your own `driver`, or else at GRAPHREC_URI, or else on the
    private server in `home`. Nothing is started or reached until it is needed. A driver
    of yours is never closed.
    """
    return Store(Connection(Path(home) if home else None, driver, database, progress))


def _naming_invalid_values[**P, R](
    method: Callable[Concatenate[Store, P], R],
) -> Callable[Concatenate[Store, P], R]:
    """If a hand-written value makes the method fail, have the error name that value."""

    @wraps(method)
    def guarded(store: Store, /, *arguments: P.args, **options: P.kwargs) -> R:
        with naming_invalid_values(lambda: store._connection.database):
            return method(store, *arguments, **options)

    return guarded


@with_checked_methods
class Store:
    """A graph of users, games and keywords, and its models. Threads may share it.

    A game is named by its id or its title. `**shape` takes the keys of ShapeOptions,
    such as `top` and `with_`. Each method's arguments are held to its annotations.
    """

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

    @_naming_invalid_values
    def recommend(
        self,
        user: Id | None = None,
        *,
        liked: Sequence[Id] = (),
        disliked: Sequence[Id] = (),
        keywords: Sequence[str] = (),
        about: str | None = None,
        library: LibrarySource | None = None,
        method: str = HYBRID,
        fallback: bool = False,
        **shape: Unpack[ShapeOptions],
    ) -> Ranking:
        """The best games for any of a user, a library, games, keywords and words.

        With none, they are the most popular. `about` is a text such as "relaxing
        farming game". `library` is a path, a binary file, a frame, or a list of titles
        and ids, and is not stored. Any `method` but the hybrid, such as
        "user-knn:similarity=pearson", is fitted on the spot. `fallback` passes over
        whatever is unknown, and gives the trending list if nothing is left.
        """
        owned: Any = library
        if isinstance(library, Frame):
            from graphrec.api.inputs import as_polars

            owned = as_polars(library)
        taste = Taste(
            as_id(user),
            as_ids("liked", liked),
            as_ids("disliked", disliked),
            as_ids("keywords", keywords),
            about,
        )
        connection = self._connection
        with connection.recording_notes() as notes:
            shaped = self._shape(shape)
            ask = partial(self._recommend, method, shaped)
            if fallback:
                ranking = Fallback(connection, shaped).recommend(ask, taste, owned)
            else:
                ranking = ask(recommend.with_library(connection, taste, owned))
        ranking.notes = notes
        return ranking

    def _recommend(self, method: str, shape: Shape, taste: Taste) -> Ranking:
        if method == HYBRID:
            ranking = recommend.recommend(self._connection, shape, taste)
        else:
            from graphrec.api.classic_methods import recommend_by

            ranking = recommend_by(self._connection, method, shape, taste)
        ranking.library = taste.library.match if taste.library else None
        return ranking

    def recommend_all(
        self, *, method: str = HYBRID, **shape: Unpack[ShapeOptions]
    ) -> Rankings:
        """A list for every user, each made as it is taken.

        This holds all reviews and the model in memory.
        """
        if method != HYBRID:
            from graphrec.api.classic_methods import recommend_all_by

            return Rankings(
                recommend_all_by(self._connection, method, self._shape(shape))
            )
        return self._rank_all(self._shape(shape), of_games=False)

    @_naming_invalid_values
    def similar(
        self, game: Id, *, fallback: bool = False, **shape: Unpack[ShapeOptions]
    ) -> Ranking:
        """The products most like one, and of its kind. Its id is the list's `user`.

        With `fallback`, an unknown game gets the trending list.
        """
        connection = self._connection
        with connection.recording_notes() as notes:
            if fallback:
                ranking = Fallback(connection, self._shape(shape)).similar(as_id(game))
            else:
                ranking = recommend.similar(connection, as_id(game), self._shape(shape))
        ranking.notes = notes
        return ranking

    @_naming_invalid_values
    def trending(self, *, new: bool = False, **shape: Unpack[ShapeOptions]) -> Ranking:
        """The games that most players took up lately, or with `new` only new ones."""
        connection = self._connection
        with connection.recording_notes() as notes:
            ranking = trending(connection, self._shape(shape), only_new=new)
        ranking.notes = notes
        return ranking

    def similar_all(self, **shape: Unpack[ShapeOptions]) -> Rankings:
        """What `similar` gives, for every game."""
        return self._rank_all(self._shape(shape), of_games=True)

    def _shape(self, options: ShapeOptions) -> Shape:
        connection, shape = self._connection, Shape.of(**options)
        return with_keywords_meant(connection.database, shape, connection.progress)

    def _rank_all(self, shape: Shape, of_games: bool) -> Rankings:
        from graphrec.api.recommend_all import rank_all

        connection = self._connection
        return rank_all(connection.database, shape, of_games, connection.progress)

    @_naming_invalid_values
    def explain(self, user: Id, game: Id, **shape: Unpack[ShapeOptions]) -> Explanation:
        """Where a game's score for a user comes from, and why it is listed or not."""
        return explain.explain(
            self._connection, as_id(user), as_id(game), self._shape(shape)
        )

    @_naming_invalid_values
    def search(
        self, text: str, top: int = 10, *, hidden: bool = False
    ) -> list[Listing]:
        """Find games by a name as people say it. `hidden` includes hidden ones."""
        need_in_range("top", top)
        return search(self._connection.database, as_id(text), top, hidden)

    def keywords(self, text: str = "", top: int = 10) -> list[KeywordCount]:
        """The commonest keywords whose name holds `text`, and those like it."""
        need_in_range("top", top)
        return commonest_keywords(self._connection.database, text, top)

    def keyword_groups(self, top: int = 10) -> KeywordGroups:
        """The commonest tags and the commonest platforms of games."""
        from graphrec.graph.summaries import group_keywords

        need_in_range("top", top)
        return group_keywords(self._connection.database, top)

    @_naming_invalid_values
    def summaries(self, games: Sequence[Id]) -> GameSummaries:
        """The titles, tags and platforms of games. An unknown name is no error."""
        from graphrec.graph.summaries import summarise_games

        return summarise_games(self._connection.database, as_ids("games", games))

    @_naming_invalid_values
    def user(self, user: Id, top: int = 20) -> UserView:
        """A user's newest reviews, and the keywords that set their games apart."""
        need_in_range("top", top)
        return read_user(self._connection.database, as_id(user), top)

    @_naming_invalid_values
    def game(self, game: Id, top: int = 10) -> PlacedGame:
        """A game's details, keywords, editions and neighbours."""
        return show.show_game(self._connection, as_id(game), top)

    @_naming_invalid_values
    def keyword(self, keyword: str, top: int = 10) -> KeywordView:
        """A keyword, and its best games."""
        return show.show_keyword(self._connection, as_id(keyword), top)

    def load(
        self,
        *sources: Source,
        replace: bool = False,
        train: bool = True,
        force: bool = False,
        dry_run: bool = False,
        before_training: Callable[[Account], None] = lambda summary: None,
        **reading: Unpack[ReadOptions],
    ) -> Account:
        """Add files, folders and data frames to the store, and train.

        `replace` keeps a backup and clears the store first, without asking. `dry_run`
        needs no server. `before_training` is called with the summary as soon as the
        data is written.
        """
        from graphrec.api.inputs import Input
        from graphrec.api.load import Request, load

        request = Request(Input.of(sources, reading), replace, train, force, dry_run)
        return load(self._connection, request, before_training)

    def load_sample(self) -> None:
        """Load and train on the simulated sample, unless it is there.

        A store that holds real data is refused.
        """
        from graphrec.api.load import load_sample

        load_sample(self._connection)

    def train(self, *, force: bool = False) -> ModelInfo:
        """Learn a model and switch to it.

        One that is clearly worse than popularity replaces another only with `force`.
        """
        from graphrec.api.train import train_now

        return train_now(self._connection.database, force, self._connection.progress)

    def models(self) -> list[ModelInfo]:
        """The models that are kept, the newest first."""
        return list_models(self._connection.database)

    def rollback(self) -> ModelInfo:
        """Switch back to the model before the active one."""
        return live_changes.rollback(
            self._connection.database, self._connection.progress
        )

    @_naming_invalid_values
    def review(
        self,
        user: Id,
        game: Id,
        rating: float | None = None,
        hours: float | None = None,
    ) -> Listing:
        """Make a game a user's newest review.

        The user can be new. `rating` is on the store's scale.
        """
        return live_changes.review(
            self._connection, as_id(user), as_id(game), rating, hours
        )

    @_naming_invalid_values
    def remove_review(self, user: Id, game: Id) -> list[Listing]:
        """Delete a user's review of a game, and return the listings that had one."""
        return live_changes.remove_review(self._connection, as_id(user), as_id(game))

    @_naming_invalid_values
    def hide(self, game: Id) -> list[Listing]:
        """Keep a game out of every list, and return the listings that were hidden.

        An id hides one listing. A title hides all editions, later ones too.
        """
        return live_changes.hide(self._connection, as_id(game))

    @_naming_invalid_values
    def unhide(self, game: Id) -> list[Listing]:
        return live_changes.unhide(self._connection, as_id(game))

    def forget(self, user: Id) -> int:
        """Delete a user, and return how many reviews they had.

        Later loads and restores leave those reviews out, even if the user is not in the
        store now.
        """
        return live_changes.forget(self._connection, as_id(user))

    def backup(self, path: FilePath) -> None:
        """Write the whole store to a file, models included."""
        from graphrec.api.backup import back_up

        back_up(self._connection, Path(path))

    def restore(self, path: FilePath) -> None:
        """Back up the store, and then replace it with this backup, without asking."""
        from graphrec.api.backup import restore

        restore(self._connection, Path(path))

    def evaluate(
        self,
        *sources: Source,
        split: SplitSource | None = None,
        methods: Sequence[str | OwnMethod] = (),
        lists: ListSource | Sequence[ListSource] = (),
        against: str | OwnMethod | None = None,
        top: int | Sequence[int] | None = None,
        editions: bool = False,
        popularity: float | None = None,
        kind: KindName | None = None,
        tune: bool | str = False,
        ablate: bool = False,
        save_split: FilePath | None = None,
        seed: int = 0,
        users: int = SCORED_USERS,
        **reading: Unpack[ReadOptions],
    ) -> Evaluation:
        """Hold reviews out, fit each method on the rest, and compare it with `against`.

        Sources are read as `load` reads them, and need no server. Without any, the
        store is read and left unchanged. `split` is a name, a date, or the reviews to
        hold out. `methods` may hold "all", and objects of your own. `lists` are scored
        as they are, beside popularity. `top` may be several cut-offs. `tune` is True
        for recall, or names a metric. `ablate` also tries the hybrid without each of
        its parts. Where more than `users` have answers, a sample of so many is scored.
        """
        from graphrec.api.evaluate import Request, evaluate_request
        from graphrec.api.evaluation_inputs import (
            NamedMethods,
            cut_offs_of,
            named_lists,
            split_of,
        )
        from graphrec.api.inputs import Input
        from graphrec.evaluate.plan import Plan

        chosen_split, held_out = split_of(split)
        request = Request(Input.of(sources, reading), held_out, named_lists(lists))
        named = NamedMethods(request.lists)
        plan = Plan(
            split=chosen_split,
            methods=[named.name(method) for method in methods],
            lists=list(request.lists),
            against=None if against is None else named.name(against),
            own=named.own,
            shape=Shape(popularity=popularity, kind=kind, editions=editions),
            cut_offs=cut_offs_of(top),
            tune=tune if isinstance(tune, str) else "recall" if tune else None,
            ablate=ablate,
            save_split=None if save_split is None else Path(save_split),
            seed=seed,
            users=users,
        )
        return evaluate_request(self._connection, request, plan)

    def communities(self) -> list[Community]:
        """Groups of games that the same users play, the largest first.

        The first call makes and stores them.
        """
        return list_communities(self._connection)

    def community(self, community: str | int, top: int = 10) -> CommunityView:
        """A community by its id, or by words of its name, keywords or titles."""
        need_in_range("top", top)
        return show_community(self._connection, str(community), top)

    def browser(self, user: Id | None = None) -> BrowserLogin:
        """Make Neo4j Browser's guide be about `user`, and return how to log in."""
        return prepare_browser(self._connection, as_id(user))

    def save_for_browser(self, folder: FilePath) -> list[Path]:
        """Write the style, guide and favourites to import into another Browser.

        They hold nothing from the store.
        """
        from graphrec.api.export import save_for_browser

        return save_for_browser(Path(folder))

    def export(
        self, path: FilePath, *, user: Id | None = None, game: Id | None = None
    ) -> Exported:
        """Write the graph to .graphml, or the game vectors to .kv or .vec.

        `user` or `game` limits the graph to the part around them.
        """
        from graphrec.api.export import export

        return export(self._connection, Path(path), as_id(user), as_id(game))

    def report(self, path: FilePath, *, tune: bool = False) -> None:
        """Write one HTML page on the data, the model and the methods. Takes minutes."""
        from graphrec.api.export import write_report

        write_report(self._connection, Path(path), tune)

    def status(self) -> Status:
        """Where the store is, what it holds, and what is wrong with it, if anything."""
        return status(self._connection)

    def start(self) -> bool:
        """Start the private server, and return False if it was already running."""
        started = self._private_server().start(browser_guide, self._connection.progress)
        if started and read_state(self._connection.database).model is not None:
            warm_up(self._connection.database)
        return started

    def stop(self) -> bool:
        """Stop the private server, and return whether it was running."""
        self.close()
        return self._private_server().stop()

    def _private_server(self) -> PrivateServer:
        if self._connection.server is None:
            raise InputError(
                "graphrec starts and stops only its private server, "
                "and GRAPHREC_URI or a driver is set."
            )
        return self._connection.server

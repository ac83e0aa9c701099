"""Which games a user's list may hold, whatever method scores them.

cypher/recommend.cypher has the same rules.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.arrays.kernels import Rows
from graphrec.arrays.operations import matrix
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.filters import first_objection
from graphrec.core.histories import Histories, places
from graphrec.core.shape import Shape
from graphrec.core.titles.product import Kind
from graphrec.rank.top_k import NONE, Allowed, Lists, choose


class Rules:
    """The rules of one Shape, for all `users`.

    `add_on` flags the games that a model found to behave as add-ons. The users'
    own platforms are those of `histories`, unless `platforms_from` has others.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        histories: Histories,
        users: pl.Series,
        shape: Shape,
        add_on: Flags | None = None,
        platforms_from: Histories | None = None,
    ) -> None:
        table = _numbered(catalogue, shape, add_on)

        def column(name: str) -> Ints:
            # A read-only array would have numba compile its loops a second time.
            return table[name].fill_null(NONE).to_numpy().copy()

        works, bases = column("work"), column("base")
        series, seasons = column("series"), column("season")
        # Where editions are asked for, each listing counts as a work of its own.
        listed_as = np.arange(catalogue.size) if shape.editions else works
        excluded_works = listed_as[_excluded_for_all(catalogue, shape)]
        barred = (
            table["barred"].to_numpy()
            | ~_passes_filters(catalogue, shape)
            | np.isin(listed_as, excluded_works)
        )
        if shape.minds_stock:
            barred |= catalogue.sold_out
        platforms = csr_array((catalogue.size, 0))
        if shape.own_platforms:
            platforms = catalogue.platforms
        unwanted = histories.owned + _excluded_for_each(catalogue, users, shape)
        # Whoever has an add-on has its base game too.
        owned_bases = histories.owned @ (_one_hot(works) + _one_hot(bases))
        self._everyone = Allowed(
            works=listed_as,
            series=series,
            seasons=seasons,
            bases=bases,
            barred=barred,
            platforms=Rows.of(platforms),
            platform_count=int(platforms.shape[1]),
            owned_works=Rows.of(unwanted @ _one_hot(listed_as)),
            owned_bases=Rows.of(owned_bases),
            owned_seasons=Rows.of(_newest_seasons(histories, series, seasons)),
            owned_platforms=Rows.of(_owned(platforms, platforms_from or histories)),
            users=np.arange(len(users)),
            per_series=_per_series(histories.dial(shape.popularity), shape),
        )

    def lists(self, fill: Callable[[Ints, Allowed], Lists], users: Ints) -> Lists:
        """The users' lists. `fill` makes those for some places in `users`.

        A list that the limit on each series leaves short is filled up without it.
        """
        allowed = self._everyone.of_lists(users)
        found = fill(np.arange(len(users)), allowed)
        top = found.games.shape[1]
        lengths = (found.games != NONE).sum(axis=1)
        short = np.flatnonzero((allowed.per_series <= lengths) & (lengths < top))
        if len(short):
            no_limit = np.full(len(short), top)
            more = fill(short, allowed.of_lists(short)._replace(per_series=no_limit))
            found.put(short, _filled_up(found.of_users(short), more))
        return found

    def choose(self, totals: Floats, users: Ints, top: int) -> Lists:
        """The best allowed games, from a row of `totals` for each user."""

        def fill(rows: Ints, allowed: Allowed) -> Lists:
            # Indexing by all rows would copy a large array for nothing.
            theirs = totals if len(rows) == len(totals) else totals[rows]
            return _chosen(theirs, allowed, top)

        return self.lists(fill, users)


def best(totals: Floats, owned: csr_array, top: int) -> Ints:
    """Each row's `top` columns that are not in `owned`, best first, and then -1."""
    users, games = totals.shape
    for_no_game = np.full(games, NONE)
    for_no_user = Rows.of(csr_array(owned.shape))
    allowed = Allowed(
        works=np.arange(games),
        series=for_no_game,
        seasons=for_no_game,
        bases=for_no_game,
        barred=np.zeros(games, bool),
        platforms=Rows.of(csr_array((games, 0))),
        platform_count=0,
        owned_works=Rows.of(owned),
        owned_bases=for_no_user,
        owned_seasons=for_no_user,
        owned_platforms=for_no_user,
        users=np.arange(users),
        per_series=np.full(users, top),
    )
    return _chosen(totals, allowed, top).games


def _chosen(totals: Floats, allowed: Allowed, top: int) -> Lists:
    lists = Lists.empty(len(totals), min(top, totals.shape[1]))
    # Any other kind of array would have numba compile the loop a second time.
    choose(np.require(totals, np.float32, ["CONTIGUOUS", "WRITEABLE"]), allowed, lists)
    return lists


def _numbered(catalogue: Catalogue, shape: Shape, add_on: Flags | None) -> pl.DataFrame:
    """Each game's work, series, season and base as numbers, and whether it is barred.

    A work or a series goes by the row of its first game.
    """
    table = catalogue.listings.with_columns(
        row=pl.int_range(pl.len()), kind=catalogue.kinds(add_on)
    )
    row, kind = pl.col("row"), pl.col("kind")
    first_rows = table.group_by("work").agg(row.min()).drop_nulls()
    work = pl.col("work").replace_strict(*first_rows, default=None)
    base = pl.col("base").replace_strict(*first_rows, default=None)
    is_add_on = kind == Kind.add_on.value
    lacks_base = is_add_on & base.is_null() & shape.has_limits
    return table.select(
        work=work.fill_null(row),
        series=pl.when(pl.col("series").is_not_null()).then(row.min().over("series")),
        # From 1, as 0 is the newest season of a user who has none.
        season=pl.when(shape.has_limits).then(pl.col("season") + 1),
        base=pl.when(is_add_on).then(base).cast(pl.Int64),
        barred=pl.col("hidden") | ~kind.is_in(list(shape.kinds)) | lacks_base,
    )


def _per_series(dial: Floats, shape: Shape) -> Ints:
    """How many entries one series may take in each user's list."""
    if not shape.has_limits:
        return np.full(len(dial), shape.depth)
    return np.asarray(CONSTANTS.places_per_series(dial, shape.depth), np.int64)


def _one_hot(numbers: Ints) -> csr_array:
    """A matrix with a 1 in each game's row at the game's number, if it has one."""
    games = np.flatnonzero(numbers != NONE)
    return matrix(1, games, numbers[games], (len(numbers), len(numbers)))


def _newest_seasons(histories: Histories, series: Ints, seasons: Ints) -> csr_array:
    """Users by series, with the newest season that the user has."""
    reviews = histories.only(seasons[histories.game] != NONE)
    owned = pl.DataFrame(
        {
            "user": reviews.user,
            "series": series[reviews.game],
            "season": seasons[reviews.game],
        }
    )
    newest = owned.group_by("user", "series").max()
    shape = histories.owned.shape
    return matrix(newest["season"], newest["user"], newest["series"], shape)


def _owned(platforms: csr_array, histories: Histories) -> csr_array:
    """Users by platforms. Whoever is known to have none is taken to have all."""
    owned = histories.owned @ platforms
    has_none = csr_array(owned.sum(axis=1)[:, None] == 0)
    return owned + has_none @ csr_array(np.ones((1, platforms.shape[1])))


def _filled_up(lists: Lists, more: Lists) -> Lists:
    """`lists`, with the best other entries of `more` in their empty places."""
    users, top = lists.games.shape
    rows = np.arange(users)[:, None]
    # With each row's numbers in a range of their own, one `isin` serves all rows.
    offsets = rows * (max(lists.games.max(), more.games.max()) + 2)
    is_listed = np.isin(more.games + offsets, lists.games + offsets)
    is_usable = np.hstack([lists.games != NONE, (more.games != NONE) & ~is_listed])
    games = np.where(is_usable, np.hstack([lists.games, more.games]), NONE)
    scores = np.where(is_usable, np.hstack([lists.scores, more.scores]), -np.inf)
    parts = np.hstack([lists.parts, more.parts])
    taken = np.argsort(~is_usable, axis=1, kind="stable")[:, :top]
    best_first = np.lexsort((games[rows, taken], -scores[rows, taken]))
    taken = taken[rows, best_first]
    return Lists(games[rows, taken], scores[rows, taken], parts[rows, taken])


def _passes_filters(catalogue: Catalogue, shape: Shape) -> Flags:
    if not shape.filters:
        return np.ones(catalogue.size, bool)
    objections = (first_objection(shape.filters, game) for game in catalogue.facts())
    return np.array([objection is None for objection in objections], bool)


def _excluded_for_all(catalogue: Catalogue, shape: Shape) -> Flags:
    """The games that `exclude` names by themselves."""
    games = [entry for entry in shape.exclude if isinstance(entry, str)]
    return catalogue.ids.is_in(games).to_numpy()


def _excluded_for_each(
    catalogue: Catalogue, users: pl.Series, shape: Shape
) -> csr_array:
    """Users by games, for the pairs of a user and a game in `exclude`."""
    pairs = [entry for entry in shape.exclude if not isinstance(entry, str)]
    table = pl.DataFrame(pairs, {"user": pl.String, "game": pl.String}, orient="row")
    known = table.select(
        places(pl.col("user"), users), places(pl.col("game"), catalogue.ids)
    ).drop_nulls()
    return matrix(1, known["user"], known["game"], (len(users), catalogue.size))

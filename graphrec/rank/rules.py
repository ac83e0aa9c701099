"""Which games a user's list may hold, whatever method scores them. recommend.cypher has the same rules."""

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
    """`add_on` flags the games that a model found to behave as add-ons."""

    def __init__(
        self,
        catalogue: Catalogue,
        histories: Histories,
        users: pl.Series,
        shape: Shape,
        add_on: Flags | None = None,
    ) -> None:
        table = _numbered(catalogue, shape, add_on)
        entries, series, seasons, bases, works = (
            table[name].fill_null(NONE).to_numpy().copy()
            for name in ("entry", "series", "season", "base", "work")
        )
        excluded = catalogue.ids.is_in(
            [game for game in shape.exclude if isinstance(game, str)]
        ).to_numpy()
        passes = _filtered(catalogue, shape) & ~np.isin(entries, entries[excluded])
        self._everyone = Allowed(
            works=entries,
            series=series,
            seasons=seasons,
            bases=bases,
            barred=~passes | table["barred"].to_numpy(),
            owned_works=Rows.of(
                (histories.owned + _excluded(catalogue, users, shape))
                @ _to_columns(entries)
            ),
            # Whoever has an add-on has its base game too.
            owned_bases=Rows.of(
                histories.owned @ (_to_columns(works) + _to_columns(bases))
            ),
            owned_seasons=Rows.of(_newest_seasons(histories, series, seasons)),
            users=np.arange(len(users)),
            per_series=_per_series(histories.dial(shape.popularity), shape),
        )

    def lists(self, fill: Callable[[Ints, Allowed], Lists], users: Ints) -> Lists:
        """The lists that `fill` makes for some rows of `users`. The limit on a series gives way where one is short."""
        allowed = self._everyone.of_lists(users)
        found = fill(np.arange(len(users)), allowed)
        lengths, top = (found.games >= 0).sum(axis=1), found.games.shape[1]
        short = np.flatnonzero((allowed.per_series <= lengths) & (lengths < top))
        if len(short):
            more = fill(
                short,
                allowed.of_lists(short)._replace(per_series=np.full(len(short), top)),
            )
            filled = _filled_up(found.of_users(short), more)
            found.games[short], found.scores[short], found.parts[short] = filled
        return found

    def choose(self, totals: Floats, users: Ints, top: int) -> Lists:
        """The best allowed games, from a row of `totals` for each user."""
        return self.lists(
            lambda rows, allowed: _chosen(
                totals if len(rows) == len(totals) else totals[rows], allowed, top
            ),
            users,
        )


def best(totals: Floats, owned: csr_array, top: int) -> Ints:
    """Each row's `top` columns but those that it has in `owned`, best first and filled up with -1."""
    size, nothing = totals.shape[1], Rows.of(csr_array(owned.shape))
    none, barred = np.full(size, NONE), np.zeros(size, bool)
    users, per_series = np.arange(len(totals)), np.full(len(totals), top)
    allowed = Allowed(
        np.arange(size),
        none,
        none,
        none,
        barred,
        Rows.of(owned),
        nothing,
        nothing,
        users,
        per_series,
    )
    return _chosen(totals, allowed, top).games


def _chosen(totals: Floats, allowed: Allowed, top: int) -> Lists:
    lists = Lists.empty(len(totals), min(top, totals.shape[1]))
    choose(np.require(totals, np.float32, ["C", "W"]), allowed, lists)
    return lists


def _numbered(catalogue: Catalogue, shape: Shape, add_on: Flags | None) -> pl.DataFrame:
    """Each game's work, series and base as numbers, its season counted from 1, and whether it is `barred` outright.

    A list holds one game of each `entry`: of each work or, with editions, of each listing.
    """
    table = catalogue.listings.with_row_index("row").with_columns(
        pl.col("row").cast(pl.Int64)
    )
    table = table.with_columns(kind=catalogue.kinds(add_on))
    first_rows = table.group_by("work").agg(pl.col("row").min()).drop_nulls()
    work, base = (
        pl.col(name).replace_strict(*first_rows, default=None)
        for name in ("work", "base")
    )
    is_add_on = pl.col("kind") == Kind.add_on.value
    is_wanted = pl.col("kind").is_in(list(shape.kinds))
    return table.select(
        work=work.fill_null(pl.col("row")),
        entry=pl.col("row") if shape.editions else work.fill_null(pl.col("row")),
        series=pl.when(pl.col("series").is_not_null()).then(
            pl.col("row").min().over("series")
        ),
        season=pl.when(shape.has_limits).then(pl.col("season") + 1),
        base=pl.when(is_add_on).then(base).cast(pl.Int64),
        barred=pl.col("hidden")
        | ~is_wanted
        | (is_add_on & base.is_null() & shape.has_limits),
    )


def _per_series(dial: Floats, shape: Shape) -> Ints:
    places = (
        CONSTANTS.places_per_series(dial, shape.depth)
        if shape.has_limits
        else np.full(len(dial), shape.depth)
    )
    return np.maximum(places, CONSTANTS.series_entries).astype(np.int64)  # type: ignore[no-any-return]


def _to_columns(numbers: Ints) -> csr_array:
    """A matrix that takes each game to its number, if it has one."""
    games = np.flatnonzero(numbers != NONE)
    return matrix(1, games, numbers[games], (len(numbers), len(numbers)))


def _newest_seasons(histories: Histories, series: Ints, seasons: Ints) -> csr_array:
    dated = seasons[histories.game] != NONE
    games = histories.game[dated]
    owned = pl.DataFrame(
        {
            "user": histories.user[dated],
            "series": series[games],
            "season": seasons[games],
        }
    )
    newest = owned.group_by("user", "series").max()
    return matrix(
        newest["season"], newest["user"], newest["series"], histories.owned.shape
    )


def _filled_up(lists: Lists, more: Lists) -> Lists:
    """`lists` with their empty places taken by the best other entries of `more`, and sorted again."""
    rows, top = np.arange(len(lists.games))[:, None], lists.games.shape[1]
    offsets = rows * (max(lists.games.max(), more.games.max()) + 2)
    is_new = (more.games >= 0) & ~np.isin(more.games + offsets, lists.games + offsets)
    is_usable = np.hstack([lists.games >= 0, is_new])
    games = np.where(is_usable, np.hstack([lists.games, more.games]), -1)
    scores = np.where(is_usable, np.hstack([lists.scores, more.scores]), -np.inf)
    parts = np.hstack([lists.parts, more.parts])
    taken = np.argsort(~is_usable, axis=1, kind="stable")[:, :top]
    taken = taken[rows, np.lexsort((games[rows, taken], -scores[rows, taken]))]
    return Lists(games[rows, taken], scores[rows, taken], parts[rows, taken])


def _filtered(catalogue: Catalogue, shape: Shape) -> Flags:
    """Whether each game passes all filters."""
    if not shape.filters:
        return np.ones(catalogue.size, bool)
    objections = (first_objection(shape.filters, game) for game in catalogue.facts())
    return np.array([objection is None for objection in objections], bool)


def _excluded(catalogue: Catalogue, users: pl.Series, shape: Shape) -> csr_array:
    pairs = [entry for entry in shape.exclude if not isinstance(entry, str)]
    table = pl.DataFrame(pairs, {"user": pl.String, "game": pl.String}, orient="row")
    known = table.select(
        places(pl.col("user"), users), places(pl.col("game"), catalogue.ids)
    ).drop_nulls()
    return matrix(1, known["user"], known["game"], (len(users), catalogue.size))

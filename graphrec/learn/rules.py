"""Which games a user's list may hold, whatever method scores them."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags, Floats, Ints
from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories, places
from graphrec.learn.kernels import Lists, Rows, Sieve, sift
from graphrec.learn.matrices import matrix
from graphrec.shape import Shape


class Rules:
    """`listings` has each game's `id`, `work` and `hidden`."""

    def __init__(
        self, catalogue: Catalogue, histories: Histories, users: pl.Series, listings: pl.DataFrame, shape: Shape
    ) -> None:
        listings = catalogue.games.select("id").join(listings, on="id", how="left", maintain_order="left")
        row = pl.col("index")
        work = pl.when(pl.col("work").is_null() | shape.editions).then(row).otherwise(row.min().over("work"))
        self._works = listings.with_row_index().select(work.cast(pl.Int64)).to_series().to_numpy().copy()
        same_work = matrix(1, np.arange(catalogue.size), self._works, (catalogue.size, catalogue.size))
        self._owned_works = (histories.owned + _excluded(catalogue, users, shape)) @ same_work
        excluded = catalogue.ids.is_in([game for game in shape.exclude if isinstance(game, str)]).to_numpy()
        allowed = _filtered(catalogue, shape) & ~np.isin(self._works, self._works[excluded])
        self.barred = ~allowed | listings["hidden"].fill_null(False).to_numpy()

    def sieve(self, users: Ints) -> Sieve:
        return Sieve(self._works, self.barred, Rows.of(self._owned_works[users]))

    def choose(self, totals: Floats, users: Ints, top: int) -> Lists:
        """The best allowed games, from a row of `totals` for each user."""
        return _sifted(totals, self.sieve(users), top)


def best(totals: Floats, owned: csr_array, top: int) -> Ints:
    """Each row's `top` columns but those that it has in `owned`, best first and filled up with -1."""
    games = totals.shape[1]
    return _sifted(totals, Sieve(np.arange(games), np.zeros(games, bool), Rows.of(owned)), top).games


def _sifted(totals: Floats, sieve: Sieve, top: int) -> Lists:
    lists = Lists.empty(len(totals), min(top, totals.shape[1]))
    sift(np.require(totals, np.float32, ["C", "W"]), sieve, lists)
    return lists


def _filtered(catalogue: Catalogue, shape: Shape) -> Flags:
    def has_any(keys: list[str]) -> Flags:
        return catalogue.has @ catalogue.keyword_table["key"].is_in(keys).to_numpy() > 0  # type: ignore[no-any-return]

    allowed = ~has_any(shape.unwanted)
    for group in shape.required:
        allowed &= has_any(group)
    return allowed if shape.among is None else allowed & catalogue.ids.is_in(list(shape.among)).to_numpy()


def _excluded(catalogue: Catalogue, users: pl.Series, shape: Shape) -> csr_array:
    pairs = [entry for entry in shape.exclude if not isinstance(entry, str)]
    table = pl.DataFrame(pairs, {"user": pl.String, "game": pl.String}, orient="row")
    known = table.select(places(pl.col("user"), users), places(pl.col("game"), catalogue.ids)).drop_nulls()
    return matrix(1, known["user"], known["game"], (len(users), catalogue.size))

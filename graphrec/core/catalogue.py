"""What is known about games apart from their reviews."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from graphrec.arrays import Flags
from graphrec.arrays.operations import matrix, scaled
from graphrec.core.constants import CONSTANTS
from graphrec.core.dataset import DETAILS, keyword_links
from graphrec.core.filters import GameFacts
from graphrec.core.platforms import platforms_of
from graphrec.core.stock import is_sold_out
from graphrec.core.titles.listings import listings_of
from graphrec.core.titles.product import Kind
from graphrec.results import LIST_DETAILS


class Catalogue:
    """Games in the order of their ids, which is the order that ties break in.

    Pass the store's `listings` if they are at hand. Otherwise `listings_of` works them
    out when they are first needed, which is slow for a large catalogue.
    """

    def __init__(
        self, games: pl.DataFrame, listings: pl.DataFrame | None = None
    ) -> None:
        self.games = games.sort("id")
        self.ids = self.games["id"]
        self.size = len(self.ids)
        self._listings = listings

        links = keyword_links(self.games.with_row_index("row"), "row")
        # A row for each keyword: its `key`, `name` and number of `games`.
        self.keyword_table = (
            links.group_by("key")
            .agg(pl.col("name").first(), games=pl.len())
            .sort("key")
        )
        rows = links["row"]
        columns = links["key"].rank("dense") - 1
        shape = (self.size, len(self.keyword_table))
        # [game, keyword] is 1 where the game has the keyword.
        self.has = matrix(1, rows, columns, shape)
        self._link_weights = matrix(links["weight"], rows, columns, shape)
        # Each keyword's inverse document frequency.
        self.rarity = np.log(self.size / self.keyword_table["games"].to_numpy())

    @cached_property
    def listings(self) -> pl.DataFrame:
        """A row for each game, in this catalogue's order."""
        listings = listings_of(self.games) if self._listings is None else self._listings
        table = self.games.select("id").join(
            listings, on="id", how="left", maintain_order="left"
        )
        return table.with_columns(
            pl.col("kind").fill_null(Kind.game.value), pl.col("hidden").fill_null(False)
        )

    @cached_property
    def works(self) -> csr_array:
        """[game, work] is 1 for each game's work, numbered by its first listing."""
        row = pl.col("row")
        first = pl.when(pl.col("work").is_not_null()).then(row.min().over("work"))
        table = self.listings.with_row_index("row").select(
            row, work=first.otherwise(row)
        )
        return matrix(1, table["row"], table["work"], (self.size, self.size))

    @cached_property
    def titles(self) -> list[str]:
        """Each game's title or, failing that, its id."""
        return self.games.select(pl.coalesce("title", "id")).to_series().to_list()

    @cached_property
    def keyword_names(self) -> list[str]:
        return self.keyword_table["name"].to_list()

    @property
    def list_details(self) -> pl.DataFrame:
        """Each game's id, title and LIST_DETAILS, as a Recommendation shows them."""
        return self.games.select("id", "title", *LIST_DETAILS)

    @cached_property
    def sold_out(self) -> Flags:
        stock = self.games["stock"]
        texts = list(filter(is_sold_out, stock.drop_nulls().unique()))
        return stock.is_in(texts).fill_null(False).to_numpy()

    @cached_property
    def platforms(self) -> csr_array:
        """[game, platform] is 1 where the game is for the platform."""
        keys = pl.Series("key", platforms_of(self.games), pl.List(pl.String))
        pairs = keys.to_frame().with_row_index("row").explode("key").drop_nulls()
        shape = (self.size, pairs["key"].n_unique())
        return matrix(1, pairs["row"], pairs["key"].rank("dense") - 1, shape)

    def facts(self) -> Iterator[GameFacts]:
        """Each game as filters see it."""
        keywords = self.keyword_table.select("key", "name").rows()
        starts, columns = self.has.indptr.tolist(), self.has.indices.tolist()
        rows = self.games.select("id", *DETAILS).iter_rows(named=True)
        for details, (start, end) in zip(rows, pairwise(starts), strict=True):
            own = dict(keywords[column] for column in columns[start:end])
            yield GameFacts(details["id"], own, details)

    def kinds(self, add_on: Flags | None) -> pl.Series:
        """Each game's kind, with those that the model flags in `add_on` as add-ons.

        A flag counts only for a game that has a base game and no stated kind.
        """
        kinds = self.listings["kind"]
        if add_on is None:
            return kinds
        is_add_on = (
            pl.Series(add_on)
            & self.games["stated_kind"].is_null()
            & self.listings["base"].is_not_null()
        )
        return kinds.set(is_add_on, Kind.add_on.value)

    @cached_property
    def keywords(self) -> csr_array:
        """Each game's tf-idf keyword vector, of a length just under 1.

        The dot product of two rows is the weight of the keyword paths between the
        two games in the graph.
        """
        weighted = scaled(self._link_weights, columns=self.rarity)
        weighted.eliminate_zeros()
        squared_length = weighted.power(2).sum(axis=1)
        return scaled(weighted, (squared_length + CONSTANTS.keyword_shrinkage) ** -0.5)

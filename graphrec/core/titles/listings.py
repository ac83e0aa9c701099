"""Each product's kind, work, series and base game, worked out from the catalogue."""

from typing import NamedTuple

import polars as pl

from graphrec.core.game_fields import DERIVED_FIELDS
from graphrec.core.reputation import reputation
from graphrec.core.titles.add_ons import bases_of, with_unmarked_add_ons
from graphrec.core.titles.kinds import durable_type, kinds_of
from graphrec.core.titles.plain_titles import plain_title
from graphrec.core.titles.product import Kind, Product
from graphrec.core.titles.series import seasons_of, series_of
from graphrec.core.titles.works import works_of

DERIVED = pl.Schema({field.name: field.type for field in DERIVED_FIELDS})


class _Listing(NamedTuple):
    """A game's id, and the columns of DERIVED that follow from titles and keywords."""

    id: str
    kind: str
    work: str | None
    series: str | None = None
    season: int | None = None
    base: str | None = None


def listings_of(games: pl.DataFrame) -> pl.DataFrame:
    """A row for each game: its `id`, the columns of DERIVED, and `hidden` (False)."""
    types = {"id": pl.String(), **DERIVED}
    schema = {name: types[name] for name in _Listing._fields}
    rows = _listings(_products(games.sort("id")))
    listings = pl.DataFrame(rows, schema, orient="row")

    reputations = games.select("id", reputation=reputation().round(3).replace(0, None))
    joined = reputations.join(listings, on="id", maintain_order="left")
    return joined.select("id", *DERIVED, hidden=False)


def _listings(products: list[Product]) -> list[_Listing]:
    kinds = kinds_of(products)
    works = works_of(products, kinds)
    bases = bases_of(products, kinds, works)
    kinds = with_unmarked_add_ons(products, kinds, works, bases)
    # A product that has just turned out to be an add-on can be no other's base.
    bases = bases_of(products, kinds, works)

    game_of_work = _one_game_per_work(products, kinds, works)
    series = series_of(game_of_work)
    seasons = seasons_of(game_of_work, series)

    listings = []
    for product, kind, work, base in zip(products, kinds, works, bases, strict=True):
        listing = _Listing(product.id, kind.value, work)
        if kind == Kind.hardware and (durable := durable_type(product)):
            # All mice are one season of one series, so the rule that keeps out the
            # seasons that a user has also keeps out a second mouse.
            listing = listing._replace(series=f"#{durable}", season=0)
        elif kind == Kind.add_on and base:
            listing = listing._replace(series=series.get(base, base), base=base)
        elif kind == Kind.game and work:
            listing = listing._replace(
                series=series.get(work), season=seasons.get(work), base=base
            )
        listings.append(listing)
    return listings


def _one_game_per_work(
    products: list[Product], kinds: list[Kind], works: list[str | None]
) -> dict[str, Product]:
    """For each work that is a game, its listing with the shortest plain title."""
    games = [
        (work, product)
        for product, kind, work in zip(products, kinds, works, strict=True)
        if work and kind == Kind.game
    ]
    # Longest first, as the last entry for a work is the one that stays.
    return dict(sorted(games, key=lambda pair: -len(pair[1].plain)))


def _products(games: pl.DataFrame) -> list[Product]:
    def in_lower_case(*columns: str) -> pl.Expr:
        names = pl.concat_list(pl.col(columns).fill_null([]))
        return names.list.eval(pl.element().str.to_lowercase())

    rows = games.select(
        "id",
        pl.col("title").fill_null(""),
        in_lower_case("tag", "category").alias("keywords"),
        in_lower_case("maker"),
        "year",
        "edition_of",
        "add_on_of",
        "stated_kind",
    )
    return [
        Product(game, title, plain_title(title), keywords, frozenset(makers), *rest)
        for game, title, keywords, makers, *rest in rows.iter_rows()
    ]

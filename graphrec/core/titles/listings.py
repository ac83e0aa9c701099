"""What follows for each product from the catalogue as a whole: its kind, work, series and base game."""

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
_FROM_TITLES = {name: kind for name, kind in DERIVED.items() if name != "reputation"}


def listings_of(games: pl.DataFrame) -> pl.DataFrame:
    """Each game's `id`, the columns of DERIVED and `hidden`, as in a store where nothing is hidden."""
    products = _products(games.sort("id"))
    kinds = kinds_of(products)
    works = works_of(products, kinds)
    bases = bases_of(products, kinds, works)
    kinds = with_unmarked_add_ons(products, kinds, works, bases)
    bases = bases_of(products, kinds, works)
    # The listing with the shortest title stands for its work.
    by_length = sorted(
        zip(products, kinds, works, strict=True), key=lambda each: -len(each[0].plain)
    )
    game_works = {
        work: product for product, kind, work in by_length if work and kind == Kind.game
    }
    series = series_of(game_works)
    seasons = seasons_of(game_works, series)
    rows: list[tuple[str, str, str | None, str | None, int | None, str | None]] = []
    for product, kind, work, base in zip(products, kinds, works, bases, strict=True):
        if kind == Kind.hardware and (durable := durable_type(product)):
            rows.append((product.id, kind.value, work, f"#{durable}", 0, None))
        elif kind == Kind.add_on and base:
            rows.append(
                (product.id, kind.value, work, series.get(base, base), None, base)
            )
        elif kind == Kind.game and work:
            rows.append(
                (
                    product.id,
                    kind.value,
                    work,
                    series.get(work),
                    seasons.get(work),
                    base,
                )
            )
        else:
            rows.append((product.id, kind.value, work, None, None, None))
    listings = pl.DataFrame(rows, {"id": pl.String, **_FROM_TITLES}, orient="row")
    rated = games.select("id", reputation=reputation().round(3).replace(0, None))
    return rated.join(listings, on="id", maintain_order="left").select(
        "id", *DERIVED, hidden=False
    )


def _products(games: pl.DataFrame) -> list[Product]:
    def keys(*kinds: str) -> pl.Expr:
        return pl.concat_list(pl.col(kinds).fill_null([])).list.eval(
            pl.element().str.to_lowercase()
        )

    rows = games.select(
        "id",
        pl.col("title").fill_null(""),
        keys("tag", "category").alias("keywords"),
        keys("maker"),
        "year",
        "edition_of",
        "add_on_of",
        "stated_kind",
    )
    return [
        Product(game, title, plain_title(title), keywords, frozenset(makers), *rest)
        for game, title, keywords, makers, *rest in rows.iter_rows()
    ]

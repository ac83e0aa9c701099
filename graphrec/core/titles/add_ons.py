"""Which game an add-on belongs to, and add-ons that nothing marks as such."""

import re
from collections import defaultdict
from collections.abc import Sequence

from graphrec.core.titles.kinds import has_play_mode
from graphrec.core.titles.plain_titles import plain_title
from graphrec.core.titles.product import Kind, Product
from graphrec.core.titles.series import beginnings
from graphrec.core.titles.works import NUMBER

FEWEST_MARKED = 2
LEAST_MARKED_SHARE = 0.2
_DOWNLOAD = re.compile(r"\b(?:code|download|instant access)\b", re.IGNORECASE)
_HAS_NUMBER = re.compile(rf" (?:{NUMBER})\b")


def bases_of(
    products: Sequence[Product], kinds: Sequence[Kind], works: Sequence[str | None]
) -> list[str | None]:
    """The work that each product builds on, if any.

    That is the one that `add_on_of` names, or else the game with the longest title that begins its own, or else, for
    an add-on, the only game of its makers.
    """
    work_of_id = {
        product.id: work for product, work in zip(products, works, strict=True)
    }
    games = [
        (product, work)
        for product, kind, work in zip(products, kinds, works, strict=True)
        if kind == Kind.game
    ]
    by_title = {product.plain: (product, work) for product, work in games}
    by_makers = defaultdict(set)
    for product, work in games:
        by_makers[product.makers].add(work)

    def base_of(product: Product, kind: Kind, own_work: str | None) -> str | None:
        if product.add_on_of:
            return work_of_id.get(product.add_on_of) or plain_title(product.add_on_of)
        for beginning in reversed(list(beginnings(product.plain))):
            game, work = by_title.get(beginning, (None, None))
            if (
                game
                and work != own_work
                and (" " in beginning or not product.has_other_makers_than(game))
            ):
                is_sequel = kind == Kind.game and _HAS_NUMBER.match(
                    product.plain, len(beginning)
                )
                return None if is_sequel else work
        made = (
            by_makers[product.makers]
            if product.makers and kind == Kind.add_on
            else set()
        )
        return next(iter(made)) if len(made) == 1 else None

    return [base_of(*each) for each in zip(products, kinds, works, strict=True)]


def with_unmarked_add_ons(
    products: Sequence[Product],
    kinds: Sequence[Kind],
    works: Sequence[str | None],
    bases: Sequence[str | None],
) -> list[Kind]:
    """Where many titles that go on from a numbered game are add-ons, so are the rest: "The Sims 3: Seasons".

    For a work that is sold only as a download, one is enough.
    """
    marked, extending = defaultdict(set), defaultdict(set)
    boxed = {
        work
        for product, work in zip(products, works, strict=True)
        if not _DOWNLOAD.search(product.title)
    }
    for kind, work, base in zip(kinds, works, bases, strict=True):
        extending[base].add(work)
        if kind == Kind.add_on and base and _HAS_NUMBER.search(base):
            marked[base].add(work)

    def is_unmarked(product: Product, work: str | None, base: str | None) -> bool:
        enough = (
            max(FEWEST_MARKED, LEAST_MARKED_SHARE * len(extending[base]))
            if work in boxed
            else 1
        )
        return (
            len(marked.get(base or "", ())) >= enough
            and not product.stated_kind
            and not has_play_mode(product)
        )

    return [
        Kind.add_on if kind == Kind.game and is_unmarked(product, work, base) else kind
        for product, kind, work, base in zip(products, kinds, works, bases, strict=True)
    ]

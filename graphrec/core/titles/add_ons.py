"""Which game an add-on belongs to, and add-ons that nothing marks as such."""

import re
from collections import defaultdict
from collections.abc import Sequence

from graphrec.core.titles.kinds import has_play_mode, is_content_pack
from graphrec.core.titles.plain_titles import plain_title
from graphrec.core.titles.product import Kind, Product
from graphrec.core.titles.series import beginnings
from graphrec.core.titles.works import NUMBER

# How many of the works that extend a game must be known add-ons, in number and as a
# share, before the others are taken for add-ons too.
FEWEST_MARKED = 2
LEAST_MARKED_SHARE = 0.2
_DOWNLOAD = re.compile(r"\b(?:code|download|instant access)\b", re.IGNORECASE)
# Three or more initials, and perhaps a number, before a dash.
_ABBREVIATION = re.compile(r"[A-Z][A-Za-z]+[A-Z](?: \w{1,4})?(?= - )")
_HAS_NUMBER = re.compile(rf" (?:{NUMBER})\b")


def bases_of(
    products: Sequence[Product], kinds: Sequence[Kind], works: Sequence[str | None]
) -> list[str | None]:
    """The work that each product builds on, if any.

    That is the one that `add_on_of` names, or else the game with the longest title
    that begins its own, or whose initials do ("CoH 2 - Storm Doctrine"), or else, for
    an add-on, the only game of its makers.
    """
    work_of_id = {}
    game_with_title = {}
    works_with_initials = defaultdict(set)
    works_of_makers = defaultdict(set)
    for product, kind, work in zip(products, kinds, works, strict=True):
        work_of_id[product.id] = work
        if kind == Kind.game:
            game_with_title[product.plain] = product
            works_with_initials[_initials(product.plain)].add(work)
            works_of_makers[product.makers].add(work)

    def base_of(product: Product, kind: Kind, own_work: str | None) -> str | None:
        if product.add_on_of:
            return work_of_id.get(product.add_on_of) or plain_title(product.add_on_of)

        for beginning in reversed(list(beginnings(product.plain))):
            game = game_with_title.get(beginning)
            if game is None or work_of_id[game.id] == own_work:
                continue
            # One word in common may be chance, so the makers must not differ.
            if " " not in beginning and product.has_other_makers_than(game):
                continue
            number_follows = _HAS_NUMBER.match(product.plain, len(beginning))
            is_sequel = kind == Kind.game and number_follows
            return None if is_sequel else work_of_id[game.id]

        possible: set[str | None] = set()
        if abbreviated := _ABBREVIATION.match(product.title):
            possible = works_with_initials[plain_title(abbreviated[0])]
        if len(possible) != 1 and kind == Kind.add_on and product.makers:
            possible = works_of_makers[product.makers]
        return next(iter(possible)) if len(possible) == 1 else None

    return [base_of(*each) for each in zip(products, kinds, works, strict=True)]


def _initials(plain: str) -> str:
    """The first letters of the words, and a last number: "coh 2"."""
    numbered = _HAS_NUMBER.search(plain)
    name = plain[: numbered.start()] if numbered else plain
    return "".join(word[0] for word in name.split()) + plain[len(name) :]


def with_unmarked_add_ons(
    products: Sequence[Product],
    kinds: Sequence[Kind],
    works: Sequence[str | None],
    bases: Sequence[str | None],
) -> list[Kind]:
    """The kinds, with add-ons found by the company that they keep.

    Nothing in "The Sims 3: Seasons" says that it is an add-on. But where many titles
    that extend a numbered game are add-ons, so are the rest. For a work that is sold
    only as a download, one such add-on is enough. A "pack" that extends a game's title
    needs no company.
    """
    sold_in_a_box = {
        work
        for product, work in zip(products, works, strict=True)
        if not _DOWNLOAD.search(product.title)
    }
    # For each base, all the works that extend it, and those that are known add-ons.
    extending = defaultdict(set)
    marked = defaultdict(set)
    for kind, work, base in zip(kinds, works, bases, strict=True):
        extending[base].add(work)
        if kind == Kind.add_on and base and _HAS_NUMBER.search(base):
            marked[base].add(work)

    def is_add_on(product: Product, work: str | None, base: str | None) -> bool:
        if not base or product.stated_kind:
            return False
        if is_content_pack(product):
            return True
        needed = 1.0
        if work in sold_in_a_box:
            needed = max(FEWEST_MARKED, LEAST_MARKED_SHARE * len(extending[base]))
        return len(marked[base]) >= needed and not has_play_mode(product)

    return [
        Kind.add_on if kind == Kind.game and is_add_on(product, work, base) else kind
        for product, kind, work, base in zip(products, kinds, works, bases, strict=True)
    ]

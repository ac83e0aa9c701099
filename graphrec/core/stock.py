"""What a shop's word on its stock means: a quantity, a yes or a no, or a status."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from graphrec.core.titles.plain_titles import words

# These patterns match the output of `words` without its spaces, and need re.VERBOSE.
_SOLD_OUT = re.compile(
    r"""(?:no|n|false|f|out|oos|zero|nein|non|nee|draft|archived|inactive|unlisted)$
    |.*(?:outofstock|soldout|nostock|unavailable|discontinued|endoflife
        |(?:not|nolonger)(?:currently|yet)?(?:instock|available|forsale|sold|stocked)
        |backorder|backinstocksoon|preorder|presale|comingsoon|reserved|instoreonly
        |ausverkauft|nicht(?:auflager|lieferbar|verfugbar|vorratig)
        |epuise|rupture|indisponible|agotado|nodisponible|sinstock|esaurito
        |uitverkocht|nietopvoorraad)""",
    re.VERBOSE,
)
_IN_STOCK = re.compile(
    r"""(?:yes|y|true|t|x|in|low|high|many|few|plenty|ja|oui|si|active)$
    |.*(?:instock|lowstock|available|limited|onlineonly|madetoorder|ships|fewleft
        |infinite|untracked|nottracked
        |auflager|lieferbar|verfugbar|vorratig|enstock|disponib|opvoorraad)""",
    re.VERBOSE,
)
# As in "12", "1.200", ">10", "3 in stock" and "Only 2 left".
_QUANTITY = re.compile(r"(?i)(?:only|in stock|qty)?[\s:(<>~]*(-?)(\d[\d.,]*)")
_TEXTS_CACHED = 2**12
UNCLEAR_SHOWN = 3
LONGEST_SHOWN = 40


@lru_cache(_TEXTS_CACHED)
def is_sold_out(stock: str) -> bool | None:
    """Whether the game cannot be had now, or None if the text does not say."""
    if quantity := _QUANTITY.match(stock):
        minus, digits = quantity.groups()
        return bool(minus) or not digits.strip("0.,")
    # This also covers "out_of_stock" and "https://schema.org/OutOfStock".
    squeezed = words(stock).replace(" ", "")
    if _SOLD_OUT.match(squeezed):
        return True
    return False if _IN_STOCK.match(squeezed) else None


def notes_on_stock(stock: Iterable[str]) -> Iterator[str]:
    """What a load says of the stock that it was given for some games."""
    games = Counter(stock)
    if sold_out := sum(games[text] for text in games if is_sold_out(text)):
        yield f"Out of stock, so in no list: {sold_out:,} of {games.total():,} games."
    if unclear := [
        text for text, _ in games.most_common() if is_sold_out(text) is None
    ]:
        shown = (f'"{text[:LONGEST_SHOWN]}"' for text in unclear[:UNCLEAR_SHOWN])
        yield (
            f"Games that are listed, as their stock is unclear: "
            f"{sum(games[text] for text in unclear):,}, such as {', '.join(shown)}. "
            "Write a number, yes or no."
        )

"""Which listings are one work: the same game on another platform, in another edition or under a shorter name."""

import re
from collections.abc import Iterator, Sequence

from graphrec.core.titles.plain_titles import plain_title, short_title
from graphrec.core.titles.product import Kind, Product

# Nintendo's consoles are not here, as they tell games apart: Mario Kart DS is not Mario Kart Wii.
_PLATFORM = (
    r"(?:sony )?(?:playstation ?[1-5]|ps ?(?:[1-5]|vita|p))|xbox(?: ?360| one)?|pc"
)
_LOOSE_PLATFORM = re.compile(rf"^(?:{_PLATFORM}) | (?:{_PLATFORM}|vr)$")
NUMBER = r"\d{1,2}|x{0,2}(?:ix|iv|v?i{1,3}|v|x)"
# A first game often shares its subtitle with the second: "Medieval: Total War" and "Medieval II: Total War".
_LATER_EPISODE = re.compile(rf"(.+) (?!(?:2|ii)$)(?:{NUMBER})")
_VOUCHER = re.compile(r" (?:full )?(?:game )?(?:voucher|download card)$")
# X is left out: Mega Man X is not Mega Man 10.
_ARABIC = dict(
    zip(["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], "23456789", strict=True)
)
_LONGEST_EDITION_NAME = 3
_YEARS_APART = 10


def works_of(products: Sequence[Product], kinds: Sequence[Kind]) -> list[str | None]:
    """The work of each product. None is a work of its own.

    `edition_of` beats the title. It is the id of a game whose work this one joins, its own id to stand apart from
    games of the same title, or else any name for the work.
    """
    games = {
        product.plain: product
        for product, kind in zip(products, kinds, strict=True)
        if kind == Kind.game
    }
    games.pop("", None)
    full_names = (
        _in_roman_numerals(games) | _full_names(games) | _without_loose_words(games)
    )
    titles = {}
    for product, kind in zip(products, kinds, strict=True):
        plain = product.plain
        if kind == Kind.game:
            plain = full_names.get(plain, plain)
            plain = full_names.get(
                plain, plain
            )  # An edition of a shortened name takes two steps.
        titles[product.id] = plain or None
    parents = {
        product.id: product.edition_of for product in products if product.edition_of
    }
    named = set(parents.values())

    def work_of(game: str) -> str | None:
        chain = []
        while game in parents and game not in chain:
            chain.append(game)
            game = parents[game]
        if game in chain:
            return f"#{min(chain[chain.index(game) :])}"
        plain = titles[game] if game in titles else plain_title(game)
        return plain or (f"#{game}" if game in named else None)

    return [work_of(product.id) for product in products]


def _in_roman_numerals(games: dict[str, Product]) -> dict[str, str]:
    """Titles that are another game's but for how a number is written: "Dark Souls 2" for "Dark Souls II"."""
    in_digits = {
        plain: " ".join(_ARABIC.get(word, word) for word in plain.split())
        for plain in games
        if " " in plain
    }
    return {
        digits: roman
        for roman, digits in in_digits.items()
        if digits != roman
        and digits in games
        and _may_be_one(games[digits], games[roman])
    }


def _without_loose_words(games: dict[str, Product]) -> dict[str, str]:
    """Titles that are another game's but for a platform or a named edition: "PS3 Gran Turismo 5 XL Edition"."""
    found = {}
    for plain, game in games.items():
        shorter = next(
            (each for each in _trimmed(plain) if each != plain and each in games), None
        )
        if shorter and _may_be_one(game, games[shorter]):
            found[plain] = shorter
    return found


def _trimmed(plain: str) -> Iterator[str]:
    yield (bare := _VOUCHER.sub("", _LOOSE_PLATFORM.sub("", plain)))
    if bare.endswith(" edition"):
        kept = bare.split()[:-1]
        yield " ".join(kept)
        for _ in range(min(_LONGEST_EDITION_NAME, len(kept) - 1)):
            if re.fullmatch(
                rf"{NUMBER}|\d+", kept.pop()
            ):  # A number belongs to the game.
                return
            yield " ".join(kept)


def _full_names(games: dict[str, Product]) -> dict[str, str]:
    """Titles that shorten "Series 3: Subtitle" to "Series: Subtitle" or to "Subtitle", if that means nothing else."""
    found: dict[str, str] = {}
    for full, game in games.items():
        head, colon, _ = short_title(game.title).partition(":")
        episode = _LATER_EPISODE.fullmatch(plain_title(head)) if colon else None
        if not episode or not full.startswith(f"{episode[0]} "):
            continue
        subtitle = full.removeprefix(f"{episode[0]} ")
        shortened = [
            short for short in (f"{episode[1]} {subtitle}", subtitle) if short in games
        ]
        if shortened and _is_of_one_game(subtitle, episode[0], episode[1], games):
            found |= {
                short: full for short in shortened if _may_be_one(games[short], game)
            }
    return found


def _is_of_one_game(
    subtitle: str, episode: str, series: str, games: dict[str, Product]
) -> bool:
    """Not so "Hot Pursuit", which has a sequel of its own, or "Origins", which many series use."""
    own = re.compile(
        rf"(?:{re.escape(episode)}|{re.escape(series)}) {re.escape(subtitle)}(?! (?:{NUMBER})\b).*"
    )
    having = [plain for plain in games if subtitle in plain and plain != subtitle]
    return not re.search(rf"\b(?:{NUMBER})$", subtitle) and all(
        map(own.fullmatch, having)
    )


def _may_be_one(game: Product, other: Product) -> bool:
    far_apart = game.year and other.year and abs(game.year - other.year) > _YEARS_APART
    return not (far_apart or game.has_other_makers_than(other))

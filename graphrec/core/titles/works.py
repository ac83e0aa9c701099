"""Which listings are one work.

A work is the same game on any platform, in any edition, or under a shortened name. It
is named by a plain title, or by "#" and a game's id where no title serves.
"""

import re
from collections.abc import Iterator, Sequence

from graphrec.core.titles.plain_titles import plain_title, short_title
from graphrec.core.titles.product import Kind, Product

# Nintendo's consoles are left out, as Mario Kart DS is not Mario Kart Wii.
_PLATFORM = (
    r"(?:sony )?(?:playstation ?[1-5]|ps ?(?:[1-5]|vita|p))|xbox(?: ?360| one)?|pc"
)
# A platform at either end of a plain title, where no dash or bracket set it apart.
_LOOSE_PLATFORM = re.compile(rf"^(?:{_PLATFORM}) | (?:{_PLATFORM}|vr)$")
# An episode's number, in digits or Roman numerals.
NUMBER = r"\d{1,2}|x{0,2}(?:ix|iv|v?i{1,3}|v|x)"
# A series and a number other than 2. A first game often shares its subtitle with the
# second, and is no shortening of it: "Medieval: Total War", "Medieval II: Total War".
_LATER_EPISODE = re.compile(rf"(?P<series>.+) (?!(?:2|ii)$)(?:{NUMBER})")
_VOUCHER = re.compile(r" (?:full )?(?:game )?(?:voucher|download card)$")
# X is left out: Mega Man X is not Mega Man 10.
_ARABIC = dict(
    zip(["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], "23456789", strict=True)
)
# In words, before "edition".
_LONGEST_EDITION_NAME = 3
# Games that came out further apart than this are not one work.
_YEARS_APART = 10


def works_of(products: Sequence[Product], kinds: Sequence[Kind]) -> list[str | None]:
    """The work of each product, or None for one that shares its work with no other.

    `edition_of` beats the title. It may be the id of a game whose work this one joins,
    its own id (to stand apart from games of the same title), or any name for the work.
    """
    titles = _usual_titles(products, kinds)
    parents = {each.id: each.edition_of for each in products if each.edition_of}
    has_editions = set(parents.values())

    def work_of(game: str) -> str | None:
        chain = []
        while game in parents and game not in chain:
            chain.append(game)
            game = parents[game]
        if game in chain:
            cycle = chain[chain.index(game) :]
            return f"#{min(cycle)}"
        # The chain ends at a product's id, or at a name that `edition_of` gave.
        plain = titles[game] if game in titles else plain_title(game)
        if plain:
            return plain
        return f"#{game}" if game in has_editions else None

    return [work_of(product.id) for product in products]


def _usual_titles(products: Sequence[Product], kinds: Sequence[Kind]) -> dict[str, str]:
    """Each product's plain title by id, with a game's variants spelled one way."""
    games = {
        product.plain: product
        for product, kind in zip(products, kinds, strict=True)
        if kind == Kind.game and product.plain
    }
    # Each of these maps the plain title of a variant to that of the game.
    usual = (
        _digit_variants(games) | _shortened_variants(games) | _padded_variants(games)
    )
    titles = {}
    for product, kind in zip(products, kinds, strict=True):
        plain = product.plain
        if kind == Kind.game:
            # Twice, as an edition of a shortened title takes two steps.
            plain = usual.get(plain, plain)
            plain = usual.get(plain, plain)
        titles[product.id] = plain
    return titles


def _digit_variants(games: dict[str, Product]) -> dict[str, str]:
    """Titles with digits for another's numerals: "Dark Souls 2" for "Dark Souls II"."""
    variants = {}
    for plain, game in games.items():
        if " " not in plain:
            continue
        digits = " ".join(_ARABIC.get(word, word) for word in plain.split())
        if digits != plain and digits in games and _may_be_one(games[digits], game):
            variants[digits] = plain
    return variants


def _padded_variants(games: dict[str, Product]) -> dict[str, str]:
    """Titles that add a platform or an edition: "PS3 Gran Turismo 5 XL Edition"."""
    variants = {}
    for plain, game in games.items():
        for shorter in _trimmed(plain):
            if shorter != plain and shorter in games:
                if _may_be_one(game, games[shorter]):
                    variants[plain] = shorter
                break
    return variants


def _trimmed(plain: str) -> Iterator[str]:
    """The title without a platform, and then with ever more of an edition cut off."""
    bare = _VOUCHER.sub("", _LOOSE_PLATFORM.sub("", plain))
    yield bare
    if not bare.endswith(" edition"):
        return
    kept = bare.split()[:-1]
    yield " ".join(kept)
    for _ in range(min(_LONGEST_EDITION_NAME, len(kept) - 1)):
        dropped = kept.pop()
        # A number belongs to the game, and not to the edition's name.
        if re.fullmatch(rf"{NUMBER}|\d+", dropped):
            return
        yield " ".join(kept)


def _shortened_variants(games: dict[str, Product]) -> dict[str, str]:
    """Titles that shorten "Series 3: Subtitle" to "Series: Subtitle" or "Subtitle"."""
    variants = {}
    for full, game in games.items():
        head, colon, _ = short_title(game.title).partition(":")
        if not colon:
            continue
        episode = plain_title(head)
        numbered = _LATER_EPISODE.fullmatch(episode)
        if not numbered or not full.startswith(f"{episode} "):
            continue
        series = numbered["series"]
        subtitle = full.removeprefix(f"{episode} ")
        listed = [each for each in (f"{series} {subtitle}", subtitle) if each in games]
        if listed and _names_one_game(subtitle, episode, series, games):
            for shortened in listed:
                if _may_be_one(games[shortened], game):
                    variants[shortened] = full
    return variants


def _names_one_game(
    subtitle: str, episode: str, series: str, games: dict[str, Product]
) -> bool:
    """Whether the subtitle can mean only this episode.

    "Hot Pursuit" has a sequel of its own, and many series have an "Origins".
    """
    if re.search(rf"\b(?:{NUMBER})$", subtitle):
        return False
    start = f"{re.escape(episode)}|{re.escape(series)}"
    same_game = re.compile(rf"(?:{start}) {re.escape(subtitle)}(?! (?:{NUMBER})\b).*")
    others = (plain for plain in games if subtitle in plain and plain != subtitle)
    return all(map(same_game.fullmatch, others))


def _may_be_one(game: Product, other: Product) -> bool:
    """Whether neither their years nor their makers tell the two apart."""
    far_apart = game.year and other.year and abs(game.year - other.year) > _YEARS_APART
    return not (far_apart or game.has_other_makers_than(other))

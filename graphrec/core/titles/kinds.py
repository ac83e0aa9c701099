"""What a product is: a game, an add-on, hardware or something else."""

import re
from collections.abc import Sequence
from functools import lru_cache

from graphrec.core.titles.plain_titles import CONSOLE, short_title, words
from graphrec.core.titles.product import Kind, Product

# What a catalogue's column `kind` or `type` may say, as `words` gives it.
_STATED = {
    Kind.game: "game|games|video game|video games|base game|full game|main game|mod",
    Kind.add_on: "add on|add ons|addon|dlc|downloadable content|expansion|season pass|soundtrack|music|demo",
    Kind.hardware: "hardware|accessory|accessories|console|consoles|controller|headset|peripheral|figure",
    Kind.other: "other|application|software|tool|video|movie|series|episode|advertising|book|merchandise|gift card",
}
STATED = {word: kind for kind, listed in _STATED.items() for word in listed.split("|")}

# A catalogue is of games if this share of its products show it. In any other, nothing is guessed.
LEAST_SHARE_OF_GAMING = 0.04
_ONLY_OF_GAMING = (Kind.game, Kind.add_on, Kind.hardware)
# UserBatch tag games with "Software" or "Movie" too, so such a keyword is believed only among a product's first.
LEADING_KEYWORDS = 2


def _pattern(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.VERBOSE)


_PLAY_MODE = _pattern(
    r"single\s?player|multi\s?player|co\sop|mmo|massively\smultiplayer"
)
_GAMING_KEYWORD = _pattern(
    rf"video\sgames?|rpg|fps|platformer|shooter|downloadable\scontent|{CONSOLE}"
)
_KIND_OF_KEYWORD = {
    Kind.other: _pattern(
        r"(?:currency|subscription|gift)\scards|strategy\sguides|books|merchandise"
    ),
    Kind.hardware: _pattern(
        r"accessor(?:y|ies)|consoles?|controllers|headsets?|gaming\s(?:mice|keyboards)|(?:\w+\s)*figures|hardware|peripherals"
    ),
    Kind.add_on: _pattern(
        r"downloadable\scontent|dlcs?|add\s?ons?|expansions|season\spass(?:es)?|(?:game\s)?demos?"
    ),
}
_SOFTWARE_OR_FILM = _pattern(
    r"""software(?:\straining)?|utilities|design\sand\sillustration|animation\sand\smodeling|accounting|benchmark
    |(?:video|audio)\sproduction|photo\sediting|web\spublishing|game\sdevelopment|tutorial
    |movie|documentary|feature\sfilm|360\svideo"""
)

_ADD_ON_TITLE = _pattern(
    r"""dlc|soundtrack|ost|(?:season|expansion)\spass|expansion(?:\spack|\sset)?|add\s?on|art\s?book
    |\w+\s(?:upgrade|demo|beta)$|\d\s.*\sstuff$|test\s(?:server|client)
    |(?:map|skins?|costume|stuff|content|weapons?|level|mission|texture|voice|music|booster)\spack"""
)
_OTHER_TITLE = _pattern(
    r"""(?:gift|cash|points|prepaid|pre\spaid|time)\scard|membership|subscription|\d{3,}\s(?:\w+\s)?(?:points|coins)
    |(?:strategy|game|official)\sguide|dedicated\sserver|sdk"""
)
_DEVICE = _pattern(
    r"""controllers?|game\s?pad|joy\s?stick|(?:fight|arcade)\s?stick|headset|headphones?|earbuds|keyboard|gaming\smouse
    |mouse\s?pad|console|amiibo|memory\scard|hard\sdrive|charger|charging|adapter|cable|battery|screen\sprotector
    |usb|hdmi|\d+\s?[gt]b|dualshock|nunchuc?k|stylus|(?:action|character)\sfigures?|figure$"""
)
# These are also words of games' titles, and mean hardware only beside the name of a platform.
_PERHAPS_DEVICE = _pattern(
    r"""mouse|system|remote|wheel|stand|dock|case|cover|skin|sleeve|pouch|bag|grips?|kit|camera|sensor|stick|bundle|set
    |tv|xl(?!\sedition)|slim|gaming|replacement"""
)
_CONSOLE = _pattern(CONSOLE)
_BARE_CONSOLE = re.compile(
    rf"(?:new\s)?(?:{CONSOLE})(?:\s(?:\w+\s)?(?:black|white|red|blue|green|pink|purple|silver))?",
    re.VERBOSE,
)
# What follows these in a title comes with the product, and does not say what the product is.
_EXTRAS = re.compile(
    r"\b(?:with|w/|includes?|including|featuring|bundled|plus)\s|\s\+\s|\((?:no|[^)]*included)\b",
    re.I,
)

# One of each of these is enough for most people.
_DURABLE = _pattern(r"mouse(?!\s?pad)|keyboard|headset|wheel|console|system")


def kinds_of(products: Sequence[Product]) -> list[Kind]:
    if sum(map(_shows_gaming, products)) < LEAST_SHARE_OF_GAMING * len(products):
        kinds = [
            Kind(each.stated_kind) if each.stated_kind in _ONLY_OF_GAMING else Kind.game
            for each in products
        ]
    else:
        kinds = [
            Kind(each.stated_kind) if each.stated_kind else _guessed(each)
            for each in products
        ]
    # A shop of books and music may well call them so, and its lists would be empty.
    return kinds if Kind.game in kinds else [Kind.game] * len(products)


def _shows_gaming(product: Product) -> bool:
    return (
        product.stated_kind in _ONLY_OF_GAMING
        or any(map(_is_gaming_keyword, product.keywords))
        or bool(
            _CONSOLE.search(words(product.title))
            or re.search(r"\b(?:dlc|season pass)\b", product.plain)
        )
    )


@lru_cache(2**14)
def _is_gaming_keyword(keyword: str) -> bool:
    return _is_play_mode(keyword) or bool(_GAMING_KEYWORD.fullmatch(words(keyword)))


@lru_cache(2**14)
def _is_play_mode(keyword: str) -> bool:
    return bool(_PLAY_MODE.search(words(keyword)))


@lru_cache(2**14)
def _kind_of_keyword(keyword: str) -> Kind | None:
    return next(
        (
            kind
            for kind, pattern in _KIND_OF_KEYWORD.items()
            if pattern.fullmatch(words(keyword))
        ),
        None,
    )


@lru_cache(2**14)
def _is_software_or_film(keyword: str) -> bool:
    return bool(_SOFTWARE_OR_FILM.fullmatch(words(keyword)))


def has_play_mode(product: Product) -> bool:
    """Whether a keyword such as "Single-player" shows that it is played."""
    return any(map(_is_play_mode, product.keywords))


def _guessed(product: Product) -> Kind:
    """By its keywords where they say, and else by its title."""
    filed_under = set(map(_kind_of_keyword, product.keywords))
    is_played = has_play_mode(product)
    subject = words(_EXTRAS.split(short_title(product.title), maxsplit=1)[0])
    if Kind.other in filed_under or (not is_played and _OTHER_TITLE.search(subject)):
        return Kind.other
    if Kind.add_on in filed_under or product.add_on_of:
        return Kind.add_on
    if not is_played and (Kind.hardware in filed_under or _is_device(product, subject)):
        return Kind.hardware
    if any(
        map(
            _is_software_or_film,
            product.keywords[:LEADING_KEYWORDS] if is_played else product.keywords,
        )
    ):
        return Kind.other
    return Kind.add_on if _ADD_ON_TITLE.search(subject) else Kind.game


def _is_device(product: Product, subject: str) -> bool:
    if "games" in product.keywords:  # Shops also file some devices there.
        return bool(
            _DEVICE.search(subject)
            and (_CONSOLE.search(product.plain) or "amiibo" in subject.split()[1:])
        )
    if _DEVICE.search(subject) or _BARE_CONSOLE.fullmatch(product.plain):
        return True
    is_for_a_console = _CONSOLE.search(product.plain) or _CONSOLE.search(
        words(product.title.partition(" for ")[2])
    )
    return bool(_PERHAPS_DEVICE.search(subject) and is_for_a_console)


def durable_type(product: Product) -> str | None:
    """What a piece of hardware is, if people need only one: "mouse", or "xbox one console"."""
    subject = words(
        re.split(r"\s(?:for|with)\s", product.title, maxsplit=1, flags=re.I)[0]
    )
    found = _DURABLE.search(subject)
    is_accessory = "accessories" in product.keywords
    if "consoles" in product.keywords or (
        found and found[0] in ("console", "system") and not is_accessory
    ):
        platform = _CONSOLE.search(words(product.title))
        name = (
            re.sub(r"sony|microsoft|nintendo(?!$)|\s", "", platform[0])
            if platform
            else ""
        )
        return f"{name.replace('playstation', 'ps')} console"
    return found[0] if found and found[0] not in ("console", "system") else None

"""What a product is: a game, an add-on, hardware or something else."""

import re
from collections.abc import Sequence
from functools import lru_cache

from graphrec.core.titles.plain_titles import CONSOLE, short_title, words
from graphrec.core.titles.product import Kind, Product

# What a catalogue's column `kind` or `type` may say, as `words` gives it.
_STATED = {
    Kind.game: "game|games|video game|video games|base game|full game|main game|mod",
    Kind.add_on: (
        "add on|add ons|addon|dlc|downloadable content|expansion|season pass"
        "|soundtrack|music|demo"
    ),
    Kind.hardware: (
        "hardware|accessory|accessories|console|consoles|controller|headset"
        "|peripheral|figure"
    ),
    Kind.other: (
        "other|application|software|tool|video|movie|series|episode|advertising|book"
        "|merchandise|gift card"
    ),
}
STATED = {word: kind for kind, listed in _STATED.items() for word in listed.split("|")}

# Kinds are guessed only if this share of the products show a sign of video games. In
# a catalogue of films or books, the patterns below would do harm.
LEAST_SHARE_OF_GAMING = 0.04
_GAMING_KINDS = (Kind.game, Kind.add_on, Kind.hardware)
# Players also tag games with "Software" or "Movie". So for a product with a play mode,
# such a keyword is believed only among its first so many.
LEADING_KEYWORDS = 2
KEYWORDS_CACHED = 2**14


def _pattern(alternatives: str) -> re.Pattern[str]:
    """Matches any of the alternatives as whole words, in the output of `words`."""
    return re.compile(rf"\b(?:{alternatives})\b", re.VERBOSE)


# Patterns for keywords.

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
        r"""accessor(?:y|ies)|consoles?|controllers|headsets?|gaming\s(?:mice|keyboards)
        |(?:\w+\s)*figures|hardware|peripherals"""
    ),
    Kind.add_on: _pattern(
        r"""downloadable\scontent|dlcs?|add\s?ons?|expansions|season\spass(?:es)?
        |(?:game\s)?demos?"""
    ),
}
_SOFTWARE_OR_FILM = _pattern(
    r"""software(?:\straining)?|utilities|design\sand\sillustration
    |animation\sand\smodeling|accounting|benchmark|(?:video|audio)\sproduction
    |photo\sediting|web\spublishing|game\sdevelopment|tutorial
    |movie|documentary|feature\sfilm|360\svideo"""
)

# Patterns for titles.

_GAMING_TITLE = _pattern(r"dlc|season\ pass")
_ADD_ON_TITLE = _pattern(
    r"""dlc|soundtrack|ost|(?:season|expansion)\spass|expansion(?:\spack|\sset)?
    |add\s?on|art\s?book|\w+\s(?:upgrade|demo|beta)$|\d\s.*\sstuff$
    |test\s(?:server|client)|source\scode$
    |(?:map|skins?|costume|stuff|content|weapons?|level|mission|texture|voice|music
        |booster)\spack"""
)
_PACK = _pattern("pack")
_COMPILATION = _pattern(
    r"(?:\d|double|triple|twin|dual|combo|value|party|games?|gold|complete)\spack"
)
_OTHER_TITLE = _pattern(
    r"""(?:gift|cash|points|prepaid|pre\spaid|time)\scard|membership|subscription
    |\d{3,}\s(?:\w+\s)?(?:points|coins)
    |(?:strategy|game|official)\sguide|dedicated\sserver|sdk
    |(?:plush|poster|hoodie|t\sshirt|key\s?chain|lanyard)$|plush\s(?:toy|doll)"""
)
_DEVICE = _pattern(
    r"""controllers?|game\s?pad|joy\s?stick|(?:fight|arcade)\s?stick
    |headset|headphones?|earbuds|keyboard|gaming\smouse|mouse\s?pad|console|amiibo
    |memory\scard|hard\sdrive|charger|charging|adapter|cable|battery|screen\sprotector
    |charge\s(?:station|base|dock|kit)|usb|hdmi|\d+\s?[gt]b|dualshock|nunchuc?k
    |stylus|(?:action|character)\sfigures?|figure$"""
)
# Games' titles have these words too, so they mean hardware only beside a console.
_PERHAPS_DEVICE = _pattern(
    r"""mouse|system|remote|wheel|stand|dock|case|cover|skin|sleeve|pouch|bag|grips?
    |kit|camera|sensor|stick|bundle|set|tv|xl(?!\sedition)|slim|gaming|replacement"""
)
_CONSOLE = _pattern(CONSOLE)
# A title that is only a console's name, and perhaps a colour.
_BARE_CONSOLE = re.compile(
    rf"""(?:new\s)?(?:{CONSOLE})
    (?:\s(?:\w+\s)?(?:black|white|red|blue|green|pink|purple|silver))?""",
    re.VERBOSE,
)
# What follows these in a title comes with the product, and does not say what it is.
_EXTRAS = re.compile(
    r"""\b(?:with|w/|includes?|including|featuring|bundled|plus)\s
    |\s\+\s|\((?:no|[^)]*included)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FOR_OR_WITH = re.compile(r"\s(?:for|with)\s", re.IGNORECASE)
# One of each of these is enough for most users.
_DURABLE = _pattern(r"mouse(?!\s?pad)|keyboard|headset|wheel|console|system")


def kinds_of(products: Sequence[Product]) -> list[Kind]:
    """Each product's kind: the stated one, or else a guess."""
    gaming = sum(map(_shows_gaming, products))
    is_of_games = gaming >= LEAST_SHARE_OF_GAMING * len(products)

    def kind_of(product: Product) -> Kind:
        stated = Kind(product.stated_kind) if product.stated_kind else None
        if is_of_games:
            return stated or _guess_kind(product)
        # In a shop of books or films, those are the very things to recommend.
        return stated if stated and stated in _GAMING_KINDS else Kind.game

    kinds = [kind_of(product) for product in products]
    # Lists hold games by default, so a catalogue with none would get empty lists.
    return kinds if Kind.game in kinds else [Kind.game] * len(products)


def _shows_gaming(product: Product) -> bool:
    """Whether anything about the product says that it has to do with video games."""
    return bool(
        product.stated_kind in _GAMING_KINDS
        or any(map(_is_gaming_keyword, product.keywords))
        or _CONSOLE.search(words(product.title))
        or _GAMING_TITLE.search(product.plain)
    )


@lru_cache(KEYWORDS_CACHED)
def _is_gaming_keyword(keyword: str) -> bool:
    return _is_play_mode(keyword) or bool(_GAMING_KEYWORD.fullmatch(words(keyword)))


@lru_cache(KEYWORDS_CACHED)
def _is_play_mode(keyword: str) -> bool:
    return bool(_PLAY_MODE.search(words(keyword)))


@lru_cache(KEYWORDS_CACHED)
def _kind_of_keyword(keyword: str) -> Kind | None:
    for kind, pattern in _KIND_OF_KEYWORD.items():
        if pattern.fullmatch(words(keyword)):
            return kind
    return None


@lru_cache(KEYWORDS_CACHED)
def _is_software_or_film(keyword: str) -> bool:
    return bool(_SOFTWARE_OR_FILM.fullmatch(words(keyword)))


def has_play_mode(product: Product) -> bool:
    """Whether a keyword such as "Single-player" shows that it is played."""
    return any(map(_is_play_mode, product.keywords))


def is_content_pack(product: Product) -> bool:
    """Whether it is a pack of content. One for a console is often a whole game."""
    if not _PACK.search(product.plain) or _COMPILATION.search(product.plain):
        return False
    return not _CONSOLE.search(words(" ".join([product.title, *product.keywords])))


def _guess_kind(product: Product) -> Kind:
    """The kind by the product's keywords where they tell, and else by its title."""
    filed_under = set(map(_kind_of_keyword, product.keywords))
    is_played = has_play_mode(product)
    # The words of the title that name the product itself, without its extras.
    subject = words(_EXTRAS.split(short_title(product.title), maxsplit=1)[0])

    if Kind.other in filed_under or (not is_played and _OTHER_TITLE.search(subject)):
        return Kind.other
    if Kind.add_on in filed_under or product.add_on_of:
        return Kind.add_on
    if not is_played and (Kind.hardware in filed_under or _is_device(product, subject)):
        return Kind.hardware
    believed = product.keywords[:LEADING_KEYWORDS] if is_played else product.keywords
    if any(map(_is_software_or_film, believed)):
        return Kind.other
    return Kind.add_on if _ADD_ON_TITLE.search(subject) else Kind.game


def _is_device(product: Product, subject: str) -> bool:
    """Whether the title is that of a piece of hardware."""
    names_a_device = bool(_DEVICE.search(subject))
    names_a_console = bool(_CONSOLE.search(product.plain))
    if "games" in product.keywords:
        # Shops file some devices under "Games", but believing that takes two signs.
        return names_a_device and (names_a_console or "amiibo" in subject.split()[1:])
    if names_a_device or _BARE_CONSOLE.fullmatch(product.plain):
        return True
    if not _PERHAPS_DEVICE.search(subject):
        return False
    made_for = words(product.title.partition(" for ")[2])
    return names_a_console or bool(_CONSOLE.search(made_for))


def durable_type(product: Product) -> str | None:
    """What a piece of hardware is, if one is enough: "mouse", or "ps4 console"."""
    subject = words(_FOR_OR_WITH.split(product.title, maxsplit=1)[0])
    found = _DURABLE.search(subject)
    device = found[0] if found else None
    says_console = device in ("console", "system")
    is_accessory = "accessories" in product.keywords
    if "consoles" in product.keywords or (says_console and not is_accessory):
        return f"{_console_name(product.title)} console"
    return None if says_console else device


def _console_name(title: str) -> str:
    """One spelling for each console: "ps4" for "Sony PlayStation 4" and "PS 4"."""
    found = _CONSOLE.search(words(title))
    if not found:
        return ""
    name = re.sub(r"sony|microsoft|nintendo(?!$)|\s", "", found[0])
    return name.replace("playstation", "ps")

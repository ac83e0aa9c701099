"""The shape of a list: its length, dial, kind and filters, checked and normalised."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

from graphrec.core.constants import CONSTANTS
from graphrec.core.filters import FILTERS, Among, Filter, KeywordFilter
from graphrec.core.ids import as_ids, need_lists
from graphrec.core.titles.product import ALL_KINDS, Kind
from graphrec.errors import InputError
from graphrec.options import DEFAULT_TOP, MOST_NAMED, SHAPE_OPTIONS, Id, ShapeOptions

# A diverse list is picked from one this many times as long.
DIVERSITY_DEPTH = 4


@dataclass(frozen=True)
class Shape:
    """ShapeOptions, ready for use. Make one from a caller's options with `of`.

    Where `popularity` or `kind` is None, each query has its default.
    """

    top: int = DEFAULT_TOP
    popularity: float | None = None
    kind: str | None = None
    filters: tuple[Filter, ...] = ()
    # Games to treat as if the user had them: for everyone, or as (user, game) pairs.
    exclude: Collection[str | tuple[str, str]] = ()
    own_platforms: bool = False
    # How many places are kept for new releases. See fresh.py.
    fresh: int = 0
    editions: bool = False
    diversity: float = 0.0
    # Whether to limit a series' places, and keep out a second mouse or an old season.
    limits: bool = True
    # Whether games that are sold out stay out, as they do of any list that is asked
    # for. Training and evaluation are about the past, so they ignore today's stock.
    minds_stock: bool = False

    @classmethod
    def of(cls, **options: Unpack[ShapeOptions]) -> "Shape":
        given: dict[str, Any] = dict(options)
        filters = []
        for make_filter in FILTERS:
            if (value := given.pop(make_filter.option, None)) is not None:
                filters.append(make_filter(value))
        if (options.get("fresh") or 0) > options.get("top", DEFAULT_TOP) > 0:
            raise InputError("fresh cannot keep more places than top gives the list.")
        since, until = options.get("since"), options.get("until")
        if since and until and since > until:
            raise InputError(f"No year is both since {since} and until {until}.")
        excluded = given.pop("exclude", ())
        need_lists(exclude=excluded)
        exclude = [_exclusion(entry) for entry in excluded]
        return cls(**given, filters=tuple(filters), exclude=exclude, minds_stock=True)

    def __post_init__(self) -> None:
        for name in "top", "diversity", "popularity", "fresh":
            need_in_range(name, getattr(self, name))
        if self.kind not in (None, *Kind, ALL_KINDS):
            kinds = f"{', '.join(Kind)} or {ALL_KINDS}"
            raise InputError(f"kind is one of {kinds}, not {self.kind}.")

    @property
    def depth(self) -> int:
        """How many entries to rank, before diversity picks `top` of them."""
        return self.top * DIVERSITY_DEPTH if self.diversity else self.top

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of product that the list may hold."""
        if self.kind == ALL_KINDS:
            return tuple(kind.value for kind in Kind)
        return (str(self.kind or Kind.game),)

    @property
    def has_limits(self) -> bool:
        """Whether series and repeats are limited. At popularity 1 they never are."""
        return self.limits and self.popularity != 1

    @property
    def keywords(self) -> list[str]:
        """The keys of all keywords that the filters name."""
        filters = (each for each in self.filters if isinstance(each, KeywordFilter))
        return [key for each in filters for key in each.keys]

    def for_similar(self, kind: str) -> "Shape":
        """The shape of a list of the products most like one of this kind."""
        dial = CONSTANTS.dial_for_named if self.popularity is None else self.popularity
        # Other mice are just what is like a mouse, so only games keep the limits.
        limits = kind == Kind.game
        return replace(self, kind=self.kind or kind, popularity=dial, limits=limits)

    def only(self, games: Collection[str]) -> "Shape":
        """This shape, with none but these games allowed."""
        allowed, others = set(games), []
        for each in self.filters:
            if isinstance(each, Among):
                allowed.intersection_update(each.value)
            else:
                others.append(each)
        return replace(self, filters=(*others, Among(allowed)))

    def excluded(self, user: str | None) -> list[str]:
        """The games that are excluded for this user."""
        games = []
        for entry in self.exclude:
            whose, game = (user, entry) if isinstance(entry, str) else entry
            if whose == user:
                games.append(game)
        return games


def _exclusion(entry: Id | tuple[Id, Id]) -> str | tuple[str, str]:
    if not isinstance(entry, tuple | list):
        return as_ids("exclude", [entry])[0]
    if len(entry) != 2:
        raise InputError(
            f"exclude holds game ids or (user, game) pairs, not {entry!r}."
        )
    user, game = as_ids("exclude", entry)
    return user, game


def need_in_range(name: str, value: float | None) -> None:
    """Refuse a value outside the limits that ShapeOptions declares for `name`."""
    option = SHAPE_OPTIONS[name].option
    assert option.low is not None and option.high is not None
    if value is not None and not option.low <= value <= option.high:
        raise InputError(f"{name} is from {option.low} to {option.high}, not {value}.")


def need_few(*named: Sequence[str]) -> None:
    """Refuse a query that names too many games and keywords in all."""
    if sum(map(len, named)) > MOST_NAMED:
        raise InputError(
            f"Name at most {MOST_NAMED} games and keywords. "
            "For a longer history, load it as a user."
        )

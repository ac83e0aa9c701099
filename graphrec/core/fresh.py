"""Keeping places in a list for new releases, whatever method made the list."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from graphrec.core.constants import CONSTANTS
from graphrec.core.shape import Shape
from graphrec.results import Recommendation

if TYPE_CHECKING:
    import polars as pl


class Scored(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def score(self) -> float: ...


class Kin(NamedTuple):
    work: str | None
    series: str | None


# Each user with their list.
Lists = Iterator[tuple[str, list[Recommendation]]]


@dataclass(frozen=True)
class Fresh:
    """The places that `shape.fresh` keeps. `new` has the words for each new release."""

    shape: Shape
    new: Mapping[str, str]

    @property
    def shape_of_new(self) -> Shape:
        """That of the list from which the places are filled."""
        return replace(self.shape.only(self.new), top=self.shape.fresh, fresh=0)

    def mixed[AnyEntry: Scored](
        self,
        usual: Sequence[AnyEntry],
        best_new: Sequence[AnyEntry],
        kin: Mapping[str, Kin],
    ) -> list[AnyEntry]:
        """The usual list with enough new releases. Those that it has already count."""
        entries = list(usual)
        for entry in best_new:
            if sum(each.game in self.new for each in entries) >= self.shape.fresh:
                break
            twins = [each for each in entries if self._are_twins(each, entry, kin)]
            if any(twin.game in self.new for twin in twins):
                continue
            if leaving := twins or self._making_room(entries, kin[entry.game], kin):
                entries.remove(leaving[-1])
            entries.append(entry)
        if not self.shape.diversity:
            entries.sort(key=lambda each: -each.score)
        return entries

    def _are_twins(self, one: Scored, other: Scored, kin: Mapping[str, Kin]) -> bool:
        work = None if self.shape.editions else kin[one.game].work
        return one.game == other.game or (bool(work) and work == kin[other.game].work)

    def _making_room[AnyEntry: Scored](
        self, entries: list[AnyEntry], arriving: Kin, kin: Mapping[str, Kin]
    ) -> list[AnyEntry]:
        """The entries that may give way, of which the last does.

        A series that already has its places gives up one of its own.
        """
        if len(entries) < self.shape.top:
            return []
        old = [each for each in entries if each.game not in self.new]
        if arriving.series and self.shape.has_limits:
            of_series = [e for e in entries if kin[e.game].series == arriving.series]
            older = [each for each in of_series if each in old]
            if older and len(of_series) >= CONSTANTS.series_entries:
                return older
        return old

    def lists(self, make: Callable[[Shape], Lists], listings: "pl.DataFrame") -> Lists:
        """The lists of `make`, which must always give its users in one order."""
        if not self.new:
            yield from make(self.shape)
            return
        rows = listings.select("id", "work", "series").iter_rows()
        kin = {game: Kin(work, series) for game, work, series in rows}
        both = zip(make(self.shape), make(self.shape_of_new), strict=True)
        for (user, usual), (_, best_new) in both:
            yield user, saying_new(self.mixed(usual, best_new, kin), self.new)


def saying_new(
    games: list[Recommendation], new: Mapping[str, str]
) -> list[Recommendation]:
    """The games, ranked as they stand. A new release's reason first says that it is."""
    for rank, game in enumerate(games, 1):
        game.rank = rank
        if game.game in new:
            game.because = f"{new[game.game]}; {game.because}"
    return games

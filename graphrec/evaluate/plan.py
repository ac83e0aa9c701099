"""What to measure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from graphrec.core.shape import Shape, need_in_range
from graphrec.errors import InputError
from graphrec.evaluation import ACCURACY, HYBRID, SCORED_USERS, OwnMethod, Split
from graphrec.methods.registry import METHODS, POPULAR, USUAL, parse, runnable
from graphrec.methods.training_data import TrainingData

ALL_METHODS = "all"
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Plan:
    """A wrong name is refused here, before any data is read."""

    split: Split | datetime | None = None
    methods: Sequence[str] = ()
    # The caller's own methods, by their names in `methods` and `against`.
    own: Mapping[str, OwnMethod] = field(default_factory=dict)
    # The names of the lists that come with the data.
    lists: Sequence[str] = ()
    against: str | None = None
    # The shape's own length is not used.
    shape: Shape = field(default_factory=Shape)
    cut_offs: Sequence[int] = ()
    # Whether also to measure the hybrid without each of its parts.
    ablate: bool = False
    # The metric to tune the classic methods for, or None to leave them as they are.
    tune: str | None = None
    # The folder to write the split to.
    save_split: Path | None = None
    seed: int = 0
    # The most users to score.
    users: int = SCORED_USERS

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= LARGEST_SEED:
            raise InputError(f"seed is from 0 to {LARGEST_SEED}, not {self.seed}.")
        if self.users < 1:
            raise InputError(f"users is at least 1, not {self.users}.")
        if self.tune not in (None, *ACCURACY):
            raise InputError(
                f"Methods are tuned for one of {', '.join(ACCURACY)}, not {self.tune}."
            )
        for top in self.cut_offs:
            need_in_range("top", top)
        named = [name for name in self.methods if name != ALL_METHODS]
        for name in (self.reference, *named):
            if self.is_classic(name):
                parse(name)

    @property
    def reference(self) -> str:
        """The method that the others are compared with."""
        return self.against or (POPULAR if self.lists else HYBRID)

    def is_classic(self, name: str) -> bool:
        return name not in (HYBRID, *self.lists, *self.own)

    def shapes(self, default_top: int) -> list[Shape]:
        """The shape of the lists at each cut-off."""
        cut_offs = dict.fromkeys(self.cut_offs or [default_top])
        return [replace(self.shape, top=top) for top in cut_offs]

    def names(self, data: TrainingData) -> list[str]:
        """All that is to be scored, with the reference first.

        A method that cannot run on the data is left out, unless it was named.
        """
        names = [self.reference, *self.lists]
        for name in self.methods:
            if name == ALL_METHODS:
                names += [HYBRID, *runnable(METHODS, data)]
            else:
                names.append(name)
        if self.ablate:
            names.append(HYBRID)
        if self.lists:
            names.append(POPULAR)
        elif not (self.methods or self.ablate):
            names += runnable(USUAL, data)
        return list(dict.fromkeys(names))

"""The same list for everyone."""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Ints
from graphrec.methods.contract import Method, Parts, Reasons
from graphrec.methods.training_data import UserBatch
from graphrec.system.text import counted


@dataclass
class Popular(Method):
    def parts(self, people: UserBatch) -> Parts:
        return {
            "popular": np.broadcast_to(self.data.histories.count, people.owned.shape)
        }

    def reasons(self, people: UserBatch, games: Ints) -> Reasons:
        counts = self.data.histories.count[games.ravel()].astype(int).tolist()
        return [
            f"popular overall: {counted(count, 'review')}" if count else None
            for count in counts
        ]

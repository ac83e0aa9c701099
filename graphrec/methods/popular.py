"""The same list for everyone."""

from dataclasses import dataclass

import numpy as np

from graphrec.arrays import Ints
from graphrec.methods.contract import Method, Parts, Reasons
from graphrec.methods.training_data import UserBatch
from graphrec.system.text import counted


@dataclass
class Popular(Method):
    def parts(self, users: UserBatch) -> Parts:
        reviews = self.data.histories.count
        return {"popular": np.broadcast_to(reviews, users.owned.shape)}

    def reasons(self, users: UserBatch, games: Ints) -> Reasons:
        counts = self.data.histories.count[games.ravel()].astype(int).tolist()
        return [
            f"popular overall: {counted(count, 'review')}" if count else None
            for count in counts
        ]

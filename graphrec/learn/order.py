"""Whether the order of people's reviews means anything. In a library or an inventory it does not."""

import numpy as np

from graphrec.learn.catalogue import Catalogue
from graphrec.learn.histories import Histories

# With fewer games to judge by, the order is taken at its word.
FEWEST_GAMES = 200


def has_order(histories: Histories, catalogue: Catalogue) -> bool:
    longer = histories.only(histories.length[histories.user] > 1)
    judged = longer.count >= 3
    within_history = longer.back[:-1] > 0
    if judged.sum() < FEWEST_GAMES or np.mean(np.diff(longer.at)[within_history] > 0) > 0.25:
        return True
    ids, titles = catalogue.ids, catalogue.games["title"].str.to_lowercase()
    for key in ids, ids.str.zfill(20), titles.fill_null(""):
        steps = np.diff(key.rank("dense").cast(int).to_numpy()[longer.game])[within_history]
        if max(np.mean(steps > 0), np.mean(steps < 0)) > 0.95:  # The export was sorted by game.
            return False
    # In true histories, old games come early and new ones late. In shuffled ones this statistic is about 1.
    length = longer.length[longer.user]
    place = (longer.back - (length - 1) / 2) / np.sqrt((length**2 - 1) / 12)
    lean = np.bincount(longer.game, place, longer.games)[judged] ** 2 / longer.count[judged]
    return bool(lean.mean() > 1.25)


def shuffled(histories: Histories) -> Histories:
    """Each history in a random order, the same whichever order it came in."""
    by_game = histories.only(np.lexsort((histories.game, histories.user)))
    return by_game.only(np.lexsort((np.random.default_rng(0).random(len(by_game.user)), by_game.user)))

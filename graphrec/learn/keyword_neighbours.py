"""Each game's nearest by keywords, which become the candidates of a query.

Walking all paths through a common keyword would take a query far too long.
"""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.kernels import Rows, dense_row_products, row_products
from graphrec.arrays.operations import matrix, row_numbers, scaled
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.model import LIKELY, QUALITY_SIGNAL, TASTE_PRIOR, Model
from graphrec.core.score_parts import KEYWORDS, NEIGHBOUR_NAMES, QUALITY, VECTOR, Part

NEIGHBOURS = 32
# The search follows so many of a game's strongest keywords, to so many of the best
# games of each. So many of the games that it reaches are then scored in full.
KEYWORDS_FOLLOWED = 12
GAMES_PER_KEYWORD = 2500
SCORED_IN_FULL = 250
# In that search, a game counts by its prior odds to this power.
PRIOR_POWER = 0.18
# A likeness below this adds too little to a score to be worth a place.
LEAST_LIKENESS = 0.1


def keyword_neighbours(model: Model, catalogue: Catalogue) -> csr_array:
    """The keyword likeness of each game to its keyword neighbours.

    Those are the games of its own kind that would score best for someone who named it
    alone. The matrix also has the likeness to its neighbours in the other matrices.
    """
    quality = _weight(model, QUALITY) * model.prior[:, QUALITY_SIGNAL]
    priors = _at_dial(model.prior[:, LIKELY], model.prior[:, TASTE_PRIOR]) + quality
    pairs = _sharing_keywords(catalogue, np.exp(PRIOR_POWER * priors))
    likeness = _likeness(catalogue, pairs)
    cosines = dense_row_products(model.source, model.target, Rows.of(pairs))
    scores = (
        _weight(model, KEYWORDS) * likeness
        + _weight(model, VECTOR) * cosines
        + priors[pairs.indices]
    )
    qualifies = (pairs.indices != row_numbers(pairs)) & (likeness >= LEAST_LIKENESS)
    # `strongest` keeps only positive entries.
    positive = scores - scores.min(initial=0) + 1
    pairs.data = np.where(qualifies, positive, 0).astype(np.float32)

    others = sum(abs(model.neighbours[name]) for name in NEIGHBOUR_NAMES)
    found = strongest(pairs, NEIGHBOURS) + others
    found.data = _likeness(catalogue, found)
    return found


def _weight(model: Model, part: Part) -> float:
    """A part's weight for someone who names one game."""
    (likely, _), (taste, _) = model.weights[part.name]
    return _at_dial(likely, taste)


def _at_dial[Blended: (float, Floats)](likely: Blended, taste: Blended) -> Blended:
    """The blend of both ends of the dial that holds for named games."""
    dial = CONSTANTS.dial_for_named
    return dial * likely + (1 - dial) * taste


def _likeness(catalogue: Catalogue, pairs: csr_array) -> Floats:
    """For each entry [i, j] of `pairs`, the product of the two games' keywords."""
    keywords = catalogue.keywords
    return row_products(Rows.of(keywords), keywords.shape[1], Rows.of(pairs))


def _sharing_keywords(catalogue: Catalogue, favour: Floats) -> csr_array:
    """For each game, the likeliest games of its own kind that share its keywords."""
    # With a copy of each keyword for each kind, add-ons cannot crowd out other games.
    kinds = catalogue.listings["kind"].rank("dense").to_numpy() - 1
    links = catalogue.keywords.tocoo()
    keyword_count = links.shape[1]
    copies = links.col + keyword_count * kinds[links.row]
    shape = catalogue.size, keyword_count * (int(kinds.max()) + 1)
    by_kind = matrix(links.data, links.row, copies, shape)
    best_games = strongest(scaled(by_kind, rows=favour).T, GAMES_PER_KEYWORD)
    followed = strongest(by_kind, KEYWORDS_FOLLOWED)
    return strongest_product(followed, best_games, SCORED_IN_FULL)

"""Each game's nearest by keyword paths. Walking all paths of a common keyword would take a query far too long."""

import numpy as np
from scipy.sparse import csr_array

from graphrec.arrays import Floats
from graphrec.arrays.kernels import Rows, dense_row_products, row_products
from graphrec.arrays.operations import matrix, scaled
from graphrec.arrays.products import strongest, strongest_product
from graphrec.core.catalogue import Catalogue
from graphrec.core.constants import CONSTANTS
from graphrec.core.model import GEM, LIKELY, QUALITY_SIGNAL, Model
from graphrec.core.score_parts import KEYWORDS, NEIGHBOUR_NAMES, QUALITY, VECTOR

NEIGHBOURS = 32
# They are sought among the best games of a game's strongest keywords, of which the likeliest are compared in full.
KEYWORDS_FOLLOWED, GAMES_PER_KEYWORD, COMPARED = 12, 2500, 250
# How strongly a game's priors count in that search.
PRIOR_POWER = 0.18
# A likeness below this moves no game far enough to be worth a place.
LEAST_LIKENESS = 0.1


def keyword_neighbours(model: Model, catalogue: Catalogue) -> csr_array:
    """The likeness of each game to the best of its own kind in a list for that game, and to its other neighbours."""
    keywords, dial = catalogue.keywords, CONSTANTS.dial_for_named

    def weight(part: str) -> float:
        likely, taste = model.weights[part]
        return dial * likely[0] + (1 - dial) * taste[0]

    def likeness(pairs: csr_array) -> Floats:
        return row_products(Rows.of(keywords), keywords.shape[1], Rows.of(pairs))

    prior = model.prior
    standing = (
        dial * prior[:, LIKELY]
        + (1 - dial) * prior[:, GEM]
        + weight(QUALITY.name) * prior[:, QUALITY_SIGNAL]
    )
    near = _sharing_keywords(catalogue, np.exp(PRIOR_POWER * standing))
    alike, cosines = (
        likeness(near),
        dense_row_products(model.source, model.target, Rows.of(near)),
    )
    merit = (
        weight(KEYWORDS.name) * alike
        + weight(VECTOR.name) * cosines
        + standing[near.indices]
    )
    is_other = near.indices != np.repeat(
        np.arange(catalogue.size), np.diff(near.indptr)
    )
    near.data = np.where(
        is_other & (alike >= LEAST_LIKENESS), merit - merit.min(initial=0) + 1, 0
    ).astype(np.float32)
    found = strongest(near, NEIGHBOURS) + sum(
        abs(model.neighbours[name]) for name in NEIGHBOUR_NAMES
    )
    found.data = likeness(found)
    return found


def _sharing_keywords(catalogue: Catalogue, favour: Floats) -> csr_array:
    # With a copy of each keyword for each kind, a game is not surrounded by its own add-ons.
    kinds, links = (
        catalogue.listings["kind"].rank("dense").to_numpy() - 1,
        catalogue.keywords.tocoo(),
    )
    width = links.shape[1]
    shape = catalogue.size, width * (int(kinds.max()) + 1)
    by_kind = matrix(links.data, links.row, links.col + width * kinds[links.row], shape)
    best_of_keyword = strongest(scaled(by_kind, favour).T.tocsr(), GAMES_PER_KEYWORD)
    return strongest_product(
        strongest(by_kind, KEYWORDS_FOLLOWED), best_of_keyword, COMPARED
    )

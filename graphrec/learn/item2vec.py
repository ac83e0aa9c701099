"""item2vec: word2vec with games for words and histories for sentences."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from gensim.models.word2vec import LineSentence, Word2Vec
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from graphrec.arrays import Floats
from graphrec.arrays.gensim_repair import repair_dot_product
from graphrec.arrays.operations import added_up, scaled, unit, unit_rows
from graphrec.arrays.products import product
from graphrec.core.histories import Histories
from graphrec.learn.co_play import damping
from graphrec.learn.content import Content
from graphrec.learn.pairs import Pairs, with_several_reviews

# Vectors have a dimension for every so many games, within these limits.
GAMES_PER_DIMENSION = 8
FEWEST_DIMENSIONS = 16
MOST_DIMENSIONS = 128

# In the SVD: the weight of keywords and words beside co-play, and the power of a game's
# reviews that its co-play is divided by.
CONTENT_WEIGHT = 0.45
CO_PLAY_DAMPING = 0.5
POWER_ITERATIONS = 3
# The length of the SVD's vectors when word2vec starts from them.
START_LENGTH = 3

NEGATIVE_SAMPLES = 10
# Negative samples are drawn by this power of a game's reviews.
NEGATIVE_EXPONENT = 0.5
# In a game's target, the games before it count this much beside its own vector.
PRECEDING_WEIGHT = 1.5


class Rates(NamedTuple):
    """The learning rate at the start and at the end of a pass."""

    start: float
    end: float


FIRST_PASS = Rates(0.1, 0.01)
# A further pass, over the users who had reviews held out of the first.
LAST_PASS = Rates(0.025, 0.005)


class Vectors(NamedTuple):
    """Each game's vector when it is in a history, and when it is a candidate."""

    source: Floats
    target: Floats


class Item2Vec:
    """Learns to tell a game from the mean of those around it (CBOW), as ranking does.

    It starts from an SVD of which games go together, and of their keywords and words.
    From there one pass reaches better vectors than five from a random start, above all
    for little-known games.
    """

    def __init__(self, histories: Histories, pairs: Pairs, content: Content) -> None:
        repair_dot_product()
        self._start = _svd_vectors(histories, pairs, content)
        self._model = Word2Vec(
            vector_size=self._start.shape[1],
            negative=NEGATIVE_SAMPLES,
            ns_exponent=NEGATIVE_EXPONENT,
            min_count=1,
            # A second worker would make the model depend on timing.
            workers=1,
        )
        count = added_up(
            with_several_reviews(each).count for each in histories.pieces()
        )
        vocabulary = {str(game): int(count[game]) for game in np.flatnonzero(count)}
        if vocabulary:
            self._model.build_vocab_from_freq(vocabulary)
        # The game of each of word2vec's rows.
        self._games = np.array([int(key) for key in self._model.wv.index_to_key])
        if vocabulary:
            start = START_LENGTH * self._start[self._games]
            self._model.wv.vectors[:] = self._model.syn1neg[:] = start

    def train(
        self,
        histories: Histories,
        rates: Rates,
        advance: Callable[[float], None] = lambda share: None,
    ) -> None:
        """Make one pass over the histories, and report each further share of it."""
        done = 0.0
        for piece in histories.pieces():
            share = len(piece.game) / max(len(histories.game), 1)
            falling = np.interp([done, done + share], [0, 1], rates).tolist()
            self._train_on(with_several_reviews(piece), Rates(*falling))
            done += share
            advance(share)

    def _train_on(self, sentences: Histories, rates: Rates) -> None:
        if not (len(sentences.game) and len(self._games)):
            return
        # Or gensim warns at each further pass that the rate has gone up.
        self._model.min_alpha_yet_reached = rates.start
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "histories.txt")
            _write_corpus(sentences, path)
            self._model.train(
                **_corpus_argument(str(path)),
                total_words=len(sentences.game),
                epochs=1,
                start_alpha=rates.start,
                end_alpha=rates.end,
            )

    def vectors(self, pairs: Pairs) -> Vectors:
        """word2vec's input and output vectors, steadied by the games around each.

        A game that word2vec has not seen has the SVD's vector in place of both.
        """
        inputs, outputs = self._start.copy(), self._start.copy()
        if len(self._games):
            inputs[self._games] = _centred(self._model.wv.vectors)
            outputs[self._games] = _centred(self._model.syn1neg)
        games_before = unit(product(pairs.preceding, inputs))
        target = unit(PRECEDING_WEIGHT * games_before + outputs)
        games_after = unit(product(pairs.following, target))
        return Vectors(source=unit(games_after + inputs), target=target)


def _write_corpus(histories: Histories, path: Path) -> None:
    """Write a line for each user, with the numbers of their games."""
    table = pl.DataFrame({"user": histories.user, "game": histories.game})
    sentence = pl.col("game").cast(pl.String).str.join(" ")
    lines = table.group_by("user", maintain_order=True).agg(sentence)
    lines.select("game").write_csv(path, include_header=False)


def _corpus_argument(path: str) -> dict[str, object]:
    """How gensim is to read the corpus.

    With `corpus_file` its C++ code reads the file, and it trains without holding the
    interpreter's lock. On Windows that code cannot open a path that is not ASCII, and
    then waits for the end of the file for ever. So Python reads such a file.
    """
    if path.isascii():
        return {"corpus_file": path}
    return {"corpus_iterable": LineSentence(path)}


def _centred(vectors: Floats) -> Floats:
    """Vectors of length 1, without the direction that all of them share."""
    vectors = unit(vectors)
    return unit(vectors - vectors.mean(axis=0))


def _svd_vectors(histories: Histories, pairs: Pairs, content: Content) -> Floats:
    """A vector of length 1 for each game, or of 0 if nothing is known of it."""
    factors = damping(histories.count, CO_PLAY_DAMPING)
    co_play = unit_rows(scaled(pairs.either().log1p(), columns=factors))
    features = sparse.hstack(
        [co_play, CONTENT_WEIGHT * content.features], format="csr", dtype=np.float32
    )
    wanted = max(histories.games // GAMES_PER_DIMENSION, FEWEST_DIMENSIONS)
    dimensions = min(wanted, MOST_DIMENSIONS, histories.games)
    left, singular_values, _ = randomized_svd(
        features, dimensions, n_iter=POWER_ITERATIONS, transpose=False, random_state=0
    )
    # Or `unit` would blow their rounding errors up to a direction.
    left[abs(features).sum(axis=1) == 0] = 0
    return unit(np.ascontiguousarray(left * np.sqrt(singular_values)))

"""item2vec: word2vec with games for words and histories for sentences."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import Word2Vec
from scipy import sparse

from graphrec.arrays import Floats
from graphrec.arrays.operations import scaled, unit, unit_rows
from graphrec.arrays.parallel import THREADS
from graphrec.arrays.products import left_vectors, product
from graphrec.core.histories import Histories
from graphrec.learn.content import Content
from graphrec.learn.pairs import Pairs

MOST_DIMENSIONS = 128
GAMES_PER_DIMENSION = 8
CONTENT_WEIGHT = 0.6

START_LENGTH = 3


class Item2Vec:
    """Learns to tell a game from the mean of those around it (CBOW), which is how the vectors are later used.

    It starts from an SVD of which games go together, and of their keywords and words. From there one pass reaches
    better vectors than five from a random start, above all for little-known games.
    """

    def __init__(self, histories: Histories, pairs: Pairs, content: Content) -> None:
        self._start = _factorised(histories, pairs, content)
        count = _sentences(histories).count
        self._rows = np.flatnonzero(count)
        self._model = Word2Vec(
            vector_size=self._start.shape[1],
            negative=10,
            ns_exponent=0.5,
            min_count=1,
            workers=THREADS,
        )
        if len(self._rows):
            self._model.build_vocab_from_freq(
                {str(game): int(count[game]) for game in self._rows}
            )
            self._rows = np.array([int(key) for key in self._model.wv.index_to_key])
            self._model.wv.vectors[:] = self._model.syn1neg[:] = (
                START_LENGTH * self._start[self._rows]
            )

    def train(self, histories: Histories, rates: tuple[float, float]) -> None:
        """One pass, with the learning rate going from the first of `rates` to the second."""
        sentences = _sentences(histories)
        if not (len(sentences.game) and len(self._rows)):
            return
        # Only from a file does gensim train on several cores without the interpreter's lock.
        with tempfile.TemporaryDirectory() as folder:
            corpus = Path(folder, "histories.txt")
            table = pl.DataFrame({"user": sentences.user, "game": sentences.game})
            lines = table.group_by("user", maintain_order=True).agg(
                pl.col("game").cast(pl.String).str.join(" ")
            )
            lines.select("game").write_csv(corpus, include_header=False)
            self._model.min_alpha_yet_reached = rates[
                0
            ]  # Or gensim logs a warning at each further pass.
            self._model.train(
                corpus_file=str(corpus),
                total_words=len(table),
                epochs=1,
                start_alpha=rates[0],
                end_alpha=rates[1],
            )

    def vectors(self, pairs: Pairs) -> tuple[Floats, Floats]:
        """Each game's source and target: its input and output vector, steadied by the games after and before it."""
        inputs, outputs = self._start.copy(), self._start.copy()
        if len(self._rows):
            for side, learned in (
                (inputs, unit(self._model.wv.vectors)),
                (outputs, unit(self._model.syn1neg)),
            ):
                side[self._rows] = unit(learned - learned.mean(axis=0))
        target = unit(1.5 * unit(product(pairs.preceding, inputs)) + outputs)
        return unit(unit(product(pairs.following, target)) + inputs), target


def _sentences(histories: Histories) -> Histories:
    return histories.only(histories.length[histories.user] > 1)


def _factorised(histories: Histories, pairs: Pairs, content: Content) -> Floats:
    together = unit_rows(
        scaled(pairs.either().log1p(), columns=(histories.count + 5) ** -0.5)
    )
    features = sparse.hstack(
        [together, CONTENT_WEIGHT * content.features], format="csr", dtype=np.float32
    )
    dimensions = min(
        MOST_DIMENSIONS,
        max(histories.games // GAMES_PER_DIMENSION, min(histories.games, 16)),
    )
    left, strength = left_vectors(features, dimensions)
    return unit(left * np.sqrt(strength))

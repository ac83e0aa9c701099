"""item2vec: word2vec with games for words and histories for sentences."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import Word2Vec
from scipy.sparse import csr_array

from graphrec.learn.histories import Histories
from graphrec.learn.matrices import THREADS, unit
from graphrec.model import Floats

DIMENSIONS = 64
EPOCHS = 5


def item2vec(histories: Histories) -> tuple[Floats, Floats]:
    """Each game's input and output vector. Games that share no history with another get zeros."""
    sides = np.zeros((2, histories.games, DIMENSIONS), np.float32)
    sentences = histories.only(histories.length[histories.user] > 1)
    known = np.flatnonzero(sentences.count)
    if not len(known):
        return sides[0], sides[1]
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, alpha=0.1, negative=5, ns_exponent=0.5, min_count=1, workers=THREADS)
    model.build_vocab_from_freq({str(game): int(sentences.count[game]) for game in known})
    # Only from a file does gensim train on several cores without the interpreter's lock.
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "histories.txt")
        table = pl.DataFrame({"user": sentences.user, "game": sentences.game})
        lines = table.group_by("user", maintain_order=True).agg(pl.col("game").cast(pl.String).str.join(" "))
        lines.select("game").write_csv(corpus, include_header=False)
        model.train(corpus_file=str(corpus), total_words=len(sentences.game), epochs=EPOCHS)
    rows = [int(key) for key in model.wv.index_to_key]
    for side, learned in zip(sides, (unit(model.wv.vectors), unit(model.syn1neg)), strict=True):
        side[rows] = unit(learned - learned.mean(axis=0))
    return sides[0], sides[1]


def targets(source: Floats, output: Floats, follows: csr_array) -> Floats:
    """A candidate's vector: its output vector, steadied by the input vectors of the games that lead to it."""
    return unit(unit(follows.T @ source) + output)

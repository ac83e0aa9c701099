"""The peer of a night with graphrec: fit ALS to a file, and print everyone's ten best.

    python benchmarks/plain_job.py REVIEWS.csv.gz > lists.csv

It has no database, rules or reasons.
"""

import sys

import numpy as np
import polars as pl
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import coo_matrix
from threadpoolctl import threadpool_limits

TOP = 10


def main() -> None:
    reviews = pl.read_csv(sys.argv[1], infer_schema=False)
    rows, columns = (
        reviews.select(pl.col("user", "game").rank("dense") - 1).to_numpy().T
    )
    owned = coo_matrix((np.ones(len(reviews), np.float32), (rows, columns))).tocsr()
    everyone = np.arange(owned.shape[0])
    with threadpool_limits(1, "blas"):
        als = AlternatingLeastSquares(factors=256, regularization=150, alpha=50)
        als.fit(owned, show_progress=False)
        games, scores = als.recommend(everyone, owned, N=TOP)
    pl.DataFrame(
        {
            "user": reviews["user"].unique().sort().gather(everyone.repeat(TOP)),
            "game": reviews["game"].unique().sort().gather(games.ravel()),
            "score": scores.ravel(),
        }
    ).write_csv(sys.stdout.buffer)


if __name__ == "__main__":
    main()

"""One query's entries, made more diverse where that is asked for."""

from graphrec.core.shape import Shape
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry
from graphrec.graph.ranking import Query, rank, read_item_vectors


def ranked_entries(database: Database, query: Query, shape: Shape) -> list[Entry]:
    return diversified(database, rank(database, query), shape)


def diversified(database: Database, entries: list[Entry], shape: Shape) -> list[Entry]:
    if not (entries and shape.diversity):
        return entries

    import numpy as np

    from graphrec.core.diversity import diversify, number_series

    # `diversify` takes a batch of lists, and this is a batch of one.
    scores = np.array([[entry.score for entry in entries]], np.float32)
    vectors = np.array([read_item_vectors(database, entries)], np.float32)
    series = np.array([number_series([entry.notes["series"] for entry in entries])])
    (picks,) = diversify(scores, vectors, series, shape.top, shape.diversity)
    return [entries[pick] for pick in picks if pick >= 0]

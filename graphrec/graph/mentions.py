"""What the graph knows of words: keywords' names, and the games that mention them."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from graphrec.core.about.evidence import Mentions
from graphrec.core.about.phrases import relatives
from graphrec.core.about.topics import Term, Topic, Vocabulary
from graphrec.graph.database import Database

# So many of the games that have a word are read, the best known first.
MOST_MENTIONS = 300


def read_vocabulary(
    database: Database, makers: Sequence[str], kinds: Sequence[str]
) -> Vocabulary:
    """All categories and tags, and those of `makers` that are keys of keywords."""
    (row,) = database.read(
        "lookup/read_vocabulary", makers=list(makers), kinds=list(kinds)
    )
    terms = [Term(*fields) for fields in row["keywords"]]
    return Vocabulary({term.key: term for term in terms}, row["catalogue_size"])


def find_mentions(
    database: Database, topics: Sequence[Topic], kinds: Sequence[str]
) -> dict[Topic, Mentions]:
    """For each topic, the products of these kinds that have its words or keywords."""
    if not topics:
        return {}
    rows = database.read(
        "lookup/find_mentions",
        topics=[_sought(topic) for topic in topics],
        kinds=list(kinds),
        limit=MOST_MENTIONS,
    )
    return {topic: Mentions(*row) for topic, row in zip(topics, rows, strict=True)}


def _sought(topic: Topic) -> dict[str, object]:
    *before, last = topic.words
    forms = sorted(" ".join([*before, form]) for form in relatives(last))
    # Words have only letters, digits and +, so quotes are all that Lucene needs.
    alternatives = "|".join(map(re.escape, forms))
    return {
        "query": " ".join(f'"{form}"' for form in forms),
        "prefix": forms[0][: Prefix.similarity(forms[0], forms[-1])],
        "pattern": rf"(?sU).*\b(?:{alternatives})\b.*",
        "keywords": [term.key for term in topic.terms],
    }

"""Titles and descriptions as terms."""

import re
from collections.abc import Iterable
from functools import cache

import snowballstemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from graphrec.core.titles.plain_titles import words

LONGEST_TEXT = 2000
PHRASE_COUNT = 5
# Normalised mutual information: 0 for words that meet by chance, and 1 for words that are never apart.
PHRASE_STRENGTH = 0.5
_BREAK = re.compile(r"[.,;:!?()\[\]\n]")


def cleaned(texts: Iterable[str]) -> tuple[list[list[str]], dict[str, str]]:
    """Each text's terms, and how each term is spelled out.

    Stop words go, the rest are stemmed, and two stems that keep occurring side by side become one phrase.
    """
    from gensim.models.phrases import Phrases

    stem = cache(snowballstemmer.stemmer("english").stemWord)
    clauses = [
        [_telling(clause) for clause in _BREAK.split(text[:LONGEST_TEXT])]
        for text in texts
    ]
    spelled: dict[str, str] = {}
    for word in sorted(
        {word for text in clauses for clause in text for word in clause},
        key=lambda w: (len(w), w),
    ):
        spelled.setdefault(stem(word), word)
    stems = [[[stem(word) for word in clause] for clause in text] for text in clauses]
    every = (clause for text in stems for clause in text)
    phrases = Phrases(
        every, PHRASE_COUNT, PHRASE_STRENGTH, scoring="npmi", delimiter=" "
    )
    terms = [[term for clause in text for term in phrases[clause]] for text in stems]
    return terms, {
        term: " ".join(spelled[each] for each in term.split())
        for text in terms
        for term in text
    }


def _telling(clause: str) -> list[str]:
    return [
        word
        for word in words(clause).split()
        if len(word) > 1 and word not in ENGLISH_STOP_WORDS
    ]

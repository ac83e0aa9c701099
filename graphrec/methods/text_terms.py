"""Titles and descriptions as terms."""

import re
from collections.abc import Iterable

import snowballstemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from graphrec.core.titles.plain_titles import words

LONGEST_TEXT = 2000
# Two words form a phrase if they are side by side this often, and this strongly.
PHRASE_COUNT = 5
# Normalised mutual information: 0 if they meet by chance, and 1 if never apart.
PHRASE_STRENGTH = 0.5
_BREAK = re.compile(r"[.,;:!?()\[\]\n]")


def terms_of(texts: Iterable[str]) -> tuple[list[list[str]], dict[str, str]]:
    """Each text's terms, and how each term is spelled out.

    Stop words go, the rest are stemmed, and two stems that keep occurring side by side
    in a clause become one term.
    """
    from gensim.models.phrases import Phrases

    clauses_of_texts = [
        [_content_words(clause) for clause in _BREAK.split(text[:LONGEST_TEXT])]
        for text in texts
    ]
    vocabulary = {
        word for text in clauses_of_texts for clause in text for word in clause
    }
    stemmer = snowballstemmer.stemmer("english")
    stem_of = {word: stemmer.stemWord(word) for word in vocabulary}
    # A stem such as "puzzl" is shown as the shortest word that has it.
    word_of: dict[str, str] = {}
    for word in sorted(vocabulary, key=lambda word: (len(word), word)):
        word_of.setdefault(stem_of[word], word)

    stemmed = [
        [[stem_of[word] for word in clause] for clause in text]
        for text in clauses_of_texts
    ]
    all_clauses = (clause for text in stemmed for clause in text)
    phrases = Phrases(
        all_clauses, PHRASE_COUNT, PHRASE_STRENGTH, scoring="npmi", delimiter=" "
    )
    terms = [[term for clause in text for term in phrases[clause]] for text in stemmed]
    spelling = {
        term: " ".join(word_of[stem] for stem in term.split())
        for text in terms
        for term in text
    }
    return terms, spelling


def _content_words(clause: str) -> list[str]:
    return [
        word
        for word in words(clause).split()
        if len(word) > 1 and word not in ENGLISH_STOP_WORDS
    ]

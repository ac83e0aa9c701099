"""The keywords that one topic of a request stands for, and how much each counts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphrec.core.about.evidence import Evidence
from graphrec.core.about.topics import Term, Topic, Vocabulary, are_related, name_words

Weights = dict[Term, float]

# A keyword with fewer games than this may not fill a list with good ones, so the other
# keywords of its games count too, together by this weight.
FEW_GAMES = 100
HINT_WEIGHT = 0.4
# A keyword that this share of all games have counts 1, and a commoner one counts less.
SPECIFIC_SHARE = 0.01
LEAST_SPECIFIC = 0.4
# A keyword counts this much if the word is only related to its name, as "explore" is to
# Exploration. Such a guess at a tiny keyword is mostly wrong: "spells" for Spelling.
RELATED_WEIGHT = 0.7
TINY_GAMES = 30

# From the first evidence on a word leads to a keyword, and from the second surely.
LEAST_EVIDENCE = 0.1
FULL_EVIDENCE = 0.6
# It leads to at most so many, each with at least this share of the best's evidence.
MOST_LEADS = 3
LEAST_SHARE_OF_BEST = 0.4
# The evidence for a keyword counts this many times if its name holds the word.
NAMESAKE_FACTOR = 3
# A word that fewer series have says little by them, and may be misspelt.
FEW_VOTES = 5
# On RapidFuzz's scale of 0 to 1, how like a keyword's name a misspelt word must be.
LEAST_SIMILARITY = 0.8


class Clues(NamedTuple):
    """What is known of a topic apart from its words."""

    # How many series have its words, and the keywords that those point to.
    votes: int
    evidence: Evidence
    # The request's words that are as it is: wanted, or negated.
    context: Sequence[str]


def is_small(terms: Sequence[Term]) -> bool:
    return sum(term.games for term in terms) < FEW_GAMES


def meanings(topic: Topic, clues: Clues, vocabulary: Vocabulary) -> Weights:
    """The weights add up to about 1, or to less where the meaning is in doubt."""
    if topic.terms:
        return _named(topic.terms, clues, vocabulary)

    namesakes = _namesakes(topic.text, vocabulary)
    if whole := _wholly_said(namesakes, clues.context):
        games = sum(term.games for term in whole)
        certainty = RELATED_WEIGHT * min(games / TINY_GAMES, 1.0)
        if len(name_words(whole[0].name)) > 1:
            certainty = 1.0
        return _named(whole, clues, vocabulary, certainty)

    leads = _leads(
        {
            term: evidence * (NAMESAKE_FACTOR if term in namesakes else 1)
            for term, evidence in clues.evidence.items()
        }
    )
    if leads or clues.votes >= FEW_VOTES:
        return leads
    if namesakes:
        return {max(namesakes, key=lambda term: term.games): HINT_WEIGHT}
    return _named(_misspelt(topic.text, vocabulary), clues, vocabulary)


def _named(
    terms: Sequence[Term], clues: Clues, vocabulary: Vocabulary, certainty: float = 1.0
) -> Weights:
    weights = {
        term: certainty * _specificity(term, vocabulary) / len(terms) for term in terms
    }
    if terms and is_small(terms):
        others = {term: clues.evidence[term] for term in clues.evidence.keys() - terms}
        weights |= {term: HINT_WEIGHT * each for term, each in _leads(others).items()}
    return weights


def _specificity(term: Term, vocabulary: Vocabulary) -> float:
    share = term.games / vocabulary.catalogue_size
    return min(max(math.log(share, SPECIFIC_SHARE), LEAST_SPECIFIC), 1.0)


def _leads(evidence: Evidence) -> Weights:
    """The keywords with the best evidence."""
    best = max(evidence.values(), default=0)
    if best < LEAST_EVIDENCE:
        return {}
    ranked = sorted(evidence, key=lambda term: (-evidence[term], term.key))[:MOST_LEADS]
    kept = [term for term in ranked if evidence[term] >= LEAST_SHARE_OF_BEST * best]
    total = sum(evidence[term] for term in kept)
    certainty = min(best / FULL_EVIDENCE, 1.0)
    return {term: certainty * evidence[term] / total for term in kept}


def _namesakes(word: str, vocabulary: Vocabulary) -> list[Term]:
    """The keywords that have this word in their name, or one that is related to it."""
    return [
        term
        for term in vocabulary.terms.values()
        if not term.is_maker
        and any(are_related(word, part) for part in name_words(term.name))
    ]


def _wholly_said(terms: list[Term], said: Sequence[str]) -> list[Term]:
    """The longest names that were said in any order: "build a city" is City Builder."""

    def is_said(part: str) -> bool:
        return any(are_related(word, part) for word in said)

    whole = [term for term in terms if all(map(is_said, name_words(term.name)))]
    longest = max((len(name_words(term.name)) for term in whole), default=0)
    return [term for term in whole if len(name_words(term.name)) == longest]


def _misspelt(word: str, vocabulary: Vocabulary) -> list[Term]:
    names = {
        term: "".join(name_words(term.name))
        for term in vocabulary.terms.values()
        if term.key.startswith(word[0]) and not term.is_maker
    }
    best = process.extractOne(
        word, names, scorer=OSA.normalized_similarity, score_cutoff=LEAST_SIMILARITY
    )
    if best is None:
        return []
    _name, _similarity, term = best
    return [term]

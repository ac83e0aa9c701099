"""The keywords that one topic of a request stands for, and how much each counts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from graphrec.core.about.evidence import Evidence
from graphrec.core.about.phrases import inflections
from graphrec.core.about.topics import Term, Topic, Vocabulary, are_related, name_words
from graphrec.core.tastes import is_platform, is_taste
from graphrec.options import DEFAULT_TOP

Weights = dict[Term, float]

# A keyword with fewer games than this may not fill a list with good ones, so the other
# keywords of its games count too, together by this weight.
FEW_GAMES = 100
HINT_WEIGHT = 0.4
# A keyword that this share of all games have counts 1, and a commoner one counts less.
SPECIFIC_SHARE = 0.01
LEAST_SPECIFIC = 0.4
# A keyword counts this much if the word is only related to its name, as "explore" is to
# Exploration, and less again if it has under this share of all games.
RELATED_WEIGHT = 0.7
TINY_SHARE = 0.001

# From the first evidence on a word leads to a keyword, and from the second surely.
LEAST_EVIDENCE = 0.1
FULL_EVIDENCE = 0.6
# Even then, its keywords together count less than one that is named.
GUESS_WEIGHT = 0.7
# It leads to at most so many, each with at least this share of the best's evidence.
MOST_GUESSES = 3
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
    # All of the request's wanted words or, if it is negated, all negated ones.
    context: Sequence[str]


def is_small(terms: Sequence[Term], vocabulary: Vocabulary) -> bool:
    """Whether the keywords may have too few good games to fill a list."""
    few = min(FEW_GAMES, max(DEFAULT_TOP, SPECIFIC_SHARE * vocabulary.catalogue_size))
    return sum(term.games for term in terms) < few


def meanings(topic: Topic, clues: Clues, vocabulary: Vocabulary) -> Weights:
    """The weights add up to about 1, or to less where the meaning is in doubt."""
    if topic.terms:
        return _named(topic.terms, clues, vocabulary)

    word = topic.text
    namesakes = _namesakes(word, vocabulary)
    if whole := _wholly_said(namesakes, clues.context):
        is_one_word = len(name_words(whole[0].name)) == 1
        doubt = RELATED_WEIGHT * _plausibility(whole[0], vocabulary)
        return _named(whole, clues, vocabulary, doubt if is_one_word else 1.0)

    guesses = _guesses(
        {
            term: evidence * (NAMESAKE_FACTOR if term in namesakes else 1)
            for term, evidence in clues.evidence.items()
        }
    )
    if sum(guesses.values()) < HINT_WEIGHT and (term := _begun(word, namesakes)):
        guesses.setdefault(term, HINT_WEIGHT * _plausibility(term, vocabulary))
    if guesses or clues.votes >= FEW_VOTES:
        return guesses
    if namesakes:
        return {max(namesakes, key=lambda term: term.games): HINT_WEIGHT}
    return _named(_misspelt(word, vocabulary), clues, vocabulary)


def _named(
    terms: Sequence[Term], clues: Clues, vocabulary: Vocabulary, certainty: float = 1.0
) -> Weights:
    weights = {
        term: certainty * _specificity(term, vocabulary) / len(terms) for term in terms
    }
    if terms and is_small(terms, vocabulary):
        others = {term: clues.evidence[term] for term in clues.evidence.keys() - terms}
        weights |= {term: HINT_WEIGHT * each for term, each in _guesses(others).items()}
    return weights


def _plausibility(term: Term, vocabulary: Vocabulary) -> float:
    """A guess at a tiny keyword is mostly wrong, as Spelling is for "spells"."""
    return min(term.games / vocabulary.catalogue_size / TINY_SHARE, 1.0)


def _specificity(term: Term, vocabulary: Vocabulary) -> float:
    share = term.games / vocabulary.catalogue_size
    return min(max(math.log(share, SPECIFIC_SHARE), LEAST_SPECIFIC), 1.0)


def _guesses(evidence: Evidence) -> Weights:
    """The keywords with the best evidence."""
    best = max(evidence.values(), default=0)
    if best < LEAST_EVIDENCE:
        return {}
    ranked = sorted(evidence, key=lambda term: (-evidence[term], term.key))[
        :MOST_GUESSES
    ]
    kept = [term for term in ranked if evidence[term] >= LEAST_SHARE_OF_BEST * best]
    total = sum(evidence[term] for term in kept)
    certainty = GUESS_WEIGHT * min(best / FULL_EVIDENCE, 1.0)
    return {term: certainty * evidence[term] / total for term in kept}


def _namesakes(word: str, vocabulary: Vocabulary) -> list[Term]:
    """The keywords that have this word in their name, or one that is related to it."""
    return [
        term
        for term in vocabulary.terms.values()
        if any(are_related(word, part) for part in name_words(term.name))
        and term.may_be_guessed
        and (is_taste(term.name) or _is_shelf_for(word, term))
    ]


def _is_shelf_for(word: str, term: Term) -> bool:
    """Whether it is a shop's section for the word, as Kids & Family is for "kids"."""
    parts = name_words(term.name)
    subjects = parts if "&" in term.name else parts[:1]
    return not (is_platform(term.name) or inflections(word).isdisjoint(subjects))


def _begun(word: str, namesakes: list[Term]) -> Term | None:
    """The largest of its shelves and of the names that it begins, as Dating Sim."""

    def is_begun(term: Term) -> bool:
        first, *others = name_words(term.name)
        starts_a_pair = len(others) == 1 and first in inflections(word)
        return starts_a_pair or not is_taste(term.name)

    return max(filter(is_begun, namesakes), key=lambda term: term.games, default=None)


def _wholly_said(terms: list[Term], said: Sequence[str]) -> list[Term]:
    """The longest names that were said in any order: "build a city" is City Builder."""

    def is_said(part: str) -> bool:
        return any(are_related(word, part) for word in said)

    whole = [term for term in terms if all(map(is_said, name_words(term.name)))]
    longest = max((len(name_words(term.name)) for term in whole), default=0)
    return [term for term in whole if len(name_words(term.name)) == longest]


def _misspelt(word: str, vocabulary: Vocabulary) -> list[Term]:
    names = {
        term: "".join(name_words(term.name)).removesuffix("s")
        for term in vocabulary.terms.values()
        if term.key.startswith(word[0]) and term.may_be_guessed
    }
    best = process.extractOne(
        word.removesuffix("s"),
        names,
        scorer=OSA.normalized_similarity,
        score_cutoff=LEAST_SIMILARITY,
    )
    if best is None:
        return []
    _name, _similarity, term = best
    return [term]

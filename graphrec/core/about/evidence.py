"""The keywords that a word points to: those that its games have unusually often."""

import math
from collections import Counter
from typing import NamedTuple

from graphrec.core.about.topics import Term, Topic, Vocabulary

# How strongly a word points to each keyword, in nats for each game that has the word.
Evidence = dict[Term, float]

# A keyword's share of a word's games is reckoned as if one game fewer had it, and this
# many more did not. So one game proves nothing.
UNSEEN_VOTES = 2
# Among many keywords, some stand out by chance. So the evidence of all of a word's
# games together must reach this times ln(the number of keywords).
CHANCE = 0.25
# A keyword gains this share of the evidence that the request's other words have for it.
SUPPORT_SHARE = 0.7


class Mentions(NamedTuple):
    """The games that have a topic's words, the best known first."""

    in_title: list[str]
    in_description: list[str]
    # Those of `in_title` that have enough reviews to have neighbours of their own.
    well_known: list[str]
    # For each series among them, the keys of the keywords of one game.
    votes: list[list[str]]


NO_MENTIONS = Mentions([], [], [], [])


def evidence_of(
    mentions: dict[Topic, Mentions], vocabulary: Vocabulary
) -> dict[Topic, Evidence]:
    """Each topic's evidence, with that of the others added where they agree.

    Neither "castles" nor "knights" is sure to mean Medieval, but both together are.
    """
    found = {topic: _alone(each.votes, vocabulary) for topic, each in mentions.items()}
    wanted = [evidence for topic, evidence in found.items() if not topic.is_negated]
    total: Counter[Term] = Counter()
    for evidence in wanted:
        total.update(evidence)
    for evidence in wanted:
        for term, own in evidence.items():
            evidence[term] += SUPPORT_SHARE * (total[term] - own)
    return found


def _alone(votes: list[list[str]], vocabulary: Vocabulary) -> Evidence:
    """The Poisson deviance of each keyword's share of the votes from its usual one."""
    evidence = {}
    least_total = CHANCE * math.log1p(len(vocabulary.terms))
    votes = _one_for_each_maker(votes, vocabulary)
    voters = len(votes) + UNSEEN_VOTES
    for key, count in Counter(key for vote in votes for key in vote).items():
        term = vocabulary.terms.get(key)
        if term is None or not term.may_be_guessed:
            continue
        share = (count - 1) / voters
        usual = term.games / vocabulary.catalogue_size
        if share > usual:
            deviance = share * math.log(share / usual) - (share - usual)
            if deviance * voters >= least_total:
                evidence[term] = deviance
    return evidence


def _one_for_each_maker(
    votes: list[list[str]], vocabulary: Vocabulary
) -> list[list[str]]:
    """One studio may have made fifty like games with "Haunted" in the title."""
    kept = []
    voted: set[str] = set()
    for vote in votes:
        # The vocabulary has all other keywords.
        makers = set(vote) - vocabulary.terms.keys()
        if voted.isdisjoint(makers):
            kept.append(vote)
            voted |= makers
    return kept

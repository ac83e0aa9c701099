"""The keywords that a word points to: those that its games have unusually often."""

import math
import re
from collections import Counter
from typing import NamedTuple

from graphrec.core.about.topics import Term, Topic, Vocabulary

# How strongly a word points to each keyword, in nats for each game that has the word.
Evidence = dict[Term, float]

# A keyword's share of a word's games is reckoned as if one game fewer had it, and this
# many more did not. So one game proves nothing.
UNSEEN_VOTES = 2
# The evidence of all of a word's games together must reach this, or it may be chance.
LEAST_TOTAL = 1.5
# A keyword gains this share of the evidence that the request's other words have for it.
SUPPORT_SHARE = 0.7
# "Cute girls" is no request for these, whatever such titles have. They must be named.
_SENSITIVE = re.compile(r"\b(?:nudity|sexual|nsfw|hentai|erotic|adult|mature)\b")


class Mentions(NamedTuple):
    """The games that have a topic's words, the best known first."""

    in_title: list[str]
    in_description: list[str]
    # For each series among them, the keys of the keywords of one game.
    votes: list[list[str]]


NO_MENTIONS = Mentions([], [], [])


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
    voters = len(votes) + UNSEEN_VOTES
    for key, count in Counter(key for vote in votes for key in vote).items():
        term = vocabulary.terms.get(key)
        if term is None or term.is_maker or _SENSITIVE.search(key):
            continue
        share = (count - 1) / voters
        usual = term.games / vocabulary.catalogue_size
        if share > usual:
            deviance = share * math.log(share / usual) - (share - usual)
            if deviance * voters >= LEAST_TOTAL:
                evidence[term] = deviance
    return evidence

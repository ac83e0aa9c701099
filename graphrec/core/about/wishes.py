"""How much a request in words wants each keyword and game, and what it rules out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from graphrec.core.about.evidence import NO_MENTIONS, Mentions, evidence_of
from graphrec.core.about.meanings import Clues, Weights, is_small, meanings
from graphrec.core.about.topics import Term, Topic, Vocabulary, name_words
from graphrec.core.tastes import is_platform

# What a word counts in a title and in a description, where a keyword counts up to 1.
TITLE_WEIGHT = 0.4
DESCRIPTION_WEIGHT = 0.2
# Keywords with less than this share of the strongest's weight are dropped, as are those
# beyond this many.
LEAST_WEIGHT = 0.25
MOST_KEYWORDS = 8


class Favour(NamedTuple):
    """Something that speaks for a game, apart from its keywords."""

    weight: float
    # It goes on from "has", as in: has "truck" in its title.
    reason: str


@dataclass
class Wishes:
    # The strongest first, which counts 1.
    keywords: Weights = field(default_factory=dict)
    # By game.
    favours: dict[str, list[Favour]] = field(default_factory=lambda: defaultdict(list))
    # A game must be for one of these.
    platforms: list[Term] = field(default_factory=list)
    unwanted: list[Term] = field(default_factory=list)
    # The games whose titles have a negated word that names no keyword.
    unwanted_games: list[str] = field(default_factory=list)
    # The topics that led to no keyword: those that some games have, and the others.
    only_mentioned: list[Topic] = field(default_factory=list)
    unknown: list[Topic] = field(default_factory=list)


def needs_mentions(topic: Topic) -> bool:
    """Whether the games that have its words can add to what its keywords say."""
    return not topic.terms or (is_small(topic.terms) and not topic.is_negated)


def wishes_of(
    topics: Sequence[Topic], mentions: dict[Topic, Mentions], vocabulary: Vocabulary
) -> Wishes:
    wishes = Wishes()
    weights: Counter[Term] = Counter()
    evidence = evidence_of(mentions, vocabulary)
    for topic in topics:
        platforms = [term for term in topic.terms if is_platform(term.name)]
        if platforms and not topic.is_negated:
            wishes.platforms += platforms
            continue
        found = mentions.get(topic, NO_MENTIONS)
        alike = (other for other in topics if other.is_negated == topic.is_negated)
        context = [word for other in alike for word in other.words]
        clues = Clues(len(found.votes), evidence.get(topic, {}), context)
        meant = meanings(topic, clues, vocabulary)
        if topic.is_negated:
            wishes.unwanted += platforms or _ruled_out(topic, meant, vocabulary)
            wishes.unwanted_games += found.in_title
        else:
            weights.update(meant)
            _favour_mentions(wishes, topic, found)
        if not meant:
            has_games = found.in_title or found.in_description
            (wishes.only_mentioned if has_games else wishes.unknown).append(topic)

    wishes.unwanted = list(dict.fromkeys(wishes.unwanted))
    for term in wishes.unwanted:
        del weights[term]
    wishes.keywords = _strongest(weights)
    return wishes


def _ruled_out(topic: Topic, meant: Weights, vocabulary: Vocabulary) -> Iterator[Term]:
    """A topic's chief keywords and their kinds, as Survival Horror is of Horror."""
    chief = topic.terms or sorted(meant, key=lambda term: -meant[term])[:1]
    for term in chief:
        yield term
        parts = set(name_words(term.name))
        for other in vocabulary.terms.values():
            if not other.is_maker and parts < set(name_words(other.name)):
                yield other


def _favour_mentions(wishes: Wishes, topic: Topic, found: Mentions) -> None:
    in_description = Favour(DESCRIPTION_WEIGHT, f'"{topic.text}" in its description')
    in_title = Favour(TITLE_WEIGHT, f'"{topic.text}" in its title')
    favours = dict.fromkeys(found.in_description, in_description)
    favours |= dict.fromkeys(found.in_title, in_title)
    for game, favour in favours.items():
        wishes.favours[game].append(favour)


def _strongest(weights: Weights) -> Weights:
    ranked = sorted(weights, key=lambda term: -weights[term])[:MOST_KEYWORDS]
    scaled = {term: weights[term] / weights[ranked[0]] for term in ranked}
    return {term: weight for term, weight in scaled.items() if weight >= LEAST_WEIGHT}

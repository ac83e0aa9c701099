"""How much a request in words wants each keyword and game, and what it rules out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from graphrec.core.about.evidence import NO_MENTIONS, Mentions, evidence_of
from graphrec.core.about.meanings import Clues, Weights, is_small, meanings
from graphrec.core.about.topics import Term, Topic, Vocabulary, name_words
from graphrec.core.tastes import is_platform
from graphrec.core.titles.name_forms import is_number

# Keywords with less than this share of the strongest's weight are dropped, as are those
# beyond this many.
LEAST_SHARE = 0.25
MOST_KEYWORDS = 8
# A guess with less weight than this rules nothing out, and does not stand up to a game
# that the request names.
SURE_WEIGHT = 0.25


class Place(Enum):
    """Where a word was found: what that counts, and what a reason says after "has"."""

    TITLE = 0.4, "{} in its title"
    DESCRIPTION = 0.2, "{} in its description"
    NEIGHBOUR = 0.3, "much in common with games that have {} in their title"

    def __init__(self, weight: float, wording: str) -> None:
        self.weight = weight
        self.wording = wording


class Favour(NamedTuple):
    """A word that speaks for a game, apart from its keywords."""

    word: str
    place: Place


@dataclass
class Wishes:
    # The names of the games that it asks for the like of.
    examples: list[str]
    # The strongest first, which counts 1.
    keywords: Weights = field(default_factory=dict)
    # By game.
    favours: dict[str, list[Favour]] = field(default_factory=lambda: defaultdict(list))
    # A game must be for one of these.
    platforms: list[Term] = field(default_factory=list)
    popularity: float | None = None
    # The keywords that it names in vain, as Headsets in a request for games.
    of_other_kinds: list[Term] = field(default_factory=list)
    unwanted: list[Term] = field(default_factory=list)
    # The games whose titles have a negated word that names no keyword.
    unwanted_games: list[str] = field(default_factory=list)
    # The topics that led to no keyword: those that some games have, and the others.
    only_mentioned: list[Topic] = field(default_factory=list)
    unknown: list[Topic] = field(default_factory=list)


def needs_mentions(topic: Topic, vocabulary: Vocabulary) -> bool:
    """Whether the games that have its words can add to what its keywords say."""
    if is_platform(topic.text) or (topic.terms and topic.is_negated):
        return False
    return is_small(topic.terms, vocabulary)


def wishes_of(
    topics: Sequence[Topic],
    mentions: dict[Topic, Mentions],
    vocabulary: Vocabulary,
    examples: list[str],
) -> Wishes:
    wishes = Wishes(examples)
    weights = defaultdict[Term, float](float)
    evidence = evidence_of(mentions, vocabulary)
    for topic in topics:
        if platforms := _platforms(topic, vocabulary):
            (wishes.unwanted if topic.is_negated else wishes.platforms).extend(
                platforms
            )
            continue
        wishes.of_other_kinds += topic.of_other_kinds
        found = mentions.get(topic, NO_MENTIONS)
        alike = (other for other in topics if other.is_negated == topic.is_negated)
        context = [word for other in alike for word in other.words]
        clues = Clues(len(found.votes), evidence.get(topic, {}), context)
        meant = meanings(topic, clues, vocabulary)
        if (examples or topic.is_negated) and not topic.terms:
            meant = {term: meant[term] for term in meant if meant[term] >= SURE_WEIGHT}

        if topic.is_negated:
            wishes.unwanted += _ruled_out(topic, meant, vocabulary)
            wishes.unwanted_games += found.in_title
        elif examples and not meant:
            found = NO_MENTIONS
        else:
            for term, weight in meant.items():
                weights[term] += weight
            _favour_mentions(wishes, topic, found)
        if not meant:
            has_games = found.in_title or found.in_description
            (wishes.only_mentioned if has_games else wishes.unknown).append(topic)

    wishes.platforms = list(dict.fromkeys(wishes.platforms))
    wishes.unwanted = list(dict.fromkeys(wishes.unwanted))
    for term in wishes.unwanted:
        weights.pop(term, None)
    wishes.keywords = _strongest(weights)
    return wishes


def _platforms(topic: Topic, vocabulary: Vocabulary) -> list[Term]:
    """The platforms that a topic names. "Xbox" also means Xbox 360 and Xbox One."""
    named = [term for term in topic.terms if is_platform(term.name)]
    if not named:
        return []
    families = {name_words(term.name) for term in named}

    def is_successor(term: Term) -> bool:
        parts = name_words(term.name)
        return parts[:-1] in families and is_number(parts[-1])

    return [*named, *filter(is_successor, vocabulary.terms.values())]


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
    places = dict.fromkeys(found.in_description, Place.DESCRIPTION)
    places |= dict.fromkeys(found.in_title, Place.TITLE)
    for game, place in places.items():
        wishes.favours[game].append(Favour(topic.text, place))


def _strongest(weights: Weights) -> Weights:
    ranked = sorted(weights, key=lambda term: -weights[term])[:MOST_KEYWORDS]
    shares = {term: weights[term] / weights[ranked[0]] for term in ranked}
    return {term: share for term, share in shares.items() if share >= LEAST_SHARE}

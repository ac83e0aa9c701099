"""A request in words, as part of a query. core/about/ says how it is understood."""

from graphrec.api.connection import Connection
from graphrec.core.about.evidence import Mentions
from graphrec.core.about.phrases import clauses
from graphrec.core.about.topics import Topic, possible_names, topics_of
from graphrec.core.about.wishes import Favour, Wishes, needs_mentions, wishes_of
from graphrec.core.constants import CONSTANTS
from graphrec.core.shape import Shape
from graphrec.errors import InputError, NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry
from graphrec.graph.mentions import find_mentions, read_vocabulary
from graphrec.graph.ranking import Query, query_for, rank
from graphrec.graph.state import read_state
from graphrec.options import LONGEST_NAME

MOST_TOPICS = 20
# The strongest keyword counts this many times as much as a --keyword. Alone, it leaves
# room for quality. Beside games, it has to hold its own against their parts.
WEIGHT_ALONE = 0.3
WEIGHT_BESIDE_GAMES = 1.0
# Where the words lead to no keyword, a title that has one counts this many times more.
WITHOUT_KEYWORDS_FACTOR = 5
# Then, too, so many games are favoured for being like so many of those titles.
NEIGHBOURS = 30
EXAMPLES = 12
NEIGHBOUR_WEIGHT = 0.3


def understand(connection: Connection, text: str, shape: Shape) -> Wishes:
    """What the words ask for. It is an error if that is nothing."""
    if not isinstance(text, str) or len(text) > LONGEST_NAME:
        raise InputError(f"about takes a text of at most {LONGEST_NAME:,} characters.")
    database = connection.database
    parts = clauses(text)
    vocabulary = read_vocabulary(database, makers=possible_names(parts))
    topics = topics_of(parts, vocabulary)[:MOST_TOPICS]
    sought = [topic for topic in topics if needs_mentions(topic)]
    mentions = find_mentions(database, sought, shape.kinds)
    wishes = wishes_of(topics, mentions, vocabulary)
    if len(wishes.unknown) == len(topics):
        read_state(database).need_games()
        raise NotFoundError(
            f'Nothing in "{text}" matches a keyword, a title or a description. '
            "Try a genre, a theme or a word of a title."
        )
    if not wishes.keywords:
        _favour_neighbours(database, wishes, mentions, shape)
    _note_the_rest(connection, wishes)
    return wishes


def with_wishes(query: Query, wishes: Wishes, has_games: bool) -> Query:
    """The query, made to list only games that have something of the wishes."""
    added: Query = {
        "without": [term.key for term in wishes.unwanted],
        "exclude": wishes.unwanted_games,
        "require": [[term.key for term in wishes.platforms]]
        if wishes.platforms
        else [],
    }
    query = query | {key: [*query.get(key, []), *added[key]] for key in added}
    if not (wishes.keywords or wishes.favours):
        return query

    scale = WEIGHT_BESIDE_GAMES if has_games else WEIGHT_ALONE
    weights = {term.key: scale * weight for term, weight in wishes.keywords.items()}
    weights |= dict.fromkeys(query.get("wished", []), 1.0)
    bonus = scale * CONSTANTS.wish_bonus
    if not wishes.keywords:
        bonus *= WITHOUT_KEYWORDS_FACTOR
    if not has_games:
        query.setdefault("popularity", CONSTANTS.dial_for_named)
    return query | {
        "wished": list(weights),
        "wish_weights": weights,
        "favoured": {
            game: bonus * sum(favour.weight for favour in favours)
            for game, favours in wishes.favours.items()
        },
        "only_wished": True,
    }


def citing_wishes(entry: Entry, wishes: Wishes) -> Entry:
    """The entry, with all that it has of the wishes in its reason, the best first."""
    weights = {term.name: weight for term, weight in wishes.keywords.items()}
    keywords = sorted(entry.granted, key=lambda name: (-weights.get(name, 1), name))
    others = [favour.reason for favour in wishes.favours.get(entry.game, [])]
    return entry._replace(granted=keywords + others)


def understood(wishes: Wishes) -> list[str]:
    return [term.name for term in (*wishes.keywords, *wishes.platforms)]


def _favour_neighbours(
    database: Database, wishes: Wishes, mentions: dict[Topic, Mentions], shape: Shape
) -> None:
    """Favour the games that are like those with a word in their title.

    In a store without genres, that is how "racing" finds Mario Kart.
    """
    wanted = {
        topic.text: found.in_title
        for topic, found in mentions.items()
        if found.in_title and not topic.is_negated
    }
    for word, titled in wanted.items():
        query = query_for(Shape(NEIGHBOURS, kind=shape.kind), None)
        query |= {"liked": titled[:EXAMPLES], "any_platform": True}
        favour = Favour(NEIGHBOUR_WEIGHT, f'much in common with "{word}" titles')
        for entry in rank(database, query):
            if entry.game not in titled:
                wishes.favours[entry.game].append(favour)


def _note_the_rest(connection: Connection, wishes: Wishes) -> None:
    """Say what became of the words that `understood` does not account for."""
    names_by_label = {
        "Left out games with": [term.name for term in wishes.unwanted],
        "Found only in titles or descriptions": [
            topic.text for topic in wishes.only_mentioned
        ],
        "Not understood": [topic.text for topic in wishes.unknown],
    }
    for label, names in names_by_label.items():
        if names:
            connection.progress.note(f"{label}: {', '.join(names)}.")

"""A request in words, as part of a query. core/about/ says how it is understood."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from graphrec.api.connection import Connection
from graphrec.core.about.evidence import Mentions
from graphrec.core.about.phrases import clauses, comparisons, without_popularity
from graphrec.core.about.topics import Topic, Vocabulary, possible_names, topics_of
from graphrec.core.about.wishes import Favour, Place, Wishes, needs_mentions, wishes_of
from graphrec.core.constants import CONSTANTS
from graphrec.core.reasons import FEWEST_PLAYERS
from graphrec.core.shape import Shape
from graphrec.errors import InputError, NotFoundError
from graphrec.graph.database import Database
from graphrec.graph.entries import Entry
from graphrec.graph.matching import Match, find_games
from graphrec.graph.mentions import find_mentions, read_vocabulary
from graphrec.graph.ranking import Query, query_for, rank
from graphrec.graph.state import read_state
from graphrec.options import LONGEST_NAME
from graphrec.progress import SILENT, RecordingProgress

MOST_TOPICS = 20
# The strongest keyword counts this many times as much as a --keyword. Alone, it leaves
# room for quality. Beside games, it has to hold its own against their parts.
WEIGHT_ALONE = 0.3
WEIGHT_BESIDE_GAMES = 1.0
# Where the words lead to no keyword, a title that has one counts this many times more.
WITHOUT_KEYWORDS_FACTOR = 5
# Then, too, so many games are favoured for being like so many of those titles, for each
# of so many words.
NEIGHBOURS = 30
EXAMPLES = 40
MOST_WORDS_FOLLOWED = 3
# Each must share players with so many titles, as one may have the word by chance.
FEWEST_BACKERS = 2


def understand(
    connection: Connection, text: str, shape: Shape
) -> tuple[Wishes, list[Match]]:
    """What the words ask for, and the games that they name. Nothing is an error."""
    if not isinstance(text, str) or len(text) > LONGEST_NAME:
        raise InputError(f"about takes a text of at most {LONGEST_NAME:,} characters.")
    database = connection.database
    # One vocabulary serves whichever words turn out to be titles.
    rests = [text, *(rest for _, rest in comparisons(text))]
    makers = {name for rest in rests for name in _possible_makers(rest)}
    vocabulary = read_vocabulary(database, sorted(makers), shape.kinds)
    examples, rest = _examples(connection, text, vocabulary)
    popularity, rest = without_popularity(rest)
    parts = clauses(rest)
    vocabulary = _with_makers(vocabulary, possible_names(parts))
    topics = topics_of(parts, vocabulary)[:MOST_TOPICS]
    sought = [topic for topic in topics if needs_mentions(topic, vocabulary)]
    mentions = find_mentions(database, sought, shape.kinds)

    wishes = wishes_of(topics, mentions, vocabulary, [each.name for each in examples])
    wishes.popularity = popularity
    if len(wishes.unknown) == len(topics) and not examples and popularity is None:
        read_state(database).need_games()
        raise NotFoundError(
            f'Nothing in "{text}" matches a keyword, a title or a description. '
            "Try a genre, a theme or a word of a title."
        )
    if wishes.favours and not wishes.keywords:
        _favour_neighbours(database, wishes, mentions, shape)
    _note_the_rest(connection, wishes)
    return wishes, examples


def with_wishes(query: Query, wishes: Wishes, has_games: bool) -> Query:
    """The query, made to list only games that have something of the wishes."""
    query = _with_filters(query, wishes)
    if wishes.popularity is not None:
        query.setdefault("popularity", wishes.popularity)
    if not (wishes.keywords or wishes.favours):
        return query

    if not has_games:
        query.setdefault("popularity", CONSTANTS.dial_for_named)
    scale = WEIGHT_BESIDE_GAMES if has_games else WEIGHT_ALONE
    weights = {term.key: scale * weight for term, weight in wishes.keywords.items()}
    weights |= dict.fromkeys(query.get("wished", []), 1.0)
    bonus = scale * CONSTANTS.wish_bonus
    if not wishes.keywords:
        bonus *= WITHOUT_KEYWORDS_FACTOR
    return query | {
        "wished": list(weights),
        "wish_weights": weights,
        "favoured": {
            game: bonus * sum(favour.place.weight for favour in favours)
            for game, favours in wishes.favours.items()
        },
        "only_wished": True,
    }


def citing_wishes(entry: Entry, wishes: Wishes) -> Entry:
    """The entry, with all that it has of the wishes in its reason, the best first."""
    weights = {term.name: weight for term, weight in wishes.keywords.items()}
    granted = sorted(entry.granted, key=lambda name: (-weights.get(name, 1), name))
    words_by_place = defaultdict[Place, list[str]](list)
    for favour in wishes.favours.get(entry.game, []):
        words_by_place[favour.place].append(f'"{favour.word}"')
    for place, words in words_by_place.items():
        granted.append(place.wording.format(" and ".join(words)))
    return entry._replace(granted=granted)


def understood(wishes: Wishes) -> list[str]:
    return [term.name for term in (*wishes.keywords, *wishes.platforms)]


def _with_filters(query: Query, wishes: Wishes) -> Query:
    platforms = [term.key for term in wishes.platforms]
    added: Query = {
        "require": [platforms] if platforms else [],
        "without": [term.key for term in wishes.unwanted],
        "exclude": wishes.unwanted_games,
    }
    return query | {key: [*query.get(key, []), *added[key]] for key in added}


def _examples(
    connection: Connection, text: str, vocabulary: Vocabulary
) -> tuple[list[Match], str]:
    """The games after "like", and the text without them."""
    for names, rest in comparisons(text):
        topics = topics_of(clauses(", ".join(names)), _with_makers(vocabulary, ()))
        # "Like chess" names a keyword, even if a game has that title.
        if not all(topic.terms for topic in topics):
            # The notes of a reading that fails must not be shown.
            attempt = RecordingProgress(SILENT)
            with suppress(NotFoundError):
                matches = find_games(connection.database, names, attempt)
                for note in attempt.notes:
                    connection.progress.note(note)
                return matches, rest
    return [], text


def _possible_makers(text: str) -> list[str]:
    return possible_names(clauses(without_popularity(text)[1]))


def _with_makers(vocabulary: Vocabulary, makers: Collection[str]) -> Vocabulary:
    """The vocabulary without its other makers."""
    terms = vocabulary.terms.items()
    kept = {key: term for key, term in terms if not term.is_maker or key in makers}
    return vocabulary._replace(terms=kept)


def _favour_neighbours(
    database: Database, wishes: Wishes, mentions: dict[Topic, Mentions], shape: Shape
) -> None:
    """Favour the games that are like those with a word in their title.

    In a store without genres, that is how "racing" finds Mario Kart.
    """
    query = query_for(Shape(NEIGHBOURS, kind=shape.kind), None)
    query = _with_filters(query, wishes) | {"any_platform": True, "explain": True}
    followed = [topic for topic in wishes.only_mentioned if not topic.is_negated]
    for topic in followed[:MOST_WORDS_FOLLOWED]:
        found = mentions[topic]
        examples = found.well_known[:EXAMPLES]
        if not examples:
            continue
        for entry in rank(database, query | {"liked": examples}):
            players = [own["players"] or 0 for own in entry.evidence]
            backers = sum(count >= FEWEST_PLAYERS for count in players)
            is_backed = backers >= min(FEWEST_BACKERS, len(examples))
            if is_backed and entry.game not in found.in_title:
                wishes.favours[entry.game].append(Favour(topic.text, Place.NEIGHBOUR))


def _note_the_rest(connection: Connection, wishes: Wishes) -> None:
    """Say what became of the words that `understood` does not account for."""
    mentioned = [topic for topic in wishes.only_mentioned if not topic.is_negated]
    shunned = [topic for topic in wishes.only_mentioned if topic.is_negated]
    names_by_label = {
        "Left out games with": [term.name for term in wishes.unwanted],
        "Left out titles with": [topic.text for topic in shunned],
        "Found only in titles or descriptions": [topic.text for topic in mentioned],
        "Mostly of another kind of product": [
            term.name for term in wishes.of_other_kinds
        ],
        "Not understood": [topic.text for topic in wishes.unknown],
    }
    for label, names in names_by_label.items():
        if names:
            connection.progress.note(f"{label}: {', '.join(names)}.")

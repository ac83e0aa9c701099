"""The fixed numbers of the ranking. They are written on each Model node, where recommend.cypher reads them."""

from typing import Any, NamedTuple


class Constants(NamedTuple):
    # A review is bad where `liked` is below the first of these, and good from the second on.
    bad_below: float = 0.5
    good_from: float = 0.75
    # How much a game counts in a history, where a plain review counts 1. `--disliked` is a bad review.
    bad_weight: float = -0.8
    middling_weight: float = 0.3
    unplayed_weight: float = 0.35
    # UserBatch do buy the like of what they disliked, so at popularity 1 a bad review loses this share of its push.
    bad_fade: float = 0.9
    # Playing a game for this long counts 1.
    usual_hours: float = 10.0

    # Where the popularity dial stands unless it is set: for named games alone, and for someone with no games at all.
    dial_for_named: float = 0.35
    dial_for_nobody: float = 0.9
    # For the latter, this share of the learned prior counts beside fame.
    likely_for_nobody: float = 0.35
    # For a user it starts here with one review, and rises with ln(reviews) up to the highest.
    dial_for_one_review: float = 0.65
    dial_rise: float = 0.015
    dial_highest: float = 0.7

    # Added to a keyword vector's squared length, so that a game with few keywords is not sure to be like any other.
    keyword_shrinkage: float = 5.0
    # A game that was loaded after training has no vector or neighbours, so its keywords count this many times.
    unseen_keyword_factor: float = 1.4
    # What each keyword that was wished for adds, and up to twice this for a game that has it first.
    wish_bonus: float = 5.0
    # How much of a console's direction is taken out of the vector of a game that was named without one.
    platform_removed: float = 0.85

    # One series may take this share of a list at popularity 0 and so much more towards 1, but always two entries.
    series_share: float = 0.2
    series_share_rise: float = 0.18
    series_entries: int = 2
    # In choosing the game that a reason cites, its vector counts only this much, as players and keywords say more.
    vector_in_reasons: float = 0.1

    def places_per_series(self, dial: Any, top: int) -> Any:
        """For one popularity or an array of them. It may be below `series_entries`, which then holds."""
        return (top * (self.series_share + self.series_share_rise * dial) + 1e-3) // 1


class SearchConstants(NamedTuple):
    """How many candidates recommend.cypher scores in full. They change its speed and its misses, and no score."""

    # Up to this many games, it scores all of them.
    few_games: int = 200
    # The usual numbers of vector neighbours, and of all candidates: so many, and more for each game in the history.
    from_index: int = 26
    from_lists: int = 48
    from_lists_per_game: int = 2
    # Those numbers grow with each entry of the list, with what keyword paths can give, and for a list of other kinds.
    effort_per_entry: float = 0.04
    effort_per_keywords: float = 0.5
    effort_without_games: float = 3.0
    # So many have their keyword paths walked, and more for each entry of the list.
    walked: int = 35
    walked_per_entry: int = 4
    # The index is asked for this many times the neighbours that are used.
    overfetch: float = 2.0
    # About how far the last vector neighbour is ahead of a game that only a neighbour list names.
    index_head_start: float = 0.6
    # At first, a game that the neighbour lists give less than this is not looked at.
    least_promise: float = 0.3
    # The keyword likeness that is guessed for a candidate that no neighbour list names.
    usual_likeness: float = 0.15
    # For a game in the history that came after training.
    keywords_walked: int = 6
    games_per_keyword: int = 120


CONSTANTS = Constants()
SEARCH_CONSTANTS = SearchConstants()

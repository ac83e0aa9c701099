"""The fixed numbers of the ranking.

They are written on each Model node under their field names, and recommend.cypher reads
them there, so a field cannot be renamed. "The dial" is the option `popularity`: at 0 a
list follows taste alone, and at 1 it holds the games that are likeliest to come next.
"""

from typing import Any, NamedTuple


class Constants(NamedTuple):
    # `liked` is a rating on 0..1. A review is bad below the first of these, good from
    # the second on, and middling in between.
    bad_below: float = 0.5
    good_from: float = 0.75
    # How much a game counts in a history, where a plain review counts 1. A game named
    # with --disliked counts as a bad review.
    bad_weight: float = -0.8
    middling_weight: float = 0.3
    unplayed_weight: float = 0.35
    # Users do buy games like those that they disliked, so at popularity 1 a bad review
    # loses this share of its weight.
    bad_fade: float = 0.9
    # Playing a game for this long counts 1.
    usual_hours: float = 10.0

    # The default popularity for a query of named games with no user, and for a query
    # with no games at all.
    dial_for_named: float = 0.35
    dial_for_nobody: float = 0.9
    # With no games at all, this share of the learned prior counts beside fame.
    likely_for_nobody: float = 0.35
    # A user's default popularity is dial_for_one_review + dial_rise * ln(reviews), up
    # to dial_highest.
    dial_for_one_review: float = 0.65
    dial_rise: float = 0.015
    dial_highest: float = 0.7

    # Added to a keyword vector's squared length, so that two games are not taken to be
    # just alike on the evidence of one or two keywords.
    keyword_shrinkage: float = 5.0
    # A game that was loaded after training has no item vector or neighbours. To make
    # up for that, its keywords count this many times.
    unseen_keyword_factor: float = 1.4
    # What a game gains for each --keyword that it has: up to twice this, where that is
    # its first keyword.
    wish_bonus: float = 5.0
    # Item vectors cluster by console. When a game is named without a platform, this
    # share of the platform directions is taken out of its vector.
    platform_removed: float = 0.85

    # One series may fill series_share + series_share_rise * popularity of a list, and
    # always `series_entries` places.
    series_share: float = 0.2
    series_share_rise: float = 0.18
    series_entries: int = 2
    # In choosing which of the user's games a reason cites, the vector part counts only
    # this much, as shared players and keywords make a clearer reason.
    vector_in_reasons: float = 0.1

    def places_per_series(self, dial: Any, top: int) -> Any:
        """How many entries of a list one series may have.

        `dial` is one popularity or a numpy array of them, and so is the result.
        """
        share = self.series_share + self.series_share_rise * dial
        # The margin keeps a rounding error from turning 3 places into 2.
        places = (top * share + 1e-3) // 1
        # max(places, series_entries), in a form that takes numbers and arrays alike.
        shortfall = self.series_entries - places
        return places + shortfall * (shortfall > 0)


class SearchConstants(NamedTuple):
    """How many candidates recommend.cypher finds and scores.

    They trade its speed against the chance of missing a game, and change no score.
    """

    # In a catalogue of up to this many games, every game is a candidate.
    few_games: int = 200
    # How many candidates usually come from the vector index, how many there are in
    # all, and how many more for each game in the history.
    from_index: int = 26
    from_lists: int = 48
    from_lists_per_game: int = 2
    # Those numbers grow with the length of the list, with the weight of the keyword
    # part, and for a list of add-ons, hardware or other products that are no games.
    effort_per_entry: float = 0.04
    effort_per_keywords: float = 0.5
    effort_without_games: float = 3.0
    # How many candidates have their keyword paths followed, and how many more for each
    # entry of the list.
    walked: int = 35
    walked_per_entry: int = 4
    # The index is asked for this many times the neighbours that are used.
    overfetch: float = 2.0
    # About how far the index's last result scores above a candidate that was found
    # only as a neighbour of the user's games.
    index_head_start: float = 0.6
    # The first pass skips a game that gets less than this as a neighbour.
    least_promise: float = 0.3
    # The keyword similarity that is assumed for a candidate where none is stored.
    usual_likeness: float = 0.15
    # A game that came after training has no neighbours, so its candidates are found
    # through this many of its keywords, and this many games of each.
    keywords_walked: int = 6
    games_per_keyword: int = 120


CONSTANTS = Constants()
SEARCH_CONSTANTS = SearchConstants()

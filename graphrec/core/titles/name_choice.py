"""Which of the titles that fit a name comes first, and whether it is clearly meant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graphrec.core.titles.name_fit import Fit, Link, Way
from graphrec.core.titles.name_forms import SMALL_WORDS, is_number

# The terms of a title's relevance.
CREDIT_WEIGHT = 12.0
FAME_WEIGHT = 0.6
# For a name that has all of a title's words, and again if it spells them the same.
WHOLE_BONUS = 0.8
EXACT_BONUS = 1.0
# For a name that reaches the end of the title, or of its part before a subtitle.
ENDING_BONUS = 0.7
# For a name that starts where the title or its subtitle does.
OPENING_BONUS = 0.7
# For each place where the name does not go on as the title does.
JUMP_PENALTY = 0.4
SEQUEL_PENALTY = 0.5
STRAY_NUMBER_PENALTY = 2.5
NOT_A_GAME_PENALTY = 2.0

# How far the first must lead in relevance to be taken for what a name means.
CLEAR_LEAD = 0.75
# A title that earns this much less credit than the first is no rival to it.
CREDIT_GAP = 0.15
# So many letters of a word may stand for it, as in "civ 5".
SHORTEST_BEGINNING = 3
MISSPELLED = frozenset({Way.PLURAL, Way.BEGINNING, Way.TYPO, Way.TWO_TYPOS})


@dataclass(frozen=True)
class Candidate:
    """A work or a keyword that a name may mean."""

    fit: Fit
    # A work's reviews, or a keyword's games.
    fame: float
    is_game: bool = True

    @cached_property
    def relevance(self) -> float:
        """Mostly how much of the name is in the title, then the reverse, and fame."""
        fit = self.fit
        return (
            CREDIT_WEIGHT * fit.credit
            - math.log1p(_words_left_out(fit))
            + FAME_WEIGHT * math.log1p(self.fame)
            + WHOLE_BONUS * (not fit.omitted)
            + EXACT_BONUS * (fit.name.plain == fit.title.plain)
            + ENDING_BONUS * fit.ends_a_part
            + OPENING_BONUS * fit.starts_at_an_opening
            - JUMP_PENALTY * len(fit.jumps)
            - SEQUEL_PENALTY * fit.omits_number
            - STRAY_NUMBER_PENALTY * fit.has_stray_number
            - NOT_A_GAME_PENALTY * (not self.is_game)
        )

    @property
    def is_good_enough(self) -> bool:
        """Whether no title with a typo is likely to beat it."""
        return self.is_game and self.fame > 0 and self.fit.credit > Way.TYPO.value


def is_clear(ranked: Sequence[Candidate], well_known: float = 0) -> bool:
    """Whether the name clearly means the first of these, which are by relevance.

    Among many titles, some obscure one fits any initials, typo or phrase by chance. So
    such a name must mean one whose fame is at least `well_known`.
    """
    if not ranked or not _could_be_meant(ranked[0]):
        return False
    best, *others = ranked
    fit = best.fit
    if best.fame < well_known and _could_be_chance(fit):
        return False
    rivals = [other for other in others if _is_rival(other.fit, fit)]
    if rivals and best.relevance - rivals[0].relevance < CLEAR_LEAD:
        return False
    if fit.reaches_the_end or fit.ends_at_a_number:
        return True
    # A name that stops short ("stardew") could be that of a series or of another game.
    is_alone = not any(rival.is_game for rival in rivals)
    return is_alone and len(fit.omitted) == 1 and _is_spelled_out(fit)


def _words_left_out(fit: Fit) -> float:
    """Those of a subtitle count half, as people leave it out after "witcher 3"."""
    if not fit.ends_at_a_number:
        return len(fit.omitted)
    return sum(0.5 if place > max(fit.places) else 1 for place in fit.omitted)


def _could_be_meant(candidate: Candidate) -> bool:
    """Whether the title may be taken for the name, were there no other."""
    fit = candidate.fit
    if not fit.is_complete or not fit.places:
        return False
    if fit.omits_number or fit.has_stray_number or fit.jumps_into_a_part:
        return False
    # A game that the store lacks is often in the title of an accessory or an add-on.
    if fit.omitted and not candidate.is_game:
        return False
    if any(_is_a_wild_guess(link, fit) for link in fit.links):
        return False
    if not fit.starts_at_an_opening:
        telling = [p for p in fit.places if fit.title.tokens[p] not in SMALL_WORDS]
        return _is_spelled_out(fit) and len(telling) >= len(fit.omitted)
    # One liberty with a title is forgiven, but not both other words and other letters.
    has_other_words = not fit.is_in_order or set(fit.missing) - {"the", "1"}
    return _is_spelled_out(fit) or not has_other_words


def _is_a_wild_guess(link: Link, fit: Fit) -> bool:
    if link.way is Way.CONTRACTION:
        return True
    if link.way is Way.BEGINNING and len(link.typed[0]) < SHORTEST_BEGINNING:
        return True
    return link.way in (Way.BEGINNING, Way.TWO_TYPOS) and len(fit.links) == 1


def _is_spelled_out(fit: Fit) -> bool:
    return not any(link.way in MISSPELLED for link in fit.links)


def _could_be_chance(fit: Fit) -> bool:
    has_a_sure_word = any(
        link.way in (Way.SAME, Way.RESPELLED) and not is_number(link.typed[0])
        for link in fit.links
    )
    return not (has_a_sure_word and fit.starts_at_an_opening)


def _is_rival(other: Fit, best: Fit) -> bool:
    """Whether someone might mean the other title by the name."""
    if not other.is_complete or other.has_stray_number:
        return False
    if any(link.way is Way.CONTRACTION for link in other.links):
        return False
    # Whoever means a sequel or an expansion says more than the first game's name.
    goes_on = other.title.plain.startswith(f"{best.title.plain} ")
    if goes_on and best.reaches_the_end and len(best.places) > 1:
        return False
    return other.credit > best.credit - CREDIT_GAP

"""The rows of recommend.cypher, and the results that are made from them."""

from collections import Counter
from typing import Any, NamedTuple, TypedDict

from graphrec.core.reasons import (
    Circumstances,
    Grounds,
    SharedKeyword,
    Source,
    because,
    cited_keywords,
)
from graphrec.core.score_parts import (
    KEYWORDS,
    NEIGHBOUR_NAMES,
    PARTS,
    POPULAR,
    VECTOR,
    WEIGHTED_PARTS,
)
from graphrec.results import Contribution, Recommendation

DIGITS = 6


class Notes(TypedDict):
    work: str | None
    series: str | None
    dial: float
    # The kind or rule that bars the game. Only an `unruled` query returns such games.
    barred_by: str | None
    # Whether it is beyond its series' places, and only fills a short list.
    surplus: bool
    # The most that a game which the vector index left out can score by its vector.
    # None where that does not matter.
    horizon: float | None
    borrowed: bool
    graded: bool
    ordered: bool


class Entry(NamedTuple):
    """One row, in the order of the statement's columns."""

    game: str
    title: str | None
    score: float
    parts: dict[str, float]
    # What each of the user's games gave to the entry, the strongest first.
    evidence: list[dict[str, Any]]
    # The names of the wished-for keywords that the game has.
    granted: list[str]
    details: dict[str, Any]
    notes: Notes
    model: int

    @property
    def cited(self) -> dict[str, Any] | None:
        """The evidence from the one of the user's games that the reason names."""
        if self.evidence and self.evidence[0]["citable"]:
            return self.evidence[0]
        return None


def recommendation(entry: Entry, rank: int) -> Recommendation:
    # Adding 0.0 turns -0.0 into 0.0.
    parts = {
        part.name: round(entry.parts[part.name], DIGITS) + 0.0
        for part in WEIGHTED_PARTS
    }
    # The last part takes up the rounding, so that the parts add up to the score.
    parts[POPULAR] = round(entry.score - sum(parts.values()), DIGITS) + 0.0
    notes = entry.notes
    circumstances = Circumstances(notes["borrowed"], notes["graded"], notes["ordered"])
    source = _source(entry.cited) if entry.cited else None
    reason = because(Grounds.of(parts), source, circumstances, entry.granted)
    return Recommendation(
        rank, entry.game, entry.title, entry.score, parts, reason, **entry.details
    )


def _source(evidence: dict[str, Any]) -> Source:
    return Source(
        title=evidence["title"] or evidence["game"],
        players=evidence["players"] or 0,
        followers=evidence["followers"] or 0,
        same_series=bool(evidence["same_series"]),
        same_words=evidence["text"] > 0,
        keywords=cited_keywords(SharedKeyword(**path) for path in evidence["keywords"]),
    )


class _Input(NamedTuple):
    """What one game or keyword put into a part, before weights and saturation."""

    source: str
    title: str | None
    amount: float


def contributions(entry: Entry, parts: dict[str, float]) -> list[Contribution]:
    """Each part, shared out among the user's games or keywords by what they put in."""
    inputs = _inputs(entry.evidence)
    found = []
    for part in PARTS:
        if parts[part]:
            found += _shared_out(part, parts[part], inputs.get(part, []))
    return found


def _inputs(evidence: list[dict[str, Any]]) -> dict[str, list[_Input]]:
    inputs = {
        part: [
            _Input(own["game"], own["title"], own[part])
            for own in evidence
            if own[part]
        ]
        for part in (*NEIGHBOUR_NAMES, VECTOR.name)
    }
    by_keyword = Counter[str]()
    for own in evidence:
        by_keyword.update({path["name"]: path["amount"] for path in own["keywords"]})
    inputs[KEYWORDS.name] = [
        _Input(name, None, amount) for name, amount in by_keyword.items()
    ]
    return inputs


def _shared_out(part: str, amount: float, inputs: list[_Input]) -> list[Contribution]:
    total = sum(each.amount for each in inputs)
    if not total:
        return [Contribution(part, None, None, amount)]
    shares = [
        Contribution(part, each.source, each.title, amount * each.amount / total)
        for each in inputs
    ]
    return sorted(shares, key=lambda share: -abs(share.amount))

"""The time, as reviews are dated: in milliseconds since 1970 in UTC."""

import time

# A local time that is read as UTC can be 14 hours ahead, and clocks differ.
MILLISECONDS_AHEAD = 24 * 60 * 60 * 1000


def now() -> int:
    return int(time.time() * 1000)


def latest_credible() -> int:
    """The latest date that a review can really have. Any later one is a mistake."""
    return now() + MILLISECONDS_AHEAD

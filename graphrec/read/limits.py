"""Bounds on input, well above real files, so that a broken one cannot fill memory."""

# In characters.
LINE = 16_000_000
# Python's own parser takes hundreds of bytes for each character of a literal.
LITERAL_LINE = 1_000_000
JSON_DOCUMENT = 128_000_000
COLUMNS = 2_000
KEYWORDS_PER_GAME = 5_000
SHEET_CELLS = 30_000_000
# For Parquet and workbooks, which cannot be read as a stream.
UNPACKED_WHOLE = 1_000_000_000
# In bytes, for any file. See `unpacked`.
UNPACKED = 100_000_000_000
UNPACKED_FREE = 8_000_000
UNPACKED_RATIO = 200
# A file with more malformed rows than this is more likely misread than damaged.
MALFORMED_SHARE = 0.05
# So many malformed rows, if they are most rows, end the reading early.
HOPELESS_ROWS = 100_000


def unpacked(packed: int) -> int:
    """The most bytes that `packed` bytes may unpack to."""
    return min(UNPACKED, UNPACKED_FREE + UNPACKED_RATIO * packed)

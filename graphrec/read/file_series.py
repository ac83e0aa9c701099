"""Many files of one kind, such as one for each game, and the ids in their names."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

# Columns that no table has, but that can be made from the name of each row's file.
FILE_NAME = "file name"
FILE_NUMBER = "file number"
# From so many files on, those that differ only in numbers are read as one table.
LEAST_NUMBERED = 13
# From so many on, so are the other files with one suffix.
LEAST_NAMED = 50
# The 110 of 110.json, review_110.json, app110.json and 110_Moss_Keep.csv.
ID_NUMBER = re.compile(
    r"(?i)(?:^|_|(?:app|id|reviews?|game|user)[ -]?)([1-9]\d+)(?:_|$)"
)
NOT_AN_ID = re.compile(r"(?i)page|part|batch|chunk|top|sample")
DATE_NUMBER = re.compile(r"(19|20)\d\d([01]\d([0-3]\d)?)?")


def series_names(files: Sequence[str]) -> list[str]:
    """Each file's series, such as reviews/app_*.json, or else its own name."""
    if len(files) < LEAST_NUMBERED:
        return list(files)
    # The folder that the first and the last name share is that of all. Its digits stay.
    first, last = min(files), max(files)
    ends = [found.end() for found in re.finditer(r"[/\\]", first)]
    folder = first[: max(end for end in (0, *ends) if last.startswith(first[:end]))]
    patterns = [folder + re.sub(r"\d+", "*", file[len(folder) :]) for file in files]
    suffixes = [f"{folder}*{PurePath(file).suffix}" for file in files]
    numbered = {name for name, n in Counter(patterns).items() if n >= LEAST_NUMBERED}
    candidates = list(zip(files, patterns, suffixes, strict=True))
    named = Counter(suffix for _, each, suffix in candidates if each not in numbered)
    return [
        suffix if named[suffix] >= LEAST_NAMED else each if each in numbered else file
        for file, each, suffix in candidates
    ]


def stem(file: str) -> str:
    return PurePath(file.removesuffix(".gz")).stem


def number(file: str) -> str | None:
    """The number in the file's name or, failing that, the one that names its folder."""
    name = stem(file)
    found = None if NOT_AN_ID.search(name) else ID_NUMBER.search(name)
    folder = PurePath(file).parent.name
    if found:
        return found[1]
    return folder if folder.isdigit() else None


FILE_COLUMNS = {FILE_NAME: stem, FILE_NUMBER: number}


def id_column(files: Sequence[str]) -> str:
    """The part of the files' names that may be an id, or ""."""
    numbers = [number(file) or "" for file in files]
    if all(numbers) and not all(map(DATE_NUMBER.fullmatch, numbers)):
        return FILE_NUMBER
    # Many files with names of their own, and not one name and a date.
    names = {re.sub(r"\d+", "", stem(file)) for file in files}
    return FILE_NAME if len(names) >= LEAST_NUMBERED else ""

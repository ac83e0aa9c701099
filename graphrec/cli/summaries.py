"""Loads and trainings, in words."""

from collections.abc import Iterator

from graphrec.results import Account, FileSummary, HeldOut, ModelInfo
from graphrec.system.text import counted, printable

IGNORED_SHOWN = 12
FILES_SHOWN = 20


def summary_lines(summary: Account) -> str:
    shown = summary.files[:FILES_SHOWN]
    lines = [line for file in shown for line in _file_lines(file)]
    if others := summary.files[FILES_SHOWN:]:
        rows = counted(sum(file.rows for file in others), "row")
        lines.append(f"And {len(others):,} more with {rows}: --format json lists all.")
    lines += _total_lines(summary)
    return "\n".join(map(printable, lines))


def _total_lines(summary: Account) -> Iterator[str]:
    changes = summary.changes
    logs = [file for file in summary.files if "reviews" in file.role]
    reviews = {
        "added": changes.reviews_added,
        "updated": changes.reviews_updated,
        "already known": changes.reviews_known,
        "duplicate": changes.duplicates,
        "skipped": sum(sum(file.skipped.values()) for file in logs),
    }
    if changes.forgotten:
        reviews["of forgotten users left out"] = changes.forgotten
    if summary.outside_core:
        reviews["outside the core"] = summary.outside_core
    users = {"added": changes.users_added, "already known": changes.users_known}
    games = {
        "added": changes.games_added,
        "updated": changes.games_updated,
        "already known": changes.games_known,
    }
    yield f"Reviews: {_tally(reviews)}"
    yield f"Users:   {_tally(users)}"
    yield f"Games:   {_tally(games)}"
    if changes.games_reviewed:
        yield (
            f"Of {counted(changes.games_reviewed, 'game')} reviewed here, "
            f"{changes.with_title:,} have a title "
            f"and {changes.with_keywords:,} have keywords."
        )
    if summary.skipped_file:
        yield f"The skipped rows are in {summary.skipped_file}"


def _file_lines(file: FileSummary) -> Iterator[str]:
    yield f"{file.name}: {file.role}, {counted(file.rows, 'row')} read as {file.format}"
    columns = [
        role if role == column else f"{role}={column.replace(', ', ' + ')}"
        for role, column in file.columns.items()
    ]
    scale = f"; ratings as {file.scale}" if file.scale else ""
    yield f"  columns: {', '.join(columns)}{scale}"
    if file.ignored:
        hidden = len(file.ignored[IGNORED_SHOWN:])
        more = f" and {hidden} more" if hidden else ""
        yield f"  ignored: {', '.join(file.ignored[:IGNORED_SHOWN])}{more}"
    if file.skipped:
        yield f"  skipped: {_tally(file.skipped)}"


def _tally(numbers: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in numbers.items())


def model_line(model: ModelInfo) -> str:
    return f"Model {model.id} is on. Held-out {held_out_line(model.held_out)}."


def held_out_line(scores: HeldOut | None) -> str:
    if scores is None:
        return "Recall@10 needs more users with two reviews"
    return (
        f"Recall@10 {scores.recall:.3f}, against {scores.popular_recall:.3f} "
        f"for popularity ({counted(scores.users, 'user')})"
    )

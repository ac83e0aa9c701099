"""Loads and trainings, in words."""

from collections.abc import Iterator

from graphrec.results import Account, FileSummary, HeldOut, ModelInfo
from graphrec.system.text import counted, printable

IGNORED_SHOWN = 12


def summary_lines(summary: Account) -> str:
    changes = summary.changes
    reviews = {
        "added": changes.reviews_added,
        "updated": changes.reviews_updated,
        "already known": changes.reviews_known,
        "duplicate": changes.duplicates,
        "skipped": sum(
            sum(file.skipped.values())
            for file in summary.files
            if "reviews" in file.role
        ),
    }
    games = {
        "added": changes.games_added,
        "updated": changes.games_updated,
        "already known": changes.games_known,
    }
    rare = {
        "of forgotten users left out": changes.forgotten,
        "outside the core": summary.outside_core,
    }
    lines = [line for file in summary.files for line in _file_lines(file)]
    lines += [
        f"Reviews: {_tally(reviews | {name: number for name, number in rare.items() if number})}",
        f"Users:   {_tally({'added': changes.users_added, 'already known': changes.users_known})}",
        f"Games:   {_tally(games)}",
    ]
    if changes.games_reviewed:
        lines.append(
            f"Of {counted(changes.games_reviewed, 'game')} reviewed here, {changes.with_title:,} have a title "
            f"and {changes.with_keywords:,} have keywords."
        )
    if summary.skipped_file:
        lines.append(f"The skipped rows are in {summary.skipped_file}")
    return "\n".join(map(printable, lines))


def _file_lines(file: FileSummary) -> Iterator[str]:
    yield f"{file.name}: {file.role}, {counted(file.rows, 'row')} read as {file.format}"
    columns = [
        role if role == column else f"{role}={column}"
        for role, column in file.columns.items()
    ]
    yield f"  columns: {', '.join(columns)}" + (
        f"; ratings as {file.scale}" if file.scale else ""
    )
    if file.ignored:
        more = len(file.ignored) - IGNORED_SHOWN
        yield f"  ignored: {', '.join(file.ignored[:IGNORED_SHOWN])}" + (
            f" and {more} more" if more > 0 else ""
        )
    if file.skipped:
        yield f"  skipped: {_tally(file.skipped)}"


def _tally(numbers: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in numbers.items())


def model_line(model: ModelInfo) -> str:
    return f"Model {model.id} is on. Held-out {held_out_line(model.held_out)}."


def held_out_line(scores: HeldOut | None) -> str:
    if scores is None:
        return "Recall@10 needs more users with two reviews"
    users = counted(scores.users, "user")
    return f"Recall@10 {scores.recall:.3f}, against {scores.popular_recall:.3f} for popularity ({users})"

"""The files that marking writes. All are checked before any is written."""

import json
from os import PathLike
from pathlib import Path

from exactcov.classroom.gradebook import Gradebook
from exactcov.classroom.labels import Labels
from exactcov.classroom.layouts import Layout, gradebook_json, gradebook_table
from exactcov.classroom.reports import feedback, summary
from exactcov.classroom.review import read_decisions, review_table
from exactcov.errors import InputError, require_type
from exactcov.files import as_path, is_among, refuse_to_overwrite, refuse_to_replace, write_file
from exactcov.tables import Cell, holds_table, sheet_names, table_bytes
from exactcov.tutor import ProblemSet

_TEMPLATE_ROWS = 300  # prepared as text, where there is no roster to count


def review_path(gradebook: Path) -> Path:
    return gradebook.with_name(f"{gradebook.stem}-review.xlsx")


def check_destination(path: Path, layout: Layout) -> None:
    """Refuse a gradebook's name before the class is marked."""
    suffixes = (".csv", ".tsv", ".xlsx", ".json") if layout == "plain" else (".csv",)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"A {layout} gradebook is written as {', '.join(suffixes)}; not {path}.")


def write_results(
    book: Gradebook,
    path: str | PathLike[str],
    *,
    layout: Layout = "plain",
    assignment: str | None = None,
    key: bool = False,
    force: bool = False,
) -> dict[str, Path]:
    """Write the gradebook, and beside it the review queue, the summary and the feedback."""
    from exactcov.render import file_names

    require_type(book, Gradebook, "Give the gradebook that grade returns")
    path = as_path(path)
    check_destination(path, layout)
    places = {
        "gradebook": path,
        "review": review_path(path),
        "summary": path.with_name(f"{path.stem}-summary.txt"),
        "feedback": path.with_name(f"{path.stem}-feedback"),
    }
    reports = {places["summary"]: summary(book)}
    names = file_names([result.id for result in book.students])
    for name, result in zip(names, book.students, strict=True):
        reports[places["feedback"] / f"{name}.txt"] = feedback(book, result, key=key)
    refuse_to_replace([path, *reports], *book.sources, *book.overrides)
    refuse_to_replace([places["review"]], *book.sources)
    if places["feedback"].is_file():
        raise InputError(f"{places['feedback']} is a file, where the feedback needs a folder.")
    files = _gradebook(book, path, layout, assignment, force)
    files |= _review(book, places["review"], force)
    if not force:  # the instructor may have added to them
        for report, text in reports.items():
            refuse_to_overwrite(report, text)
    # The gradebook goes last: if it is new, so is everything beside it.
    for file, content in reversed((files | reports).items()):
        write_file(file, content)
    return {kind: place for kind, place in places.items() if place.exists()}


def _gradebook(
    book: Gradebook, path: Path, layout: Layout, assignment: str | None, force: bool
) -> dict[Path, str | bytes]:
    if path.suffix.lower() != ".json":
        return _table(path, gradebook_table(book, layout, assignment), force)
    text = json.dumps(gradebook_json(book), indent=2) + "\n"
    if not force:
        refuse_to_overwrite(path, text)
    return {path: text}


def _table(path: Path, rows: list[list[Cell]], force: bool) -> dict[Path, str | bytes]:
    """The file to write, unless it is there already."""
    if path.is_file() and holds_table(path, rows):
        return {}
    content = table_bytes(rows, path.suffix)
    if not force:
        refuse_to_overwrite(path, content)
    return {path: content}


def _review(book: Gradebook, path: Path, force: bool) -> dict[Path, str | bytes]:
    """Even with `force`, the decisions in the old queue are carried into the new one."""
    saved = []
    if path.exists():
        saved = read_decisions(path, Labels(book.problems))
        if len(sheet_names(path)) > 1:
            raise InputError(
                f"{path} has a sheet of your own, which writing the queue again would lose. "
                "Move that sheet to another file."
            )
    known = {decision.item.subject for decision in book.applied + book.lapsed}
    unread = [] if is_among(path, book.overrides) else saved
    unapplied = [*book.lapsed, *(d for d in unread if d.item.subject not in known)]
    rows = review_table(book.review, book.applied, unapplied)
    return _table(path, rows, force) if len(rows) > 1 or path.exists() else {}


def write_template(
    problem_set: ProblemSet, path: str | PathLike[str], *, force: bool = False
) -> None:
    """Write a blank table of responses: a row for each student and a column for each part."""
    labels = [part.label for problem in problem_set.sheets[0].problems for part in problem.parts]
    blanks = [""] * len(labels)
    people = [[s.student.id, s.student.name] for s in problem_set.sheets if s.student]
    if not people and Path(path).suffix.lower() == ".xlsx":
        people = [["", ""]] * _TEMPLATE_ROWS
    rows: list[list[Cell]] = [["id", "name", *labels]]
    rows += [[*person, *blanks] for person in people]
    for file, content in _table(Path(path), rows, force).items():
        write_file(file, content)

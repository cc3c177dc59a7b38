"""The files that marking writes: all of them or none, and never at the cost of anyone's work."""

import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from exactcov.classroom.gradebook import CreditShare, Gradebook
from exactcov.classroom.layouts import GradebookForm, Layout, import_advice
from exactcov.classroom.other_queues import borrowed, queues_in
from exactcov.classroom.renewal import Renewal
from exactcov.classroom.reports import feedback, summary
from exactcov.classroom.review import review_path
from exactcov.errors import InputError, require_type
from exactcov.files import as_path, refuse_to_overwrite, refuse_to_replace, reserving, write_file
from exactcov.problems import ProblemSet
from exactcov.render import file_names
from exactcov.tables import Cell, holds_table, table_bytes

_TEMPLATE_ROWS = 300  # prepared as text, where there is no roster to count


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
    out_of: CreditShare | None = None,
    key: bool = False,
    force: bool = False,
    note: Callable[[str], None] = warnings.warn,
) -> dict[str, Path]:
    """Write the gradebook, and beside it the review queue, the summary and the feedback.

    Marking the same set again needs no `force`. Even with it, decisions and lines that the
    instructor added are kept. `note` is told of any file that is moved or needs a look.
    """
    require_type(book, Gradebook, "Give the gradebook that grade returns")
    path = as_path(path)
    check_destination(path, layout)
    form = GradebookForm(layout, assignment, out_of)
    places = {
        "gradebook": path,
        "review": review_path(path),
        "summary": path.with_name(f"{path.stem}-summary.txt"),
        "feedback": path.with_name(f"{path.stem}-feedback"),
    }
    _refuse_unread_decisions(book, path)
    reports = _feedback_files(book, places["feedback"], key)
    reports[places["summary"]] = summary(book, advice=import_advice(book, form))
    refuse_to_replace([path, *reports], *book.sources, *(queue.path for queue in book.queues))
    refuse_to_replace([places["review"]], *book.sources)
    with reserving(path):
        run = Renewal(book, path, force, key)
        run.gradebook(form)
        run.queue(places["review"])
        run.clear_out(places["feedback"], reports)
        for report, text in reports.items():
            run.report(report, text)
        run.write()
    for message in run.notes:
        note(message)
    return {kind: place for kind, place in places.items() if place.exists()}


def _refuse_unread_decisions(book: Gradebook, path: Path) -> None:
    read = [review_path(path), *book.other_queues, *(queue.path for queue in book.queues)]
    for decision in borrowed(
        queues_in([path.parent], read), book.scope, book.applied + book.lapsed
    ):
        raise InputError(
            f"{decision.source} holds a decision on this set that these marks lack. "
            f"Mark again with gradebook={str(path)!r}."
        )


def _feedback_files(book: Gradebook, folder: Path, key: bool) -> dict[Path, str]:
    if folder.is_file():
        raise InputError(f"{folder} is a file, where the feedback needs a folder.")
    names = file_names([result.id for result in book.students])
    pairs = zip(names, book.students, strict=True)
    return {folder / f"{name}.txt": feedback(book, result, key=key) for name, result in pairs}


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
    file = Path(path)
    if not (file.is_file() and holds_table(file, rows)):
        content = table_bytes(rows, file.suffix)
        if not force:
            refuse_to_overwrite(file, content)
        write_file(file, content)

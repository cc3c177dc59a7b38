"""A gradebook as JSON, as a plain table, and as the tables that Canvas and Moodle import."""

import re
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from exactcov.classroom.gradebook import Gradebook, Mark, Result, shown
from exactcov.classroom.roster import CANVAS_COLUMNS
from exactcov.errors import InputError, unknown_name
from exactcov.tables import Cell

type Layout = Literal["plain", "canvas", "moodle"]

_CANVAS_TOTAL = re.compile(r"(current|final) (score|points|grade)|override (score|grade)", re.I)


def gradebook_table(book: Gradebook, layout: Layout, assignment: str | None) -> list[list[Cell]]:
    """In an LMS's layout, work that is missing or under review is an empty cell."""
    match layout:
        case "plain":
            return _plain(book)
        case "canvas":
            return _canvas(book, assignment or book.title)
        case "moodle":
            return _moodle(book, assignment or book.title)
    raise unknown_name("gradebook layout", layout, ("plain", "canvas", "moodle"))


def _plain(book: Gradebook) -> list[list[Cell]]:
    labels = [part.label for problem in book.problems for part in problem.parts]
    rows: list[list[Cell]] = [["id", "name", "score", "max", "status", *labels, "attempt"]]
    for result in book.students:
        scores = [_cell(result.parts[label].score) if result.parts else None for label in labels]
        who: list[Cell] = [result.id, result.student.name]
        marks: list[Cell] = [_cell(result.score), result.max, result.status, *scores]
        rows.append([*who, *marks, attempt_counted(book, result)])
    return rows


def attempt_counted(book: Gradebook, result: Result) -> str:
    if result.attempts < 2:
        return "only one" if result.attempts else ""
    when = f", {result.submitted}" if result.submitted else ""
    return f"{book.attempt} of {result.attempts} (row {result.row}{when})"


def _canvas(book: Gradebook, assignment: str) -> list[list[Cell]]:
    if _CANVAS_TOTAL.search(assignment):
        raise InputError(
            f"Canvas drops a column headed {assignment!r}. Give another name with --assignment."
        )
    marks = sum(part.marks for problem in book.problems for part in problem.parts)
    rows: list[list[Cell]] = [
        [*CANVAS_COLUMNS, assignment],
        ["Points Possible", "", "", "", "", marks],
    ]
    for result in book.students:
        student = result.student
        # Without a Canvas roster "ID" stays empty: a student number there could be someone else's.
        guessed = {
            "Student": student.name,
            "SIS User ID": student.id,
            "SIS Login ID": student.email,
        }
        identity = student.identity if "ID" in student.identity else guessed
        rows.append([*(identity.get(name, "") for name in CANVAS_COLUMNS), _final(result)])
    return rows


def _moodle(book: Gradebook, assignment: str) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["ID number", "Email address", "Name", assignment]]
    return rows + [[r.id, r.student.email, r.student.name, _final(r)] for r in book.students]


def _final(result: Result) -> Decimal | None:
    return _cell(result.score) if result.status == "marked" else None


def _cell(score: Fraction | None) -> Decimal | None:
    return None if score is None else shown(score)


def gradebook_json(book: Gradebook) -> dict[str, object]:
    return {
        "students": [_result_json(result) for result in book.students],
        "review": [asdict(item) for item in book.review],
        "attempt": book.attempt,
        "credit": {name: _number(book.credit.share(name)) for name in asdict(book.credit)},
        "notes": list(book.notes),
    }


def _result_json(result: Result) -> dict[str, object]:
    return {
        "id": result.id,
        "name": result.student.name,
        "status": result.status,
        "score": _number(result.score),
        "max": result.max,
        "attempts": result.attempts,
        "row": result.row,
        "submitted": result.submitted,
        "parts": {label: _mark_json(mark) for label, mark in result.parts.items()},
    }


def _mark_json(mark: Mark) -> dict[str, object]:
    return asdict(mark) | {"score": _number(mark.score)}


def _number(score: Fraction | None) -> float | None:
    if score is None:
        return None
    return score.numerator if score.denominator == 1 else float(score)

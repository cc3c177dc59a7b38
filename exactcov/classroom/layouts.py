"""A gradebook as JSON, as a plain table, and as the tables that Canvas and Moodle import."""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from exactcov.classroom.gradebook import CreditShare, Gradebook, Mark, Result
from exactcov.classroom.roster import CANVAS_COLUMNS, LOGIN
from exactcov.errors import InputError, unknown_name
from exactcov.plurals import counted
from exactcov.tables import Cell, exact_ratio
from exactcov.tutor import Student
from exactcov.tutor.problem.worth import Marks, in_json, shown

type Layout = Literal["plain", "canvas", "moodle"]

_CANVAS_TOTAL = re.compile(r"(current|final) (score|points|grade)|override (score|grade)", re.I)


@dataclass(frozen=True, slots=True)
class GradebookForm:
    """How a gradebook is laid out."""

    layout: Layout = "plain"
    assignment: str | None = None  # its name in the LMS
    out_of: CreditShare | None = None  # its maximum there, if that is not the set's

    def __post_init__(self) -> None:
        if self.maximum and self.layout == "plain":
            raise InputError("--out-of scales the marks for an LMS: add --to canvas or moodle.")

    @property
    def maximum(self) -> Fraction | None:
        if self.out_of is None:
            return None
        with suppress(InputError):
            if (most := Fraction(*exact_ratio(str(self.out_of)))) > 0:
                return most
        raise InputError(f"--out-of takes a positive number, not {str(self.out_of)[:40]!r}.")


def gradebook_table(book: Gradebook, form: GradebookForm) -> list[list[Cell]]:
    """An LMS's layout has only final marks, since an empty cell would erase a grade."""
    most = form.maximum or Fraction(book.max)
    scale = most / book.max if book.max else 0
    marks = [
        (r.student, shown((r.score or 0) * Fraction(scale)))
        for r in book.students
        if r.status == "marked"
    ]
    match form.layout:
        case "plain":
            return _plain(book)
        case "canvas":
            return _canvas(marks, form.assignment or book.title, shown(most))
        case "moodle":
            columns = _moodle_columns(book)
            heading = form.assignment or f"{book.title} (out of {shown(most)})"
            rows: list[list[Cell]] = [[*columns, "Name", heading]]
            return rows + [[*(_handles(s)[c] for c in columns), s.name, mark] for s, mark in marks]
    raise unknown_name("gradebook layout", form.layout, ("plain", "canvas", "moodle"))


def import_advice(book: Gradebook, form: GradebookForm) -> list[str]:
    """What must be done in the LMS, which no file can do for the instructor."""
    if form.layout == "plain":
        return []
    most = shown(form.maximum or Fraction(book.max))
    if form.layout == "canvas":
        advice = [
            f"In Canvas, publish the assignment {form.assignment or book.title!r} before you "
            f"import, or a second is made. Its points become {most}; --out-of N scales the marks."
        ]
    else:
        handles = [_handles(r.student) for r in book.students if r.status == "marked"]
        whole = [c for c in _moodle_columns(book) if all(each[c] for each in handles)]
        advice = [
            f"In Moodle, first create a grade item with the maximum {most}, and map the last "
            "column to it: one made by the import is out of 100. --out-of N scales the marks.",
            f"Map {whole[0]!r} to the user."
            if whole
            else "No one column identifies every student: complete one before you import.",
        ]
    if absent := sum(result.status != "marked" for result in book.students):
        advice.append(f"Left out, having no final mark: {counted(absent, 'student')}.")
    return advice


def _plain(book: Gradebook) -> list[list[Cell]]:
    labels = [part.label for problem in book.problems for part in problem.parts]
    rows: list[list[Cell]] = [["id", "name", "score", "max", "status", *labels, "attempt"]]
    for result in book.students:
        scores = [_cell(result.parts[label].score) if result.parts else None for label in labels]
        who: list[Cell] = [result.id, result.student.name]
        marks: list[Cell] = [_cell(result.score), shown(result.max), result.status, *scores]
        rows.append([*who, *marks, attempt_counted(book, result)])
    return rows


def attempt_counted(book: Gradebook, result: Result) -> str:
    if result.attempts < 2:
        return "only one" if result.attempts else "marked by hand" if result.parts else ""
    when = f", {result.submitted}" if result.submitted else ""
    kept = [label for label, mark in result.parts.items() if mark.row not in (None, result.row)]
    earlier = f", with {', '.join(kept)} kept from before" if kept else ""
    return f"{book.attempt} of {result.attempts} (row {result.row}{when}){earlier}"


def _canvas(
    marks: list[tuple[Student, Decimal]], assignment: str, most: Decimal
) -> list[list[Cell]]:
    if _CANVAS_TOTAL.search(assignment):
        raise InputError(
            f"Canvas drops a column headed {assignment!r}. Give another name with --assignment."
        )
    rows: list[list[Cell]] = [
        [*CANVAS_COLUMNS, assignment],
        ["Points Possible", "", "", "", "", most],
    ]
    for student, mark in marks:
        handles = _handles(student)
        # Without a Canvas roster "ID" stays empty: a student number there could be someone else's.
        known = {
            "Student": student.name,
            "SIS User ID": handles["ID number"],
            "SIS Login ID": handles["Username"] or handles["Email address"],
        }
        identity = student.identity if "ID" in student.identity else known
        rows.append([*(identity.get(name, "") for name in CANVAS_COLUMNS), mark])
    return rows


def _handles(student: Student) -> dict[str, str]:
    """What an LMS may know a student by. The id that we use may be any of the three."""
    identity = student.identity
    login = identity.get(LOGIN) or identity.get("SIS Login ID", "")
    is_address = "@" in student.id
    number = "" if is_address or student.id == login else student.id
    return {
        "ID number": identity.get("SIS User ID", number),
        "Email address": student.email or (student.id if is_address else ""),
        "Username": login,
    }


def _moodle_columns(book: Gradebook) -> list[str]:
    """Those that somebody has; a username only if somebody has no ID number."""
    handles = [_handles(result.student) for result in book.students]
    if all(each["ID number"] for each in handles):
        return ["ID number", "Email address"]
    return [column for column in handles[0] if any(each[column] for each in handles)]


def _cell(score: Fraction | None) -> Decimal | None:
    return None if score is None else shown(score)


def gradebook_json(book: Gradebook) -> dict[str, object]:
    return {
        "students": [_result_json(result) for result in book.students],
        "review": [asdict(item) | {"max": _number(item.max)} for item in book.review],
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
        "max": in_json(result.max),
        "attempts": result.attempts,
        "row": result.row,
        "submitted": result.submitted,
        "comments": list(result.comments),
        "parts": {label: _mark_json(mark) for label, mark in result.parts.items()},
    }


def _mark_json(mark: Mark) -> dict[str, object]:
    return asdict(mark) | {"score": _number(mark.score), "max": in_json(mark.max)}


def _number(score: Marks | None) -> float | None:
    return None if score is None else in_json(score)

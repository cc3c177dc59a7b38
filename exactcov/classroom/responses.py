"""What students handed in, from a plain table, Google Forms or Microsoft Forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike

from exactcov.classroom import headings
from exactcov.classroom.damage import typed_text
from exactcov.classroom.headings import Spreadsheet, split_at_header, tidy_id
from exactcov.classroom.labels import Labels
from exactcov.errors import InputError
from exactcov.tables import Row, StoredNumber, read_table
from exactcov.tutor import Problem

_TIMES = ["completiontime", "timestamp", "submitted", "submittedat", "submissiontime", "completed"]
_TIMES += ["datetime", "attempt", "date", "time"]
_NAMES = headings.NAMES | headings.FIRST_NAMES | headings.LAST_NAMES
_FORM_FIELDS = re.compile(r"starttime|lastmodifiedtime|total(points|score)|score|.*feedback|points")


@dataclass(frozen=True, slots=True)
class Submission:
    """One row of the file."""

    row: int
    id: str  # as typed
    account: str  # the address or login that was signed in, if any
    name: str
    time: str  # as written
    answers: dict[str, str]  # by label; blank answers are absent
    surplus: tuple[str, ...]  # cells past the last heading
    numbers: frozenset[str]  # the labels whose answers a workbook stored as numbers

    @property
    def code(self) -> str:
        """A name for the row that survives sorting the file, and changes if the row does."""
        content = (self.id, self.account, self.time, sorted(self.answers.items()), self.surplus)
        return "r" + sha256(ascii(content).encode()).hexdigest()[:10]


@dataclass(frozen=True, slots=True)
class Responses:
    submissions: tuple[Submission, ...]
    notes: tuple[str, ...]


def read_responses(
    path: str | PathLike[str], problems: Sequence[Problem], id_column: str | None = None
) -> Responses:
    """Read the answers to a sheet laid out like `problems`."""
    table = read_table(path, formulas=True)
    sheet = split_at_header(table, id_column)
    _refuse_lms_export(sheet)
    columns = _Columns.of(sheet, Labels(problems), id_column)
    return Responses(
        tuple(columns.submission(row, len(sheet.keys)) for row in sheet.body),
        (*table.notes, *_account(sheet, columns, problems)),
    )


@dataclass(frozen=True, slots=True)
class _Columns:
    id: int | None
    accounts: list[int]
    names: list[int]
    time: int | None
    parts: dict[str, int]
    unused: list[int]

    @classmethod
    def of(cls, sheet: Spreadsheet, labels: Labels, id_column: str | None) -> _Columns:
        typed = sheet.named(id_column) if id_column else sheet.only_id(sheet.id_columns())
        accounts = sheet.columns(headings.EMAILS) + sheet.columns(headings.LOGINS)
        names = sheet.columns(_NAMES)
        time = _time_column(sheet)
        known = {typed, time, *sheet.columns(headings.IDS), *accounts, *names}
        known |= set(sheet.columns({headings.SCORING}))
        others = [column for column in range(len(sheet.keys)) if column not in known]
        parts = labels.columns(sheet, others)
        unused = [
            column
            for column in others
            if column not in parts.values()
            and sheet.is_filled(column)
            and not _FORM_FIELDS.match(sheet.keys[column])
        ]
        return cls(typed, [c for c in accounts if c != typed], names, time, parts, unused)

    def submission(self, row: Row, width: int) -> Submission:
        accounts = (tidy_id(row.cell(column)) for column in self.accounts)
        cells = {label: row.cell(column) for label, column in self.parts.items()}
        return Submission(
            row=row.number,
            id=tidy_id(row.cell(self.id)),
            account=next((a for a in accounts if a and a.casefold() != "anonymous"), ""),
            name=" ".join(filter(None, map(row.cell, self.names))),
            time=row.cell(self.time),
            answers={label: text for label, cell in cells.items() if (text := typed_text(cell))},
            surplus=row.cells[width:],
            numbers=frozenset(k for k, cell in cells.items() if isinstance(cell, StoredNumber)),
        )


def _time_column(sheet: Spreadsheet) -> int | None:
    named = [column for key in _TIMES for column in sheet.columns({key})]
    usual = 2 if sheet.is_microsoft_form() else 0  # where the forms put it, in any language
    return next(iter(named), usual if sheet.holds_times(usual) else None)


def _refuse_lms_export(sheet: Spreadsheet) -> None:
    moodle = "response1" in sheet.keys and any(key.startswith("grade") for key in sheet.keys)
    if moodle or "ncorrect" in sheet.keys:
        raise InputError(
            f"{sheet.name} is a quiz report from {'Moodle' if moodle else 'Canvas'}, which marks "
            "its own quizzes. Give a plain table, or a Google Forms or Microsoft Forms file."
        )


def _account(sheet: Spreadsheet, columns: _Columns, problems: Sequence[Problem]) -> list[str]:
    sources = [c for c in (columns.id, *columns.accounts) if c is not None and sheet.is_filled(c)]
    notes = []
    if sources:
        notes.append(f"{sheet.name}: ids are from {' and '.join(map(sheet.describe, sources))}.")
    labels = [part.label for problem in problems for part in problem.parts]
    if missing := [label for label in labels if label not in columns.parts]:
        notes.append(f"No column was found for {', '.join(missing)}: blank for everybody.")
    if columns.unused:
        notes.append(sheet.not_used(columns.unused))
    return notes

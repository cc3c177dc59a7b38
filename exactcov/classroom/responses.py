"""What students handed in, from a plain table, Google Forms or Microsoft Forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from os import PathLike

from exactcov.classroom import identity_columns, name_likeness
from exactcov.classroom.damage import typed_text
from exactcov.classroom.directory import Directory
from exactcov.classroom.identity_columns import Spreadsheet, split_at_header, tidy_id
from exactcov.classroom.part_labels import Labels
from exactcov.classroom.times import Clock
from exactcov.errors import InputError
from exactcov.problems import Problem
from exactcov.tables import Row, StoredNumber, read_table
from exactcov.tutor import Student

_TIMES = ["completiontime", "timestamp", "submitted", "submittedat", "submissiontime", "completed"]
_TIMES += ["datetime", "attempt", "date", "time"]
_NAMES = identity_columns.NAMES | identity_columns.FIRST_NAMES | identity_columns.LAST_NAMES
_FORM_FIELDS = re.compile(r"starttime|lastmodifiedtime|total(points|score)|score|.*feedback|points")


@dataclass(frozen=True, slots=True)
class Submission:
    """One row of the file."""

    row: int
    answers: dict[str, str]  # by label; blank answers are absent
    id: str = ""  # as typed
    account: str = ""  # the address or login that was signed in, if any
    addresses: tuple[str, ...] = ()  # any others that the row gives
    name: str = ""
    time: str = ""  # as written
    surplus: tuple[str, ...] = ()  # cells past the last heading
    numbers: frozenset[str] = frozenset()  # labels of cells that a spreadsheet may have rewritten

    @property
    def code(self) -> str:
        """A name for the row that survives sorting the file, and changes if the row does."""
        return self._digest(self.name)

    @property
    def nameless_code(self) -> str:
        """The code that a review queue without set codes has for the row."""
        return self._digest()

    def _digest(self, *more: str) -> str:
        content = (self.id, self.account, self.time, sorted(self.answers.items()), self.surplus)
        return "r" + sha256(ascii((*content, *more)).encode()).hexdigest()[:10]


@dataclass(frozen=True, slots=True)
class Responses:
    submissions: tuple[Submission, ...]
    clock: Clock
    notes: tuple[str, ...]


def read_responses(
    path: str | PathLike[str],
    problems: Sequence[Problem],
    roster: Directory,
    id_column: str | None = None,
    encoding: str | None = None,
) -> Responses:
    """Read the answers to a sheet laid out like `problems`."""
    table = read_table(path, encoding=encoding, formulas=True)
    sheet = split_at_header(table, id_column)
    _refuse_lms_export(sheet)
    columns = _Columns.of(sheet, Labels(problems), id_column).with_witnesses(sheet, roster)
    rows = tuple(columns.submission(row, len(sheet.keys), bool(table.sheets)) for row in sheet.body)
    return Responses(
        rows,
        Clock((row.time for row in rows), numbered=columns.time in sheet.columns({"attempt"})),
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
    addresses: Sequence[int] = ()

    @classmethod
    def of(cls, sheet: Spreadsheet, labels: Labels, id_column: str | None) -> _Columns:
        typed = sheet.named(id_column) if id_column else sheet.only_id(sheet.id_columns())
        accounts = sheet.columns(identity_columns.EMAILS) + sheet.columns(identity_columns.LOGINS)
        named = sheet.columns(_NAMES)
        time = _time_column(sheet)
        known = {typed, time, *sheet.columns(identity_columns.IDS), *accounts, *named}
        known |= set(sheet.columns({identity_columns.SCORING}))
        others = [column for column in range(len(sheet.keys)) if column not in known]
        parts = labels.columns(sheet, others)
        unused = [
            column
            for column in others
            if column not in parts.values()
            and sheet.is_filled(column)
            and not _FORM_FIELDS.match(sheet.keys[column])
        ]
        return cls(typed, [c for c in accounts if c != typed], named, time, parts, unused)

    def with_witnesses(self, sheet: Spreadsheet, roster: Directory) -> _Columns:
        """Add columns that, whatever their headings, mostly repeat who the id says it is.

        They can only cast doubt on an id, and never stand in for one.
        """
        owners = [roster.find(tidy_id(row.cell(self.id))) for row in sheet.body if self.unused]
        addresses, named = [], []
        for column in self.unused:
            cells = [(row.cell(column), s) for row, s in zip(sheet.body, owners, strict=True) if s]
            cells = [(cell, student) for cell, student in cells if cell]
            half = max(len(cells) / 2, 1)
            if sum(student in roster.mentioned(cell) for cell, student in cells) >= half:
                addresses.append(column)
            elif sum(_is_name_of(cell, student) for cell, student in cells) >= half:
                named.append(column)
        unused = [column for column in self.unused if column not in addresses + named]
        return replace(self, addresses=addresses, names=self.names + named, unused=unused)

    def submission(self, row: Row, width: int, in_workbook: bool) -> Submission:
        accounts = (tidy_id(row.cell(column)) for column in self.accounts)
        account, *others = [a for a in accounts if a and a.casefold() != "anonymous"] or [""]
        cells = {label: row.cell(column) for label, column in self.parts.items()}
        return Submission(
            row=row.number,
            id=tidy_id(row.cell(self.id)),
            account=account,
            addresses=(*others, *filter(None, map(row.cell, self.addresses))),
            name=" ".join(filter(None, map(row.cell, self.names))),
            time=row.cell(self.time),
            answers={label: text for label, cell in cells.items() if (text := typed_text(cell))},
            surplus=row.cells[width:],
            numbers=frozenset(k for k, cell in cells.items() if _may_be_number(cell, in_workbook)),
        )


def _is_name_of(cell: str, student: Student) -> bool:
    return name_likeness.fit(cell, student.name) > 1 and name_likeness.is_whole(cell, student.name)


def _may_be_number(cell: str, in_workbook: bool) -> bool:
    """A workbook says which cells are numbers. Any text file may have been saved from one."""
    return isinstance(cell, StoredNumber) if in_workbook else not cell.startswith("'")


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

"""The class list, from a plain table or from what Canvas and Moodle let an instructor download."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from exactcov.classroom import identity_columns
from exactcov.classroom.identity_columns import (
    Spreadsheet,
    has_lost_digits,
    split_at_header,
    tidy_id,
)
from exactcov.errors import InputError, require_type
from exactcov.plurals import counted
from exactcov.tables import Row, plain_name, read_table
from exactcov.tutor import Student

CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
LOGIN = "Username"  # its key in Student.identity

_CLOSING = re.compile(r"(?i)(total|count|average|mean)(:|\W*$|\s+(\d|students))|#")
_SUFFIX = re.compile(r"(Jr|Sr|II|III|IV|PhD)\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Student, ...]  # in the order of the file
    notes: tuple[str, ...]  # sentences: the columns taken, and what was passed over


def read_roster(
    path: str | PathLike[str],
    id_column: str | None = None,
    *,
    name_column: str | Sequence[str] = (),
    email_column: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """Read the students of a CSV, TSV or XLSX file. Missing and repeated ids are errors.

    Columns are named by their headings. Several name columns are joined in the order given.
    """
    require_type(name_column, str | list | tuple, "name_column is a heading, or a list of them")
    names = [name_column] if isinstance(name_column, str) else name_column
    table = read_table(path, encoding=encoding)
    sheet = split_at_header(table, id_column)
    columns = _Columns.of(sheet, id_column, names, email_column)
    skipped = {row.number for row in sheet.body if columns.is_not_a_student(row)}
    rows = [row for row in sheet.body if row.number not in skipped]
    students = tuple(map(columns.student, rows))
    _check_rows(sheet, columns.id, rows, students)
    count = counted(len(students), "student")
    notes = [*table.notes, f"{sheet.name}: {count}, with ids from {sheet.describe(columns.id)}."]
    if skipped:
        notes.append(f"Rows that are not students: {', '.join(map(str, sorted(skipped)))}.")
    return Roster(students, (*notes, *_passed_over(sheet, columns, students)))


def _passed_over(sheet: Spreadsheet, columns: _Columns, students: Sequence[Student]) -> list[str]:
    """The columns that were not used, and how to name those that the class may be lacking."""
    unused = [c for c in range(len(sheet.keys)) if c not in columns.used and sheet.is_filled(c)]
    if not unused:
        return []
    notes = [sheet.not_used(unused)]
    if not any(student.name for student in students):
        notes.append("No names were found. Give their column, or each of two, with --name-column.")
    elif not columns.named and all(" " not in student.name for student in students):
        notes.append("If the names are in two columns, give each with --name-column.")
    addresses = [c for c in unused if sheet.holds_addresses(c)]
    if addresses and not any(student.email for student in students):
        heading = sheet.describe(addresses[0])
        notes.append(f"If {heading} holds the students' addresses, give it with --email-column.")
    return notes


@dataclass(frozen=True, slots=True)
class _Columns:
    id: int
    named: list[int]  # the name's columns, if the caller gave them
    name: int | None
    first_name: int | None
    last_name: int | None
    email: int | None
    login: int | None
    canvas: dict[str, int | None]  # empty unless this is a Canvas gradebook

    @classmethod
    def of(
        cls, sheet: Spreadsheet, id_column: str | None, names: Sequence[str], email: str | None
    ) -> _Columns:
        canvas = sheet.keys[:2] == ("student", "id") and "section" in sheet.keys
        canvas |= "id" in sheet.keys and bool(sheet.columns({"sisuserid", "sisloginid"}))
        return cls(
            id=sheet.named(id_column) if id_column else _id_column(sheet, canvas),
            named=[sheet.named(heading) for heading in names],
            name=sheet.column(identity_columns.NAMES),
            first_name=sheet.column(identity_columns.FIRST_NAMES),
            last_name=sheet.column(identity_columns.LAST_NAMES),
            email=sheet.column(identity_columns.EMAILS) if email is None else sheet.named(email),
            login=sheet.column(identity_columns.LOGINS),
            canvas={name: sheet.column({plain_name(name)}) for name in CANVAS_COLUMNS if canvas},
        )

    @property
    def used(self) -> set[int | None]:
        names = self.named or (self.name, self.first_name, self.last_name)
        return {self.id, *names, self.email, self.login, *self.canvas.values()}

    def student(self, row: Row) -> Student:
        identity = {name: row.cell(column) for name, column in self.canvas.items()}
        if self.canvas and not identity["Student"]:
            identity["Student"] = f"{row.cell(self.last_name)}, {row.cell(self.first_name)}"
        login = row.cell(self.login)
        if login and not self.canvas:
            identity[LOGIN] = login
        email = row.cell(self.email) or (login if "@" in login else "")
        return Student(tidy_id(row.cell(self.id)), self.full_name(row), email, identity)

    def full_name(self, row: Row) -> str:
        if len(self.named) > 1:
            return " ".join(" ".join(map(row.cell, self.named)).split())
        columns = (
            (None, None, *self.named)
            if self.named
            else (self.first_name, self.last_name, self.name)
        )
        first, last, whole = map(row.cell, columns)
        if whole and not (first and last):
            # "Name" beside "Surname" or "First name" is the other half.
            if first and first not in whole:
                last = whole
            elif last and last not in whole:
                first = whole
            else:
                first, last = _first_and_last(whole)
        return " ".join(f"{first} {last}".split())

    def is_not_a_student(self, row: Row) -> bool:
        """Canvas's rows of settings and its test student, or a closing line such as a count."""
        if self.canvas:
            test = self.full_name(row) == "Test Student"
            return not row.cell(self.canvas["SIS User ID"]) and (
                test or not row.cell(self.canvas["ID"])
            )
        if _CLOSING.match(row.cells[0]):
            return not re.fullmatch(r"\S*\d\S*", row.cell(self.id))
        only_cell = row.cells[0] if len(row.cells) == 1 and self.id == 0 else None
        return only_cell is not None and (len(only_cell.split()) > 3 or not plain_name(only_cell))


def _id_column(sheet: Spreadsheet, canvas: bool) -> int:
    if not sheet.body:
        raise InputError(f"{sheet.name} has a header but no students.")
    # Canvas's "ID" is its own number, which students do not know.
    own = sheet.columns({"id"}) if canvas else []
    ids = [column for column in sheet.id_columns() if column not in own]
    for columns in (
        ids,
        sheet.columns(identity_columns.LOGINS),
        sheet.columns(identity_columns.EMAILS),
        own,
    ):
        if (column := sheet.only_id(columns)) is not None:
            return column
    raise InputError(f"{sheet.name}: the column of student ids is empty.")


def _first_and_last(name: str) -> tuple[str, str]:
    """Turn "Last, First" round; leave "Ana Ruiz, Jr." alone."""
    last, _, first = name.partition(",")
    if name.count(",") != 1 or _SUFFIX.fullmatch(first.strip()):
        return name, ""
    return first, last


def _check_rows(
    sheet: Spreadsheet, column: int, rows: list[Row], students: tuple[Student, ...]
) -> None:
    if not students:
        raise InputError(f"{sheet.name} has a header but no students.")
    seen: dict[str, int] = {}
    for row, student in zip(rows, students, strict=True):
        place = f"{sheet.name}, row {row.number}, column {sheet.describe(column)}"
        if len(row.cells) > len(sheet.keys):
            raise InputError(
                f"{sheet.name}, row {row.number} has more cells than there are headings. "
                "Put a name with a comma in quotation marks, or give every column a heading."
            )
        if not student.id:
            raise InputError(
                f"{place}: the id is missing. Fill it in, remove the row if it is not a "
                "student's, or choose another column with --id-column."
            )
        if has_lost_digits(student.id):
            raise InputError(
                f"{place}: a spreadsheet has shortened the id to {student.id}. "
                "Download the roster again, and keep that column as text."
            )
        earlier = seen.setdefault(student.id.casefold(), row.number)
        if earlier != row.number:
            raise InputError(f"{place}: the id {student.id!r} is a duplicate of row {earlier}.")

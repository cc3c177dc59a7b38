"""One reader for CSV, TSV and XLSX. Every cell comes back as text, every row with its number."""

import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from exactcov.errors import ExactcovError, InputError, TooLarge
from exactcov.files import as_path
from exactcov.tables.decoding import decoded, known_encoding
from exactcov.tables.delimited import find_separator, first_lines, records
from exactcov.tables.workbooks import UnsavedFormula, opened, sheet_cells

MAX_FILE_BYTES = 250_000_000
MAX_UNPACKED_BYTES = 600_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000

_NOT_TABLES = {".json", ".pdf", ".html", ".docx", ".ods", ".numbers"}
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    """Trimmed cells up to the last filled one, and the number that a spreadsheet shows."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """The text in a column, counted from 0; empty if there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    name: str  # the file, as messages call it
    rows: tuple[Row, ...]  # blank rows are left out
    notes: tuple[str, ...] = ()
    sheets: int = 0  # of a workbook, hidden ones too; text has none
    # Of a text whose separator was found and not given: that separator, and the evidence for it.
    separator: str | None = None
    first_lines: tuple[str, ...] = ()


def read_table(
    path: str | PathLike[str], *, encoding: str | None = None, formulas: bool = False
) -> Table:
    """Read a table. A formula cell gives its saved value, or with `formulas` its own text.

    A number cell gives its shortest decimal text, and a date cell ISO text. `encoding` is that
    of a text file with no byte-order mark, if it is not UTF-8.
    """
    table = read_cells(path, encoding=encoding, formulas=formulas)
    for row in table.rows:
        for column, cell in enumerate(row.cells, 1):
            if isinstance(cell, UnsavedFormula):
                raise unsaved_formula(f"{table.name}, row {row.number}, column {column}", cell)
    return table


def read_cells(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    formulas: bool = False,
    separator: str | None = None,
) -> Table:
    """As `read_table`, for a caller that refuses an `UnsavedFormula` only where it is used."""
    known_encoding(encoding)  # a misspelt name is an error even where it would not be used
    file = as_path(path)
    content = _content(file)
    read_text = partial(_text_table, file.name, encoding, separator)
    if content.startswith(_ZIP):
        table = _archive(file.name, content, read_text, formulas)
    else:
        table = read_text(content)
    if not table.rows:
        raise InputError(f"{file.name} is empty.")
    return table


def unsaved_formula(place: str, formula: str) -> InputError:
    return InputError(
        f"{place}: the formula {formula[:40]!r} has no saved value. "
        "Open the workbook in a spreadsheet, let it recalculate, and save it."
    )


def plain_name(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation.

    >>> plain_name(" Sepal.Length "), plain_name("Prénom")
    ('sepallength', 'prenom')
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading)).casefold()


def _content(file: Path) -> bytes:
    if file.suffix.lower() in _NOT_TABLES:
        raise InputError(f"{file.name} is not a table that can be read; give a CSV or XLSX file.")
    try:
        with file.open("rb") as stream:
            size = file.stat().st_size
            content = b"" if size > MAX_FILE_BYTES else stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    if max(size, len(content)) > MAX_FILE_BYTES:
        raise TooLarge(f"{file.name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if content.startswith(_OLD_OFFICE):
        raise InputError(
            f"{file.name} is an old .xls workbook, or has a password. "
            "Save it as .xlsx or .csv, without a password."
        )
    return content


def _numbered(name: str, lines: Iterable[Iterable[str]]) -> tuple[Row, ...]:
    rows = []
    size = 0
    for number, line in enumerate(lines, 1):
        cells = list(line)
        size += len(cells)
        if number > MAX_ROWS or size > MAX_CELLS:
            raise TooLarge(f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _text_table(name: str, encoding: str | None, separator: str | None, content: bytes) -> Table:
    text = decoded(name, content, encoding)
    lines = [] if separator else first_lines(text)
    found = separator or find_separator(lines)
    rows = _numbered(name, (map(str.strip, row) for row in records(name, text, found)))
    return Table(name, rows, separator=None if separator else found, first_lines=tuple(lines))


def _archive(
    name: str, content: bytes, read_text: Callable[[bytes], Table], formulas: bool
) -> Table:
    """A workbook, or one CSV file zipped, which is how Google Forms hands it over."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            zipped_text = len(members) == 1 and members[0].filename.lower().endswith(".csv")
            limit = MAX_FILE_BYTES if zipped_text else MAX_UNPACKED_BYTES
            if sum(member.file_size for member in members) > limit:
                raise TooLarge(f"{name} unpacks past the limit of {limit // 10**6} MB.")
            if zipped_text:
                return read_text(archive.read(members[0]))
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
            return _workbook(name, content, formulas)
    except ExactcovError:
        raise
    except Exception:  # damage surfaces as any error of the zip, XML and workbook layers
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from None


def _workbook(name: str, content: bytes, formulas: bool) -> Table:
    book = opened(content, formulas)
    sheets = [s for s in book.worksheets if s.sheet_state == "visible"]
    title, rows = _first_table(
        (sheet.title, _numbered(name, sheet_cells(content, sheet))) for sheet in sheets
    )
    note = f"Read the sheet {title!r} of {name}, one of {len(sheets)}."
    return Table(name, rows, (note,) if len(sheets) > 1 else (), len(book.sheetnames))


def _first_table(sheets: Iterable[tuple[str, tuple[Row, ...]]]) -> tuple[str, tuple[Row, ...]]:
    """The first sheet of several rows and columns, passing over a cover; else the longest."""
    narrow = []
    for title, rows in sheets:
        if sum(len(row.cells) > 1 for row in rows) > 1:
            return title, rows
        narrow.append((title, rows))
    return max(narrow, key=lambda sheet: len(sheet[1]))

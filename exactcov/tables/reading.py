"""One reader for CSV, TSV and XLSX. Every cell comes back as text, every row with its number."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from exactcov.errors import ExactcovError, InputError, TooLarge
from exactcov.files import as_path

MAX_FILE_BYTES = 250_000_000
MAX_UNPACKED_BYTES = 600_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000
MAX_STRAY_QUOTES = 100

_NOT_TABLES = {".json", ".pdf", ".html", ".docx", ".ods", ".numbers"}
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Offered more, chardet takes most lists of Western names for Central European or Cyrillic.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "gb18030", "cp949"]
_SAMPLE_CHARACTERS = 10_000  # finding the separator is slow, and needs only the first rows


class StoredNumber(str):
    """The text of a workbook's number cell, which has forgotten any zeros typed at its end."""

    __slots__ = ()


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


def read_table(path: str | PathLike[str], *, formulas: bool = False) -> Table:
    """Read a table. A formula cell gives its saved value, or with `formulas` its own text.

    A number cell gives its shortest decimal text, and a date cell ISO text.
    """
    file = as_path(path)
    content = _content(file)
    if content.startswith(_ZIP):
        table = _archive(file.name, content, formulas)
    else:
        table = _text_table(file.name, content)
    if not table.rows:
        raise InputError(f"{file.name} is empty.")
    return table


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


def _numbered(name: str, records: Iterable[Iterable[str]]) -> tuple[Row, ...]:
    rows = []
    size = 0
    for number, record in enumerate(records, 1):
        cells = list(record)
        size += len(cells)
        if number > MAX_ROWS or size > MAX_CELLS:
            raise TooLarge(f"{name} is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _text_table(name: str, content: bytes) -> Table:
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"  # None if there are control characters
    try:
        text = unicodedata.normalize("NFC", content.decode(encoding)).replace("\0", " ")
    except UnicodeError:
        raise InputError(f"{name} is not a CSV, TSV or XLSX table, or is damaged.") from None
    rows = _numbered(name, (map(str.strip, record) for record in _records(name, text)))
    certain = text.isascii() or encoding.lower().startswith("utf")
    guess = f"{name} was read as {encoding}. If any letter looks wrong, save it as CSV UTF-8."
    return Table(name, rows, () if certain else (guess,))


def _records(name: str, content: str) -> Iterator[list[str]]:
    """The rows of a text table. No character is an escape, since LaTeX is full of backslashes."""
    from clevercsv import Detector

    text = io.StringIO(content, newline=None)
    sample = "".join(text.readlines(_SAMPLE_CHARACTERS))[: 5 * _SAMPLE_CHARACTERS]
    # The first line may be a title with commas of its own, so the others count double.
    dialect = Detector().detect(sample + sample.partition("\n")[2], delimiters=",;\t")
    separator = (dialect and dialect.delimiter) or "\t"
    start = text.seek(0)
    for _ in range(MAX_STRAY_QUOTES):
        try:
            for record in csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True):
                start = text.tell()
                yield record
            return
        except csv.Error:
            # A stray quotation mark spoils its own line; it must not swallow the lines below.
            text.seek(start)
            yield text.readline().split(separator)
            start = text.tell()
    raise InputError(f"{name} is damaged: its quotation marks do not pair up.")


def _archive(name: str, content: bytes, formulas: bool) -> Table:
    """A workbook, or one CSV file zipped, which is how Google Forms hands it over."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            zipped_text = len(members) == 1 and members[0].filename.lower().endswith(".csv")
            limit = MAX_FILE_BYTES if zipped_text else MAX_UNPACKED_BYTES
            if sum(member.file_size for member in members) > limit:
                raise TooLarge(f"{name} unpacks past the limit of {limit // 10**6} MB.")
            if zipped_text:
                return _text_table(name, archive.read(members[0]))
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
            return _workbook(name, content, formulas)
    except ExactcovError:
        raise
    except Exception:  # damage surfaces as any error of the zip, XML and workbook layers
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from None


def _workbook(name: str, content: bytes, formulas: bool) -> Table:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs misstate them
    title, rows = _first_table(
        (sheet.title, _numbered(name, (map(_text, row) for row in sheet.values)))
        for sheet in sheets
    )
    note = f"Read the sheet {title!r} of {name}, one of {len(sheets)}."
    return Table(name, rows, (note,) if len(sheets) > 1 else ())


def _first_table(sheets: Iterable[tuple[str, tuple[Row, ...]]]) -> tuple[str, tuple[Row, ...]]:
    """The first sheet of several rows and columns, passing over a cover; else the longest."""
    narrow = []
    for title, rows in sheets:
        if sum(len(row.cells) > 1 for row in rows) > 1:
            return title, rows
        narrow.append((title, rows))
    return max(narrow, key=lambda sheet: len(sheet[1]))


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case int() | float():
            return StoredNumber(repr(value).removesuffix(".0"))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(getattr(value, "text", value)).strip()  # an array formula keeps its text in a field

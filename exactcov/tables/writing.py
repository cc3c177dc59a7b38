"""Writing CSV, TSV and XLSX so that text stays text: no cell of ours is ever a formula."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from exactcov.errors import InputError
from exactcov.tables.reading import Table, read_table
from exactcov.tables.workbooks import plain_lines

type Cell = str | int | Decimal | None

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767  # Excel's limit


def table_bytes(rows: Sequence[Sequence[Cell]], suffix: str) -> bytes:
    """A table file whose first row is its header. In a workbook, empty cells take text.

    >>> table_bytes([["answer", "score"], ["=4/3", 1]], ".csv").decode().split()
    ['answer,score', "'=4/3,1"]
    """
    suffix = suffix.lower()
    if suffix == ".xlsx":
        return _workbook(rows)
    if suffix not in _SEPARATORS:
        raise InputError(f"A table is written as .csv, .tsv or .xlsx, not as {suffix!r}.")
    text = io.StringIO()
    csv.writer(text, delimiter=_SEPARATORS[suffix]).writerows(
        [_quoted(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode(errors="replace")


def holds_table(path: Path, rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the file holds these cells. A workbook's bytes change with every saving."""
    if path.suffix.lower() != ".xlsx":
        return path.read_bytes() == table_bytes(rows, path.suffix)
    try:
        return same_cells(read_table(path, formulas=True), rows)
    except InputError:
        return False


def same_cells(saved: Table, rows: Sequence[Sequence[Cell]]) -> bool:
    return [_filled(row.cells) for row in saved.rows] == [_filled(row) for row in rows]


def _filled(row: Sequence[Cell]) -> dict[int, str]:
    texts = (stored_text("" if cell is None else str(cell)).strip() for cell in row)
    return {column: text for column, text in enumerate(texts) if text}


def _quoted(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def stored_text(text: str) -> str:
    """The text as a workbook's cell can hold it."""
    return _NOT_IN_XML.sub("\ufffd", plain_lines(text)[:_LONGEST_CELL])


def _workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:200], strict=False), 1):
        longest = max(len(str(cell or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(max(longest + 2, 10), 60)

    def stored(value: Cell, heading: bool) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, stored_text(value) or None)
        cell.data_type = "s"  # or openpyxl makes a formula of "=4/3"
        cell.number_format = "@"  # or a spreadsheet makes a date of 4/3
        if heading:
            cell.font = Font(bold=True)
        elif len(value) > 58:
            cell.alignment = Alignment(wrap_text=True)
        return cell

    for number, row in enumerate(rows):
        sheet.append([stored(value, heading=number == 0) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

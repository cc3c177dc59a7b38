"""The cells of a workbook's sheet as text."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

if TYPE_CHECKING:
    from openpyxl import Workbook

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")


class StoredNumber(str):
    """The text of a workbook's number cell, which has forgotten any zeros typed at its end."""

    __slots__ = ()


class UnsavedFormula(str):
    """The text of a formula that no spreadsheet has worked out, as when a program wrote it."""

    __slots__ = ()


def opened(content: bytes, formulas: bool = False) -> Workbook:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs misstate them
    return book


def sheet_cells(content: bytes, sheet: Any) -> Iterator[list[str]]:
    """Each row of a sheet of this workbook. The formulas are read only if a value is lacking."""
    from openpyxl.cell.read_only import EMPTY_CELL

    lacking = (None, 0) if _awaits_calculation(content) else (None,)
    formulas = _formula_rows(content, sheet.title)
    for number, row in enumerate(sheet.rows, 1):
        texts = [_text(cell.value) for cell in row]
        numeric = ((i, c) for i, c in enumerate(row) if c is not EMPTY_CELL and c.data_type == "n")
        if doubtful := [i for i, cell in numeric if cell.value in lacking]:
            written = next(cells for at, cells in formulas if at == number)
            for i in doubtful:
                if written[i].data_type == "f":
                    texts[i] = UnsavedFormula(_text(written[i].value))
        yield texts


def plain_lines(text: str) -> str:
    r"""A cell's text with Excel's escapes undone, and one kind of line break.

    >>> plain_lines("4 1_x000D_\n1 3")
    '4 1\n1 3'
    """
    return re.sub(r"\r\n?", "\n", _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text))


def _formula_rows(content: bytes, title: str) -> Iterator[tuple[int, Any]]:
    yield from enumerate(opened(content, formulas=True)[title].rows, 1)


def _awaits_calculation(content: bytes) -> bool:
    """Programs that save 0 for every formula also ask the spreadsheet to work them all out."""
    with ZipFile(io.BytesIO(content)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
        return any(re.search(rb'fullCalcOnLoad="(1|true)"', part) for part in parts)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case int() | float():
            return StoredNumber(repr(value).removesuffix(".0"))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    # An array formula keeps its text in a field.
    return plain_lines(str(getattr(value, "text", value))).strip()

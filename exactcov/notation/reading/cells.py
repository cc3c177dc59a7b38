"""The lines of a printed table, and the cells of each line, with their places in the text."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Piece(NamedTuple):
    """A line or a cell. Words that we add stand at the place of their neighbour."""

    text: str
    start: int


class TextRow(NamedTuple):
    cells: list[Piece]
    indent: int  # in spaces, or 1 for an empty corner
    is_heading: bool = False  # it has a rule below it


_RULE = re.compile(r"\s*[|+:]?(?: ?:?[-_=─━═┼]{2,}:? *[|+]? *|(?: ?:?-:? ?\|)){1,200}+\s*")
_LINE = re.compile(r"^(?:##(?= |$)|#>)?(.*)", re.MULTILINE)  # knitr marks its output
_BLANK = re.compile(r"\s*+(?:```[a-z]*\s*)?")  # or the fence of a block of code
_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}")


def lines_of(text: str) -> list[Piece]:
    lines = (Piece(line[1], line.start(1)) for line in _LINE.finditer(text))
    return [line for line in lines if not _BLANK.fullmatch(line.text)]


def separator_of(lines: Sequence[Piece]) -> str:
    """The mark between the cells of every line, or a space."""
    rows = [_BRACKETED.sub("", line.text) for line in lines if not _RULE.fullmatch(line.text)]
    if len(rows) < len(lines):
        is_markdown = any("|" in line.text and _RULE.fullmatch(line.text) for line in lines)
    else:
        is_markdown = all(row.count("|") > 2 and row.lstrip()[0] == "|" for row in rows)
    if is_markdown:
        return "|"
    return next((mark for mark in "\t;," if all(mark in row for row in rows)), " ")


def split(lines: Sequence[Piece], separator: str) -> list[TextRow]:
    """Rules are dropped, and so are the empty columns on the left and the empty ends of rows."""
    rows: list[TextRow] = []
    for line in lines:
        if not _RULE.fullmatch(line.text):
            indent = len(line.text) - len(line.text.lstrip()) if separator == " " else 0
            rows.append(TextRow(list(_cells(line, separator)), indent))
        elif len(rows) == 1:
            rows[0] = rows[0]._replace(is_heading=True)
    rows = [row for row in rows if any(cell.text for cell in row.cells)]
    margin = min((next(i for i, c in enumerate(row.cells) if c.text) for row in rows), default=0)
    for number, row in enumerate(rows):
        del row.cells[:margin]
        while not row.cells[-1].text:
            row.cells.pop()
        if not number and not row.cells[0].text:
            rows[0] = row._replace(cells=row.cells[1:], indent=1)
    return rows


def _cells(line: Piece, separator: str) -> Iterator[Piece]:
    if separator == " ":
        for word in _WORD.finditer(line.text):
            if word[0] not in ("|", "\\"):  # Stata's margin, and pandas' sign of more to come
                yield Piece(word[0].strip('"'), line.start + word.start())
        return
    place = 0
    for cell in next(csv.reader([line.text], delimiter=separator, skipinitialspace=True)):
        text = cell.strip()
        if separator == "|" and len(text) > 4 and text[:2] == text[-2:] == "**":
            text = text[2:-2]
        place = max(place, line.text.find(text, place))
        yield Piece(text, line.start + place)
        place += len(text) + 1

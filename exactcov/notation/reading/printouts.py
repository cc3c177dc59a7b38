"""A matrix as a program printed it, set out again as notation.

Prompts, banners and headings are dropped, and wrapped blocks are put side by side. Nothing is read
here: the name, the scale factor and each entry go on to the lexer as they were written.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from exactcov.errors import Unreadable

from . import cells
from .cells import Piece, TextRow
from .headings import NoTable, PrintedTable, Rows, refuse_numbered_edge
from .scanner import Due

_SIZE = r"(?P<rows>\d{1,9}) ?[x×] ?(?P<columns>\d{1,9})"
_NAME = r"[^\s=]{1,60} ?="
_PROMPT = r"(?:>{1,3}|julia>|octave:\d+>|In ?\[\d+\]:)"
# The lines that may stand above and below the entries. Only `kept` is mathematics.
_ABOVE = re.compile(
    rf"{_PROMPT} *[A-Za-z].*|\. [a-z].*|Out ?\[\d+\]:|\(obs=[\d,]+\)"
    r"|(?:Diagonal|Permutation) Matrix|\[\[ suppressing .*|sep=.|\$[\w.]+|eigen\(\) decomposition"
    rf"|(?P<kept>{_NAME}|(?!Column)[A-Za-z][\w ]*:|[^\t]*[*×·]|-)"
)
_BANNERS = (
    re.compile(rf"{_SIZE} (?:\w+ )?[Mm]atrix of class .*"),  # R's Matrix package
    re.compile(rf"{_SIZE} [A-Za-z][\w.]*[{{(].*:"),  # Julia
    re.compile(r"(?P<rows>\d{1,9})-element [A-Za-z].*:"),
    re.compile(rf"(?P<kept>{_NAME}) *{_SIZE}(?: [a-z ]+)?"),  # MATLAB's live editor
    re.compile(rf"{_SIZE} (?:table|(?:single|double) (?:matrix|\w+ vector))"),
    re.compile(r"symmetric [\w()]+\[(?P<rows>\d{1,9}),(?P<columns>\d{1,9})\].*"),  # Stata
    re.compile(r"(?:[er]\(\w+\)|\w+)\[(?P<rows>\d{1,9}),(?P<columns>\d{1,9})\]"),
)
_BELOW = re.compile(rf"{_PROMPT}|\.|(?P<kept>[*×·/÷^].*)")
_FOOTER = re.compile(r"\[(?P<rows>\d{1,9}) rows x (?P<columns>\d{1,9}) columns\]|.*dtype: \w+")
_COLUMNS = re.compile(r"\s*Columns? (\d{1,9})(?: (?:through|and|to) (\d{1,9}))?:?\s*")
_R_LIST = re.compile(r"\s*\[(\d{1,9})\] ")
# Where the lines of R's print began, before a one-line field ran them together.
_R_ROW = re.compile(r"(?<=\S)[ \t](?=\[\d+,\])|(?<=[\d.=*×])[ \t](?= *\[,\d+\])")
_CUT_SHORT = re.compile(r"(?<![^\s,\[|])(?:\.\.\.?|[…⋮⋱⋯])(?![^\s,\]|])|\[ reached .*omitted")
_FLATTENED_POWER = re.compile(r"\s*10-?\d{1,2} ?[*×]\s*")
_NOTATION = re.compile(r"[=≈&]|\\(?:begin|\\)|^\s*[\[({][^\])}]*[\[({,;\s][^\])}]|:\s+\S")
_MOST_AROUND = 20  # lines above the entries, and below them
_NUMERALS = re.compile(r"[-+\d.,/e\s]*")
_MAY_HEAD = re.compile(r"\s*(?:[01](?![\d./])|[,e])")
_ZEROS = (".", "*", "·")  # of a sparse or diagonal matrix


@dataclass(slots=True)
class _Printout:
    body: list[Piece]
    above: list[Piece] = field(default_factory=list)
    below: list[Piece] = field(default_factory=list)
    banner: re.Match[str] | None = None


def as_notation(text: str, names: frozenset[str], due: Due) -> list[Piece] | None:
    """The pieces of the text to read instead, or None if it is to be read as it stands."""
    lines = cells.lines_of(_R_ROW.sub("\n", text) if "[,1]" in text else text)
    printout = _framed(list(lines))
    if not printout.body:
        return None
    _refuse_cut_short(printout.body)
    if rows := _entries(printout, names, due):
        _check_size(rows, printout)
        is_number = due == "number" and len(rows) == len(rows[0]) == 1
        body = rows[0] if is_number else list(_as_table(rows, printout))
    elif len(printout.above + printout.body + printout.below) < len(lines) or text[0] in "#`":
        body = printout.body
    else:
        return None
    breaks = "" if rows else "\n"
    return [Piece(p.text + breaks, p.start) for p in (*printout.above, *body, *printout.below)]


def _framed(lines: list[Piece]) -> _Printout:
    """Set apart the lines above and below the entries."""
    printout = _Printout(lines)
    for _ in range(min(_MOST_AROUND, len(lines) - 1)):
        text = lines[0].text.strip()
        if found := next(filter(None, (banner.fullmatch(text) for banner in _BANNERS)), None):
            printout.banner = found
        elif not (found := _ABOVE.fullmatch(text)) or _has_zero_dot(text, printout):
            break
        line = lines.pop(0)
        if printout.banner and _FLATTENED_POWER.fullmatch(line.text):
            cause = "This factor may be a power of 10 that lost its superscript when it was copied."
            raise Unreadable(f"{cause} Type it as in 10^3 *.", line.start)
        if kept := found.groupdict().get("kept"):
            printout.above.append(Piece(f"{kept} ", line.start + line.text.index(kept)))
    for _ in range(min(_MOST_AROUND, len(lines) - 1)):
        text = lines[-1].text.strip()
        if found := _FOOTER.fullmatch(text):
            printout.banner = found
        elif not (found := _BELOW.fullmatch(text)) or _has_zero_dot(text, printout):
            break
        line = lines.pop()
        if found.groupdict().get("kept"):
            printout.below.insert(0, line)
    return printout


def _has_zero_dot(text: str, printout: _Printout) -> bool:
    """Julia's dot for a zero looks like a product."""
    is_julia = printout.banner is not None and printout.banner[0].endswith(":")
    return is_julia and any(word in _ZEROS for word in text.split())


def _refuse_cut_short(lines: list[Piece]) -> None:
    for line in lines if len(lines) > 2 else ():
        if found := _CUT_SHORT.search(line.text):
            raise Unreadable(
                "This print is truncated: some rows or columns were left out. Print the whole "
                "matrix, as with print(table.to_string()) in pandas, and paste that.",
                line.start + found.start(),
            )


def _entries(printout: _Printout, names: frozenset[str], due: Due) -> Rows | None:
    body = printout.body
    if any(_COLUMNS.fullmatch(line.text) for line in body):
        return _matlab_blocks(body)
    if due == "vector" and all(_R_LIST.match(line.text) for line in body):
        return _r_list(body)
    has_margins = any("[,1]" in line.text for line in body[:2])
    if not has_margins and (due in (None, "number") or any(_NOTATION.search(b.text) for b in body)):
        return None
    if not printout.banner and _is_plain(body):
        return None
    separator = cells.separator_of(body)
    try:
        lines = cells.split(body, separator)
    except csv.Error:
        return None
    if not lines:
        return None
    is_certain = bool(printout.banner) or separator == "|" or has_margins
    table = PrintedTable(lines, names, due == "vector", is_certain, separator == " ")
    if printout.banner:
        for line in lines:
            line.cells[:] = [_plain(cell) for cell in line.cells]
    try:
        return table.entries()
    except NoTable:
        if is_certain or _looks_headed(table):
            raise
    refuse_numbered_edge([line.cells for line in lines])
    return _square_of_fields(body, lines, separator, due)


def _is_plain(lines: list[Piece]) -> bool:
    """Rows of as many numerals each, the first too unlike a heading to need a closer look."""
    shapes = {(len(line.text.split()), line.text.count(",")) for line in lines}
    is_numerals = all(_NUMERALS.fullmatch(line.text) for line in lines)
    return is_numerals and len(shapes) == 1 and not _MAY_HEAD.match(lines[0].text)


def _plain(cell: Piece) -> Piece:
    """A dot is a zero, and Julia writes a half as 1//2."""
    return Piece("0" if cell.text in _ZEROS else cell.text.replace("//", "/"), cell.start)


def _looks_headed(table: PrintedTable) -> bool:
    """A line of words over several lines of numbers, about which the lexer could say little."""
    header, *rows = table.lines
    is_words = len(header.cells) > 1 and not any(map(table.is_value, header.cells))
    numbers = [sum(cell.text[-1:].isdigit() for cell in row.cells) for row in rows]
    return is_words and len(rows) > 1 and min(numbers) > 0 and max(numbers) > 1


def _square_of_fields(body: list[Piece], lines: list[TextRow], mark: str, due: Due) -> Rows | None:
    """A CSV file with semicolons or quotation marks, which mean other things in the notation."""
    rows = [line.cells for line in lines]
    is_square = len(rows) > 1 and all(len(row) == len(rows) for row in rows)
    is_file = mark == ";" or (mark != " " and any('"' in line.text for line in body))
    return rows if due == "matrix" and is_square and is_file else None


def _matlab_blocks(lines: list[Piece]) -> Rows:
    """The blocks under `Columns 1 through 4`, side by side."""
    titles = {i: found for i, line in enumerate(lines) if (found := _COLUMNS.fullmatch(line.text))}
    rows: Rows = []
    for start, end in pairwise([*titles, len(lines)]):
        block = [line.cells for line in cells.split(lines[start + 1 : end], " ")]
        first, last = int(titles[start][1]), int(titles[start][2] or titles[start][1])
        rows = rows or [[] for _ in block]
        is_whole = (
            block and len(block) == len(rows) and {len(row) for row in block} == {last - first + 1}
        )
        if 0 not in titles or not is_whole or len(rows[0]) != first - 1:
            cause = "Some rows or columns of this matrix are missing."
            raise Unreadable(f"{cause} Paste all of its blocks, whole.", lines[start].start)
        for row, more in zip(rows, block, strict=True):
            row += more
    return rows


def _r_list(lines: list[Piece]) -> Rows:
    """R starts each line of a vector with the place of its first entry."""
    entries: list[Piece] = []
    for place, *values in (line.cells for line in cells.split(lines, " ")):
        if place.text != f"[{len(entries) + 1}]":
            raise Unreadable("This line does not go on from the one above it.", place.start)
        entries += values
    return [entries]


def _check_size(rows: Rows, printout: _Printout) -> None:
    said = printout.banner.groupdict() if printout.banner else {}
    if said.get("rows"):
        height, width = int(said["rows"]), int(said.get("columns") or 1)
        if (len(rows), len(rows[0])) != (height, width):
            raise Unreadable(
                f"This print is of a {height} x {width} matrix, but {len(rows)} x {len(rows[0])} "
                "entries are here. Paste the whole of it.",
                printout.body[0].start,
            )


def _as_table(rows: Rows, printout: _Printout) -> Iterator[Piece]:
    """In a word processor's spelling, where a cell may hold spaces and a decimal comma."""
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            if not cell.text or re.search("[&@;]", cell.text):
                raise Unreadable("This cell does not hold one value.", cell.start)
            yield Piece("&" if j else "@" if i else "■(", cell.start)
            yield cell
    yield Piece(")", printout.body[-1].start + len(printout.body[-1].text) - 1)

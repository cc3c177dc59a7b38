"""Which cells of a printed table are its entries, and which name its rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, pairwise, takewhile

from exactcov.errors import Unreadable

from ..characters import GREEK
from .cells import Piece, TextRow
from .names import CONSTANTS, first_of_run
from .spellings import FUNCTIONS, OPERATORS, REFUSALS, RELATIONS

type Rows = list[list[Piece]]

_NUMBER = re.compile(r"[-+]?(?:[\d.][\d.,]*(?:[eE][-+]?\d+)?|NA|NaN|Inf|nan|inf)")
_ENDS_IN_NUMBER = re.compile(rf" {_NUMBER.pattern}\Z")
_STARTS_AS_NUMBER = re.compile(r"[-+√½\[]|\\.?frac|[\d.]++(?![A-Za-z]{2})")  # unlike 1st
_MARGIN = re.compile(r"\[(?:,(\d{1,9})|(\d{1,9}),)\]")
_LETTERS = re.compile(r"(?<![\\A-Za-z])[A-Za-z][A-Za-z\d_]*|[^\W\d_A-Za-zπ²³¹⁰-⁹¼-¾⅐-⅞]+")
_OPERATION = re.compile(r"[-+*/×·^:]+")
_AMOUNTS = "of by in per minus negative half third twice double hundred thousand million"
_PHRASES = {*FUNCTIONS, *OPERATORS, *REFUSALS, *RELATIONS, *_AMOUNTS.split()}
_UNCLEAR = "The headings of this table do not tell which columns are entries and which labels."
_ADVICE = "Paste the entries alone, or type the matrix as in [[2, 1], [1, 2]]."


class NoTable(Unreadable):
    """The lines do not make a table with headings, though they may be notation."""

    def __init__(self, cause: str, cell: Piece) -> None:
        super().__init__(f"{cause} {_ADVICE}", cell.start)


@dataclass(slots=True)
class ColumnBlock:
    """Some columns of a table: a wide one is printed in several blocks."""

    headings: list[str]
    labels: list[str]  # of the rows, each empty if there are none
    rows: Rows


@dataclass(frozen=True, slots=True)
class PrintedTable:
    """`is_certain` says that a banner or a footer shows these lines to be a printed table."""

    lines: list[TextRow]
    names: frozenset[str]
    is_vector: bool
    is_certain: bool
    is_spaced: bool  # so a name with a space in it is several cells

    def entries(self) -> Rows:
        """With nothing else to show that it is a table, it must have the shape that is due."""
        rows = self._inside_headings()
        size = sorted((len(rows), len(rows[0])))
        is_shaped = size[1] > size[0] == 1 if self.is_vector else size[0] > 1
        if self.is_certain or is_shaped or (size == [1, 1] and self.lines[0].indent):
            return rows
        raise NoTable(_UNCLEAR, self.lines[0].cells[0])

    def _inside_headings(self) -> Rows:
        lines = self._without_axis_names()
        starts = [i for i in range(len(lines)) if self._is_header(lines, i)]
        if 0 not in starts:
            return self._without_header()
        spans = pairwise([*starts, len(lines)])
        table = _joined([self._block(lines[a], lines[a + 1 : b]) for a, b in spans])
        _check_names(table, lines[0])
        _check_numbered(table, lines[0])
        if not any(table.labels):
            refuse_numbered_edge(table.rows)
        return _mirrored(table) if len(table.rows[0]) < len(table.rows[-1]) else table.rows

    def _without_axis_names(self) -> list[TextRow]:
        """R names the columns as a whole above their headings, and pandas its index below them."""
        lines = self.lines
        if len(lines) < 4 or self._values(lines[1]):
            return lines
        is_above = len(lines[0].cells) == 1 and len(lines[1].cells) == len(lines[2].cells)
        name = _words(lines[0 if is_above else 1])
        if len(name) > 1 or _has_phrase(name) or (self.is_value(lines[0].cells[0]) and is_above):
            return lines
        return [line for i, line in enumerate(lines) if _words(line) != name or i + 1 == len(lines)]

    def is_value(self, cell: Piece) -> bool:
        """Whether a cell is a formula with a value, where a heading has words of its own."""
        text = cell.text
        if _NUMBER.fullmatch(text):
            return True
        if not text or _MARGIN.fullmatch(text) or _OPERATION.fullmatch(text):
            return False
        return all(map(self._is_known, _LETTERS.findall(text)))

    def _is_known(self, word: str) -> bool:
        word = next((name for name, letter in GREEK.items() if letter == word), word)
        is_name = word in self.names or word in CONSTANTS or word.lower() in FUNCTIONS
        return is_name or bool(first_of_run(word, self.names))

    def _has_words(self, names: Sequence[str]) -> bool:
        """Whether most are no values. Among the letters from a to z there is an e."""
        return 2 * sum(not self.is_value(Piece(name, 0)) for name in names) > len(names)

    def _values(self, line: TextRow) -> int:
        """How many values end the line."""
        return len(list(takewhile(self.is_value, reversed(line.cells))))

    def _is_header(self, lines: list[TextRow], i: int) -> bool:
        line, first_row = lines[i], lines[min(1, len(lines) - 1)]
        if line.is_heading or i + 1 == len(lines):
            return line.is_heading
        below = lines[i + 1]
        if not self._values(line):
            return i != 1
        if self._values(line) == len(line.cells):
            return len(line.cells) < len(below.cells) and (not i or _same_start(below, first_row))
        if i:  # a later block under names such as "item 3"
            return i > 1 and line.indent > below.indent + 1 and _same_start(below, first_row)
        return line.indent > below.indent + 1 or self._values(line) != self._values(below)

    def _without_header(self) -> Rows:
        width = min(map(self._values, self.lines))
        block = _cut(self.lines, width)
        is_labelled = all(map(_is_name, block.labels)) and len(set(block.labels)) == len(
            block.labels
        )
        series = _cut(self.lines, 1)  # pandas numbers the entries of a list
        if self.is_certain and self.is_vector and _counts(series.labels):
            return series.rows
        if self.is_certain and not any(block.labels):
            return block.rows
        is_even = len({self._values(line) for line in self.lines}) == 1
        if is_labelled and is_even and not _has_phrase(block.labels):
            is_list = self.is_vector and width == 1 and not self.is_spaced
            if is_list or width == len(self.lines) or (width and self.is_certain):
                return block.rows
        raise NoTable("The rows of this table differ in length.", self.lines[-1].cells[0])

    def _block(self, header: TextRow, lines: list[TextRow]) -> ColumnBlock:
        if not lines:
            raise NoTable("These headings have no rows below them.", header.cells[0])
        words, runs = _words(header), list(map(self._values, lines))
        if not min(runs):
            cell = lines[runs.index(0)].cells[-1]
            raise NoTable(f"{cell.text[:30]!r} is not a number.", cell)
        is_stepped = runs == [min(i, len(words)) for i in range(1, len(runs) + 1)]
        if is_stepped and max(runs) > 1 and (self.is_spaced or len(lines[0].cells) <= 2):
            rows = [_cut([line], run) for line, run in zip(lines, runs, strict=True)]
            return ColumnBlock(
                words, [row.labels[0] for row in rows], [row.rows[0] for row in rows]
            )
        for width in range(min(runs), max(0, min(runs) - 3), -1):  # a label may end in numbers
            if headings := _named_alike(words, block := _cut(lines, width), width):
                return ColumnBlock(headings, block.labels, block.rows)
        readings = [
            ColumnBlock(headings, block.labels, block.rows)
            for headings in self._ways_to_head(header)
            if 0 < len(headings) <= min(runs)
            and self._fits(headings, block := _cut(lines, len(headings)), header, runs)
        ]
        if not readings and min(runs) < len(words) <= max(runs):
            run, line = min(zip(runs, lines, strict=True), key=lambda pair: pair[0])
            cause = f"The row that starts with {line.cells[0].text[:30]!r} lacks a number."
            raise NoTable(cause, line.cells[max(-run - 1, -len(line.cells))])
        if len(readings) != 1:
            raise NoTable(_UNCLEAR, header.cells[0])
        return readings[0]

    def _ways_to_head(self, header: TextRow) -> list[list[str]]:
        """Each cell is a heading; or the first heads the labels; or wider gaps part them."""
        words = _words(header)
        if len(words) > 2 and len(set(words[::2])) == 1 and _integers(words[1::2]):  # item 1 item 2
            return [[" ".join(pair) for pair in batched(words, 2, strict=False)]]
        phrases = words[:1]
        for before, cell in pairwise(header.cells):
            if self.is_spaced and cell.start == before.start + len(before.text) + 1:
                phrases[-1] += f" {cell.text}"
            else:
                phrases.append(cell.text)
        has_corner = not self.is_value(header.cells[0]) and not _MARGIN.fullmatch(words[0])
        ways = [words, *[words[1:]] * has_corner]
        return ways if phrases in ways else [*ways, phrases]

    def _fits(
        self, headings: list[str], block: ColumnBlock, header: TextRow, runs: list[int]
    ) -> bool:
        """Whether what these headings leave on the left of the rows can be their labels."""
        width, labels = len(headings), block.labels
        is_whole = " ".join(headings) == " ".join(_words(header))
        if not all(map(_is_name, [*headings, *filter(None, labels)])):
            return False
        is_set_in = header.indent and all(labels)
        if not (is_set_in or _integers(headings) or self._has_words(headings)):
            return False
        if not is_whole and (_words(header)[0] in labels or not _is_name(_words(header)[0])):
            return False
        if not any(labels):  # a line of words over one column may be a title, or "half of"
            is_margin = all(map(_MARGIN.fullmatch, headings)) or header.is_heading
            is_plain = width == len(header.cells) > 1 and not _has_phrase(headings)
            is_square = width == len(labels) + 1 and not (self.is_vector or is_margin)  # symbols?
            is_numbered = any(map(_NUMBER.fullmatch, headings)) and not header.is_heading
            return is_whole and (is_margin or is_plain) and not is_numbered and not is_square
        if not all(labels):
            return False
        if min(runs) == width:  # a label such as e or pi is a value too
            return not any(map(_ENDS_IN_NUMBER.search, labels))
        is_margin = all(map(_MARGIN.fullmatch, headings))
        return is_whole and (_are_row_numbers(labels) or (is_margin and _rises(labels)))


def _words(line: TextRow) -> list[str]:
    return [cell.text for cell in line.cells]


def _same_start(line: TextRow, other: TextRow) -> bool:
    return line.cells[0].text == other.cells[0].text


def _cut(lines: Sequence[TextRow], width: int) -> ColumnBlock:
    """The last cells of each line as entries, and the others as its label."""
    ends = [(line.cells, len(line.cells) - width) for line in lines]
    labels = [" ".join(cell.text for cell in cells[:end]) for cells, end in ends]
    return ColumnBlock([], labels, [cells[end:] for cells, end in ends])


def _named_alike(words: list[str], block: ColumnBlock, width: int) -> list[str]:
    """The headings, if they repeat a run of the labels as a covariance's do."""
    if not all(block.labels):
        return []
    runs = (block.labels[i : i + width] for i in range(len(block.labels) - width + 1))
    lines = (" ".join(words), " ".join(words[1:]) if width == len(block.labels) > 1 else None)
    return next((run for run in runs if " ".join(run) in lines), [])


def _is_name(text: str) -> bool:
    """Whether this could name a row or a column. `3 4 ×` and `0.5*` are pieces of a formula."""
    first, *rest = words = text.split() or [""]
    if not rest and (_NUMBER.fullmatch(first) or _MARGIN.fullmatch(first)):
        return True
    is_broken = any(_MARGIN.fullmatch(word) or word[-1:] in "=*×·/^;:" for word in words)
    is_paired = text.count("(") == text.count(")") and text.count("[") == text.count("]")
    is_worded = any(map(str.isalpha, text)) and not _STARTS_AS_NUMBER.match(first)
    return is_worded and is_paired and not is_broken


def _has_phrase(names: Sequence[str]) -> bool:
    """Whether the words could say something of the value, as "one half" and "in thousands" do."""
    return any(name.lower() in _PHRASES for name in names)


def _integers(names: Sequence[str]) -> list[int]:
    return list(map(int, names)) if all(n.isdecimal() and len(n) < 10 for n in names) else []


def _counts(names: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2 or 1, 2, 3."""
    return _integers(names) in (list(range(len(names))), list(range(1, len(names) + 1)))


def _rises(names: Sequence[str]) -> bool:
    numbers = _integers(names)
    return bool(numbers) and numbers == sorted(set(numbers))


def _are_row_numbers(labels: Sequence[str]) -> bool:
    """0, 1, 2, or one word with such numbers after it."""
    stems, _, numbers = zip(*(label.rpartition(" ") for label in labels), strict=True)
    return _counts(numbers) and len(set(stems)) == 1 and not _NUMBER.fullmatch(stems[0])


def _joined(blocks: list[ColumnBlock]) -> ColumnBlock:
    """Blocks side by side. Those of a triangle leave out the rows that have ended."""
    table, seen = blocks[0], set(blocks[0].headings)
    for block in blocks[1:]:
        height, start = len(block.rows), block.rows[0][0]
        if table.labels[-height:] != block.labels or not seen.isdisjoint(block.headings):
            cause = "This block does not go on from the one above it."
            raise Unreadable(f"{cause} {_ADVICE}", start.start)
        table.headings += block.headings
        seen.update(block.headings)
        for row, more in zip(table.rows[-height:], block.rows, strict=True):
            row += more
    return table


def _check_names(table: ColumnBlock, header: TextRow) -> None:
    headings, labels, start = table.headings, table.labels, header.cells[0]
    for names in (headings, labels):
        places = [found[1] or found[2] for found in map(_MARGIN.fullmatch, names) if found]
        if places and (places[0] != "1" or not _counts(places) or len(places) < len(names)):
            raise Unreadable("Rows or columns are missing here. Paste them all.", start.start)
    if headings != labels and sorted(headings) == sorted(labels):
        cause = "The rows and the columns have their names in different orders."
        raise Unreadable(f"{cause} Put them in one order.", start.start)


def _check_numbered(table: ColumnBlock, header: TextRow) -> None:
    """Numbers are headings only if they cannot be a first row, even one that lost an entry."""
    headings, labels = table.headings, table.labels
    if not all(map(_NUMBER.fullmatch, headings)) or all(map(_MARGIN.fullmatch, labels)):
        return
    is_square = len(labels) == len(headings)
    is_named = headings == labels or (is_square and all(labels) and not _integers(labels))
    if header.indent and _rises(headings) and is_named:
        return
    is_marked = all(labels) or (header.is_heading and is_square)
    if is_marked and _counts(headings) and (len(labels) > 1 or header.indent):
        return
    cause = "The first line could be headings or a row, whole or with an entry missing."
    if header.is_heading or (headings == labels and len(labels) > 1):
        raise Unreadable(f"{cause} {_ADVICE}", header.cells[0].start)
    raise NoTable(cause, header.cells[0])


def _mirrored(table: ColumnBlock) -> Rows:
    """A lower triangle stands for a symmetric matrix if its rows and columns are named alike."""
    rows, size = table.rows, len(table.rows)
    is_named = len(table.headings) == size and all(map(_shortens, table.headings, table.labels))
    is_stata = [*table.labels, *table.headings] == [
        f"{a}{i + 1}" for a in "rc" for i in range(size)
    ]
    if not (is_named or is_stata) or list(map(len, rows)) != list(range(1, size + 1)):
        raise NoTable("The rows of this table differ in length.", rows[0][0])
    return [[rows[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]


def _shortens(heading: str, label: str) -> bool:
    """Stata cuts `displacement` to `displa~t`."""
    start, cut, end = heading.partition("~")
    return label.startswith(start) and label.endswith(end) if cut else heading == label


def refuse_numbered_edge(cells: Rows) -> None:
    """A row or a column of 0, 1, 2 beside a symmetric matrix could be its headings."""
    rows = [[cell.text for cell in row] for row in cells]
    if len({len(row) for row in rows}) > 1:
        return
    columns = [list(column) for column in zip(*rows, strict=True)]
    has_corner = len(rows) > 2 and rows[0] == columns[0] and rows[0][0] == "0"
    for edge, (first, *rest) in (("row", rows), ("column", columns)):
        is_square = len(first) == len(rest) > 1
        is_symmetric = is_square and list(map(tuple, rest)) == list(zip(*rest, strict=True))
        if (is_symmetric or has_corner) and _counts(first):
            cause = f"The first {edge} could be headings or entries."
            advice = "Leave it out, or put the matrix in brackets."
            raise Unreadable(f"{cause} {advice}", cells[0][0].start)

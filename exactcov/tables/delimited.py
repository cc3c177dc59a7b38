"""The records of a text table, whatever separates its cells."""

import csv
import io
import re
from collections.abc import Iterator

from exactcov.errors import InputError
from exactcov.tables.numbers import is_number

MAX_STRAY_QUOTES = 100

_SAMPLE_CHARACTERS = 10_000  # finding the separator is slow, and needs only the first rows
_TITLE_ROWS = 20
_HAS_RIVAL = re.compile(r";\S|\t")  # in such a line, a comma before a space is punctuation


def records(name: str, content: str, separator: str) -> Iterator[list[str]]:
    """The rows of a text table. No character is an escape, since LaTeX is full of backslashes."""
    text = io.StringIO(content, newline=None)
    start = 0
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


def first_lines(content: str) -> list[str]:
    lines = io.StringIO(content, newline=None).readlines(_SAMPLE_CHARACTERS)
    return [line[:_SAMPLE_CHARACTERS] for line in lines]


def find_separator(lines: list[str]) -> str:
    """clevercsv's choice, unless another leaves fewer rows that no header accounts for.

    clevercsv favours many cells, so commas in answers, names or decimals can outvote the header.
    """
    from clevercsv import Detector

    for separator in ";\t":
        if _parts_decimal_commas(lines, separator):
            return separator
    # The first line may be a title with commas of its own, so the others count double.
    dialect = Detector().detect("".join(lines + lines[1:]), delimiters=",;\t")
    choice = (dialect and dialect.delimiter) or "\t"
    return min(choice + "\t;,", key=lambda separator: _misfits(lines, separator))


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row for row in rows if any(map(str.strip, row))]


def _misfits(lines: list[str], separator: str) -> int:
    """How many rows are above the best header, wider than it, or not split at all."""
    if separator == ",":
        lines = [line.replace(", ", " ") if _HAS_RIVAL.search(line) else line for line in lines]
    widths = list(map(len, _rows(lines, separator)))
    fitting = max(
        (sum(1 < w <= header for w in widths[i:]) for i, header in enumerate(widths[:_TITLE_ROWS])),
        default=0,
    )
    return len(widths) - fitting if 2 * fitting > len(widths) else len(lines)


def _parts_decimal_commas(lines: list[str], separator: str) -> bool:
    """Whether the last rows are like `4,4;3,8`, and no early one is a header like `id,1a`."""
    rows = _rows(lines, separator)
    if any(len(row) == 1 and re.search(r",\S", row[0]) for row in rows[:_TITLE_ROWS]):
        return False
    last = rows[len(rows) // 2 :]
    commas = [cell.strip() for row in last for cell in row if re.search(r",\S", cell)]
    return bool(commas) and all(len(row) > 1 for row in last) and all(map(is_number, commas))

"""Where the header and the observations are, in a table that may have a title or no header."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from exactcov.errors import InputError, TooLarge
from exactcov.tables.commas import may_end_in_decimals
from exactcov.tables.first_row import ROWS_COMPARED, is_header
from exactcov.tables.numbers import is_missing, is_number
from exactcov.tables.options import option, spans, two_ways
from exactcov.tables.reading import MAX_CELLS, Row, Table
from exactcov.tables.workbooks import UnsavedFormula


@dataclass(frozen=True, slots=True)
class TableLayout:
    headings: tuple[str, ...]  # one for each column; empty where it has none
    has_header: bool
    body: tuple[Row, ...]
    skipped: frozenset[int]  # the numbers of the rows that the caller left out
    notes: tuple[str, ...]


def find_layout(table: Table, has_header: bool | None, skipped: set[int]) -> TableLayout:
    """Split a table into what stands above the header, the header, and the observations."""
    if skipped and max(skipped) > table.rows[-1].number:
        raise InputError(
            f"{table.name} has no row {max(skipped)}: it ends at row {table.rows[-1].number}."
        )
    rows = tuple(row for row in table.rows if row.number not in skipped)
    table = replace(table, rows=rows)
    header, start = _locate(table, has_header) if rows else (None, 0)
    if not (body := rows[start:]):
        raise InputError(f"{table.name} has no row left for the observations.")
    width = max(len(row.cells) for row in body)
    headings = _headings(table, header, body, width) if header else ()
    notes = [*table.notes, *_blank_rows(table, body, width, skipped)]
    if skipped:
        notes.append(f"Rows left out as asked: {spans(skipped)}.")
    if not header:
        notes.append(f"There is no header: row {body[0].number} is the first observation.")
    if rows[0] not in (header, body[0]):
        notes.append(f"The table starts at row {(header or body[0]).number}, under a title.")
    headings += ("",) * (width - len(headings))
    if len(headings) * len(body) > MAX_CELLS:  # short rows are about to be filled out
        raise TooLarge(f"{table.name} is past the limit of {MAX_CELLS:,} cells.")
    return TableLayout(headings, header is not None, body, frozenset(skipped), tuple(notes))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _locate(table: Table, has_header: bool | None) -> tuple[Row | None, int]:
    """The header, if any, and the index of the first observation."""
    rows = table.rows
    numeric = (i for i, row in enumerate(rows) if any(map(_is_value, row.cells)))
    first = next(numeric, None)
    if first is None:
        last = rows[-1]
        advice = " If that is several cells, name what parts them with --separator (separator=)."
        raise InputError(
            f"{table.name} has no numbers. Its last row, row {last.number}, "
            f"starts with {last.cells[0][:40]!r}.{advice if len(last.cells) == 1 else ''}"
        )
    width = Counter(map(_filled, rows[first : first + ROWS_COMPARED])).most_common(1)[0][0]
    if _is_caption(rows[first], width):
        first = next((i for i in numeric if not _is_caption(rows[i], width)), first)
    # One name may be lacking: that of the row numbers.
    full = [i for i in range(first) if _filled(rows[i]) >= max(width - 1, min(width, 2))]
    if not full:
        if has_header is None:
            has_header = _starts_with_header(table, first)
        return (rows[first], first + 1) if has_header else (None, first)
    # Of the full rows just above the numbers, the first is the header. The rest are bad data.
    at = full.pop()
    while full and _continues(rows[full[-1]], rows[at]):
        at = full.pop()
    return (None, at) if has_header is False else (rows[at], at + 1)


def _is_value(cell: str) -> bool:
    return is_number(cell) or isinstance(cell, UnsavedFormula)


def _starts_with_header(table: Table, first: int) -> bool:
    row, found = table.rows[first], is_header(table.rows[first:])
    if found is None:
        raise two_ways(
            f"{table.name}, row {row.number}: {', '.join(row.cells[:6])[:80]!r} is unlike the rows "
            "below it, so it may hold headings.",
            ("If it does", option(header=True)),
            ("If it is an observation", option(header=False)),
        )
    return found


def _is_caption(row: Row, width: int) -> bool:
    """A line such as `Year:, 2027` above the table."""
    lead = row.cells[0]
    return (
        lead.endswith(":")
        or lead.startswith("#")
        or (not is_number(lead) and width > 2 * _filled(row))
    )


def _continues(above: Row, row: Row) -> bool:
    adjacent = above.number + 1 == row.number and _filled(above) >= _filled(row) - 1
    titled = above.cells[0].endswith(":") or above.cells[0].startswith("#")
    wider = len(above.cells) >= len(row.cells)
    return not titled and (all(map(is_missing, row.cells)) or (adjacent and wider))


def _headings(table: Table, header: Row, body: tuple[Row, ...], width: int) -> tuple[str, ...]:
    if width <= len(header.cells):
        return header.cells
    long = [row for row in body if len(row.cells) > len(header.cells)]
    named = all(r.cells[0] == str(i) or not is_number(r.cells[0]) for i, r in enumerate(body, 1))
    if named and len(long) == len(body) and width == len(header.cells) + 1:
        if may_end_in_decimals(table):
            raise InputError(
                f"{table.name}, row {long[0].number}: there is one more cell than there are "
                "headings. If the last comma marks decimals, write decimal points. If the first "
                f"column names the rows, pass {option(separator='comma')}."
            )
        return ("", *header.cells)  # R's write.table gives the row names no heading
    raise InputError(
        f"{table.name}, row {long[0].number}: there are {len(long[0].cells)} cells, "
        f"but the header in row {header.number} names {len(header.cells)} columns."
    )


def _blank_rows(table: Table, body: tuple[Row, ...], width: int, skipped: set[int]) -> list[str]:
    gaps = (range(a.number + 1, b.number) for a, b in pairwise(body))
    blank = [number for gap in gaps for number in gap if number not in skipped]
    if not blank:
        return []
    count, first = len(blank), blank[0]
    if width == 1:
        raise InputError(
            f"{table.name}, row {first}, column 1: the cell is empty. Correct it, or leave such "
            f"rows out with {option(skip_rows=spans(skipped.union(blank[:50])))}."
        )
    return [f"Blank rows were skipped: {count}, the first being row {first}."]

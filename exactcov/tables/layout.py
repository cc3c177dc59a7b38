"""Where the header and the observations are, in a table that may have a title or no header."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from exactcov.errors import InputError, TooLarge
from exactcov.tables.numbers import is_number
from exactcov.tables.reading import MAX_CELLS, Row, Table, plain_name

_MISSING = {"", "na", "nan", "null", "none", "missing", "inf", "infinity"}
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "mean", "average"}
_FIRST_HEADINGS = {"id", "name", "group"}


@dataclass(frozen=True, slots=True)
class Layout:
    headings: tuple[str, ...]  # one for each column; empty where it has none
    has_header: bool
    body: tuple[Row, ...]
    notes: tuple[str, ...]


def is_missing(cell: str) -> bool:
    """Whether the cell is blank, a dash, NA or the like."""
    return plain_name(cell) in _MISSING


def find_layout(table: Table) -> Layout:
    """Split a table into what stands above the header, the header, and the observations."""
    rows = table.rows
    header, start = _locate(table)
    body = rows[start:]
    _refuse_summary(table, body)
    width = max(len(row.cells) for row in body)
    headings = _headings(table, header, body, width) if header else ()
    notes = [*table.notes, *_blank_rows(table, body, width)]
    if not header:
        notes.append(f"There is no header: row {body[0].number} is the first observation.")
    if rows[0] not in (header, body[0]):
        notes.append(f"The table starts at row {(header or body[0]).number}, under a title.")
    headings += ("",) * (width - len(headings))
    if len(headings) * len(body) > MAX_CELLS:  # short rows are about to be filled out
        raise TooLarge(f"{table.name} is past the limit of {MAX_CELLS:,} cells.")
    return Layout(headings, header is not None, body, tuple(notes))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _locate(table: Table) -> tuple[Row | None, int]:
    """The header, if any, and the index of the first observation."""
    rows = table.rows
    numeric = (i for i, row in enumerate(rows) if any(map(is_number, row.cells)))
    first = next(numeric, None)
    if first is None:
        raise InputError(
            f"{table.name} has no numbers. Its last row, row {rows[-1].number}, "
            f"starts with {rows[-1].cells[0][:40]!r}."
        )
    width = Counter(map(_filled, rows[first : first + 200])).most_common(1)[0][0]
    if _is_caption(rows[first], width):
        first = next((i for i in numeric if not _is_caption(rows[i], width)), first)
    # One name may be lacking: that of the row numbers.
    full = [i for i in range(first) if _filled(rows[i]) >= max(width - 1, min(width, 2))]
    if not full:
        if _is_header_of_numbers(rows[first : first + 20]):
            return rows[first], first + 1
        _refuse_short_header(table, first, width)
        return None, first
    # Of the full rows just above the numbers, the first is the header. The rest are bad data.
    at = full.pop()
    while full and _continues(rows[full[-1]], rows[at]):
        at = full.pop()
    return rows[at], at + 1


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


def _is_header_of_numbers(rows: tuple[Row, ...]) -> bool:
    """Headings such as `,0,1` from pandas, or `site,2026,2027`."""
    (lead, *others), below = rows[0].cells, rows[1:]
    if not below or is_number(lead) or any(is_number(c) and not c.isdigit() for c in others):
        return False
    if not lead:
        return others == [str(i) for i in range(len(others))]
    over_numbers = all(is_number(row.cell(0)) for row in below)
    return plain_name(lead) in _FIRST_HEADINGS or (over_numbers and not is_missing(lead))


def _refuse_short_header(table: Table, first: int, width: int) -> None:
    """One name over pairs such as `1,5` may be a single column with decimal commas."""
    above, row = table.rows[first - 1], table.rows[first]
    if first and above.number + 1 == row.number and width == 2 and row.cell(1).isdigit():
        raise InputError(
            f"{table.name}, row {above.number}: there is one heading, but two cells below it. "
            "Name both columns, or if these are decimal commas, write decimal points."
        )


def _headings(table: Table, header: Row, body: tuple[Row, ...], width: int) -> tuple[str, ...]:
    if width <= len(header.cells):
        return header.cells
    long = [row for row in body if len(row.cells) > len(header.cells)]
    named = all(r.cells[0] == str(i) or not is_number(r.cells[0]) for i, r in enumerate(body, 1))
    if named and len(long) == len(body) and width == len(header.cells) + 1:
        return ("", *header.cells)  # R's write.table gives the row names no heading
    raise InputError(
        f"{table.name}, row {long[0].number}: there are {len(long[0].cells)} cells, "
        f"but the header in row {header.number} names {len(header.cells)} columns."
    )


def _refuse_summary(table: Table, body: tuple[Row, ...]) -> None:
    for column, cell in enumerate(body[-1].cells):
        if plain_name(cell) in _SUMMARIES and sum(row.cell(column) == cell for row in body) == 1:
            raise InputError(
                f"{table.name}, row {body[-1].number}: {cell!r} marks a summary, "
                "not an observation. Remove the row."
            )


def _blank_rows(table: Table, body: tuple[Row, ...], width: int) -> list[str]:
    count = body[-1].number - body[0].number + 1 - len(body)
    if not count:
        return []
    first = next(a.number + 1 for a, b in pairwise(body) if b.number > a.number + 1)
    if width == 1:
        raise InputError(f"{table.name}, row {first}, column 1: the cell is empty.")
    return [f"Blank rows were skipped: {count}, the first being row {first}."]

"""Observations: which columns are variables, which holds the groups, and their exact values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from math import lcm
from os import PathLike

from exactcov.errors import InputError, TooLarge, unknown_name
from exactcov.tables.layout import Layout, find_layout, is_missing
from exactcov.tables.numbers import DecimalMark, decimal_mark, exact_ratio, is_number
from exactcov.tables.reading import Row, plain_name, read_table

MAX_DENOMINATOR_DIGITS = 1000

_GROUP_NAMES = {"group", "groups", "class", "label", "cluster", "species", "component"}
_COUNTER_NAMES = {"", "unnamed0", "index", "row", "rownames", "rownumber", "no", "nr", "obs"}
_COUNTER_NAMES |= {"observation", "subject", "participant", "case", "sample", "number"}
_ID_NAME = re.compile(r"(?i:(^|[\W_])id$|^id[\W_])|[a-z]I[dD]$")
_REMARKS = re.compile(r"(?i)note|remark|comment|date")
_TORN = re.compile(r"\d+[;\t].*|.*[;\t] ?[-+−]?\d+")
_MEASUREMENT = re.compile(r"=.*|[$€£<>]?[-+−]?[\d.,]*\d ?(%|[$€£]|[^\W\d]{1,3})?")


@dataclass(frozen=True, slots=True)
class Variable:
    """A column of exact values: integers over one denominator, so that sums of squares are fast."""

    name: str
    numerators: tuple[int, ...]
    denominator: int


@dataclass(frozen=True, slots=True)
class Observations:
    variables: tuple[Variable, ...]
    group: str | None  # the name of the column of labels
    labels: tuple[str, ...] | None  # one for each observation; None for a single group
    notes: tuple[str, ...]  # sentences: the columns used, and whatever was left out

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def rows(self) -> list[tuple[Fraction, ...]]:
        columns = ([Fraction(n, v.denominator) for n in v.numerators] for v in self.variables)
        return list(zip(*columns, strict=True))


@dataclass(frozen=True, slots=True, eq=False)
class _Column:
    position: int  # from 1
    heading: str
    cells: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.heading or f"column {self.position}"

    def __str__(self) -> str:
        return repr(self.heading[:60]) if self.heading else str(self.position)


def read_observations(
    path: str | PathLike[str],
    group: str | None = None,
    columns: Sequence[str] | None = None,
    *,
    encoding: str | None = None,
) -> Observations:
    """Read one observation from each row, exactly. Columns are named by heading or by position.

    Without `columns`, every numeric column but ids and row numbers is a variable; and without
    `group` too, a lone column of repeated labels gives the groups. The notes say what was done.
    """
    table = read_table(path, encoding=encoding)
    layout = find_layout(table)
    present = _columns(layout)
    labels = None if group is None else _named(table.name, present, group)
    others = [column for column in present if column is not labels]
    notes = list(layout.notes)
    if columns:
        used = _requested(table.name, present, columns, labels)
    else:
        _refuse_torn_numbers(table.name, present)
        used = _measured(table.name, others, layout.has_header)
        if labels is None and (labels := _evident_groups(table.name, others, used)):
            used = [column for column in used if column is not labels]
    mark = decimal_mark(column.cells for column in used)
    return Observations(
        variables=tuple(_variable(table.name, column, layout.body, mark) for column in used),
        group=labels.name if labels else None,
        labels=_labels(table.name, labels, layout.body) if labels else None,
        notes=(*notes, *_account(present, used, labels)),
    )


def _columns(layout: Layout) -> list[_Column]:
    cells = zip_longest(layout.headings, *(row.cells for row in layout.body), fillvalue="")
    return [_Column(i, column[0], column[1:]) for i, column in enumerate(cells, 1) if any(column)]


def _named(source: str, columns: list[_Column], name: str) -> _Column:
    found = (
        [column for column in columns if column.name == name]
        or [column for column in columns if plain_name(column.name) == plain_name(name)]
        or [column for column in columns if str(column.position) == name]
    )
    if len(found) > 1:
        places = " and ".join(str(column.position) for column in found)
        raise InputError(f"{source}: {name!r} names columns {places}. Give its position instead.")
    if not found:
        error = unknown_name("column", name, (column.name for column in columns))
        raise InputError(f"{source}: {error} The columns are {_listed(columns)}.")
    return found[0]


def _requested(
    source: str, present: list[_Column], names: Sequence[str], labels: _Column | None
) -> list[_Column]:
    used = [_named(source, present, name) for name in names]
    for i, column in enumerate(used):
        if column is labels or column in used[:i]:
            raise InputError(f"{source}: column {column} is asked for twice.")
    return used


def _refuse_torn_numbers(source: str, columns: list[_Column]) -> None:
    """Cut at its commas, `4,4;3,8` would pass for the numbers 4 and 8 with a remark between."""
    for column in columns:
        last = column.cells[-20:]
        if 2 * sum(bool(_TORN.fullmatch(cell[:99])) for cell in last) > len(last):
            raise InputError(
                f"{source}, column {column}: it is unclear whether commas separate the cells or "
                "mark decimals. Remove the commas from the title and the headings, or name the "
                "variables with --columns."
            )


def _measured(source: str, columns: list[_Column], has_header: bool) -> list[_Column]:
    """The variables. One number makes a column numeric, so that its bad cells are errors."""
    used = [c for c in columns if _is_numeric(c) and not (has_header and _is_identifier(c))]
    if not used:
        raise InputError(
            f"{source} has no column of measurements, only labels, ids or row numbers. "
            "Name the variables with --columns."
        )
    return used


def _is_numeric(column: _Column) -> bool:
    if any(is_number(cell) or _MEASUREMENT.fullmatch(cell[:99]) for cell in column.cells):
        return True
    return any(column.cells) and all(map(is_missing, column.cells))


def _is_identifier(column: _Column) -> bool:
    if _ID_NAME.search(column.heading):
        return True
    return (
        plain_name(column.heading) in _COUNTER_NAMES
        and all(cell.isdigit() for cell in column.cells)
        and len(set(column.cells)) == len(column.cells)
    )


def _evident_groups(source: str, columns: list[_Column], used: list[_Column]) -> _Column | None:
    named = [c for c in columns if plain_name(c.heading) in _GROUP_NAMES and used != [c]]
    found = named or [c for c in columns if c not in used and _holds_labels(c)]
    if len(found) > 1:
        raise InputError(
            f"{source}: columns {_listed(found)} could each hold the groups. Choose one with "
            "--group, or name the variables with --columns to fit a single group."
        )
    return found[0] if found else None


def _holds_labels(column: _Column) -> bool:
    filled = [cell for cell in column.cells if cell]
    repeated = len(set(filled)) < len(filled) > len(column.cells) / 2
    return repeated and not (_ID_NAME.search(column.heading) or _REMARKS.match(column.heading))


def _labels(source: str, column: _Column, body: tuple[Row, ...]) -> tuple[str, ...]:
    for row, label in zip(body, column.cells, strict=True):
        if label in ("", "NA", "N/A", "#N/A", "NaN", "nan"):
            raise InputError(f"{source}, row {row.number}, column {column}: the group is missing.")
    return column.cells


def _variable(source: str, column: _Column, body: tuple[Row, ...], mark: DecimalMark) -> Variable:
    ratios: list[tuple[int, int]] = []
    try:
        for cell in column.cells:
            ratios.append(exact_ratio(cell, mark))
    except InputError as error:
        fault = f"{cell[:40]!r} {error}" if cell else "the cell is empty"
        place = f"{source}, row {body[len(ratios)].number}, column {column}"
        raise type(error)(f"{place}: {fault}.") from None
    common, limit = 1, 10**MAX_DENOMINATOR_DIGITS
    for denominator in {denominator for _, denominator in ratios}:
        if (common := lcm(common, denominator)) > limit:
            raise TooLarge(
                f"{source}, column {column}: the common denominator of its fractions "
                f"is past the limit of {MAX_DENOMINATOR_DIGITS:,} digits."
            )
    return Variable(column.name, tuple([n * (common // d) for n, d in ratios]), common)


def _account(present: list[_Column], used: list[_Column], labels: _Column | None) -> list[str]:
    notes = [f"Columns used as variables: {_listed(used)}."]
    if labels:
        notes.append(f"Groups are from column {labels}.")
        distinct = set(labels.cells)
        if len({plain_name(label) for label in distinct}) < len(distinct):
            notes.append(
                "Some labels differ only in case or punctuation; they are separate groups."
            )
    if unused := [column for column in present if column not in used and column is not labels]:
        notes.append(f"Columns not used: {_listed(unused)}.")
    return notes


def _listed(columns: list[_Column]) -> str:
    return ", ".join(map(str, columns))

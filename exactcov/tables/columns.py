"""The columns of a table of observations: finding one by name, and reading its exact values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from math import lcm

from exactcov.errors import InputError, TooLarge, unknown_name
from exactcov.tables.layout import TableLayout
from exactcov.tables.numbers import DecimalMark, exact_ratio, is_missing, is_number, plain_decimals
from exactcov.tables.options import option, two_ways
from exactcov.tables.reading import Row, plain_name, unsaved_formula
from exactcov.tables.workbooks import UnsavedFormula

MAX_DENOMINATOR_DIGITS = 1000

_LETTER = re.compile(r"[^\W\deE]")
_MEASUREMENT = re.compile(
    r"=.*|#[A-Z/0]+[!?]|[$€£¥<>~≈]? ?[-+−]?[\d.,]*\d( ?([%‰$€£]|°?[^\W\d]{0,3})| ?±.*| [\w/]+)"
)


@dataclass(frozen=True, slots=True)
class Variable:
    """A column of exact values: integers over one denominator, so that sums of squares are fast."""

    name: str
    numerators: tuple[int, ...]
    denominator: int


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    position: int  # from 1
    heading: str
    cells: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.heading or self.place

    @property
    def place(self) -> str:
        return f"column {self.position}"

    def __str__(self) -> str:
        return repr(self.heading[:60]) if self.heading else str(self.position)

    def holds_text(self) -> bool:
        """Whether any cell is blank or has a letter, as a label does."""
        return "" in self.cells or bool(_LETTER.search("".join(self.cells)))

    def is_numeric(self) -> bool:
        """One number makes a column numeric, so that its bad cells are errors."""
        cells = (cell for cell in self.cells if not cell[:1].isalpha())
        if any(is_number(cell) or _MEASUREMENT.fullmatch(cell[:99]) for cell in cells):
            return True
        return any(self.cells) and all(map(is_missing, self.cells))


def columns_of(layout: TableLayout) -> list[Column]:
    cells = zip_longest(layout.headings, *(row.cells for row in layout.body), fillvalue="")
    return [Column(i, column[0], column[1:]) for i, column in enumerate(cells, 1) if any(column)]


def listed(columns: Iterable[Column]) -> str:
    return ", ".join(map(str, columns))


def named(source: str, columns: list[Column], name: str) -> Column:
    found = _matches(columns, name)
    if len(found) > 1:
        places = " and ".join(str(column.position) for column in found)
        raise InputError(f"{source}: {name!r} names columns {places}. Give its position instead.")
    if not found:
        error = unknown_name("column", name, (column.name for column in columns))
        raise InputError(f"{source}: {error} The columns are {listed(columns)}.")
    return found[0]


def typed_name(columns: list[Column], column: Column) -> str:
    """What names this column alone in an option: its heading if that will do, or its position."""
    names = (column.heading, str(column.position))
    usable = (name for name in names if re.fullmatch(r"[^-,\n][^,\n]{0,39}", name))
    return next((name for name in usable if _matches(columns, name) == [column]), column.place)


def _matches(columns: list[Column], name: str) -> list[Column]:
    return (
        [column for column in columns if column.name == name]
        or [column for column in columns if plain_name(column.name) == plain_name(name)]
        or [column for column in columns if name in (str(column.position), column.place)]
    )


def variable(source: str, column: Column, body: tuple[Row, ...], mark: DecimalMark) -> Variable:
    if mark in (".", None) and (plain := plain_decimals(column.cells)):
        return Variable(column.name, *plain)
    ratios: list[tuple[int, int]] = []
    try:
        for cell in column.cells:
            ratios.append(exact_ratio(cell, mark))
    except InputError as error:
        raise _bad_cell(source, column, body[len(ratios)], error) from None
    common, limit = 1, 10**MAX_DENOMINATOR_DIGITS
    for denominator in {denominator for _, denominator in ratios}:
        if (common := lcm(common, denominator)) > limit:
            raise TooLarge(
                f"{source}, column {column}: the common denominator of its fractions "
                f"is past the limit of {MAX_DENOMINATOR_DIGITS:,} digits."
            )
    return Variable(column.name, tuple([n * (common // d) for n, d in ratios]), common)


def _bad_cell(source: str, column: Column, row: Row, error: InputError) -> InputError:
    cell = row.cell(column.position - 1)
    place = f"{source}, row {row.number}, column {column}"
    if isinstance(cell, UnsavedFormula):
        return unsaved_formula(place, cell)
    fault = f"{place}: {cell[:40]!r} {error}." if cell else f"{place}: the cell is empty."
    if isinstance(error, TooLarge):
        return TooLarge(fault)
    if is_number(cell):
        return two_ways(
            fault,
            ("If decimals follow a point", option(decimal="point")),
            ("If they follow a comma", option(decimal="comma")),
        )
    if 2 * sum(map(is_number, column.cells)) < len(column.cells):
        return InputError(
            f"{fault} If the column is no variable, name it with --group (labels=), "
            "or the variables with --columns (columns=)."
        )
    skip = option(skip_rows=str(row.number))
    return InputError(f"{fault} Correct it, or leave the row out with {skip}.")

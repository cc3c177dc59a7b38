"""Observations from a table: exact values and group labels, or a question if it is unclear."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Unpack, cast

from exactcov.errors import InputError
from exactcov.tables.columns import Column, Variable, columns_of, listed, named, variable
from exactcov.tables.commas import refuse_unclear_separator
from exactcov.tables.first_row import is_subheading
from exactcov.tables.group_labels import read_labels
from exactcov.tables.layout import TableLayout, find_layout
from exactcov.tables.numbers import DecimalMark, decimal_mark
from exactcov.tables.options import (
    DECIMALS,
    SEPARATORS,
    TableOptions,
    character,
    given_options,
    option,
    row_numbers,
    spans,
    two_ways,
)
from exactcov.tables.reading import read_cells
from exactcov.tables.roles import Roles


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


def read_observations(
    path: str | PathLike[str],
    group: str | None = None,
    columns: Sequence[str] | None = None,
    **options: Unpack[TableOptions],
) -> Observations:
    """Read one observation from each row, exactly. Columns are named by heading or by position.

    Without `columns`, every numeric column but ids and row numbers is a variable; and without
    `group` too, a lone column of repeated labels gives the groups. The notes say what was done.
    What could be meant in two ways is an error that names the options which settle it.
    """
    given_options(options)
    separator = character("separator", options.get("separator"), SEPARATORS)
    mark = cast(DecimalMark, character("decimal mark", options.get("decimal"), DECIMALS))
    kept = row_numbers(options.get("keep_rows"))
    table = read_cells(path, encoding=options.get("encoding"), separator=separator)
    refuse_unclear_separator(table)
    layout = find_layout(table, options.get("header"), row_numbers(options.get("skip_rows")))
    source, body, present = table.name, layout.body, columns_of(layout)
    labels = None if group is None else named(source, present, group)
    if columns:
        roles = Roles(source, present, _requested(source, present, columns, labels), labels)
    else:
        roles = Roles.of(source, present, labels, layout.has_header)
    mark = mark or decimal_mark(column.cells for column in roles.used)
    variables = _variables(roles, layout, mark, kept)
    if not columns:
        roles.refuse_doubts(variables)
    notes = (*layout.notes, *_account(roles))
    if not roles.labels:
        return Observations(variables, None, None, notes)
    groups, merged = read_labels(source, roles.labels, body, options.get("merge_labels"))
    return Observations(variables, roles.labels.name, groups, (*notes, *merged))


def _requested(
    source: str, present: list[Column], names: Sequence[str], labels: Column | None
) -> list[Column]:
    used = [named(source, present, name) for name in names]
    for i, column in enumerate(used):
        if column is labels or column in used[:i]:
            raise InputError(f"{source}: column {column} is asked for twice.")
    return used


def _variables(
    roles: Roles, layout: TableLayout, mark: DecimalMark, kept: set[int]
) -> tuple[Variable, ...]:
    """The values of the variables, once no row is suspected of being no observation."""
    from exactcov.tables.summaries import labelled_summaries, missing_codes, numeric_summaries

    source, body = roles.source, layout.body
    texts = [column for column in roles.present if column.holds_text()]
    suspects = labelled_summaries(texts)
    if layout.has_header and is_subheading(body):
        suspects[0] = "looks like a second row of headings"
    try:
        variables = tuple(variable(source, column, body, mark) for column in roles.used)
    except InputError:
        _refuse_suspects(source, layout, suspects, kept)  # the likelier cause of a bad cell
        raise
    suspects |= missing_codes(variables)
    texts = [column for column in texts if column not in roles.used]
    suspects |= numeric_summaries(variables, texts, body, set(suspects))
    _refuse_suspects(source, layout, suspects, kept)
    return variables


def _refuse_suspects(
    source: str, layout: TableLayout, found: dict[int, str], kept: set[int]
) -> None:
    rows = {layout.body[i].number: why for i, why in found.items()}
    if not (numbers := rows.keys() - kept):
        return
    first, others = min(numbers), sorted(numbers)[1:]
    more = f" Also in doubt: {'rows' if others[1:] else 'row'} {spans(others)}." if others else ""
    raise two_ways(
        f"{source}, row {first} {rows[first]}.{more}",
        (
            f"To leave {'them' if others else 'it'} out",
            option(skip_rows=spans(numbers | layout.skipped)),
        ),
        (
            "If they are observations" if others else "If it is an observation",
            option(keep_rows=spans(numbers | kept)),
        ),
    )


def _account(roles: Roles) -> list[str]:
    notes = [f"Columns used as variables: {listed(roles.used)}."]
    if roles.labels:
        notes.append(f"Groups are from column {roles.labels}.")
    if unused := [c for c in roles.present if c not in roles.used and c is not roles.labels]:
        notes.append(f"Columns not used: {listed(unused)}.")
    return notes

"""Observations from an array, a data frame or a file, and their exact scatter matrices."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite, lcm
from os import PathLike
from typing import Any, Unpack

from flint import fmpq, fmpz_mat

from exactcov import exact, tables
from exactcov.errors import InputError, TooLarge, Unreadable, unknown_name
from exactcov.gaussian.likelihood.weighted_sums import Moments
from exactcov.interop import MAX_DIMENSION, as_matrix, as_number, column_names, rows_of
from exactcov.plurals import counted

_CHUNK = 2000  # rows in one matrix product
_MISSING_LABELS = {"None", "nan", "NaN", "<NA>", "NaT", "--"}  # as Python, NumPy and pandas print


@dataclass(frozen=True)
class Sample:
    variables: tuple[tables.Variable, ...]
    members: dict[str, list[int]]  # the rows of each group, in order of first appearance
    notes: tuple[str, ...] = ()

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables)

    @property
    def size(self) -> int:
        return len(self.variables[0].numerators)

    def observation(self, row: int) -> exact.Matrix:
        return exact.Matrix.column(fmpq(v.numerators[row], v.denominator) for v in self.variables)

    def known_means(self, known_mean: object, labels: list[str]) -> list[exact.Matrix | None]:
        if _has_index(known_mean):
            known_mean = _by_name(known_mean, labels, self.columns)
        return _known_means(known_mean, labels, len(self.variables))

    def moments(self, rows: list[int], mean: exact.Matrix | None) -> Moments:
        """Of these rows, about a known mean or else about their own."""
        # Sums of squares cancel badly in floating point; in integers they lose nothing.
        sums, products = self._moments(rows)
        n = len(rows)
        return Moments(fmpq(n), sums / n, products - sums * sums.T / n).about(mean)

    def _moments(self, rows: list[int]) -> tuple[exact.Matrix, exact.Matrix]:
        """The sums of x and of x x^T, both from products of integer matrices."""
        p = len(self.variables)
        gram = fmpz_mat(p + 1, p + 1)
        for start in range(0, len(rows), _CHUNK):
            chunk = rows[start : start + _CHUNK]
            values = [[v.numerators[row] for row in chunk] for v in self.variables]
            block = fmpz_mat([*values, [1] * len(chunk)])
            gram += block * block.transpose()
        scales = list(enumerate(v.denominator for v in self.variables))
        return (
            exact.Matrix.column(fmpq(gram[i, p], a) for i, a in scales),
            exact.Matrix([fmpq(gram[i, j], a * b) for j, b in scales] for i, a in scales),
        )


def read_sample(
    data: object,
    labels: Any = None,
    columns: Sequence[Any] | None = None,
    **reading: Unpack[tables.TableOptions],
) -> Sample:
    """Read every cell exactly. `labels` holds each row's group, or names the column that does."""
    if columns is not None and (isinstance(columns, str) or not isinstance(columns, Iterable)):
        columns = [columns]
    if isinstance(data, str | PathLike):
        if not isinstance(labels, str | None):
            raise InputError("For a file, labels is the name of the column that holds the groups.")
        table = tables.read_observations(
            data, labels, columns and list(map(str, columns)), **reading
        )
        variables, labels, notes = table.variables, table.labels, table.notes
    else:
        merge = reading.get("merge_labels")
        if "merge_labels" in tables.given_options(reading):
            del reading["merge_labels"]
        refuse_table_options(reading)
        variables, labels = _read_array(data, labels, columns)
        names = _labels(labels, len(variables[0].numerators))
        labels, merged = tables.one_spelling(names, merge, lambda i: f"Row {i + 1} of the data")
        notes = tuple(merged)
    if len(variables) > MAX_DIMENSION:
        raise TooLarge(f"There are {len(variables)} variables, and the limit is {MAX_DIMENSION}.")
    members: dict[str, list[int]] = {}
    for row, label in enumerate(labels or ["1"] * len(variables[0].numerators)):
        members.setdefault(label, []).append(row)
    return Sample(variables, members, notes)


def refuse_table_options(reading: Mapping[str, object]) -> None:
    for name in tables.given_options(reading):
        raise InputError(f"{name}= is for data in a file.")


def _read_array(
    data: Any, labels: Any, columns: Sequence[Any] | None
) -> tuple[tuple[tables.Variable, ...], Any]:
    if isinstance(data, Mapping):
        raise InputError("Give the data as rows, an array or a data frame, not as a mapping.")
    cells = list(zip(*rows_of(data), strict=True))
    names = list(map(str, column_names(data) or range(1, len(cells) + 1)))
    used = (
        list(range(len(cells))) if columns is None else [column_position(c, names) for c in columns]
    )
    if len(set(used)) < len(used):
        raise InputError("A column is named twice in columns=.")
    if _has_index(data) and _has_index(labels):
        _require_same_order(data.index, labels.index)
        name = getattr(labels, "name", None)
        if any(labels.equals(data[c]) for c in column_names(data) if c == name):
            labels = str(name)  # frame.species: that column is no measurement
    if isinstance(labels, str | int):
        position = column_position(labels, names)
        labels, used = cells[position], [j for j in used if j != position]
    if not used:
        raise InputError("The data have no column of measurements.")
    return tuple(_variable(names[j], cells[j]) for j in used), labels


def _has_index(value: object) -> bool:
    """Whether this is a series or frame of pandas, whose rows have names."""
    return hasattr(value, "iloc")


def _require_same_order(rows: Any, labelled: Any) -> None:
    if not rows.equals(labelled) and set(rows) == set(labelled):
        raise InputError(
            "The labels and the data have the same index in different orders. Give "
            "labels.loc[data.index] to match them by index, or labels.values by position."
        )


def column_position(column: object, names: list[str]) -> int:
    """Columns go by a data frame's names, or else by numbers from 1."""
    if str(column) not in names:
        raise InputError(
            f"{unknown_name('column', str(column), names)} The columns are {', '.join(names)}."
        )
    return names.index(str(column))


def _variable(name: str, cells: Sequence[object]) -> tables.Variable:
    ratios: list[tuple[int, int]] = []
    try:
        for cell in cells:
            ratios.append(_ratio(cell))
    except InputError as error:
        column = name if name.isdecimal() else repr(name)
        raise type(error)(f"Row {len(ratios) + 1}, column {column} of the data: {error}") from None
    common = lcm(*{denominator for _, denominator in ratios})
    return tables.Variable(name, tuple([n * (common // d) for n, d in ratios]), common)


def _ratio(cell: object) -> tuple[int, int]:
    if isinstance(cell, float) and isfinite(cell):  # nearly every cell, so it goes the short way
        return Decimal(float.__repr__(cell)).as_integer_ratio()
    try:
        number = as_number(cell)
    except Unreadable:
        raise InputError(
            f"{str(cell)[:40]!r} is not a number. A column of groups is named in labels=, "
            "and columns= picks the variables."
        ) from None
    if not isinstance(number, fmpq):
        raise InputError("An observation must be a decimal or a fraction.")
    return int(number.p), int(number.q)


def _labels(labels: object, n: int) -> list[str]:
    if labels is None:
        return []
    if getattr(labels, "shape", ())[1:] == (1,):  # a table of one column
        labels = [label for [label] in rows_of(labels)]
    if not isinstance(labels, Iterable) or len(values := list(labels)) != n:
        raise InputError(f"The data have {n:,} rows, and each needs one label.")
    names = list(map(_label, values))
    for row, (label, name) in enumerate(zip(values, names, strict=True), 1):
        if not name or (name in _MISSING_LABELS and not isinstance(label, str)):
            raise InputError(f"Row {row} of the data has no label.")
    return names


def _label(value: object) -> str:
    """In an array of floats, group 2 is 2.0."""
    text = str(value)
    return text if isinstance(value, str) else text.removesuffix(".0")


def _by_name(means: Any, labels: list[str], columns: Sequence[str]) -> object:
    """Means in a series or a frame, put in order by any names that are the groups' or variables'.

    `frame.groupby(...).mean()` sorts the groups, which here keep their order of appearance.
    """
    rows, index = rows_of(means), list(map(_label, means.index))
    headings = list(map(str, column_names(means)))
    if means.ndim == 1 and len(columns) > 1:
        rows, index, headings = [[x for [x] in rows]], [], index
    if sorted(headings) == sorted(columns):
        rows = [[row[headings.index(name)] for name in columns] for row in rows]
    are_words = len(index) > 1 and all(isinstance(name, str) for name in means.index)
    is_labelled = are_words or sorted(index) == sorted(labels)
    return dict(zip(index, rows, strict=True)) if is_labelled else rows


def _known_means(given: object, labels: list[str], p: int) -> list[exact.Matrix | None]:
    """A mean for each group, from one for all, a row for each, or a mapping from the labels."""
    if given is None:
        return [None] * len(labels)
    if isinstance(given, Mapping):
        by_label = {_label(label): mean for label, mean in given.items()}
        for label in by_label.keys() - set(labels):
            raise unknown_name("group", label, labels)
        for label in labels:
            if label not in by_label:
                raise InputError(f"No known mean is given for group {label!r}.")
        return [as_mean(by_label[label], p) for label in labels]
    matrix = as_matrix(given, name="known mean")
    if matrix.shape == (len(labels), p):
        return [exact.Matrix.column(row) for row in matrix.rows]
    if min(matrix.shape) > 1:
        raise InputError(f"The known means need {len(labels)} rows, one a group, of {p} numbers.")
    return [as_mean(matrix, p)] * len(labels)


def as_mean(value: object, p: int) -> exact.Matrix:
    """A column of `p` numbers. A single number stands for all of them, so 0 is the origin."""
    entries = list(as_matrix(value, name="mean").entries())
    if len(entries) not in (1, p):
        raise InputError(
            f"A mean needs {counted(p, 'number')}, one for each variable, not {len(entries)}."
        )
    return exact.Matrix.column(entries * (p // len(entries)))

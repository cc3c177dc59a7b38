"""What a matrix must be to count as a covariance, and the sentence for each way of failing."""

from itertools import combinations
from numbers import Integral
from typing import Any

from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Real
from exactcov.interop.inputs import as_matrix, as_number, rows_of
from exactcov.interop.symbol_inputs import Symbols
from exactcov.plurals import counted
from exactcov.writing import brief

MAX_DIMENSION = 50


def check_size(table: object, name: str) -> None:
    shape = (
        (len(table),) if isinstance(table, (list, tuple, range)) else getattr(table, "shape", ())
    )
    if shape and shape[0] > MAX_DIMENSION:
        raise TooLarge(f"The {name} has {shape[0]} rows, and the limit is {MAX_DIMENSION}.")


def as_symmetric(
    value: object,
    name: str = "matrix",
    notes: list[str] | None = None,
    symbols: Symbols | None = None,
) -> Matrix:
    """Floats that are symmetric but for their rounding are averaged, and `notes` is told.

    >>> as_symmetric([[1, 0.3], [0.1 + 0.2, 4]])[0, 1]
    15000000000000001/50000000000000000
    """
    matrix = _as_square(value, name, symbols)
    if matrix.is_symmetric():
        return matrix
    if not (place := _asymmetry(matrix, _rounding_of(value, matrix))):
        if notes is not None:
            notes.append(
                f"The {name} is symmetric only to within the rounding of its floats, "
                "so the mean of it and its transpose was used."
            )
        return (matrix + matrix.T) / 2
    i, j = place
    above, below = matrix[i, j], matrix[j, i]
    raise InputError(
        f"The {name} is not symmetric: entry [{i + 1},{j + 1}] is {brief(above)}, "
        f"but entry [{j + 1},{i + 1}] is {brief(below)}.{_rounding_hint(above, below)}"
    )


def as_covariance(value: object, name: str = "matrix", notes: list[str] | None = None) -> Matrix:
    """A symmetric positive-definite matrix, from any form that `as_matrix` reads.

    >>> as_covariance([[2, 1], [1, 2]]).det()
    3
    """
    return require_covariance(as_symmetric(value, name, notes), name)


def require_covariance(matrix: Matrix, name: str = "matrix") -> Matrix:
    if not matrix.is_positive_definite():
        order, minor = _failing_minor(matrix)
        which = "entry [1,1]" if order == 1 else f"its leading {order} by {order} minor"
        raise InputError(
            f"The {name} is not positive definite: {which} is {brief(minor)}, and must be above 0."
        )
    return matrix


def as_vector(value: object, p: int, name: str) -> list[Real]:
    """A row, a column or a flat list of `p` numbers."""
    matrix = as_matrix(value, "vector", name)
    entries = list(matrix.entries())
    if min(matrix.shape) != 1 or len(entries) != p:
        found = (
            len(entries) if min(matrix.shape) == 1 else "a {} by {} matrix".format(*matrix.shape)
        )
        raise InputError(f"The {name} must have {counted(p, 'coordinate')}, not {found}.")
    return entries


def as_positive(value: object, name: str) -> Real:
    number = as_number(value)
    if exact.sign(number) <= 0:
        raise InputError(f"The {name} must be above 0, not {brief(number)}.")
    return number


def _as_square(value: object, name: str, symbols: Symbols | None) -> Matrix:
    check_size(value, name)  # before the entries are read, which would take long
    matrix = as_matrix(value, name=name, symbols=symbols)
    rows, columns = matrix.shape
    if rows != columns:
        raise InputError(
            f"The {name} is not square: it has {counted(rows, 'row')} "
            f"and {counted(columns, 'column')}."
        )
    check_size(matrix, name)
    return matrix if matrix.is_rational else matrix.map(lambda x: _formula(x, name))


def _formula(entry: Real, name: str) -> Real:
    entry = exact.unfolded(entry)
    if exact.contains(entry, "root", "enclosed", "held"):
        raise InputError(
            f"An entry of the {name} has no short formula in radicals. "
            "Round it first, as with .evalf(30)."
        )
    return entry


def _asymmetry(matrix: Matrix, share: fmpq) -> tuple[int, int] | None:
    """The first entry that differs from its mirror image by more than this share of its scale."""
    for i, j in combinations(range(matrix.shape[0]), 2):
        gap, scale = matrix[i, j] - matrix[j, i], matrix[i, i] * matrix[j, j]
        if not exact.is_zero(gap) and (not share or gap * gap > share * share * scale):
            return i, j
    return None


def _rounding_of(value: object, matrix: Matrix) -> fmpq:
    """The share of an entry's scale that rounding can explain; 0 unless the matrix is of floats.

    Inverting a matrix magnifies rounding by its condition number. Half the digits must still agree.
    """
    entries = [x for row in rows_of(value) for x in row if not isinstance(x, Integral)]
    if not entries or not all(map(_is_float, entries)) or min(matrix.diagonal()) <= 0:
        return fmpq(0)
    import numpy as np

    floats = np.array(rows_of(value), dtype=float)
    condition = np.linalg.cond(floats / np.abs(floats).max())
    spacing = max(float(np.finfo(kind).eps) for kind in set(map(type, entries)))
    share = min(4 * len(floats) * spacing * condition, spacing**0.5)
    return fmpq(*float(share).as_integer_ratio())


def _is_float(entry: Any) -> bool:
    return isinstance(entry, float) or getattr(getattr(entry, "dtype", None), "kind", "") == "f"


def _failing_minor(matrix: Matrix) -> tuple[int, Real]:
    orders = range(1, matrix.shape[0] + 1)
    minors = ((k, Matrix([row[:k] for row in matrix.rows[:k]]).det()) for k in orders)
    return next((order, minor) for order, minor in minors if exact.sign(minor) <= 0)


def _rounding_hint(above: Real, below: Real) -> str:
    gap, total = above - below, above + below
    if not exact.symbols_in(gap * total) and exact.sign(total * total - 10**12 * gap * gap) > 0:
        return " If that is rounding error, use the average of the matrix and its transpose."
    return ""

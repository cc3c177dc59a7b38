"""What a matrix must be to count as a covariance, and the sentence for each way of failing."""

from exactcov import exact
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Real
from exactcov.plurals import counted
from exactcov.symbolic import as_matrix, as_number, brief

MAX_DIMENSION = 50


def as_square(value: object, name: str = "matrix") -> Matrix:
    check_size(value, name)  # before the entries are read, which would take long
    matrix = as_matrix(value, name=name)
    rows, columns = matrix.shape
    if rows != columns:
        raise InputError(
            f"The {name} is not square: it has {counted(rows, 'row')} "
            f"and {counted(columns, 'column')}."
        )
    check_size(matrix, name)
    return matrix


def check_size(table: object, name: str) -> None:
    shape = (
        (len(table),) if isinstance(table, (list, tuple, range)) else getattr(table, "shape", ())
    )
    if shape and shape[0] > MAX_DIMENSION:
        raise TooLarge(f"The {name} has {shape[0]} rows, and the limit is {MAX_DIMENSION}.")


def as_symmetric(value: object, name: str = "matrix") -> Matrix:
    matrix = as_square(value, name)
    for i, row in enumerate(matrix.rows):
        for j in range(i + 1, len(row)):
            above, below = row[j], matrix[j, i]
            if above != below and not exact.equal(above, below):
                raise InputError(
                    f"The {name} is not symmetric: entry [{i + 1},{j + 1}] is {brief(above)}, "
                    f"but entry [{j + 1},{i + 1}] is {brief(below)}.{_rounding_hint(above, below)}"
                )
    return matrix


def as_covariance(value: object, name: str = "matrix") -> Matrix:
    """A symmetric positive-definite matrix, from any form that `as_matrix` reads.

    >>> as_covariance([[2, 1], [1, 2]]).det()
    3
    """
    matrix = as_square(value, name)
    if not matrix.is_positive_definite():
        order, minor = _failing_minor(as_symmetric(matrix, name))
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


def _failing_minor(matrix: Matrix) -> tuple[int, Real]:
    orders = range(1, matrix.shape[0] + 1)
    minors = ((k, Matrix([row[:k] for row in matrix.rows[:k]]).det()) for k in orders)
    return next((order, minor) for order, minor in minors if exact.sign(minor) <= 0)


def _rounding_hint(above: Real, below: Real) -> str:
    gap, total = above - below, above + below
    if exact.sign(total * total - 10**12 * gap * gap) > 0:
        return " If that is rounding error, use the average of the matrix and its transpose."
    return ""

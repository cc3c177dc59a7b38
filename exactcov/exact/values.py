"""A value is a number or a matrix."""

from exactcov.exact import decide
from exactcov.exact.form import Real
from exactcov.exact.matrix import Matrix

type Value = Real | Matrix


def equal(a: Value | int, b: Value | int) -> bool:
    """Whether two numbers or matrices are equal; Undecided if that is neither proved nor refuted.

    >>> from exactcov.exact import sqrt
    >>> equal(sqrt(5 + 2 * sqrt(6)), sqrt(2) + sqrt(3))
    True
    """
    if not isinstance(a, Matrix) and not isinstance(b, Matrix):
        return decide.same(a, b)
    if not (isinstance(a, Matrix) and isinstance(b, Matrix) and a.shape == b.shape):
        return False
    if a.is_rational and b.is_rational:
        return a.rows == b.rows
    return decide.all_same(a.entries(), b.entries())

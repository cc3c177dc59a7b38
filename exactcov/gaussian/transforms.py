"""Rotations, Mahalanobis distances, and the product Σ = λDADᵀ."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from operator import mul

from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real


def rotation(degrees: Real) -> Matrix:
    """Anticlockwise, in the plane."""
    radians = degrees * exact.PI / 180
    cos, sin = exact.cos(radians), exact.sin(radians)
    return Matrix([[cos, -sin], [sin, cos]])


def composed(variances: Sequence[Real], orientation: Matrix) -> Matrix:
    """The covariance with these variances along the columns of the orientation.

    >>> composed([fmpq(4), fmpq(1)], rotation(fmpq(45)))
    Matrix([[5/2, 3/2], [3/2, 5/2]])
    """
    p, rows = len(variances), orientation.rows
    stretched = [list(map(mul, row, variances)) for row in rows]
    sigma: list[list[Real]] = [[fmpq(0)] * p for _ in range(p)]
    for i, j in combinations_with_replacement(range(p), 2):
        sigma[i][j] = sigma[j][i] = exact.simplest(dot(stretched[i], rows[j]))
    return Matrix(sigma)


def squared_distance(offset: Matrix, precision: Matrix) -> Real:
    """xᵀΣ⁻¹x for a column x, given Σ⁻¹."""
    return dot(list(offset.entries()), list((precision * offset).entries()))


def dot(u: Sequence[Real], v: Sequence[Real]) -> Real:
    return exact.total(map(mul, u, v))

"""Mahalanobis distances, and the contours on which they are constant."""

from itertools import combinations_with_replacement

import sympy as sp
from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.covariance import as_covariance, as_positive, as_vector
from exactcov.symbolic import square_root, to_sympy


def mahalanobis(
    x: object, covariance: object, mean: object = None, *, squared: bool = False
) -> sp.Expr:
    """The distance sqrt((x - μ)ᵀΣ⁻¹(x - μ)), or its square: the level of the contour through x.

    >>> mahalanobis([4, 0], "diag(4, 1)"), mahalanobis([4, 0], "diag(4, 1)", squared=True)
    (2, 4)
    """
    sigma = as_covariance(covariance, "covariance")
    p = sigma.shape[0]
    offset = Matrix.column(as_vector(x, p, "point")) - Matrix.column(_centre(mean, p))
    level = (offset.T * sigma.inverse() * offset)[0, 0]
    if exact.is_zero(level):
        return sp.S.Zero
    return to_sympy(level) if squared else square_root(to_sympy(level))


def contour_equation(sigma: Matrix, c: object, mean: object) -> sp.Eq:
    p = sigma.shape[0]
    names = "xyz"[:p] if p <= 3 else [f"x{i}" for i in range(1, p + 1)]
    offsets = [sp.Symbol(x) - to_sympy(m) for x, m in zip(names, _centre(mean, p), strict=True)]
    precision = sigma.inverse()
    terms = (
        to_sympy(precision[i, j] * (1 if i == j else 2)) * (offsets[i] * offsets[j])
        for i, j in combinations_with_replacement(range(p), 2)
    )
    return sp.Eq(sp.Add(*terms), to_sympy(as_level(c)), evaluate=False)


def as_level(c: object) -> Real:
    return as_positive(c, "level c of a contour")


def _centre(mean: object, p: int) -> list[Real]:
    return [fmpq(0)] * p if mean is None else as_vector(mean, p, "mean")

"""Distances and likelihoods at covariances that are given and not fitted."""

from collections.abc import Sequence

from flint import fmpq

from exactcov import exact, gaussian
from exactcov.analysis.given_groups import Groups, require_groups
from exactcov.errors import InputError
from exactcov.exact import Matrix, Real
from exactcov.interop import (
    SympyNumber,
    as_covariance,
    as_vector,
    listed,
    rows_of,
    to_sympy,
)
from exactcov.plurals import counted


def mahalanobis(
    x: object, covariance: object, mean: object = None, *, squared: bool = False
) -> SympyNumber:
    """The distance sqrt((x - μ)ᵀΣ⁻¹(x - μ)), or its square: the level of the contour through x.

    >>> mahalanobis([4, 0], "diag(4, 1)"), mahalanobis([4, 0], "diag(4, 1)", squared=True)
    (2, 4)
    """
    return to_sympy(exact_mahalanobis(x, covariance, mean, squared=squared))


def exact_mahalanobis(
    x: object, covariance: object, mean: object = None, *, squared: bool = False
) -> Real:
    sigma = as_covariance(covariance, "covariance")
    offset = Matrix.column(as_vector(x, sigma.shape[0], "point"))
    if mean is not None:
        offset -= Matrix.column(as_vector(mean, sigma.shape[0], "mean"))
    level = gaussian.squared_distance(offset, sigma.inverse())
    if exact.is_zero(level):
        return fmpq(0)
    return level if squared else exact.power_product([(level, fmpq(1, 2))])


def loglik(groups: Groups, covariances: Sequence[object]) -> SympyNumber:
    """The log-likelihood at these covariances: one for each group, or a list of one for them all.

    >>> loglik(Groups([8], [[[16, 8], [8, 16]]]), ["diag(2, 2)"]).evalf(6)
    -28.2482
    """
    return to_sympy(exact_loglik(groups, covariances), groups.symbols)


def exact_loglik(groups: Groups, covariances: Sequence[object]) -> Real:
    require_groups(groups)
    matrices = as_covariances(covariances, groups.K)
    if (size := matrices[0].shape[0]) != groups.p:
        raise InputError(
            f"The covariances are {size} by {size}, but there are {counted(groups.p, 'variable')}."
        )
    return gaussian.loglik(groups.counts, groups.matrices, matrices)


def as_covariances(values: object, K: int, notes: list[str] | None = None) -> tuple[Matrix, ...]:
    given = listed(values, "covariances")
    # The rows of a lone matrix could pass for a list of several.
    if len(given) not in (1, K) or all(map(_is_a_row, given)):
        raise InputError(f"Give a list of {counted(K, 'covariance')}, or [Sigma] to share one.")
    matrices = [as_covariance(value, f"covariance {g}", notes) for g, value in enumerate(given, 1)]
    if len({matrix.shape for matrix in matrices}) > 1:
        raise InputError("The covariances differ in size.")
    return tuple(matrices * (K // len(matrices)))


def _is_a_row(value: object) -> bool:
    return len(rows := rows_of(value)) > 1 and len(rows[0]) == 1

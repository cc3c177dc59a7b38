"""The likelihood at parameters that are given and not fitted."""

from collections.abc import Sequence

import sympy as sp
from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Matrix
from exactcov.gaussian.covariance import as_covariance
from exactcov.gaussian.likelihood.groups import Groups, listed, require_groups
from exactcov.plurals import counted
from exactcov.symbolic import log_sum, rows_of, to_sympy


def loglik(groups: Groups, covariances: Sequence[object]) -> sp.Expr:
    """The log-likelihood at these covariances: one for each group, or a list of one for them all.

    >>> loglik(Groups([8], [[[16, 8], [8, 16]]]), ["diag(2, 2)"]).evalf(6)
    -28.2482
    """
    require_groups(groups)
    matrices = as_covariances(covariances, groups.K)
    if (size := matrices[0].shape[0]) != groups.p:
        raise InputError(
            f"The covariances are {size} by {size}, but there are {counted(groups.p, 'variable')}."
        )
    return gaussian_loglik(groups.sizes, groups.matrices, matrices)


def gaussian_loglik(
    sizes: Sequence[int], scatters: Sequence[Matrix], covariances: Sequence[Matrix]
) -> sp.Expr:
    """-(np/2) log 2π - Σ [n_g log|Σ_g| + tr(W_g Σ_g⁻¹)]/2."""
    logs = [(2 * sp.pi, fmpq(-sum(sizes) * covariances[0].shape[0], 2))]
    logs += [(to_sympy(S.det()), fmpq(-n, 2)) for n, S in zip(sizes, covariances, strict=True)]
    traces = ((W * S.inverse()).trace() for W, S in zip(scatters, covariances, strict=True))
    return log_sum(logs) - to_sympy(exact.total(traces)) / 2


def as_covariances(values: object, K: int) -> tuple[Matrix, ...]:
    given = listed(values, "covariances")
    # The rows of a lone matrix could pass for a list of several.
    if len(given) not in (1, K) or all(map(_is_a_row, given)):
        raise InputError(f"Give a list of {counted(K, 'covariance')}, or [Sigma] to share one.")
    matrices = [as_covariance(value, f"covariance {g}") for g, value in enumerate(given, 1)]
    if len({matrix.shape for matrix in matrices}) > 1:
        raise InputError("The covariances differ in size.")
    return tuple(matrices * (K // len(matrices)))


def _is_a_row(value: object) -> bool:
    return len(rows := rows_of(value)) > 1 and len(rows[0]) == 1

"""When twice the log-likelihood ratio is approximately chi-square, and the p-value if so."""

from functools import partial
from typing import Literal

from flint import arb, fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import enclose_matrix
from exactcov.gaussian.likelihood.fits import Fit
from exactcov.gaussian.models import is_nested, simplest_equivalent


def why_not_chi_square(restricted: Fit, full: Fit) -> str | None:
    """The reason that the approximation does not apply to this pair; None if it does."""
    groups = full.groups
    if not is_nested(restricted.model, full.model, groups.p, groups.K):
        return "the restricted model is not contained in the full one"
    if restricted.cov_params == full.cov_params:
        return "the two models are the same here"
    if groups.is_weighted:
        return "fractional weights are not labels fixed in advance"
    if groups.singular:
        return f"the scatter of {groups.name(groups.singular[0])} is singular"
    for fit in (full, restricted):
        if _has_free_axes(simplest_equivalent(fit.model, groups.p, groups.K), restricted):
            return (
                f"the {restricted.model} covariances have a repeated eigenvalue, "
                f"which leaves the axes of {fit.model} unidentified"
            )
    return None


def chi_square_tail(log_ratio: Real, degrees: int) -> Real:
    """The chance that a chi-square variable exceeds twice the log ratio."""
    if log_ratio == 0:
        return fmpq(1)
    return exact.enclosed(partial(_tail, log_ratio, degrees), "chi-square tail", degrees, log_ratio)


def _tail(log_ratio: Real, degrees: int, bits: int) -> arb:
    bits += 128  # a log ratio near 10^30 spends that many before the tail has a correct digit
    with exact.precision(bits):
        ball = exact.enclose(log_ratio, bits).nonnegative_part()
        return ball.gamma_upper(fmpq(degrees, 2), regularized=1)


def chi_square_quantile(probability: Real, degrees: Literal[1, 2]) -> Real:
    """The level of the contour that holds this much of a Gaussian in one or two dimensions."""
    if degrees == 2:
        return -2 * exact.log(1 - probability)
    return exact.enclosed(partial(_quantile, probability), "chi-square quantile", probability)


def _quantile(probability: Real, bits: int) -> arb:
    return 2 * exact.enclose(probability, bits).erfinv() ** 2


def _has_free_axes(model: str, null: Fit) -> bool:
    """Under a spherical null this always holds; under others, if the fit happens to have ties."""
    if model[1:] not in ("EV", "VE"):
        return False
    tied = map(_has_repeated_eigenvalue, null.covariances)
    return any(tied) if model[1:] == "EV" else all(tied)


def _has_repeated_eigenvalue(covariance: Matrix) -> bool:
    """As far as enclosures can tell: a doubt withholds the p-value, which is the safe side."""
    with exact.precision(bits := 1024):
        balls = enclose_matrix(covariance, bits)
        return not all(x.is_finite() for x in balls.eig(nonstop=True))

"""The definitions of the Gaussian likelihood and of its maximum."""

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import is_diagonal
from exactcov.claims.definitions.geometry import is_covariance, is_spherical, mahalanobis
from exactcov.errors import NoValue, unknown_name
from exactcov.exact import Matrix, Real

_LOG_TWO_PI = exact.log(exact.PI * 2)


def mean(points: Matrix) -> Matrix:
    """The mean of the rows."""
    n = points.shape[0]
    return points.T * Matrix.column([fmpq(1, n)] * n)


def scatter(points: Matrix, centre: Matrix) -> Matrix:
    """The sum of (x - μ)(x - μ)ᵀ over the rows x."""
    deviations = points - Matrix.column([fmpq(1)] * points.shape[0]) * centre.T
    return deviations.T * deviations


def as_scatter(scatter: Matrix) -> Matrix:
    if not scatter.is_symmetric():
        raise NoValue("A scatter matrix must be symmetric.")
    return scatter


def loglik(sigma: Matrix, scatter: Matrix, n: Real) -> Real:
    """The sum of n log-densities, constants included, from their scatter about the mean."""
    log_det = _LOG_TWO_PI * sigma.shape[0] + exact.log(sigma.det())
    return (exact.times(n, log_det) + (scatter * sigma.inverse()).trace()) * fmpq(-1, 2)


def lik(sigma: Matrix, scatter: Matrix, n: Real) -> Real:
    return exact.exp(loglik(sigma, scatter, n))


def density(x: Matrix, mean: Matrix, sigma: Matrix) -> Real:
    normaliser = exact.sqrt((sigma * (exact.PI * 2)).det())
    return exact.divide(exact.exp(mahalanobis(x, mean, sigma) * fmpq(-1, 2)), normaliser)


def is_mle(sigma: Matrix, scatter: Matrix, n: Real, structure: str) -> bool:
    """Σ has the structure, and the score nΣ - S vanishes along every direction that keeps it.

    That is enough: each structure is a linear space of precisions, where the log-likelihood is
    concave.
    """
    score = sigma * n - scatter
    match structure:
        case "full":
            stationary = exact.equal(sigma * n, scatter)
        case "diagonal":
            stationary = is_diagonal(sigma) and all(map(exact.is_zero, score.diagonal()))
        case "spherical":
            stationary = is_spherical(sigma) and exact.is_zero(score.trace())
        case _:
            raise unknown_name("structure", structure, ["full", "diagonal", "spherical"])
    return stationary and is_covariance(sigma)

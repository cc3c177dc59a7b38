"""The definitions of volume, shape and orientation, from which printed statements are decided."""

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import has_symbols, is_diagonal
from exactcov.errors import NoValue, Undecided
from exactcov.exact import Matrix, Real


def volume(sigma: Matrix) -> Real:
    """λ = |Σ|^(1/p)."""
    return exact.power(sigma.det(), fmpq(1, sigma.shape[0]))


def eigenvalues(sigma: Matrix) -> Matrix:
    return Matrix.column(sigma.eigenvalues())


def shape(sigma: Matrix) -> Matrix:
    """A, with its entries in decreasing order."""
    return Matrix.diag(sigma.eigenvalues()) / volume(sigma)


def semiaxes(sigma: Matrix, level: Real = fmpq(1)) -> Matrix:  # noqa: B008
    return Matrix.column([exact.sqrt(level * variance) for variance in sigma.eigenvalues()])


def axis_ratio(sigma: Matrix) -> Real:
    variances = sigma.eigenvalues()
    return exact.sqrt(exact.divide(variances[0], variances[-1]))


def ellipsoid_volume(sigma: Matrix, level: Real) -> Real:
    """The contour is the unit ball's image under (cΣ)^(1/2)."""
    return _unit_ball(sigma.shape[0]) * exact.sqrt((sigma * level).det())


def _unit_ball(p: int) -> Real:
    return fmpq(p + 1) if p < 2 else _unit_ball(p - 2) * exact.PI * fmpq(2, p)


def rotation(angle: Real) -> Matrix:
    cos, sin = exact.cos(angle), exact.sin(angle)
    return Matrix([[cos, -sin], [sin, cos]])


def mahalanobis(x: Matrix, mean: Matrix, sigma: Matrix) -> Real:
    """The squared distance, which is the level of the contour through x."""
    if x.shape[1] != 1:
        raise NoValue("A point must be a vector.")
    return ((x - mean).T * sigma.inverse() * (x - mean))[0, 0]


def is_covariance(sigma: Matrix) -> bool:
    return sigma.is_positive_definite()


def as_covariance(sigma: Matrix) -> Matrix:
    """A matrix of symbols is refused only if it is shown to fail."""
    try:
        if not is_covariance(sigma):
            raise NoValue("This needs a covariance: a symmetric, positive-definite matrix.")
    except Undecided:
        if not has_symbols(sigma):
            raise
    return sigma


def is_orthogonal(d: Matrix) -> bool:
    return d.shape[0] == d.shape[1] and exact.equal(d.T * d, Matrix.identity(d.shape[0]))


def is_spherical(sigma: Matrix) -> bool:
    return is_diagonal(sigma) and all(exact.equal(v, sigma[0, 0]) for v in sigma.diagonal())


# The next three test the matrices themselves, never a computed A or D, so they need no
# eigenvalues and stay right when eigenvalues repeat.


def same_shape(a: Matrix, b: Matrix) -> bool:
    """The spectra are proportional exactly when tr(Σ^k)/tr(Σ)^k agree for k up to p."""
    return a.shape == b.shape and all(
        exact.equal(
            a.power(k).trace() * exact.power(b.trace(), fmpq(k)),
            b.power(k).trace() * exact.power(a.trace(), fmpq(k)),
        )
        for k in range(2, a.shape[0] + 1)
    )


def same_axes(a: Matrix, b: Matrix) -> bool:
    """Symmetric matrices have a common set of principal axes exactly when they commute."""
    return exact.equal(a * b, b * a)


def proportional(a: Matrix, b: Matrix) -> bool:
    return exact.equal(a * b.trace(), b * a.trace())

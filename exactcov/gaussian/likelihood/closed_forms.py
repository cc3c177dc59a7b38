"""The eight models whose maxima are averages of scatters, or p-th roots of their determinants."""

from collections.abc import Sequence

from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.estimate import Determinant, Estimate, exact_estimate
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.symbolic import power_product, to_sympy


def restricted_to(structure: str, scatter: Matrix) -> Matrix:
    """The spherical (II), diagonal (EI, VI) or whole part of a scatter: all that a model sees."""
    p = scatter.shape[0]
    if structure == "II":
        return Matrix.diag([scatter.trace() * fmpq(1, p)] * p)
    return Matrix.diag(scatter.diagonal()) if structure.endswith("I") else scatter


def shared(groups: Groups, structure: str) -> Estimate:
    """EII, EEI and EEE: the pooled scatter over n."""
    pooled = restricted_to(structure, groups.pooled)
    determinant = pooled.det() * fmpq(1, groups.n**groups.p)
    K = groups.K
    return exact_estimate([fmpq(1, groups.n)] * K, [pooled] * K, determinants=[determinant] * K)


def separate(groups: Groups, structure: str) -> Estimate:
    """VII, VVI and VVV: each scatter over its own size."""
    scatters = [restricted_to(structure, W) for W in groups.matrices]
    return exact_estimate([fmpq(1, size) for size in groups.sizes], scatters)


def rescaled(groups: Groups, structure: str) -> Estimate:
    """EVI and EVV: each scatter rescaled to the average volume."""
    scatters = [restricted_to(structure, W) for W in groups.matrices]
    scales, shapes, determinant = equal_volumes(scatters, groups.n)
    return exact_estimate(scales, shapes, determinants=[determinant] * groups.K)


def equal_volumes(
    scatters: Sequence[Matrix], n: int
) -> tuple[list[Real], list[Matrix], Determinant]:
    """The scales, matrices and determinant of (sum r_h / n) W_g / r_g, where r_g = |W_g|^(1/p).

    A zero scatter gets a sphere.
    """
    p = scatters[0].shape[0]
    volumes = [exact.power(W.det(), fmpq(1, p)) for W in scatters]
    volume = exact.total(volumes) * fmpq(1, n)
    shapes = [W if r else Matrix.identity(p) for W, r in zip(scatters, volumes, strict=True)]
    scales = [exact.divide(volume, r) if r else volume for r in volumes]
    # A sum of unlike roots is left as a power: multiplied out, it could have millions of terms.
    determinant: Determinant = (
        exact.power(volume, p)
        if len(exact.terms_of(volume)) == 1
        else power_product([(to_sympy(volume), p)])
    )
    return scales, shapes, determinant

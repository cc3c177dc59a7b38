"""The eight models whose maxima are averages of scatters, or p-th roots of their determinants."""

from collections.abc import Sequence

from flint import fmpq

from exactcov import exact
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.estimate import Estimate, Proof, exact_estimate
from exactcov.gaussian.likelihood.groups import Groups


def restricted_to(structure: str, scatter: Matrix) -> Matrix:
    """The spherical (II), diagonal (EI, VI) or whole part of a scatter: all that a model sees."""
    p = scatter.shape[0]
    if structure == "II":
        return Matrix.diag([scatter.trace() * fmpq(1, p)] * p)
    return Matrix.diag(scatter.diagonal()) if structure.endswith("I") else scatter


def shared(groups: Groups, structure: str) -> Estimate:
    """EII, EEI and EEE: the pooled scatter over n."""
    pooled, n, K = restricted_to(structure, groups.pooled), groups.total, groups.K
    determinant = pooled.det() / n**groups.p
    return exact_estimate([1 / n] * K, [pooled] * K, "exact", [determinant] * K)


def separate(groups: Groups, structure: str) -> Estimate:
    """VII, VVI and VVV: each scatter over its own size."""
    scatters = [restricted_to(structure, W) for W in groups.matrices]
    return averaged(scatters, groups.counts, "exact")


def averaged(scatters: Sequence[Matrix], sizes: Sequence[Real], proof: Proof) -> Estimate:
    p = scatters[0].shape[0]
    determinants = [W.det() / size**p for W, size in zip(scatters, sizes, strict=True)]
    return exact_estimate([1 / size for size in sizes], scatters, proof, determinants)


def rescaled(groups: Groups, structure: str) -> Estimate:
    """EVI and EVV: each scatter rescaled to the average volume."""
    return equal_volumes(
        [restricted_to(structure, W) for W in groups.matrices], groups.total, "exact"
    )


def equal_volumes(scatters: Sequence[Matrix], n: Real, proof: Proof) -> Estimate:
    """(sum r_h / n) W_g / r_g, where r_g = |W_g|^(1/p). A zero scatter gets a sphere."""
    p = scatters[0].shape[0]
    volume = exact.total(map(volume_of, scatters)) / n
    shapes = [W if W.trace() else Matrix.identity(p) for W in scatters]
    terms = len(exact.terms_of(volume))
    # Sums of many unlike roots are kept whole: multiplied out, they could have millions of terms.
    scales = [
        exact.divide(volume, volume_of(W))
        if terms == 1 or (terms == 2 and p <= 3)
        else exact.held_product([(volume, 1), (W.det(), fmpq(-1, p))])
        for W in shapes
    ]
    determinant = exact.power(volume, p) if terms == 1 else exact.held_product([(volume, p)])
    return exact_estimate(scales, shapes, proof, [determinant] * len(scatters))


def volume_of(scatter: Matrix) -> Real:
    return exact.power(scatter.det(), fmpq(1, scatter.shape[0]))

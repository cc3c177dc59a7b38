"""EEV and VEV: each group keeps its own principal axes, so only eigenvalues are left to fit.

On the eigenvalues in descending order these models are EEI and VEI.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import add

from flint import arb_mat

from exactcov import exact
from exactcov.exact import Form, Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import diagonal_matrix
from exactcov.gaussian.likelihood.enclosed_spectrum import scatter_spectrum
from exactcov.gaussian.likelihood.estimate import (
    Enclosures,
    Estimate,
    Matrices,
    enclosures_of,
    estimate_from,
)
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.shared_shape import shared_shape
from exactcov.gaussian.spectrum import Spectrum

_MAX_SURDS = 12  # irrational eigenvalues; with more, multiplied-out forms grow too long to use


def equal_spectra(groups: Groups) -> Estimate:
    """EEV: every group gets the sum of the sorted eigenvalues, over n."""
    spectra = [scatter_spectrum(W) for W in groups.matrices]
    eigenvalues = _eigenvalues(spectra)
    variances: Matrices
    if callable(eigenvalues):
        variances = partial(_averaged, eigenvalues, groups.total)
        sums = (exact.total(same) for same in zip(*(s.eigenvalues for s in spectra), strict=True))
        determinant = exact.held_product(
            [*((total, 1) for total in sums), (groups.total, -groups.p)]
        )
    else:
        variances = [reduce(add, eigenvalues) / groups.total] * groups.K
        determinant = variances[0].det()
    covariances = _turned_back(variances, eigenvalues, spectra)
    estimate = estimate_from(covariances, groups.K, "exact", [determinant] * groups.K)
    return _noting_free_axes(estimate, groups, spectra)


def proportional_spectra(groups: Groups) -> Estimate:
    """VEV: the sorted eigenvalues share one shape."""
    spectra = [scatter_spectrum(W) for W in groups.matrices]
    eigenvalues = _eigenvalues(spectra)
    variances = shared_shape(groups, eigenvalues)
    determinants = estimate_from(variances, groups.K, "global").determinants
    covariances = _turned_back(variances, eigenvalues, spectra)
    estimate = estimate_from(covariances, groups.K, "global", determinants)
    return _noting_free_axes(estimate, groups, spectra)


def _eigenvalues(spectra: Sequence[Spectrum]) -> Matrices:
    """As diagonal matrices, which are exact if a few square roots can write them."""
    surds = [value for s in spectra for value in s.eigenvalues if isinstance(value, Form)]
    unwritten = (exact.contains(exact.unfolded(x), "root", "enclosed") for x in surds)
    if len(surds) > _MAX_SURDS or any(unwritten):
        return partial(_eigenvalue_balls, spectra)
    return [Matrix.diag(map(exact.unfolded, s.eigenvalues)) for s in spectra]


def _eigenvalue_balls(spectra: Sequence[Spectrum], bits: int) -> list[arb_mat]:
    return [diagonal_matrix(s.eigenvalue_balls(bits)) for s in spectra]


def _averaged(eigenvalues: Enclosures, n: Real, bits: int) -> list[arb_mat]:
    balls = eigenvalues(bits)
    return [reduce(add, balls) / exact.enclose(n, bits)] * len(balls)


def _turned_back(
    variances: Matrices, eigenvalues: Matrices, spectra: Sequence[Spectrum]
) -> Matrices:
    if callable(variances) or callable(eigenvalues):
        return partial(_turned_balls, enclosures_of(variances), spectra)
    return [
        reduce(add, map(Matrix.__mul__, _projections(s.matrix, values.diagonal()), V.diagonal()))
        for V, values, s in zip(variances, eigenvalues, spectra, strict=True)
    ]


def _turned_balls(variances: Enclosures, spectra: Sequence[Spectrum], bits: int) -> list[arb_mat]:
    axes = (s.axis_balls(bits) for s in spectra)
    return [D * V * D.transpose() for D, V in zip(axes, variances(bits), strict=True)]


def _projections(scatter: Matrix, eigenvalues: Sequence[Real]) -> list[Matrix]:
    """d d^T for each axis d, which unlike d itself needs no further square root."""
    unit, found = Matrix.identity(len(eigenvalues)), []
    for value in dict.fromkeys(eigenvalues):
        space = unit
        for other in dict.fromkeys(x for x in eigenvalues if x != value):
            space = space * (scatter - unit * other) / (value - other)
        for _ in range(eigenvalues.count(value) - 1):
            k = next(k for k, x in enumerate(space.diagonal()) if not exact.is_zero(x))
            direction = Matrix.column(space.rows[k])
            found.append(direction * direction.T * exact.divide(1, space[k, k]))
            space -= found[-1]
        found.append(space)
    return found


def _noting_free_axes(estimate: Estimate, groups: Groups, spectra: Sequence[Spectrum]) -> Estimate:
    for g, own in enumerate(spectra):
        if max(own.multiplicities) > 1:
            note = (
                f"The scatter of {groups.name(g)} has a repeated eigenvalue, so other choices "
                "of its axes fit equally well."
            )
            return replace(estimate, note=note)
    return estimate

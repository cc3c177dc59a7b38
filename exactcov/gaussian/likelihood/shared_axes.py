"""EVE and VVE: one set of axes for all groups, the common principal components.

The likelihood can have several local maxima. The best one that a search finds is refined, and is
then proved to be a stationary point: exactly if its entries are rational, else by enclosure.
"""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import combinations
from operator import add

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from exactcov import exact
from exactcov.errors import TooLarge, Undecided
from exactcov.exact import Matrix
from exactcov.gaussian.likelihood import closed_forms
from exactcov.gaussian.likelihood.axes_equations import AxesProfile, along_axes, volume
from exactcov.gaussian.likelihood.balls import diagonal, enclose_matrix, identity
from exactcov.gaussian.likelihood.estimate import (
    Estimate,
    enclosures_of,
    estimate_from,
    exact_estimate,
)
from exactcov.gaussian.likelihood.existence import null_space, rational_matrix
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.newton import (
    StationaryPoint,
    descend,
    precisions,
    simple_fraction,
)
from exactcov.gaussian.spectrum import Spectrum, spectrum
from exactcov.symbolic import enclose

MAX_VARIABLES = 30


def shared_axes(groups: Groups, equal_volumes: bool, rivals: Sequence[Estimate]) -> Estimate:
    """`rivals` are fits of smaller models: the search starts from their axes too, so beats them."""
    if groups.p > MAX_VARIABLES:
        raise TooLarge(f"Shared axes are searched for in at most {MAX_VARIABLES} dimensions.")
    spectra = {g: spectrum(W) for g, W in enumerate(groups.matrices)}
    # A spherical scatter looks the same along all axes, so it has no say in them.
    spectra = {g: own for g, own in spectra.items() if len(own.multiplicities) > 1}
    symmetries = _symmetries(list(spectra.values()))
    sizes = None if equal_volumes else tuple(groups.sizes[g] for g in spectra)
    scatters = enclosures_of([groups.matrices[g] for g in spectra])
    profiles: list[AxesProfile] = []
    for bits in precisions(groups.height):
        with exact.precision(bits):
            profiles = profiles or [
                AxesProfile.about(axes, scatters, sizes, symmetries)
                for axes in _search(groups, spectra, sizes, rivals)
            ]
            profiles = [descend(profile, bits) for profile in profiles]
            best = min(profiles, key=lambda profile: profile.value().mid())
            if estimate := _rational_optimum(groups, best, bits):
                return estimate
            point = StationaryPoint(best, bits)
            if point.is_proved() and best.holds_every_symmetry(point.box(), symmetries):
                covariances = partial(_covariance_balls, groups.sizes, groups.matrices, point)
                return estimate_from(covariances, groups.K, "local")
    raise Undecided("the best axes found could not be proved a stationary point")


def _search(
    groups: Groups,
    spectra: dict[int, Spectrum],
    sizes: tuple[int, ...] | None,
    rivals: Sequence[Estimate],
) -> list[arb_mat]:
    from exactcov.gaussian.likelihood.axes_search import promising_axes  # loads NumPy

    bits = ctx.prec
    scatters = {g: enclose_matrix(own.matrix, bits) for g, own in spectra.items()}
    eigenvalues = {
        g: [enclose(value, bits) for value in dict.fromkeys(own.eigenvalues) if value != 0]
        for g, own in spectra.items()
    }
    guides = [*list(scatters.values())[:20], *(_blend(rival, bits) for rival in rivals)]
    found = promising_axes(list(scatters.values()), sizes, list(eigenvalues.values()), guides)
    for g in spectra.keys() & set(groups.singular):
        variances = diagonal(found[0].transpose() * scatters[g] * found[0])
        if not min(v.mid() for v in variances) > eigenvalues[g][-1] * 1e-12:
            raise Undecided(
                f"the scatter of {groups.name(g)} is singular, and the likelihood kept rising "
                "as that group's shape flattened, so there may be no maximum"
            )
    return found


def _blend(estimate: Estimate, bits: int) -> arb_mat:
    """A mixture of covariances with shared axes, in which their eigenvalues are unlikely to tie."""
    balls = (
        arb_mat([[enclose(x, bits) for x in row] for row in sigma.tolist()])
        for sigma in estimate.covariances[:5]
    )
    return reduce(add, (M * (arb(g + 2).sqrt() / M.trace()) for g, M in enumerate(balls)))


def _symmetries(spectra: Sequence[Spectrum]) -> list[fmpq_mat]:
    """A basis of the skew matrices that commute with every scatter."""
    scatters = [rational_matrix(own.matrix) for own in spectra]
    if any(max(own.multiplicities) == 1 for own in spectra):
        return []
    p = scatters[0].nrows()
    basis = [fmpq_mat(p, p) for _ in range(p * (p - 1) // 2)]
    for X, (i, j) in zip(basis, combinations(range(p), 2), strict=True):
        X[j, i], X[i, j] = 1, -1
    for W in scatters:
        kernel = null_space([fmpq_mat([(X * W - W * X).entries() for X in basis]).transpose()])
        if kernel.ncols() == 0:
            return []
        combined = kernel.transpose() * fmpq_mat([X.entries() for X in basis])
        basis = [fmpq_mat(p, p, row) for row in combined.tolist()]
    return basis


def _rational_optimum(groups: Groups, profile: AxesProfile, bits: int) -> Estimate | None:
    """Simple fractions near the optimum, if they satisfy its equations exactly."""
    axes, fitted = profile.axes(), []
    for W in groups.matrices:
        trace = W.trace() or fmpq(1)
        balls = along_axes(W / trace, axes)
        entries = []
        for ball in balls.entries():
            if (entry := simple_fraction(ball, bits)) is None:
                return None
            entries.append(entry * trace)
        fitted.append(Matrix(fmpq_mat(groups.p, groups.p, entries).tolist()))
    if not _share_axes_of(fitted, groups.matrices):
        return None
    if profile.sizes is None:
        scales, shapes, determinant = closed_forms.equal_volumes(fitted, groups.n)
        determinants = [determinant] * groups.K
    else:
        scales, shapes, determinants = [fmpq(1, n) for n in groups.sizes], fitted, None
    torques = (
        (F.inverse() * W - W * F.inverse()) / c
        for c, F, W in zip(scales, shapes, groups.matrices, strict=True)
    )
    if not all(map(exact.is_zero, reduce(add, torques).entries())):
        return None
    return exact_estimate(scales, shapes, "local", determinants)


def _share_axes_of(fitted: Sequence[Matrix], scatters: Sequence[Matrix]) -> bool:
    """Whether some axes make each fitted matrix diagonal, with its scatter's variances."""
    matrices = list(map(rational_matrix, fitted))
    if any(F.transpose() != F for F in matrices):
        return False
    if any(F * G != G * F for F, G in combinations(matrices, 2)):
        return False
    blend = reduce(add, (F * (1009 + g) ** (g + 1) for g, F in enumerate(matrices)))
    # For the minimal polynomial m of the blend, the derivative of m(blend) in the direction R
    # vanishes just when R is zero within each eigenspace.
    coefficients, p = blend.minpoly().coeffs(), blend.nrows()
    unit = rational_matrix(Matrix.identity(p))
    for F, W in zip(matrices, scatters, strict=True):
        residual, value, derivative = rational_matrix(W) - F, fmpq_mat(p, p), fmpq_mat(p, p)
        for c in reversed(coefficients):
            value, derivative = value * blend + unit * c, derivative * blend + value * residual
        if any(derivative.entries()):
            return False
    return True


def _covariance_balls(
    sizes: Sequence[int], scatters: Sequence[Matrix], point: StationaryPoint[AxesProfile], bits: int
) -> list[arb_mat]:
    axes = point.objective.axes(point.offset(bits))
    fitted = [along_axes(W, axes) for W in scatters]
    if point.objective.sizes is not None:
        return [F / size for F, size in zip(fitted, sizes, strict=True)]
    volumes = [
        arb(0) if F.trace().is_zero() else volume(axes.transpose() * F * axes) for F in fitted
    ]
    shared = sum(volumes, arb(0)) / sum(sizes)
    return [
        identity(axes.nrows()) * shared if r.is_zero() else F * (shared / r)
        for F, r in zip(fitted, volumes, strict=True)
    ]

"""EVE and VVE: one set of axes for all groups, the common principal components.

The likelihood can have several local maxima. The best one that a search finds is refined, and is
then proved to be a stationary point: exactly if its entries are rational, else by enclosure.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations
from operator import add

from flint import arb, arb_mat, ctx, fmpq

from exactcov import exact
from exactcov.errors import TooLarge, Undecided
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood import closed_forms
from exactcov.gaussian.likelihood.axes_equations import AxesProfile, along_axes, volume
from exactcov.gaussian.likelihood.ball_matrices import (
    balls_of,
    diagonal,
    enclose_matrix,
    identity,
    midpoints,
)
from exactcov.gaussian.likelihood.enclosed_spectrum import scatter_spectrum
from exactcov.gaussian.likelihood.estimate import Enclosures, Estimate, enclosures_of, estimate_from
from exactcov.gaussian.likelihood.existence import rational_matrix
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.newton import StationaryPoint, descend, precisions
from exactcov.gaussian.likelihood.subspaces import block_of_each_axis, invariant_blocks, whole_space
from exactcov.gaussian.spectrum import Spectrum

MAX_VARIABLES = 30
_FIRST_RIDGE = fmpq(1, 2**20)  # as a share of the trace


def shared_axes(groups: Groups, equal_volumes: bool, rivals: Sequence[Estimate]) -> Estimate:
    """`rivals` are fits of smaller models: the search starts from their axes too, so beats them."""
    if groups.p > MAX_VARIABLES:
        raise TooLarge(f"Shared axes are searched for in at most {MAX_VARIABLES} dimensions.")
    if groups.is_enclosed and groups.singular:
        raise Undecided(f"{_singular(groups, groups.singular[0])}, and the weights are irrational")
    spectra = {g: scatter_spectrum(W) for g, W in enumerate(groups.matrices)}
    # A spherical scatter looks the same along all axes, so it has no say in them.
    spectra = {g: own for g, own in spectra.items() if len(own.multiplicities) > 1}
    with exact.precision((schedule := precisions(groups.height))[0]):
        guides = [enclose_matrix(own.matrix, ctx.prec) for own in list(spectra.values())[:20]]
        guides += [_blend(rival, ctx.prec) for rival in rivals]
        profiles = _search(groups, spectra, equal_volumes, whole_space(groups.p), guides)
        if blocks := invariant_blocks(list(spectra.values())):
            profiles = _search(groups, spectra, equal_volumes, blocks, []) + profiles
    for bits in schedule:
        with exact.precision(bits):
            if bits == schedule[1]:  # the plain descent has failed
                profiles = [_down_the_valley(profile, spectra.values()) for profile in profiles]
            profiles = [descend(profile, bits) for profile in profiles]
            best = _first_best(profiles, bits)
            if not groups.is_enclosed and (estimate := _rational_optimum(groups, best, bits)):
                return estimate
        if (point := StationaryPoint(best, bits)).is_proved():
            covariances = partial(_covariance_balls, groups.counts, groups.matrices, point)
            return estimate_from(covariances, groups.K, "local")
    failure = "the best axes found could not be proved a stationary point"
    for g in groups.singular:
        if g in spectra:
            raise Undecided(f"{_singular(groups, g)}, and {failure}, so there may be no maximum")
    raise Undecided(failure)


def _singular(groups: Groups, g: int) -> str:
    return f"the scatter of {groups.name(g)} is singular"


def _search(
    groups: Groups,
    spectra: dict[int, Spectrum],
    equal_volumes: bool,
    blocks: Spectrum,
    guides: Sequence[arb_mat],
) -> list[AxesProfile]:
    from exactcov.gaussian.likelihood.axes_search import promising_axes  # loads NumPy

    bits, sizes = ctx.prec, None if equal_volumes else tuple(groups.counts[g] for g in spectra)
    scatters = enclosures_of([own.matrix for own in spectra.values()])
    basis = blocks.axis_balls(bits)
    turned = [basis.transpose() * W * basis for W in scatters(bits)]
    eigenvalues = list(map(_positive_eigenvalues, spectra.values()))
    weights = None if sizes is None else balls_of(sizes)
    found = promising_axes(turned, weights, eigenvalues, guides, block_of_each_axis(blocks))
    for g, W, own in zip(spectra, turned, eigenvalues, strict=True):
        variances = diagonal(found[0].transpose() * W * found[0])
        if g in groups.singular and not all(v > own[-1] * 1e-12 for v in variances):
            raise Undecided(
                f"{_singular(groups, g)}, and the likelihood kept rising "
                "as that group's shape flattened, so there may be no maximum"
            )
    return [AxesProfile(scatters, sizes, blocks, midpoints(frame)) for frame in found]


def _positive_eigenvalues(own: Spectrum) -> list[arb]:
    return [
        exact.enclose(value, ctx.prec) for value in dict.fromkeys(own.eigenvalues) if value != 0
    ]


def _down_the_valley(profile: AxesProfile, spectra: Iterable[Spectrum]) -> AxesProfile:
    """Nearly singular scatters make a valley too narrow and curved for Newton's steps. Adding a
    multiple of I widens it, and its lowest point can be followed as that ridge shrinks."""
    flatness = min(own[-1] / own[0] for own in map(_positive_eigenvalues, spectra))
    followed, ridge = profile, _FIRST_RIDGE
    while ridge > flatness:
        widened = replace(followed, scatters=partial(_with_ridge, profile.scatters, ridge))
        followed = replace(descend(widened, ridge.height_bits() * 2), scatters=profile.scatters)
        ridge /= 64
    return followed if followed.value() < profile.value() else profile


def _with_ridge(scatters: Enclosures, ridge: fmpq, bits: int) -> list[arb_mat]:
    return [W + identity(W.nrows()) * (W.trace() * ridge) for W in scatters(bits)]


def _first_best(profiles: Sequence[AxesProfile], bits: int) -> AxesProfile:
    """Among ties the first, which lies within blocks if any does."""
    values = [profile.value().mid() for profile in profiles]
    least = min(values)
    bound = least + abs(least) * arb(2) ** (-3 * bits // 4)
    return next(profile for profile, v in zip(profiles, values, strict=True) if not v > bound)


def _blend(estimate: Estimate, bits: int) -> arb_mat:
    """A mixture of covariances with shared axes, in which their eigenvalues are unlikely to tie."""
    balls = (enclose_matrix(sigma, bits) for sigma in estimate.covariances[:5])
    return reduce(add, (M * (arb(g + 2).sqrt() / M.trace()) for g, M in enumerate(balls)))


def _rational_optimum(groups: Groups, profile: AxesProfile, bits: int) -> Estimate | None:
    """Simple fractions near the optimum, if they satisfy its equations exactly."""
    axes, p, fitted = profile.axes(), groups.p, []
    for W in groups.matrices:
        trace = W.trace() or fmpq(1)
        balls = along_axes(W / trace, axes)
        entries = []
        for ball in balls.entries():
            if (entry := exact.simple_fraction(ball, bits)) is None:
                return None
            entries.append(entry * trace)
        fitted.append(Matrix(entries[i : i + p] for i in range(0, p * p, p)))
    if not _share_axes_of(fitted, groups.matrices):
        return None
    weights = map(closed_forms.volume_of, fitted) if profile.sizes is None else groups.counts
    torques = (
        (F.inverse() * W - W * F.inverse()) * weight
        for weight, F, W in zip(weights, fitted, groups.matrices, strict=True)
        if W.trace()
    )
    if not all(map(exact.is_zero, reduce(add, torques).entries())):
        return None
    if profile.sizes is None:
        return closed_forms.equal_volumes(fitted, groups.total, "local")
    return closed_forms.averaged(fitted, groups.counts, "local")


def _share_axes_of(fitted: Sequence[Matrix], scatters: Sequence[Matrix]) -> bool:
    """Whether some axes make each fitted matrix diagonal, with its scatter's variances."""
    if not all(F.is_rational and F.is_symmetric() for F in fitted):
        return False
    if any(F * G != G * F for F, G in combinations(fitted, 2)):
        return False
    blend = reduce(add, (F * (1009 + g) ** (g + 1) for g, F in enumerate(fitted)))
    # For the minimal polynomial m of the blend, the derivative of m(blend) in the direction W - F
    # vanishes just when W - F is zero within each eigenspace.
    coefficients = rational_matrix(blend).minpoly().coeffs()
    unit = Matrix.identity(blend.shape[0])
    for F, W in zip(fitted, scatters, strict=True):
        value = derivative = unit * 0
        for c in reversed(coefficients):
            value, derivative = value * blend + unit * c, derivative * blend + value * (W - F)
        if not all(map(exact.is_zero, derivative.entries())):
            return False
    return True


def _covariance_balls(
    sizes: Sequence[Real],
    scatters: Sequence[Matrix],
    point: StationaryPoint[AxesProfile],
    bits: int,
) -> list[arb_mat]:
    axes = point.objective.axes(point.offset(bits))
    fitted = [along_axes(W, axes) for W in scatters]
    if point.objective.sizes is not None:
        return [F / size for F, size in zip(fitted, balls_of(sizes), strict=True)]
    volumes = [
        arb(0) if F.trace().is_zero() else volume(axes.transpose() * F * axes) for F in fitted
    ]
    shared = sum(volumes, arb(0)) / sum(balls_of(sizes))
    return [
        identity(axes.nrows()) * shared if r.is_zero() else F * (shared / r)
        for F, r in zip(fitted, volumes, strict=True)
    ]

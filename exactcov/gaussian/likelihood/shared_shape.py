"""VEI, VEE and VEV: one shape, and a volume for each group.

For weights s, put C = sum(s_g W_g)/n and Sigma_g = C/s_g. The maximum is where the weights minimise
n log|C| - p sum(n_g log s_g), which is convex in log s: any stationary point is the global maximum.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import add
from typing import Self

from flint import arb, arb_mat, ctx, fmpq

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import balls_of, midpoint
from exactcov.gaussian.likelihood.estimate import Enclosures, Matrices, enclosures_of
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.newton import StationaryPoint, descend, precisions


@dataclass(frozen=True)
class VolumesProfile:
    """The convex function, in the logarithms of all weights but the first, which stays 1."""

    sizes: tuple[Real, ...]
    scatters: Enclosures
    weights: tuple[fmpq, ...]

    @property
    def size(self) -> int:
        return len(self.sizes) - 1

    def weights_at(self, offset: arb_mat) -> list[arb]:
        steps = [arb(0), *offset.entries()]
        return [weight * step.exp() for weight, step in zip(self.weights, steps, strict=True)]

    def weighted(self, offset: arb_mat) -> list[arb_mat]:
        scatters = self.scatters(ctx.prec)
        return [W * s for W, s in zip(scatters, self.weights_at(offset), strict=True)]

    def value(self) -> arb:
        total = reduce(add, self.weighted(arb_mat(self.size, 1)))
        sizes = balls_of(self.sizes)
        logs = sum(size * arb(s).log() for size, s in zip(sizes, self.weights, strict=True))
        return sum(sizes) * total.det().log() - total.nrows() * logs

    def gradient(self, offset: arb_mat) -> arb_mat:
        sizes = balls_of(self.sizes)
        n, pairs = sum(sizes), zip(self._shares(offset), sizes[1:], strict=True)
        return arb_mat([[n * share.trace() - share.nrows() * size] for share, size in pairs])

    def jacobian(self, box: arb_mat) -> arb_mat:
        shares = self._shares(box)
        rows = arb_mat([share.entries() for share in shares])
        columns = arb_mat([share.transpose().entries() for share in shares]).transpose()
        hessian = -(rows * columns)
        for g, share in enumerate(shares):
            hessian[g, g] += share.trace()
        return hessian * sum(balls_of(self.sizes))

    def moved(self, step: arb_mat) -> Self:
        return replace(self, weights=tuple(map(midpoint, self.weights_at(step))))

    def _shares(self, offset: arb_mat) -> list[arb_mat]:
        weighted = self.weighted(offset)
        inverse = reduce(add, weighted).inv(nonstop=True)
        return [inverse * W for W in weighted[1:]]


def shared_shape(groups: Groups, scatters: Matrices) -> Matrices:
    """The covariances at the global maximum, for the part of each scatter that the model sees:
    exactly if that is possible, else by enclosures."""
    known = None if callable(scatters) or groups.is_enclosed else scatters
    sizes, source = groups.counts, enclosures_of(scatters)
    if known and (weights := _two_in_the_plane(sizes, known)):
        return _covariances(sizes, known, weights)
    profile = None
    for bits in precisions(groups.height):
        with exact.precision(bits):
            profile = descend(profile or _equal_traces(sizes, source, bits), bits)
            if known and (weights := _rational_weights(profile, known, bits)):
                return _covariances(sizes, known, weights)
        if (point := StationaryPoint(profile, bits)).is_proved():
            return partial(_covariance_balls, point)
    raise Undecided("the volumes could not be certified within the work limit")


def _equal_traces(sizes: tuple[Real, ...], scatters: Enclosures, bits: int) -> VolumesProfile:
    """The start: the weights that would be right if the shape were a sphere."""
    weights = [size / W.trace() for size, W in zip(balls_of(sizes), scatters(bits), strict=True)]
    return VolumesProfile(
        sizes, scatters, (fmpq(1), *(midpoint(s / weights[0]) for s in weights[1:]))
    )


def _two_in_the_plane(sizes: tuple[Real, ...], scatters: Sequence[Matrix]) -> list[Real] | None:
    """With |W_1 + s W_2| = a + bs + cs^2, the second weight solves a quadratic."""
    if len(sizes) != 2 or scatters[0].shape != (2, 2):
        return None
    (m, n), (first, second) = sizes, scatters
    a, c = first.det(), second.det()
    slope = (m - n) * ((first + second).det() - a - c)
    if not (a and c and all(isinstance(x, fmpq) for x in (a, c, slope))):
        return None
    return [
        fmpq(1),
        exact.divide(exact.sqrt(slope * slope + 16 * m * n * a * c) - slope, 4 * m * c),
    ]


def _rational_weights(
    profile: VolumesProfile, scatters: Sequence[Matrix], bits: int
) -> list[Real] | None:
    """Simple fractions near the minimum, if they satisfy its equations exactly."""
    weights: list[Real] = []
    for weight in profile.weights:
        if not (guess := exact.simple_fraction(arb(weight), bits)):
            return None
        weights.append(guess)
    covariances = _covariances(profile.sizes, scatters, weights)
    for size, W, sigma in zip(profile.sizes, scatters, covariances, strict=True):
        if not exact.equal((sigma.inverse() * W).trace(), W.shape[0] * size):
            return None
    return weights


def _covariances(
    sizes: tuple[Real, ...], scatters: Sequence[Matrix], weights: Sequence[Real]
) -> list[Matrix]:
    total = reduce(add, (W * s for W, s in zip(scatters, weights, strict=True)))
    return [total / (exact.total(sizes) * s) for s in weights]


def _covariance_balls(point: StationaryPoint[VolumesProfile], bits: int) -> list[arb_mat]:
    profile, offset = point.objective, point.offset(bits)
    total, n = reduce(add, profile.weighted(offset)), sum(balls_of(profile.sizes))
    return [total / (n * s) for s in profile.weights_at(offset)]

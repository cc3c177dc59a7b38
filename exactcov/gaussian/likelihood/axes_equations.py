"""The likelihood as a function of shared axes D, in balls: its value, gradient and Jacobian.

With B_g = D^T W_g D and L_g the sum of the logarithms of its diagonal, VVE minimises sum(n_g L_g)
and EVE minimises sum(exp(L_g/p)). Coordinate (i, j) turns axis i towards axis j.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from flint import arb, arb_mat, ctx

from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import (
    balls_of,
    diagonal,
    diagonal_matrix,
    enclose_matrix,
    identity,
    largest,
    midpoints,
    orthonormalised,
)
from exactcov.gaussian.likelihood.closed_forms import restricted_to
from exactcov.gaussian.likelihood.estimate import Enclosures
from exactcov.gaussian.likelihood.subspaces import block_of_each_axis
from exactcov.gaussian.spectrum import Spectrum

Plane = tuple[int, int]


@dataclass(frozen=True)
class AxesProfile:
    """The axes are L F Q: the basis of the blocks, `frame` made orthogonal, and Cayley's
    rotation Q = (I - S/2)^-1 (I + S/2)."""

    scatters: Enclosures
    sizes: tuple[Real, ...] | None  # None under EVE
    blocks: Spectrum
    frame: Matrix

    @cached_property
    def planes(self) -> list[Plane]:
        """The coordinates of the skew matrix S: the turns within blocks."""
        block = block_of_each_axis(self.blocks)
        return [(i, j) for i, j in combinations(range(len(block)), 2) if block[i] == block[j]]

    @property
    def size(self) -> int:
        return len(self.planes)

    def axes(self, offset: arb_mat | None = None) -> arb_mat:
        return self.blocks.axis_balls(ctx.prec) * self._within_blocks(offset)

    def _within_blocks(self, offset: arb_mat | None) -> arb_mat:
        frame = orthonormalised(self._masked(enclose_matrix(self.frame, ctx.prec)))
        if offset is not None:
            skew = arb_mat(frame.nrows(), frame.nrows())
            for (i, j), angle in zip(self.planes, offset.entries(), strict=True):
                skew[j, i], skew[i, j] = angle, -angle
            unit = identity(frame.nrows())
            frame *= (unit - skew / 2).solve(unit + skew / 2, nonstop=True)
        return self._masked(frame)

    def _masked(self, matrix: arb_mat) -> arb_mat:
        """With exact zeros between blocks, where rounding would leave small balls."""
        block = list(enumerate(block_of_each_axis(self.blocks)))
        return arb_mat([[matrix[i, j] if a == b else 0 for j, b in block] for i, a in block])

    def turned(self, axes: arb_mat) -> list[arb_mat]:
        return [axes.transpose() * W * axes for W in self.scatters(ctx.prec)]

    def moved(self, step: arb_mat) -> Self:
        return replace(self, frame=midpoints(self._within_blocks(step)))

    def value(self) -> arb:
        turned = self.turned(self.axes())
        if self.sizes is None:
            return sum(map(volume, turned), arb(0))
        pairs = zip(balls_of(self.sizes), turned, strict=True)
        return sum((n * volume(B).log() for n, B in pairs), arb(0))

    def gradient(self, offset: arb_mat) -> arb_mat:
        turned = self.turned(self.axes(offset))
        return _slopes(turned, self.planes) * arb_mat([[w] for w in self._weights(turned)])

    def jacobian(self, box: arb_mat) -> arb_mat:
        turned = self.turned(self.axes(box))
        p, weights = turned[0].nrows(), self._weights(turned)
        curvature = _curvature(turned, weights, self.planes)
        if self.sizes is None:
            slopes = _slopes(turned, self.planes)
            curvature += slopes * diagonal_matrix(weights) * slopes.transpose() / p
        # A unit change in S turns the axes in that plane alone, to within |S| <= p max|S_ij|.
        error = arb(0, (p * largest(box)).upper())
        slack = [error * sum(map(abs, row), arb(0)) for row in curvature.tolist()]
        return curvature + arb_mat([[e] * self.size for e in slack])

    def _weights(self, turned: Sequence[arb_mat]) -> list[arb]:
        """The derivative in each L_g, times p."""
        return list(map(volume, turned)) if self.sizes is None else balls_of(self.sizes)


def volume(turned: arb_mat) -> arb:
    """The geometric mean of the variances along the axes."""
    return (sum((v.log() for v in diagonal(turned)), arb(0)) / turned.nrows()).exp()


def along_axes(scatter: Matrix, axes: arb_mat) -> arb_mat:
    """The scatter with its covariances between these axes removed."""
    sphere = restricted_to("II", scatter)  # set aside, so that its zeros stay exact
    variances = diagonal(axes.transpose() * enclose_matrix(scatter - sphere, ctx.prec) * axes)
    return enclose_matrix(sphere, ctx.prec) + axes * diagonal_matrix(variances) * axes.transpose()


def _slopes(turned: Sequence[arb_mat], planes: Sequence[Plane]) -> arb_mat:
    """The derivative of each L_g (columns) in each plane (rows)."""
    return arb_mat([[2 * B[i, j] * (1 / B[i, i] - 1 / B[j, j]) for B in turned] for i, j in planes])


def _curvature(turned: Sequence[arb_mat], weights: Sequence[arb], planes: list[Plane]) -> arb_mat:
    """The weighted derivative of the slopes. Two planes interact only through a common axis i."""
    p = turned[0].nrows()
    curvature = arb_mat(len(planes), len(planes))
    for i in range(p):
        block = arb_mat(p, p)
        for B, weight in zip(turned, weights, strict=True):
            v = diagonal(B)
            pulls = diagonal_matrix([1 / v[i] - 1 / other for other in v])
            across = B * 2
            for j in range(p):
                across[j, j] = v[j] - v[i]  # half of a plane's own term; axis j adds the rest
            ratios = arb_mat([[2 * B[j, i] / v[i]] for j in range(p)])
            block += (pulls * across - ratios * ratios.transpose()) * weight
        others = [(sum(plane) - i, k) for k, plane in enumerate(planes) if i in plane]
        for j, row in others:
            for m, column in others:
                curvature[row, column] += block[j, m] if (i < j) == (i < m) else -block[j, m]
    return curvature

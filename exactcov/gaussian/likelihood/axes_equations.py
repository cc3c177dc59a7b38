"""The likelihood as a function of shared axes D, in balls: its value, gradient and Jacobian.

With B_g = D^T W_g D and L_g the sum of the logarithms of its diagonal, VVE minimises sum(n_g L_g)
and EVE minimises sum(exp(L_g/p)). Coordinate (i, j) turns axis i towards axis j.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from flint import arb, arb_mat, ctx, fmpq_mat

from exactcov.exact import Matrix
from exactcov.gaussian.likelihood.balls import (
    diagonal,
    diagonal_matrix,
    enclose_matrix,
    largest,
    midpoint,
    orthonormalised,
)
from exactcov.gaussian.likelihood.closed_forms import restricted_to
from exactcov.gaussian.likelihood.estimate import Enclosures

Plane = tuple[int, int]


@dataclass(frozen=True)
class AxesProfile:
    """The axes are D exp(S), where D is `frame` made orthogonal and S is skew."""

    scatters: Enclosures
    sizes: tuple[int, ...] | None  # None under EVE
    frame: fmpq_mat
    planes: tuple[Plane, ...]  # the coordinates of S that vary; the others stay 0

    @classmethod
    def about(
        cls, axes: arb_mat, scatters: Enclosures, sizes: tuple[int, ...] | None,
        symmetries: Sequence[fmpq_mat],
    ) -> Self:  # fmt: skip
        """A rotation that preserves every scatter changes nothing, so for each one plane is held."""
        planes = _planes(axes.nrows())
        held = _pivots(_orbit_directions(axes, symmetries, planes))
        free = tuple(plane for k, plane in enumerate(planes) if k not in held)
        return cls(scatters, sizes, _midpoints(axes), free)

    @property
    def size(self) -> int:
        return len(self.planes)

    def axes(self, offset: arb_mat | None = None) -> arb_mat:
        centre = orthonormalised(arb_mat(self.frame))
        if offset is None:
            return centre
        skew = arb_mat(centre.nrows(), centre.nrows())
        for (i, j), angle in zip(self.planes, offset.entries(), strict=True):
            skew[j, i], skew[i, j] = angle, -angle
        return centre * skew.exp()

    def turned(self, axes: arb_mat) -> list[arb_mat]:
        return [axes.transpose() * W * axes for W in self.scatters(ctx.prec)]

    def moved(self, step: arb_mat) -> Self:
        return replace(self, frame=_midpoints(self.axes(step)))

    def value(self) -> arb:
        turned = self.turned(self.axes())
        if self.sizes is None:
            return sum(map(volume, turned), arb(0))
        return sum((n * volume(B).log() for n, B in zip(self.sizes, turned, strict=True)), arb(0))

    def gradient(self, offset: arb_mat) -> arb_mat:
        turned = self.turned(self.axes(offset))
        return _slopes(turned, self.planes) * arb_mat([[w] for w in self._weights(turned)])

    def jacobian(self, box: arb_mat) -> arb_mat:
        turned = self.turned(self.axes(box))
        p, weights = turned[0].nrows(), self._weights(turned)
        planes = _planes(p)
        curvature = _curvature(turned, weights, planes)
        if self.sizes is None:
            slopes = _slopes(turned, planes)
            curvature += slopes * diagonal_matrix(weights) * slopes.transpose() / p
        # A unit change in S turns D exp(S) in that plane alone, to within |S| <= p max|S_ij|.
        free = [planes.index(plane) for plane in self.planes]
        rows, error = curvature.tolist(), arb(0, (p * largest(box)).upper())
        slack = [error * sum(map(abs, rows[k]), arb(0)) for k in free]
        return arb_mat([[rows[k][m] + e for m in free] for k, e in zip(free, slack, strict=True)])

    def holds_every_symmetry(self, box: arb_mat, symmetries: Sequence[fmpq_mat]) -> bool:
        """The gradient is orthogonal to each symmetry's direction. If those directions have full
        rank in the held planes, it vanishes there whenever it does in the free ones."""
        axes = self.axes(box)
        held = [plane for plane in _planes(axes.nrows()) if plane not in self.planes]
        return not symmetries or abs(arb_mat(_orbit_directions(axes, symmetries, held)).det()) > 0

    def _weights(self, turned: Sequence[arb_mat]) -> list[arb]:
        """The derivative in each L_g, times p."""
        return list(map(volume, turned) if self.sizes is None else map(arb, self.sizes))


def volume(turned: arb_mat) -> arb:
    """The geometric mean of the variances along the axes."""
    return (sum((v.log() for v in diagonal(turned)), arb(0)) / turned.nrows()).exp()


def along_axes(scatter: Matrix, axes: arb_mat) -> arb_mat:
    """The scatter with its covariances between these axes removed."""
    sphere = restricted_to("II", scatter)  # set aside, so that its zeros stay exact
    variances = diagonal(axes.transpose() * enclose_matrix(scatter - sphere, ctx.prec) * axes)
    return enclose_matrix(sphere, ctx.prec) + axes * diagonal_matrix(variances) * axes.transpose()


def _planes(p: int) -> list[Plane]:
    return list(combinations(range(p), 2))


def _slopes(turned: Sequence[arb_mat], planes: Sequence[Plane]) -> arb_mat:
    """The derivative of each L_g (columns) in each plane (rows)."""
    return arb_mat([[2 * B[i, j] * (1 / B[i, i] - 1 / B[j, j]) for B in turned] for i, j in planes])


def _curvature(turned: Sequence[arb_mat], weights: Sequence[arb], planes: list[Plane]) -> arb_mat:
    """The weighted derivative of the slopes. Two planes interact only through a common axis i."""
    p, index = turned[0].nrows(), {plane: k for k, plane in enumerate(planes)}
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
        others = [(j, index[min(i, j), max(i, j)]) for j in range(p) if j != i]
        for j, row in others:
            for m, column in others:
                curvature[row, column] += block[j, m] if (i < j) == (i < m) else -block[j, m]
    return curvature


def _orbit_directions(
    axes: arb_mat, symmetries: Sequence[fmpq_mat], planes: Sequence[Plane]
) -> list[list[arb]]:
    directions = (axes.transpose() * arb_mat(X) * axes for X in symmetries)
    return [[direction[j, i] for i, j in planes] for direction in directions]


def _pivots(rows: list[list[arb]]) -> set[int]:
    """Columns in which these rows are far from dependent, by elimination."""
    pivots = set()
    while rows:
        row, *rest = rows
        pivots.add(k := max(range(len(row)), key=lambda k: abs(row[k]).mid()))
        rows = [
            [(x - other[k] / row[k] * y).mid() for x, y in zip(other, row, strict=True)]
            for other in rest
        ]
    return pivots


def _midpoints(balls: arb_mat) -> fmpq_mat:
    return fmpq_mat([[midpoint(x) for x in row] for row in balls.tolist()])

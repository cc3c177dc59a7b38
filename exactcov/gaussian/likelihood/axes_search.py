"""The search for shared axes, by plane rotations from many starts. It only suggests: nothing here
is proved. It runs in floating point, or in Arb's midpoints when doubles could not see the answer.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from flint import arb, arb_mat

from exactcov.gaussian.likelihood.ball_matrices import cholesky, identity, largest, orthonormalised

type Array = np.ndarray[Any, Any]

_SWEEPS = 300
_SWEEPS_PER_CULL = 20
_FINALISTS = 4


@dataclass(frozen=True)
class _Arithmetic:
    """How to hold a ball's midpoint, and how much searching that allows."""

    array: Callable[[Any], Array]
    rounded: Callable[[Array], Array]
    tolerance: Any
    work: int  # about starts * K * p^3
    most_starts: int


_FLOATS = _Arithmetic(lambda x: np.array(x, dtype=float), lambda x: x, 1e-13, 2_000_000, 256)


def promising_axes(
    scatters: Sequence[arb_mat],
    sizes: Sequence[arb] | None,
    eigenvalues: Sequence[Sequence[arb]],
    guides: Sequence[arb_mat],
    block: Sequence[int],
) -> list[arb_mat]:
    """The best local optimum found, and any others too close to it to be ranked here.

    `sizes` weigh the groups under VVE, and are None under EVE. `eigenvalues` are each scatter's
    distinct positive ones. Axis i turns only towards those of the same `block[i]`. The starts are
    the coordinate axes, the eigenvectors of the `guides`, and seeded random rotations.
    """
    traces = [W.trace() for W in scatters]
    weights = traces if sizes is None else sizes
    arithmetic = _arithmetic(eigenvalues, weights)
    p, heaviest = scatters[0].nrows(), max(weights)
    # The ridge is far below any eigenvalue, and only keeps a singular scatter's variances off zero.
    factors = [
        cholesky((W + identity(p) * (own[-1] * arb(2) ** -80)) / trace)
        for W, own, trace in zip(scatters, eigenvalues, traces, strict=True)
    ]
    count = min(arithmetic.most_starts, max(4, arithmetic.work // (len(scatters) * p**3)))
    together = np.equal.outer(block, block)
    rotations = np.linalg.qr(np.random.default_rng(0).standard_normal((count, p, p)) * together)[0]
    axes = np.array([np.eye(p), *map(_eigenvectors, guides), *rotations])
    if arithmetic is not _FLOATS:
        axes = arithmetic.array([orthonormalised(arb_mat(D.tolist())).tolist() for D in axes])
    # frames[j, start, g] is axis j times group g's factor; the last "group" is the axis itself.
    stack = arithmetic.array([R.tolist() for R in (*factors, identity(p))])
    frames = np.moveaxis(stack[None] @ axes[:, None], 3, 0).copy()
    ascent = _Ascent(arithmetic.array([w / heaviest for w in weights]), sizes is None, arithmetic)
    return [
        arb_mat(D.tolist()) for D in _finalists(ascent.run(frames, together), arithmetic.tolerance)
    ]


def _eigenvectors(matrix: arb_mat) -> Array:
    """Of the matrix less its spherical part, which could hide the rest from doubles."""
    p = matrix.nrows()
    rest = (matrix - identity(p) * (matrix.trace() / p)).mid()
    scaled = rest if largest(rest).is_zero() else rest / largest(rest)
    return np.linalg.eigh(_FLOATS.array(scaled.tolist()))[1]


def _arithmetic(eigenvalues: Sequence[Sequence[arb]], weights: Sequence[arb]) -> _Arithmetic:
    condition = max(own[0] / own[-1] for own in eigenvalues)
    closeness = max((a / (a - b) for own in eigenvalues for a, b in pairwise(own)), default=arb(1))
    imbalance = max(weights) / min(weights)
    if condition < 1e18 and closeness < 1e4 and imbalance < 1e8:
        return _FLOATS
    midpoints = np.frompyfunc(arb.mid, 1, 1)
    tolerance = (1e-13 / (closeness * closeness * imbalance)).mid()
    return _Arithmetic(
        lambda x: midpoints(np.array(x, dtype=object)), midpoints, tolerance, 4000, 24
    )


@dataclass(frozen=True)
class _Ascent:
    """Turn each pair of axes to suit the current variances, refit the variances, and repeat."""

    weights: Array
    equal_volumes: bool
    arithmetic: _Arithmetic

    def run(self, frames: Array, together: Array) -> list[tuple[Any, Array]]:
        """Each start's final misfit and axes. Now and then the worse half is dropped."""
        finished: list[tuple[Any, Array]] = []
        rounds, misfit = list(_rounds(together)), self._misfit(frames)
        for sweep in range(1, _SWEEPS + 1):
            for i, j in rounds:
                self._rotate(frames, i, j)
            before, misfit = misfit, self._misfit(frames)
            settled = (before - misfit < self.arithmetic.tolerance) | (sweep == _SWEEPS)
            finished += [(misfit[k], frames[:, k, -1].T.copy()) for k in np.flatnonzero(settled)]
            active = np.flatnonzero(~settled)
            if sweep % _SWEEPS_PER_CULL == 0:
                active = active[np.argsort(misfit[active])[: max(2, len(active) // 2)]]
            if len(active) == 0:
                break
            frames, misfit = frames[:, active], misfit[active]
        return finished

    def _variances(self, frames: Array) -> Array:
        return self.arithmetic.rounded(_dot(frames, frames))

    def _misfit(self, frames: Array) -> Array:
        log_volumes = np.log(self._variances(frames)).mean(axis=0)
        if self.equal_volumes:
            return self.arithmetic.rounded(np.log(np.exp(log_volumes) @ self.weights))
        return self.arithmetic.rounded(log_volumes @ self.weights)

    def _rotate(self, frames: Array, i: Array, j: Array) -> None:
        """The angle that minimises sum(c_g v_gi), where c_g = w_g (1/v_gi - 1/v_gj)."""
        rounded, weights = self.arithmetic.rounded, self.weights
        first, second, variances = frames[i], frames[j], self._variances(frames)
        if self.equal_volumes:
            weights = weights * np.exp(np.log(variances).mean(axis=0))
        pull = weights * (1 / variances[j] - 1 / variances[i])
        x = rounded((pull * (variances[i] - variances[j])).sum(axis=-1) / 2)
        y = rounded((pull * _dot(first, second)).sum(axis=-1))
        run = rounded(x + np.sqrt(x * x + y * y))
        tangent = (y / np.where(run > 0, run, 1))[..., None, None]
        cosine = 1 / np.sqrt(1 + tangent * tangent)
        sine = cosine * tangent
        frames[i] = rounded(cosine * first + sine * second)
        frames[j] = rounded(cosine * second - sine * first)


def _dot(first: Array, second: Array) -> Array:
    products: Array = np.einsum("...k,...k", first[:, :, :-1], second[:, :, :-1])
    return products


def _rounds(together: Array) -> Iterator[Array]:
    """Every pair of axes once, in rounds of disjoint pairs, as in a round-robin tournament."""
    p = len(together)
    seats = list(range(p + p % 2))
    for _ in seats[1:]:
        facing = zip(seats, reversed(seats), strict=True)
        if pairs := [(i, j) for i, j in facing if i < j < p and together[i, j]]:
            yield np.array(pairs).T
        seats.insert(1, seats.pop())


def _finalists(optima: list[tuple[Any, Array]], tolerance: Any) -> list[Array]:
    optima.sort(key=lambda optimum: optimum[0])
    chosen: list[Array] = []
    for misfit, axes in optima:
        if len(chosen) == _FINALISTS or misfit > optima[0][0] + 10**6 * tolerance:
            break
        cosines = (abs((other.T @ axes).astype(float)) for other in chosen)
        if all(cosine.max(axis=0).min() < 0.999 for cosine in cosines):
            chosen.append(axes)
    return chosen

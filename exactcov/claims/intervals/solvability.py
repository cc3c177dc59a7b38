"""Whether equations have a solution in a box. Floats suggest a proof; ball arithmetic checks it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Atom, Real, terms_of

BITS = 256
_ROUNDS = 400

type Floats = np.ndarray[Any, np.dtype[np.float64]]
type Jet = tuple[arb, dict[Atom, arb]]  # a value and its partial derivatives


@dataclass(frozen=True, slots=True)
class Region:
    """Each variable is its centre plus t times its radius, for some t from -1 to 1.

    The methods must be called at `exact.precision(BITS)`.
    """

    centres: Mapping[Atom, arb]
    radii: Mapping[Atom, arb]

    @staticmethod
    def between(ends: Mapping[Atom, tuple[Real, Real]]) -> Region:
        return Region(
            {x: exact.enclose((low + high) / 2, BITS) for x, (low, high) in ends.items()},
            {x: exact.enclose((high - low) / 2, BITS) for x, (low, high) in ends.items()},
        )

    def enclose(self, f: Real) -> arb:
        """The values of f on the box, by the mean value theorem."""
        values, slopes = self._linearised([f], self._all(arb(0)), self._all(arb(0, 1)))
        return values[0, 0] + sum((slope * arb(0, 1) for slope in slopes.entries()), arb(0))

    def has_no_solution(self, zeros: Sequence[Real]) -> bool:
        """Proved by a weighted sum of the equations that vanishes nowhere in the box."""
        if not (zeros and self.radii):
            return any(not exact.is_zero(f) for f in zeros)
        values, slopes = self._linearised(zeros, self._all(arb(0)), self._all(arb(0, 1)))
        scales = _row_scales(slopes, values)
        values, slopes = scales * values, scales * slopes
        # What the slopes vary by is one more variable for each equation, and absorbs its curvature.
        bends = [1e-12 + sum(float(slope.rad()) for slope in row) for row in slopes.tolist()]
        _, weights = _least_step(
            np.hstack([_floats(slopes), np.diag(bends)]), _floats(values)[:, 0]
        )
        row = arb_mat([weights.tolist()])
        return bool(abs((row * values)[0, 0]) > sum(map(abs, (row * slopes).entries()), arb(0)))

    def about_a_solution(self, zeros: Sequence[Real]) -> Region | None:
        """A tiny part of the box that is proved to hold a solution of independent equations."""
        point = np.zeros(len(self.radii))
        if not zeros:
            return self._part(self._all(arb(0)))
        for _ in range(12):  # Newton's method; the first steps make for the middle of the box
            values, slopes = self._linearised(zeros, at := list(map(arb, point.tolist())), at)
            scales = _row_scales(slopes, values)
            gaps, gradients = _floats(scales * values)[:, 0], _floats(scales * slopes)
            inverse = np.linalg.pinv(gradients)
            if abs(point).max() < 1 and (proved := self._brouwer(zeros, at, scales, inverse)):
                return proved
            if abs(point).max() < 1 and point.any():
                point = point - inverse @ gaps
            else:
                point, _ = _least_step(gradients, gaps - gradients @ point)
            if abs(point).max() > 2:
                break
        return None

    def _brouwer(
        self, zeros: Sequence[Real], point: list[arb], scales: arb_mat, inverse: Floats
    ) -> Region | None:
        """With G(s) = F(point + inverse*s), if s - G(s) maps a cube into itself, G is 0 in it."""
        count, steps = len(zeros), arb_mat(inverse.tolist())
        side = arb(2) ** -36
        cube = arb_mat([[arb(0, side)]] * count)
        near = [t + step for t, step in zip(point, (steps * cube).entries(), strict=True)]
        if not all(abs(t) < 1 for t in near):
            return None
        values, slopes = self._linearised(zeros, point, near)
        identity = arb_mat(np.eye(count).tolist())
        image = (identity - scales * slopes * steps) * cube - scales * values
        return self._part(near) if all(abs(s) < side for s in image.entries()) else None

    def _all(self, t: arb) -> list[arb]:
        return [t] * len(self.radii)

    def _values_at(self, ts: Sequence[arb]) -> dict[Atom, arb]:
        return {x: self.centres[x] + t * self.radii[x] for x, t in zip(self.radii, ts, strict=True)}

    def _part(self, ts: Sequence[arb]) -> Region:
        return Region(self._values_at(ts), dict.fromkeys(self.radii, arb(0)))

    def _linearised(
        self, formulas: Sequence[Real], point: Sequence[arb], region: Sequence[arb]
    ) -> tuple[arb_mat, arb_mat]:
        """A column of values at the point, and their slopes in each t throughout the region."""
        at, over = self._values_at(point), self._values_at(region)
        values = [[_jet(f, at)[0]] for f in formulas]
        gradients = [_jet(f, over)[1] for f in formulas]
        slopes = [[row.get(x, arb(0)) * r for x, r in self.radii.items()] for row in gradients]
        if not all(x.is_finite() for row in values + slopes for x in row):
            raise Undecided("A condition has no value, or no slope, at some of these numbers.")
        return arb_mat(values), arb_mat(slopes)


def _row_scales(slopes: arb_mat, values: arb_mat) -> arb_mat:
    """Exact numbers that bring each equation to a size that floats can hold."""
    rows = [[*row, value] for row, value in zip(slopes.tolist(), values.entries(), strict=True)]
    scales = arb_mat(len(rows), len(rows))
    for i, row in enumerate(rows):
        size = sum((abs(x).upper() for x in row), arb(0))
        scales[i, i] = (1 / size).mid() if size > 0 else 1
    return scales


def _floats(balls: arb_mat) -> Floats:
    return np.array([[float(x.mid()) for x in row] for row in balls.tolist()])


def _least_step(slopes: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The t with values + slopes*t = 0 whose largest entry is least, by Lawson's reweighting, and
    the weights of the equations that show how large it must be. It stops once either passes 1."""
    shares = np.ones(slopes.shape[1])
    for _ in range(_ROUNDS):
        exact.spend(10)
        roots = np.sqrt(shares)
        inverse = np.linalg.pinv(slopes / roots, rcond=1e-14)
        scaled = -inverse @ values
        step, weights = scaled / roots, inverse.T @ scaled
        if abs(step).max() < 0.98 or abs(weights @ values) > 1.02 * abs(weights @ slopes).sum():
            break
        shares = shares * abs(step)
        shares = np.maximum(shares / (shares.max() or 1), 1e-8)
    return step, weights


def _jet(f: Real, point: Mapping[Atom, arb]) -> Jet:
    value, gradient = arb(0), dict[Atom, arb]()
    for monomial, coefficient in terms_of(f).items():
        exact.spend(2 + 3 * len(monomial.powers))
        term, slopes = arb(coefficient), dict[Atom, arb]()
        for atom, exponent in monomial.powers.items():
            base, inner = _atom_jet(atom, point)
            factor = _power(base, exponent)
            slopes = {x: slope * factor for x, slope in slopes.items()}
            for x, slope in inner.items():
                change = term * exponent * _power(base, exponent - 1) * slope
                slopes[x] = slopes.get(x, arb(0)) + change
            term *= factor
        value += term
        for x, slope in slopes.items():
            gradient[x] = gradient.get(x, arb(0)) + slope
    return value, gradient


def _power(base: arb, exponent: fmpq) -> arb:
    return base ** int(exponent.p) if exponent.q == 1 else base ** arb(exponent)


def _atom_jet(atom: Atom, point: Mapping[Atom, arb]) -> Jet:
    if atom in point:
        return point[atom], {atom: arb(1)}
    if atom.name:
        raise Undecided("A condition for all values of an unknown cannot be judged on decimals.")
    if atom.kind == "pi":
        return arb.pi(), {}
    u, inner = _jet(atom.argument, point)
    if atom.kind in ("integer", "sum"):
        return u, inner
    if not u.is_finite():  # Arb bounds the sine of anything, even of what has no value
        return u, inner
    outer = _DERIVATIVES[atom.kind](u)
    return getattr(u, atom.kind)(), {x: outer * slope for x, slope in inner.items()}


_DERIVATIVES: dict[str, Callable[[arb], arb]] = {
    "exp": arb.exp,
    "log": lambda u: 1 / u,
    "sin": arb.cos,
    "cos": lambda u: -u.sin(),
    "atan": lambda u: 1 / (1 + u * u),
}

"""Finding a stationary point by Newton's method, and proving it by Krawczyk's test.

Everything here runs inside `exact.precision`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, Self

from flint import arb, arb_mat

from exactcov import exact
from exactcov.gaussian.likelihood.ball_matrices import identity, largest, midpoint

_MAX_STEPS, _MAX_COORDINATE_STEPS = 400, 20_000  # so fewer steps where each costs more
_LONGEST_STEP = 2  # in radians or in log-volume: beyond that a quadratic model says nothing
_MAX_DAMPING = 2**60


class Objective(Protocol):
    """A smooth function of `size` coordinates, measured from an exactly known centre."""

    @property
    def size(self) -> int: ...

    def value(self) -> arb:
        """The function at the centre."""

    def gradient(self, offset: arb_mat) -> arb_mat:
        """A column that vanishes exactly at the stationary points."""

    def jacobian(self, box: arb_mat) -> arb_mat:
        """The derivative of `gradient`, enclosed over a whole box of offsets."""

    def moved(self, step: arb_mat) -> Self:
        """The same function about a new centre."""


def precisions(height: int) -> list[int]:
    """The working precisions to try in turn, for data whose entries take `height` bits."""
    return [(160 + 4 * height) << doublings for doublings in range(3)]


def descend[F: Objective](objective: F, bits: int) -> F:
    """Move the centre downhill to a minimum by damped Newton steps. This proves nothing."""
    origin, damping = arb_mat(objective.size, 1), arb(2) ** -10
    value = objective.value()
    for _ in range(min(_MAX_STEPS, _MAX_COORDINATE_STEPS // objective.size)):
        gradient, jacobian = objective.gradient(origin), objective.jacobian(origin).mid()
        if all(slope.contains(0) for slope in gradient.entries()):
            break
        while True:
            step = _damped_step(jacobian, gradient.mid(), damping)
            if largest(step) < _LONGEST_STEP:
                moved = objective.moved(step)
                if (lower := moved.value()).is_finite() and not lower > value:
                    break
            damping *= 4
            if damping > _MAX_DAMPING:
                return objective
        objective, value, damping = moved, lower, damping / 4
        if largest(step) < arb(2) ** -(bits // 2):
            break
    return objective


def _damped_step(jacobian: arb_mat, gradient: arb_mat, damping: arb) -> arb_mat:
    shifted = jacobian + identity(jacobian.nrows()) * (damping * largest(gradient))
    return -shifted.solve(gradient, nonstop=True, algorithm="approx").mid()


@dataclass(frozen=True, eq=False)
class StationaryPoint[F: Objective]:
    """The one stationary point in a small box about an objective's centre, if `is_proved`."""

    objective: F
    bits: int

    def is_proved(self) -> bool:
        return _krawczyk_test(self) is not None

    def offset(self, bits: int) -> arb_mat:
        """The point's offset from the centre, within 2^-bits."""
        certificate = _krawczyk_test(self)
        assert certificate is not None
        box, width = certificate.box, arb(2) ** -bits
        while (radius := largest(box - box.mid())) > width:
            # A step gains at most self.bits, so more precision than that would be wasted on it.
            known = -int(midpoint(radius.log_base(2)).floor())
            with exact.precision(known + 2 * self.bits):
                box = certificate.image(self.objective, box)
                if not (certificate.box.contains(box) and largest(box - box.mid()) < radius / 2):
                    break  # still an enclosure: the caller asks again with more bits
        return box


@dataclass(frozen=True)
class _Krawczyk:
    """K(X) = m - Y G(m) + (I - Y J)(X - m), where J encloses the Jacobian of G on `box`.

    For X inside `box` with midpoint m, K(X) holds every zero of G that X does.
    """

    box: arb_mat
    inverse: arb_mat  # Y
    residual: arb_mat  # I - Y J

    def image(self, objective: Objective, box: arb_mat) -> arb_mat:
        middle = box.mid()
        return middle - self.inverse * objective.gradient(middle) + self.residual * (box - middle)


@lru_cache(maxsize=32)
def _krawczyk_test(point: StationaryPoint[Objective]) -> _Krawczyk | None:
    """A box that K maps into its own interior holds exactly one zero."""
    objective, size = point.objective, point.objective.size
    with exact.precision(point.bits):
        origin, unit = arb_mat(size, 1), identity(size)
        jacobian = objective.jacobian(origin).mid()
        inverse = jacobian.solve(unit, nonstop=True, algorithm="approx").mid()
        radius = 1024 * largest(inverse * objective.gradient(origin)) + arb(2) ** -point.bits
        if not radius < 2**-20:
            return None
        box = arb_mat(size, 1, [arb(0, radius.upper())] * size)
        operator = _Krawczyk(box, inverse, unit - inverse * objective.jacobian(box))
        return operator if largest(operator.image(objective, box)) < radius / 2 else None

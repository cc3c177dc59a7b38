"""The one zero of an analytic system near the origin, proved by a contraction.

With Y near the inverse Jacobian, x - Y F(x) is shown to contract a tiny box into itself. No
derivative is written out: differences stand for the Jacobian, and Cauchy's estimate bounds their
error by the size of F on a complex box.
"""

from collections.abc import Sequence
from typing import Protocol

from flint import acb, acb_mat, arb

from exactcov import exact
from exactcov.errors import Undecided

_BITS = 512
_BOX = arb(2) ** -140  # its radius, and the step of a difference
_ANALYTIC = arb(2) ** -60  # the radius of the complex box
_NEAR = arb(2) ** -10


class System(Protocol):
    """It must be hashable, real for real x, and infinite on a ball where it is not analytic."""

    @property
    def unknowns(self) -> int: ...

    def gaps(self, x: Sequence[acb]) -> list[acb]: ...


def solution(system: System, bits: int) -> list[acb]:
    """Real balls about the zero, narrower than 2^-bits if the precision allows."""
    centre, inverse = _certificate(system)
    x = centre
    with exact.precision(bits + _BITS):
        for _ in range(bits // 32):
            step = inverse * _gaps(system, x)
            nearer = _real_middle(x - step)
            if _size(step) < arb(2) ** -bits or not _size(nearer - centre) < _BOX:
                break
            x = nearer
        error = arb(0, 2 * _size(inverse * _gaps(system, x)))  # as distances at least halve
        return [acb(u.real + error) for u in x.entries()]


@exact.tabulated(price=0, entries=64)
def _certificate(system: System) -> tuple[acb_mat, acb_mat]:
    m = system.unknowns
    with exact.precision(_BITS):
        x, unit = acb_mat(m, 1), acb_mat(m, m) + 1
        for _ in range(8):  # Newton's method
            gaps = _gaps(system, x)
            shifts = (_BOX * acb_mat(m, 1, row) for row in unit.tolist())
            differences = [((_gaps(system, x + h) - gaps) / _BOX).entries() for h in shifts]
            slopes = acb_mat(differences).transpose()
            inverse = _real_middle(slopes.mid().solve(unit, nonstop=True, algorithm="approx"))
            step = inverse * gaps
            if _size(step) < _BOX / 2:
                around = acb_mat([[acb(arb(0, _ANALYTIC), arb(0, _ANALYTIC))]] * m)
                bend = 8 * _size(inverse * _gaps(system, x + around)) / _ANALYTIC**2
                if _size(unit - inverse * slopes) + m * bend * 2 * _BOX < 0.5:
                    return x, inverse
                break
            x = _real_middle(x - step)
            if not _size(x) < _NEAR:
                break
    raise Undecided("The equations were not proved to have one solution near these numbers.")


def _gaps(system: System, x: acb_mat) -> acb_mat:
    return acb_mat([[gap] for gap in system.gaps(x.entries())])


def _real_middle(x: acb_mat) -> acb_mat:
    return acb_mat(x.real.mid())


def _size(x: acb_mat) -> arb:
    """At least the sum of the sizes of the entries, and so at least any row's."""
    return sum(map(abs, x.entries()), arb(0)).upper()

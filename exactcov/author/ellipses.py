"""Covariances built from their answers: pleasant eigenvalues first, then the axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isqrt

from exactcov.author.holes import matrix, number
from exactcov.exact import Matrix, Real, floor

type Eigenvalues = tuple[int, int]
type Direction = tuple[Real | int, Real | int]


def along(axes: Sequence[Matrix], eigenvalues: Sequence[Real | int]) -> Matrix:
    """The covariance with these perpendicular axes, of any lengths, and these eigenvalues."""
    first, *rest = (v * v.T * t / (v.T * v)[0, 0] for v, t in zip(axes, eigenvalues, strict=True))
    return sum(rest, first)


@dataclass(frozen=True, slots=True)
class Ellipse:
    """A 2 x 2 covariance, by its eigenvalues and the direction of its long axis.

    >>> Ellipse(4, 1, (1, 1)).covariance.rows
    ((5/2, 3/2), (3/2, 5/2))
    """

    large: Real | int
    small: Real | int
    direction: Direction

    @property
    def axes(self) -> list[Matrix]:
        x, y = self.direction
        return [matrix([x, y]), matrix([-y, x])]

    @property
    def covariance(self) -> Matrix:
        return along(self.axes, [self.large, self.small])


def spectra(largest: int, radicands: Iterable[int] = (1,)) -> list[Eigenvalues]:
    """Whole eigenvalues whose volume is a whole multiple of the root of one of `radicands`.

    >>> spectra(9)
    [(4, 1), (8, 2), (9, 1), (9, 4)]
    """
    products = {m * k * k for m in radicands for k in range(1, isqrt(largest**2 // m) + 1)}
    return [(a, b) for a in range(2, largest + 1) for b in range(1, a) if a * b in products]


def whole_ellipses(
    eigenvalues: Sequence[Eigenvalues], directions: Iterable[Direction]
) -> list[Ellipse]:
    """The pairings, each also in its mirror image, that put no fraction in the covariance."""
    periods = {(x, y): floor(number(x * x + y * y)) for x, y in directions}
    return [
        Ellipse(large, small, (x, sign * y))
        for (x, y), period in periods.items()
        for large, small in eigenvalues
        for sign in (1, -1)
        if (large - small) % period == 0
    ]

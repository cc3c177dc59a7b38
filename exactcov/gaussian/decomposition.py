"""Σ = λDADᵀ: the volume, shape and orientation of a covariance, and the size of its contours."""

from dataclasses import dataclass, field
from functools import cached_property
from math import prod

from flint import fmpq

from exactcov import exact
from exactcov.exact import NO_ASSUMPTIONS, Assumptions, Matrix, Real, power_product
from exactcov.gaussian.spectrum import Spectrum, spectrum
from exactcov.gaussian.transforms import rotation

_HALF = fmpq(1, 2)


def decompose(covariance: Matrix) -> Decomposition:
    """The proved decomposition of a symmetric positive-definite matrix.

    >>> d = decompose(Matrix([[5, 3], [3, 5]]) / 2)
    >>> d.volume, d.eigenvalues, d.angle
    (2, (4, 1), 45)
    """
    return Decomposition(covariance, spectrum(covariance))


@dataclass(frozen=True)
class Decomposition:
    covariance: Matrix
    spectrum: Spectrum = field(compare=False, repr=False)
    assumptions: Assumptions = NO_ASSUMPTIONS  # about its symbols, under which all this holds

    @property
    def p(self) -> int:
        return self.covariance.shape[0]

    @cached_property
    def determinant(self) -> Real:
        return self.covariance.det()

    @cached_property
    def volume(self) -> Real:
        return power_product([(self.determinant, fmpq(1, self.p))])

    @property
    def eigenvalues(self) -> tuple[Real, ...]:
        return self.spectrum.eigenvalues

    @cached_property
    def shape(self) -> Matrix:
        if self.is_spherical:
            return Matrix.identity(self.p)
        scale = power_product([(self.determinant, fmpq(-1, self.p))])
        if not exact.contains(scale, "held"):
            return Matrix.diag(scale * variance for variance in self.eigenvalues)
        return Matrix.diag(scale * _as_factor(variance) for variance in self.eigenvalues)

    @cached_property
    def orientation(self) -> Matrix:
        return Matrix(zip(*self.spectrum.axes, strict=True))

    @property
    def multiplicities(self) -> tuple[int, ...]:
        return self.spectrum.multiplicities

    @property
    def is_spherical(self) -> bool:
        return self.eigenvalues[0] == self.eigenvalues[-1]

    @property
    def orientation_unique(self) -> bool:
        return len(self.multiplicities) == self.p

    @cached_property
    def angle(self) -> Real | None:
        """For p = 2, the degrees from the x axis to the major axis: above -90 and up to 90."""
        if self.p != 2:
            return None
        (a, b), (_, c) = self.covariance.rows
        if exact.is_zero(b):
            return fmpq(90 if exact.sign(c - a) > 0 else 0)
        # Twice the angle has the cotangent (a - c)/2b, and the sign of b.
        rest = exact.divide(90 * exact.atan(exact.divide(a - c, 2 * b)), exact.PI)
        degrees = 45 * exact.sign(b) - rest
        guess = exact.suspected_fraction(degrees)  # such as 20, which no arctangent shows
        if guess is None or guess.q > 1000:
            return degrees
        # Entries that were made from sines cancel when turned back; others, in the arctangent.
        D, has_sines = rotation(guess), exact.contains(degrees, "sin", "cos")
        error = (D.T * self.covariance * D)[0, 1] if has_sines else degrees - guess
        return guess if exact.proved_sign(error) == 0 else degrees

    @cached_property
    def axis_ratio(self) -> Real:
        if self.p == 2:
            return self.shape[0, 0]
        return power_product([(self.eigenvalues[0], _HALF), (self.eigenvalues[-1], -_HALF)])

    def semiaxes(self, c: Real | int = 1) -> tuple[Real, ...]:
        """Of the contour xᵀΣ⁻¹x = c."""
        return tuple(power_product([(variance * c, _HALF)]) for variance in self.eigenvalues)

    def ellipsoid_volume(self, c: Real | int = 1) -> Real:
        """Each two more dimensions multiply the volume of the unit ball by 2π/p."""
        p = self.p
        unit_ball = prod((exact.PI * fmpq(2, k) for k in range(p, 1, -2)), start=fmpq(1 + p % 2))
        return unit_ball * power_product([(c * fmpq(1), fmpq(p, 2)), (self.determinant, _HALF)])


def _as_factor(x: Real) -> Real:
    """A positive sum, held so that a product does not spread over its terms."""
    return exact.held_product([(x, 1)]) if len(exact.terms_of(x)) > 1 else x

"""Σ = λDADᵀ: the volume, shape and orientation of a covariance, and the size of its contours."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sympy as sp
from flint import fmpq

from exactcov import exact, symbolic
from exactcov.exact import Matrix, Real
from exactcov.gaussian.contours import as_level, contour_equation
from exactcov.gaussian.covariance import as_covariance
from exactcov.gaussian.description import SHOWN_DIGITS, Described, Line, quantity
from exactcov.gaussian.spectrum import Spectrum, spectrum
from exactcov.notation import Chain
from exactcov.symbolic import matrix_json, number_json, power_product, square_root, times


def decompose(matrix: object) -> Decomposition:
    """The proved decomposition Σ = λDADᵀ of a symmetric positive-definite matrix.

    >>> d = decompose("[[5/2, 3/2], [3/2, 5/2]]")
    >>> d.volume, d.eigenvalues, d.angle
    (2, (4, 1), 45)
    """
    covariance = as_covariance(matrix)
    return Decomposition(covariance, spectrum(covariance))


@dataclass(frozen=True, repr=False)
class Decomposition(Described):
    """Made by `decompose`. Its SymPy values are built when first asked for, and then kept."""

    _matrix: Matrix
    _spectrum: Spectrum = field(compare=False)

    @property
    def p(self) -> int:
        return self._matrix.shape[0]

    @cached_property
    def covariance(self) -> sp.ImmutableMatrix:
        return symbolic.to_sympy(self._matrix)

    @cached_property
    def determinant(self) -> sp.Expr:
        return symbolic.to_sympy(self._determinant)

    @cached_property
    def _determinant(self) -> Real:
        return self._matrix.det()

    def _root(self, value: Real) -> sp.Expr:
        base = symbolic.to_sympy(value)
        return square_root(base) if self.p == 2 else power_product([(base, fmpq(1, self.p))])

    @cached_property
    def volume(self) -> sp.Expr:
        """λ = |Σ|^(1/p). For the volume inside a contour, see `ellipsoid_volume`."""
        return self._root(self._determinant)

    @property
    def eigenvalues(self) -> tuple[sp.Expr, ...]:
        """The variances along the principal axes, largest first."""
        return self._spectrum.eigenvalues

    @cached_property
    def shape(self) -> sp.ImmutableMatrix:
        """A: the eigenvalues over the volume, a diagonal matrix of determinant 1."""
        scale = self._root(1 / self._determinant)
        is_spherical = self.is_spherical
        entries = [sp.S.One if is_spherical else times(v, scale) for v in self.eigenvalues]
        return symbolic.sympy_matrix(
            [entry if i == j else sp.S.Zero for j in range(self.p)]
            for i, entry in enumerate(entries)
        )

    @cached_property
    def orientation(self) -> sp.ImmutableMatrix:
        """D: a rotation whose columns are the principal axes."""
        return symbolic.sympy_matrix(zip(*self._spectrum.axes, strict=True))

    @property
    def multiplicities(self) -> tuple[int, ...]:
        """How often each distinct eigenvalue occurs."""
        return self._spectrum.multiplicities

    @property
    def is_spherical(self) -> bool:
        return bool(self.eigenvalues[0] == self.eigenvalues[-1])

    @property
    def orientation_unique(self) -> bool:
        """Whether Σ fixes D but for the signs of its columns, which are always free."""
        return len(self.multiplicities) == self.p

    @property
    def orientation_note(self) -> str:
        """How far D is unique, and why."""
        if self.orientation_unique:
            return "D is unique up to the signs of its columns."
        if self.is_spherical:
            return "D is not unique: all eigenvalues are equal, so any rotation serves."
        runs, last = [], 0
        for count in self.multiplicities:
            if count > 1:
                runs.append(f"{last + 1} {'and' if count == 2 else 'to'} {last + count}")
            last += count
        return (
            f"D is not unique: axes with equal eigenvalues (columns {'; '.join(runs)}) "
            "can turn freely in the space that they span."
        )

    @cached_property
    def angle(self) -> sp.Expr | None:
        """For p = 2, the degrees from the x axis to the major axis: above -90 and up to 90."""
        if self.p != 2:
            return None
        (a, b), (_, c) = self._matrix.rows
        if exact.is_zero(b):
            return sp.Integer(90 if exact.sign(c - a) > 0 else 0)
        # Twice the angle has the cotangent (a - c)/2b, and the sign of b.
        rest = exact.divide(90 * exact.atan(exact.divide(a - c, 2 * b)), exact.PI)
        degrees = symbolic.to_sympy(45 * exact.sign(b) - rest)
        guess = symbolic.suspected_fraction(degrees)  # such as 20, which no arctangent shows
        is_plain = guess is not None and guess.q <= 1000
        return guess if is_plain and _is_axis(self.covariance, guess) else degrees

    @cached_property
    def axis_ratio(self) -> sp.Expr:
        """The longest semiaxis over the shortest."""
        if self.p == 2:
            return self.shape[0, 0]
        largest, smallest = self.eigenvalues[0], self.eigenvalues[-1]
        return power_product([(largest, sp.S.Half), (smallest, -sp.S.Half)])

    def semiaxes(self, c: object = 1) -> tuple[sp.Expr, ...]:
        """The semiaxes of the contour xᵀΣ⁻¹x = c, longest first."""
        level = symbolic.to_sympy(as_level(c))
        return tuple(square_root(times(level, variance)) for variance in self.eigenvalues)

    def ellipsoid_volume(self, c: object = 1) -> sp.Expr:
        """The volume inside the contour xᵀΣ⁻¹x = c: an area for p = 2."""
        half_p = sp.Rational(self.p, 2)
        unit_ball = sp.pi**half_p / sp.gamma(half_p + 1)
        level = symbolic.to_sympy(as_level(c))
        return unit_ball * power_product([(level, half_p), (self.determinant, sp.S.Half)])

    def contour(self, c: object = 1, mean: object = None) -> sp.Eq:
        """The equation (x - μ)ᵀΣ⁻¹(x - μ) = c, in x, y, z or, beyond p = 3, in x1, x2, ..."""
        return contour_equation(self._matrix, c, mean)

    def to_json(self, digits: int = 30, c: object = 1) -> dict[str, Any]:
        return {
            "p": self.p,
            "covariance": matrix_json(self.covariance, digits),
            "determinant": number_json(self.determinant, digits),
            "volume": number_json(self.volume, digits),
            "eigenvalues": [number_json(value, digits) for value in self.eigenvalues],
            "multiplicities": list(self.multiplicities),
            "shape": matrix_json(self.shape, digits),
            "orientation": matrix_json(self.orientation, digits),
            "orientation_unique": self.orientation_unique,
            "orientation_note": self.orientation_note,
            "angle": None if self.angle is None else number_json(self.angle, digits),
            "axis_ratio": number_json(self.axis_ratio, digits),
            "level": number_json(c, digits),
            "semiaxes": [number_json(length, digits) for length in self.semiaxes(c)],
            "ellipsoid_volume": number_json(self.ellipsoid_volume(c), digits),
        }

    def lines(self, digits: int | None = None, c: object = 1) -> list[Line]:
        """What is shown to a reader, with decimals of this many digits."""
        digits = digits or SHOWN_DIGITS
        inside = {1: "length", 2: "area"}.get(self.p, "ellipsoid volume")
        at_level = f"at c = {symbolic.brief(c)}"
        values = [
            ("covariance", "Sigma", self.covariance),
            ("eigenvalues", "", self.eigenvalues),
            ("volume", "lambda", self.volume),
            ("shape", "A", self.shape),
            ("orientation", "D", self.orientation),
            ("angle in degrees", "theta", self.angle),
            ("axis ratio", "", self.axis_ratio),
            (f"semiaxes {at_level}", "", self.semiaxes(c)),
            (f"{inside} {at_level}", "", self.ellipsoid_volume(c)),
        ]
        lines = [quantity(label, name, x, digits) for label, name, x in values if x is not None]
        if self.p <= 3:
            left, right = (symbolic.to_tree(side, max_length=90) for side in self.contour(c).args)
            lines += [Line("contour", Chain((left, right), ("=",)))] if left and right else []
        return [*lines, Line(self.orientation_note)]


def _is_axis(matrix: sp.ImmutableMatrix, degrees: sp.Rational) -> bool:
    """Whether turning a 2 by 2 matrix through this angle is proved to make it diagonal."""
    a, b, _, c = matrix
    cos, sin = sp.cos(degrees * sp.pi / 180), sp.sin(degrees * sp.pi / 180)
    return symbolic.proved_sign(b * (cos**2 - sin**2) - (a - c) * cos * sin) == 0

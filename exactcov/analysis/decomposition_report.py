"""Σ = λDADᵀ: the volume, shape and orientation of a covariance, and the size of its contours."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import chain
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from flint import fmpq

from exactcov import gaussian
from exactcov.analysis.report import (
    MAX_SHOWN_ROWS,
    SHOWN_DIGITS,
    Reported,
    labelled,
    quantity,
    sentences,
)
from exactcov.analysis.validity import Conditional, asking_for_order
from exactcov.exact import Matrix, Real, symbol
from exactcov.interop import (
    InSympy,
    Symbols,
    SympyMatrix,
    SympyNumber,
    as_positive,
    as_symmetric,
    as_vector,
    has_decimals,
    matrix_json,
    number_json,
    require_covariance,
    to_sympy,
)
from exactcov.notation import Chain
from exactcov.render.blocks import Block
from exactcov.writing import brief, short_formula

if TYPE_CHECKING:
    from exactcov.interop.symbolic import Eq


def decompose(matrix: object, where: object = None) -> Decomposition:
    """The proved decomposition Σ = λDADᵀ of a symmetric positive-definite matrix.

    Entries may hold symbols, and `where` makes assumptions about them, such as "0 < rho < 1".

    >>> d = decompose("[[5/2, 3/2], [3/2, 5/2]]")
    >>> d.volume, d.eigenvalues, d.angle
    (2, (4, 1), 45)
    """
    notes: list[str] = []
    sigma = as_symmetric(matrix, notes=notes, symbols=(symbols := Symbols()))
    if not symbols.found and where is None:
        parts = gaussian.decompose(require_covariance(sigma))
        in_decimals = parts.p <= MAX_SHOWN_ROWS and has_decimals(matrix)
        return Decomposition(parts, tuple(notes), in_decimals=in_decimals)
    with asking_for_order():
        parts = gaussian.decompose_in_general(sigma, symbols.assumptions(where), "matrix")
    return Decomposition(parts, symbols=symbols)


@dataclass(frozen=True, repr=False)
class Decomposition(Conditional):
    """Made by `decompose`. `notes` says if the matrix had to be made symmetric."""

    exact: gaussian.Decomposition
    notes: tuple[str, ...] = field(default=(), compare=False)
    symbols: Symbols | None = field(default=None, compare=False)
    in_decimals: bool = field(default=False, compare=False)  # as the matrix was written

    p = InSympy[int]()
    covariance = InSympy[SympyMatrix]()
    determinant = InSympy[SympyNumber]()
    volume = InSympy[SympyNumber](
        "λ = |Σ|^(1/p). For that inside a contour, see `ellipsoid_volume`."
    )
    eigenvalues = InSympy[tuple[SympyNumber, ...]]("The variances along the axes, largest first.")
    shape = InSympy[SympyMatrix]("A: the eigenvalues over the volume, on a diagonal.")
    orientation = InSympy[SympyMatrix]("D: a rotation whose columns are the principal axes.")
    multiplicities = InSympy[tuple[int, ...]]("How often each distinct eigenvalue occurs.")
    is_spherical = InSympy[bool]()
    orientation_unique = InSympy[bool]("Whether Σ fixes D but for the signs of its columns.")
    angle = InSympy[SympyNumber | None]("For p = 2, the degrees from the x axis to the major axis.")
    axis_ratio = InSympy[SympyNumber]("The longest semiaxis over the shortest.")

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

    def semiaxes(self, c: object = 1) -> tuple[SympyNumber, ...]:
        """The semiaxes of the contour xᵀΣ⁻¹x = c, longest first."""
        return tuple(to_sympy(x, self.symbols) for x in self.exact.semiaxes(_level(c)))

    def ellipsoid_volume(self, c: object = 1) -> SympyNumber:
        """The volume inside the contour xᵀΣ⁻¹x = c: an area for p = 2."""
        return to_sympy(self.exact.ellipsoid_volume(_level(c)), self.symbols)

    def contour(self, c: object = 1, mean: object = None) -> Eq:
        """The equation (x - μ)ᵀΣ⁻¹(x - μ) = c, in x, y, z or, beyond p = 3, in x1, x2, ..."""
        from exactcov.interop.symbolic import equation, in_own_symbols

        centre = [fmpq(0)] * self.p if mean is None else as_vector(mean, self.p, "mean")
        coordinates = dict(zip(self._coordinates(), centre, strict=True))
        contour = equation(self._squared_distance(), _level(c), coordinates)
        return in_own_symbols(contour, self.symbols.found) if self.symbols else contour

    def _coordinates(self) -> list[str]:
        taken = set(self.symbols.found if self.symbols else ())
        choices = ([f"{x}{i + 1}" for i in range(self.p)] for x in ascii_lowercase[23::-1])
        letters = [list("xyz"[: self.p])] if self.p <= 3 else []
        return next(names for names in chain(letters, choices) if taken.isdisjoint(names))

    def _squared_distance(self) -> Real:
        point = Matrix.column(map(symbol, self._coordinates()))
        with gaussian.within_reach() if self.symbols else nullcontext():
            return gaussian.squared_distance(point, self.exact.covariance.inverse())

    def to_json(self, digits: int = 30, c: object = 1) -> dict[str, Any]:
        d, level = self.exact, _level(c)
        return {
            "p": d.p,
            "covariance": matrix_json(d.covariance, digits),
            "determinant": number_json(d.determinant, digits),
            "volume": number_json(d.volume, digits),
            "eigenvalues": [number_json(value, digits) for value in d.eigenvalues],
            "multiplicities": list(d.multiplicities),
            "shape": matrix_json(d.shape, digits),
            "orientation": matrix_json(d.orientation, digits),
            "orientation_unique": d.orientation_unique,
            "orientation_note": self.orientation_note,
            "angle": None if d.angle is None else number_json(d.angle, digits),
            "axis_ratio": number_json(d.axis_ratio, digits),
            "level": number_json(level, digits),
            "semiaxes": [number_json(length, digits) for length in d.semiaxes(level)],
            "ellipsoid_volume": number_json(d.ellipsoid_volume(level), digits),
            "conditions": self.where,
            "notes": list(self.notes),
        }

    def blocks(self, digits: int | None = None, c: object = 1) -> list[Block]:
        """What is shown to a reader, with decimals of this many digits."""
        d, level, digits = self.exact, _level(c), digits or SHOWN_DIGITS
        inside = {1: "length", 2: "area"}.get(d.p, "ellipsoid volume")
        at_level = f"at c = {brief(level)}"
        values: list[tuple[str, str, Reported | None]] = [
            ("covariance", "Sigma", d.covariance),
            ("eigenvalues", "", d.eigenvalues),
            ("volume", "lambda", d.volume),
            ("shape", "A", d.shape),
            ("orientation", "D", d.orientation),
            ("angle in degrees", "theta", d.angle),
            ("axis ratio", "", d.axis_ratio),
            (f"semiaxes {at_level}", "", d.semiaxes(level)),
            (f"{inside} {at_level}", "", d.ellipsoid_volume(level)),
        ]
        blocks = [quantity(label, name, x, digits) for label, name, x in values if x is not None]
        if d.p <= 3 and not self.symbols:
            left, right = (short_formula(side, 90) for side in (self._squared_distance(), level))
            blocks += [labelled("contour", Chain((left, right), ("=",)))] if left and right else []
        return [*blocks, sentences(self.orientation_note, *self.notes, *self.holding())]


def _level(c: object) -> Real:
    return as_positive(c, "level c of a contour")

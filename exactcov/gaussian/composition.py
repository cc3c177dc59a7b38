"""Building a covariance from its volume, shape and orientation.

The arithmetic is that of `exact`, unless a part holds roots that only SymPy expressions can: the
parts of a decomposed 3 by 3 matrix usually do. So matrices are plain lists here, of either kind.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from math import prod
from operator import mul
from typing import Any, NamedTuple

import sympy as sp

from exactcov import exact, symbolic
from exactcov.errors import InputError, Undecided
from exactcov.gaussian.covariance import check_size
from exactcov.gaussian.decomposition import Decomposition, decompose
from exactcov.symbolic import NoRadicals, Root, as_expression, as_number, brief

type Rows = Sequence[Sequence[Any]]


class _Numbers(NamedTuple):
    read: Callable[[object], Any]
    rows: Callable[[object], Rows]
    sign: Callable[[Any], int]

    def positive(self, value: object, name: str) -> Any:
        if self.sign(number := self.read(value)) <= 0:
            raise InputError(f"The {name} must be above 0, not {brief(number)}.")
        return number


def _expression_rows(value: object) -> Rows:
    rows = symbolic.as_matrix(value).rows if isinstance(value, str) else symbolic.rows_of(value)
    return [[as_expression(entry) for entry in row] for row in rows]


_EXACT = _Numbers(as_number, lambda value: symbolic.as_matrix(value).rows, exact.sign)
_SYMPY = _Numbers(as_expression, _expression_rows, symbolic.sign)


def compose(
    volume: object = 1,
    shape: object = None,
    orientation: object = None,
    *,
    axis_ratio: object = None,
    angle: object = None,
) -> sp.ImmutableMatrix:
    """Σ = λDADᵀ. The shape is a diagonal matrix or its diagonal; what is left out is the identity.

    In the plane, the ratio of the semiaxes may stand for the shape, and an angle in degrees,
    anticlockwise, for the orientation.

    >>> compose(2, axis_ratio=2, angle=45).tolist()
    [[5/2, 3/2], [3/2, 5/2]]
    """
    if shape is not None and axis_ratio is not None:
        raise InputError("Give a shape or an axis ratio, not both.")
    if orientation is not None and angle is not None:
        raise InputError("Give an orientation or an angle, not both.")
    check_size(shape, "shape")
    check_size(orientation, "orientation")

    def with_numbers(numbers: _Numbers) -> sp.ImmutableMatrix:
        return _multiplied(
            numbers.positive(volume, "volume"),
            _shape(shape, axis_ratio, numbers),
            _orientation(orientation, angle, numbers),
        )

    try:
        return with_numbers(_EXACT)
    except NoRadicals:
        if (d := _decomposed_into(shape, orientation)) is not None:
            scale = symbolic.simplest(_SYMPY.positive(volume, "volume") / d.volume)
            return d.covariance * scale
        try:
            return with_numbers(_SYMPY)
        except Undecided:
            raise Undecided(
                "These parts hold roots of too high a degree to prove, within the work limit, "
                "that the shape has determinant 1 and the orientation is orthogonal."
            ) from None


def _decomposed_into(shape: Any, orientation: Any) -> Decomposition | None:
    """Of the rational matrix, if any, whose own parts these are. Enclosures suggest it and
    `decompose` proves it, which in high dimensions is far quicker than multiplying roots."""
    matrices = shape, orientation
    if not all(isinstance(M, sp.MatrixBase) and M.shape == shape.shape[:1] * 2 for M in matrices):
        return None
    # An entry of the shape is an eigenvalue over the volume.
    volume = next((t / a for a in shape.diagonal() for t in a.atoms(Root)), sp.S.One)
    with exact.precision(bits := 4096):
        A, D = (symbolic.enclose_rows(M.tolist(), bits) for M in matrices)
        balls = D * A * D.transpose() * symbolic.enclose(volume, bits)
        guess = [[symbolic.simple_fraction(x, bits // 2) for x in row] for row in balls.tolist()]
    with suppress(InputError):
        d = decompose(guess)
        if (d.shape, d.orientation) == (shape, orientation):
            return d
    return None


def _multiplied(volume: Any, shape: Sequence[Any] | None, d: Rows | None) -> sp.ImmutableMatrix:
    p = len(shape or d or ())
    if not p:
        raise InputError("Give a shape or an axis ratio, such as [1, 1] for a circle.")
    d = d or [[int(i == j) for j in range(p)] for i in range(p)]
    if len(d) != p:
        raise InputError(f"The shape is for p = {p}, but the orientation is for p = {len(d)}.")
    variances = [volume * entry for entry in shape or [1] * p]
    stretched = [list(map(mul, row, variances)) for row in d]
    sigma = [[sp.S.Zero] * p for _ in range(p)]
    for i, j in combinations_with_replacement(range(p), 2):
        sigma[i][j] = sigma[j][i] = symbolic.simplest(as_expression(_dot(stretched[i], d[j])))
    return symbolic.sympy_matrix(sigma)


def _shape(shape: object, axis_ratio: object, numbers: _Numbers) -> list[Any] | None:
    if axis_ratio is not None:
        ratio = numbers.positive(axis_ratio, "axis ratio")
        return [ratio, 1 / ratio]
    if shape is None:
        return None
    diagonal = _diagonal(numbers.rows(shape), numbers)
    entries = [numbers.positive(x, f"shape's entry {i}") for i, x in enumerate(diagonal, 1)]
    if numbers.sign(prod(entries) - 1):
        raise InputError(f"The shape must have determinant 1, not {brief(prod(entries))}.")
    return entries


def _diagonal(rows: Rows, numbers: _Numbers) -> list[Any]:
    if 1 in (len(rows), len(rows[0])):
        return [entry for row in rows for entry in row]
    others = (x for i, row in enumerate(rows) for j, x in enumerate(row) if i != j)
    if len(rows) != len(rows[0]) or any(map(numbers.sign, others)):
        raise InputError("The shape must be a diagonal matrix, or a list of its diagonal entries.")
    return [row[i] for i, row in enumerate(rows)]


def _orientation(orientation: object, angle: object, numbers: _Numbers) -> Rows | None:
    if angle is not None:
        radians = as_number(angle) * exact.PI / 180
        cos, sin = numbers.read(exact.cos(radians)), numbers.read(exact.sin(radians))
        return [[cos, -sin], [sin, cos]]
    if orientation is None:
        return None
    rows = numbers.rows(orientation)
    if len(rows) != len(rows[0]):
        raise InputError(f"The orientation is not square: it is {len(rows)} by {len(rows[0])}.")
    columns = enumerate(zip(*rows, strict=True), 1)
    for (i, u), (j, v) in combinations_with_replacement(columns, 2):
        if numbers.sign(_dot(u, v) - int(i == j)):
            fault = (
                f"column {i} has squared length" if i == j else f"columns {i} and {j} have product"
            )
            raise InputError(f"The orientation is not orthogonal: {fault} {brief(_dot(u, v))}.")
    return rows


def _dot(u: Sequence[Any], v: Sequence[Any]) -> Any:
    return sum(map(mul, u, v))

"""Building a covariance from its volume, shape and orientation."""

from math import prod

import sympy as sp
from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Matrix, Real
from exactcov.gaussian.covariance import as_positive, as_square
from exactcov.gaussian.spectrum import is_diagonal
from exactcov.symbolic import as_matrix, as_number, brief, to_sympy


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
    scale = as_positive(volume, "volume")
    a, d = _shape(shape, axis_ratio), _orientation(orientation, angle)
    if a is None:
        if d is None:
            raise InputError("Give a shape or an axis ratio, such as [1, 1] for a circle.")
        a = [fmpq(1)] * d.shape[0]
    sigma = Matrix.diag(scale * entry for entry in a)
    if d is None:
        return to_sympy(sigma)
    if d.shape != sigma.shape:
        raise InputError(
            f"The shape is for p = {len(a)}, but the orientation for p = {d.shape[0]}."
        )
    return to_sympy(d * sigma * d.T)


def _shape(shape: object, axis_ratio: object) -> list[Real] | None:
    if axis_ratio is not None:
        if shape is not None:
            raise InputError("Give a shape or an axis ratio, not both.")
        ratio = as_positive(axis_ratio, "axis ratio")
        return [ratio, exact.divide(1, ratio)]
    if shape is None:
        return None
    matrix = as_matrix(shape)
    if min(matrix.shape) == 1:
        given = tuple(matrix.entries())
    elif is_diagonal(as_square(matrix, "shape")) and is_diagonal(matrix.T):
        given = matrix.diagonal()
    else:
        raise InputError("The shape must be a diagonal matrix.")
    entries = [as_positive(entry, f"shape's entry {i}") for i, entry in enumerate(given, 1)]
    determinant = prod(entries, start=fmpq(1))
    if not exact.equal(determinant, 1):
        raise InputError(f"The shape must have determinant 1, not {brief(determinant)}.")
    return entries


def _orientation(orientation: object, angle: object) -> Matrix | None:
    if angle is not None:
        if orientation is not None:
            raise InputError("Give an orientation or an angle, not both.")
        radians = as_number(angle) * exact.PI / 180
        cos, sin = exact.cos(radians), exact.sin(radians)
        return Matrix([[cos, -sin], [sin, cos]])
    if orientation is None:
        return None
    d = as_square(orientation, "orientation")
    for i, row in enumerate((d.T * d).rows, 1):
        for j, inner in enumerate(row, 1):
            if not exact.equal(inner, int(i == j)):
                what = (
                    f"column {i} has squared length"
                    if i == j
                    else f"columns {i} and {j} have dot product"
                )
                raise InputError(f"The orientation is not orthogonal: {what} {brief(inner)}.")
    return d

"""Building a covariance from its volume, shape and orientation."""

from contextlib import suppress
from functools import reduce
from itertools import combinations_with_replacement

from flint import fmpq

from exactcov import exact, gaussian
from exactcov.errors import InputError, Undecided
from exactcov.exact import Form, Matrix, Real
from exactcov.exact.form import from_atom
from exactcov.gaussian.likelihood.ball_matrices import enclose_matrix
from exactcov.interop import (
    SympyMatrix,
    as_covariance,
    as_matrix,
    as_number,
    as_positive,
    check_size,
    to_sympy,
)
from exactcov.writing import brief


def compose(
    volume: object = 1,
    shape: object = None,
    orientation: object = None,
    *,
    axis_ratio: object = None,
    angle: object = None,
) -> SympyMatrix:
    """Σ = λDADᵀ. The shape is a diagonal matrix or its diagonal; what is left out is the identity.

    In the plane, the ratio of the semiaxes may stand for the shape, and an angle in degrees,
    anticlockwise, for the orientation.

    >>> compose(2, axis_ratio=2, angle=45).tolist()
    [[5/2, 3/2], [3/2, 5/2]]
    """
    return to_sympy(exact_compose(volume, shape, orientation, axis_ratio=axis_ratio, angle=angle))


def exact_compose(
    volume: object = 1,
    shape: object = None,
    orientation: object = None,
    *,
    axis_ratio: object = None,
    angle: object = None,
) -> Matrix:
    size = as_positive(volume, "volume")
    A, D = _shape(shape, axis_ratio), _orientation(orientation, angle)
    if not (p := len(A or (D.rows if D else ()))):
        raise InputError("Give a shape or an axis ratio, such as [1, 1] for a circle.")
    A, D = A or [fmpq(1)] * p, D or Matrix.identity(p)
    if D.shape[0] != p:
        raise InputError(f"The shape is for p = {p}, but the orientation is for p = {D.shape[0]}.")
    if d := _decomposed_into(A, D):
        return d.covariance * exact.simplest(exact.divide(size, d.volume))
    try:
        _require_unit_determinant(A)
        _require_orthogonal(D)
    except Undecided:
        raise Undecided(
            "It could not be proved, within the work limit, that the shape has determinant 1 and "
            "the orientation is orthogonal."
        ) from None
    return gaussian.composed([size * entry for entry in A], D)


def _decomposed_into(shape: list[Real], orientation: Matrix) -> gaussian.Decomposition | None:
    """Of the rational matrix, if any, whose own parts these are. Enclosures suggest it and
    `decompose` proves it, which in high dimensions is far quicker than multiplying roots."""
    entries = [a for a in shape if isinstance(a, Form) and len(a.terms) == 1]
    roots = [(t, a) for a in entries for t in a.atoms if t.kind == "root"]
    if not roots:
        return None
    t, a = roots[0]  # an entry of the shape is an eigenvalue over the volume
    volume, A = exact.divide(from_atom(t), a), Matrix.diag(shape)
    with exact.precision(bits := 4096):
        D = enclose_matrix(orientation, bits)
        balls = D * enclose_matrix(A, bits) * D.transpose() * exact.enclose(volume, bits)
        guess = [[exact.simple_fraction(x, bits // 2) for x in row] for row in balls.tolist()]
    with suppress(InputError, Undecided):
        d = gaussian.decompose(as_covariance(guess))
        if exact.equal(d.shape, A) and exact.equal(d.orientation, orientation):
            return d
    return None


def _shape(shape: object, axis_ratio: object) -> list[Real] | None:
    if shape is not None and axis_ratio is not None:
        raise InputError("Give a shape or an axis ratio, not both.")
    if axis_ratio is not None:
        ratio = as_positive(axis_ratio, "axis ratio")
        return [ratio, 1 / ratio]
    if shape is None:
        return None
    check_size(shape, "shape")
    diagonal = _diagonal(as_matrix(shape))
    return [as_positive(x, f"shape's entry {i}") for i, x in enumerate(diagonal, 1)]


def _diagonal(matrix: Matrix) -> tuple[Real, ...]:
    if 1 in matrix.shape:
        return tuple(matrix.entries())
    if not exact.equal(matrix, Matrix.diag(matrix.diagonal())):
        raise InputError("The shape must be a diagonal matrix, or a list of its diagonal entries.")
    return matrix.diagonal()


def _orientation(orientation: object, angle: object) -> Matrix | None:
    if orientation is not None and angle is not None:
        raise InputError("Give an orientation or an angle, not both.")
    if angle is not None:
        return gaussian.rotation(as_number(angle))
    if orientation is None:
        return None
    check_size(orientation, "orientation")
    matrix = as_matrix(orientation)
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError("The orientation is not square: it is {} by {}.".format(*matrix.shape))
    return matrix


def _require_unit_determinant(shape: list[Real]) -> None:
    if not exact.equal(determinant := reduce(exact.times, shape), 1):
        raise InputError(f"The shape must have determinant 1, not {brief(determinant)}.")


def _require_orthogonal(orientation: Matrix) -> None:
    for (i, u), (j, v) in combinations_with_replacement(enumerate(orientation.T.rows, 1), 2):
        if not exact.equal(product := gaussian.dot(u, v), int(i == j)):
            fault = (
                f"column {i} has squared length" if i == j else f"columns {i} and {j} have product"
            )
            raise InputError(f"The orientation is not orthogonal: {fault} {brief(product)}.")

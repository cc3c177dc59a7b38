"""A matrix with square-root entries, rewritten as a larger rational matrix with the same axes.

A vector over the field of the surds has rational coordinates: p for each basis element sqrt(k).
On those coordinates the matrix acts as all its conjugates at once, one for each choice of the
roots' signs. Adding a large multiple of the sum of the roots lifts the choice with all signs
positive above the others. So the top p eigenvalues are ours, shifted, and the first p coordinates
of their eigenvectors are our axes.
"""

from dataclasses import dataclass
from itertools import product

from flint import fmpq, fmpq_mat

from exactcov import exact
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Form, Matrix, Monomial, Real

MAX_SIZE = 48  # rows times the degree of the field


@dataclass(frozen=True)
class OverRationals:
    conjugates: fmpq_mat
    shifted: fmpq_mat
    shift: Real
    weights: list[int]  # of the inner product in which both matrices are self-adjoint


def over_rationals(matrix: Matrix) -> OverRationals:
    p = matrix.shape[0]
    roots = _square_roots(matrix)
    basis = _field_basis(roots, p)
    # A change of sign lowers the sum of the roots by over 2, and no eigenvalue exceeds this bound.
    bound = max(
        sum(abs(c) * _radicand(m) for x in row for m, c in exact.terms_of(x).items())
        for row in matrix.rows
    )
    shift = exact.total(map(_number, roots)) * fmpq(bound).ceil()
    conjugates = _on_coordinates(matrix, basis)
    lift = _on_coordinates(Matrix.diag([shift] * p), basis)
    weights = [_radicand(root) for root in basis for _ in range(p)]
    return OverRationals(conjugates, conjugates + lift, shift, weights)


def _square_roots(matrix: Matrix) -> list[Monomial]:
    for i, j in product(range(matrix.shape[0]), repeat=2):
        if isinstance(entry := matrix[i, j], Form) and not entry.square_roots_only:
            raise InputError(
                "Beyond 2 by 2, the entries of a matrix that is not diagonal must be fractions, "
                f"or sums of their square roots; entry [{i + 1},{j + 1}] is neither."
            )
    return sorted(
        {m for x in matrix.entries() for m in exact.terms_of(x) if m.powers}, key=_radicand
    )


def _radicand(root: Monomial) -> int:
    return root.radicand or 1


def _number(root: Monomial) -> Real:
    return Form({root: fmpq(1)}) if root.powers else fmpq(1)


def _field_basis(roots: list[Monomial], p: int) -> list[Monomial]:
    """All products of the roots, without their whole factors, starting with 1."""
    basis = [Monomial()]
    for root in roots:
        if root not in basis:
            basis += [m for other in basis for m in exact.terms_of(_number(other) * _number(root))]
        if p * len(basis) > MAX_SIZE:
            raise TooLarge(
                f"The matrix has too many different square roots for its size: with r independent "
                f"roots and p rows, the limit is p*2^r = {MAX_SIZE}."
            )
    return basis


def _on_coordinates(matrix: Matrix, basis: list[Monomial]) -> fmpq_mat:
    p = matrix.shape[0]
    offset = {root: p * place for place, root in enumerate(basis)}
    rational = fmpq_mat(p * len(basis), p * len(basis))
    for i, j, source in product(range(p), range(p), basis):
        for target, c in exact.terms_of(matrix[i, j] * _number(source)).items():
            rational[offset[target] + i, offset[source] + j] = c
    return rational

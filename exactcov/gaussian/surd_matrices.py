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

from exactcov import exact, symbolic
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Real
from exactcov.symbolic import Surds

MAX_SIZE = 48  # rows times the degree of the field


@dataclass(frozen=True)
class OverRationals:
    conjugates: fmpq_mat
    shifted: fmpq_mat
    shift: Real
    weights: list[int]  # of the inner product in which both matrices are self-adjoint


def over_rationals(matrix: Matrix) -> OverRationals:
    p = matrix.shape[0]
    entries = [[_surds(entry) for entry in row] for row in matrix.rows]
    radicands = sorted({k for row in entries for entry in row for k in entry} - {1})
    basis = _field_basis(radicands, p)
    # A change of sign lowers the sum of the roots by over 2, and no eigenvalue exceeds this bound.
    bound = max(sum(abs(c) * k for entry in row for k, c in entry.items()) for row in entries)
    shift = dict.fromkeys(radicands, fmpq(fmpq(bound).ceil()))
    conjugates = _on_coordinates(entries, basis)
    lift = _on_coordinates([[shift if i == j else {} for j in range(p)] for i in range(p)], basis)
    return OverRationals(
        conjugates,
        conjugates + lift,
        sum((c * exact.sqrt(fmpq(k)) for k, c in shift.items()), fmpq(0)),
        [k for k in basis for _ in range(p)],
    )


def _surds(entry: Real) -> Surds:
    surds = symbolic.surd_terms(symbolic.to_sympy(entry))
    if surds is None:
        raise InputError(
            "Beyond 2 by 2, the entries of a matrix that is not diagonal must be fractions, or "
            f"sums of their square roots; {symbolic.brief(entry)} is neither."
        )
    return surds


def _field_basis(radicands: list[int], p: int) -> list[int]:
    """The squarefree parts of all products of the radicands, starting with 1."""
    basis = [1]
    for radicand in radicands:
        if radicand not in basis:
            basis += [
                k for j in basis for k in symbolic.surd_product({j: fmpq(1)}, {radicand: fmpq(1)})
            ]
        if p * len(basis) > MAX_SIZE:
            raise TooLarge(
                f"The matrix has too many different square roots for its size: with r independent "
                f"roots and p rows, the limit is p*2^r = {MAX_SIZE}."
            )
    return basis


def _on_coordinates(entries: list[list[Surds]], basis: list[int]) -> fmpq_mat:
    p = len(entries)
    offset = {k: p * place for place, k in enumerate(basis)}
    matrix = fmpq_mat(p * len(basis), p * len(basis))
    for i, j, source in product(range(p), range(p), basis):
        for target, c in symbolic.surd_product(entries[i][j], {source: fmpq(1)}).items():
            matrix[offset[target] + i, offset[source] + j] = c
    return matrix

"""The few operations on matrices of balls that Arb lacks. Call them inside `exact.precision`."""

from collections.abc import Sequence
from functools import reduce

from flint import arb, arb_mat, ctx, fmpq

from exactcov import exact
from exactcov.exact.matrix import enclose_matrix as enclose_matrix


def balls_of(numbers: Sequence[exact.Real]) -> list[arb]:
    return [exact.enclose(x, ctx.prec) for x in numbers]


def diagonal_matrix(entries: Sequence[arb]) -> arb_mat:
    matrix = arb_mat(len(entries), len(entries))
    for j, entry in enumerate(entries):
        matrix[j, j] = entry
    return matrix


def identity(size: int) -> arb_mat:
    return diagonal_matrix([arb(1)] * size)


def diagonal(matrix: arb_mat) -> list[arb]:
    return [matrix[j, j] for j in range(matrix.nrows())]


def largest(matrix: arb_mat) -> arb:
    """An upper bound on the size of every entry; not finite if one of them is not."""
    return reduce(arb.max, (entry.abs_upper() for entry in matrix.entries()))


def midpoint(ball: arb) -> fmpq:
    return ball.mid().fmpq()


def midpoints(matrix: arb_mat) -> exact.Matrix:
    return exact.Matrix(map(midpoint, row) for row in matrix.tolist())


def cholesky(matrix: arb_mat) -> arb_mat:
    """The upper triangular R with R^T R equal to a positive definite matrix."""
    rows: list[list[arb]] = []
    for i, row in enumerate(matrix.tolist()):
        for above in rows:
            row[i:] = [x - above[i] * y for x, y in zip(row[i:], above[i:], strict=True)]
        pivot = row[i].sqrt()
        rows.append([arb(0)] * i + [x / pivot for x in row[i:]])
    return arb_mat(rows)


def orthonormalised(matrix: arb_mat) -> arb_mat:
    """The columns after Gram-Schmidt: an enclosure of an exactly orthogonal matrix."""
    return matrix * cholesky(matrix.transpose() * matrix).inv(nonstop=True)

"""Eigenvectors of a rational self-adjoint matrix, as polynomials in their eigenvalues.

For an irreducible factor f of the characteristic polynomial, one vector v(x) of integer polynomials
is an eigenvector at every root of f. So finding and proving it take rational arithmetic alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from math import prod

from flint import fmpq_mat, fmpq_poly, fmpz, fmpz_mat, fmpz_poly

from exactcov.errors import VerificationError
from exactcov.exact.isolation import Coefficients, coefficients_of


@dataclass(frozen=True, eq=False)
class Eigenvector:
    """At each root t of `factor`, `entries` evaluated at t are an eigenvector for t."""

    factor: fmpz_poly
    entries: tuple[fmpz_poly, ...]

    @cached_property
    def minimal(self) -> Coefficients:
        return coefficients_of(self.factor)

    @cached_property
    def coefficients(self) -> list[Coefficients]:
        return list(map(coefficients_of, self.entries))


def eigenvectors(matrix: fmpq_mat, weights: Sequence[int]) -> list[Eigenvector]:
    """A proved orthogonal eigenbasis, in the inner product sum(weight * x * y)."""
    basis = _search(matrix, weights)
    prove(matrix, weights, basis)
    return basis


def prove(matrix: fmpq_mat, weights: Sequence[int], basis: Sequence[Eigenvector]) -> None:
    """Raise unless `basis` gives as many orthogonal eigenvectors as the matrix has rows.

    Eigenvectors of a self-adjoint matrix are orthogonal when their eigenvalues differ, so only
    those of one factor need comparing.
    """
    size = matrix.nrows()
    weighted = fmpq_mat(
        [[w * x for x in row] for w, row in zip(weights, matrix.tolist(), strict=True)]
    )
    require(weighted == weighted.transpose(), "the matrix is symmetric")
    require(sum(v.factor.degree() for v in basis) == size, "there are p axes")
    for v in basis:
        degree = v.factor.degree()
        require(v.factor.factor()[1] == [(v.factor, 1)], "each factor is irreducible")
        require(0 <= max(entry.degree() for entry in v.entries) < degree, "no axis is zero")
        image = matrix * fmpz_mat([[entry[k] for k in range(degree)] for entry in v.entries])
        for row, entry in zip(image.tolist(), v.entries, strict=True):
            residual = fmpq_poly(row) - entry.left_shift(1)
            require((residual % v.factor).is_zero(), "each axis is an eigenvector")
    for v, w in combinations(basis, 2):
        if v.factor == w.factor:
            inner = sum(m * x * y for m, x, y in zip(weights, v.entries, w.entries, strict=True))
            require((fmpq_poly(inner) % v.factor).is_zero(), "the axes are orthogonal")


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise VerificationError(f"The decomposition failed its proof that {claim}.")


def _search(matrix: fmpq_mat, weights: Sequence[int]) -> list[Eigenvector]:
    """Split a vector among the eigenspaces; repeat with one orthogonal to all that were found."""
    factors = [factor for factor, _ in matrix.charpoly().numer().factor()[1]]
    minimal = prod(factors, start=fmpz_poly(1))
    size = matrix.nrows()
    start = fmpq_mat(size, 1, [1] + [0] * (size - 1))
    basis: list[Eigenvector] = []
    while True:
        powers = _krylov(matrix, start, minimal.degree())
        for factor in factors:
            coefficients = powers * _projector(minimal, factor)
            if any(coefficients.entries()):
                basis.append(Eigenvector(factor, _primitive_rows(coefficients)))
        if sum(v.factor.degree() for v in basis) >= size:
            return basis
        start = _orthogonal_to(basis, weights)


def _krylov(matrix: fmpq_mat, vector: fmpq_mat, count: int) -> fmpq_mat:
    """The columns z, Mz, M²z, ..."""
    columns = [vector]
    while len(columns) < count:
        columns.append(matrix * columns[-1])
    return fmpq_mat([column.entries() for column in columns]).transpose()


def _projector(minimal: fmpz_poly, factor: fmpz_poly) -> fmpz_mat:
    """The coefficients of y^i x^j in (m(y)/f(y)) (f(y) - f(x))/(y - x).

    At a root x of f this is m(y)/(y - x), which at y = M removes every other eigenspace.
    """
    others = minimal // factor
    columns = [others * factor.right_shift(j + 1) for j in range(factor.degree())]
    return fmpz_mat([[column[i] for column in columns] for i in range(minimal.degree())])


def _primitive_rows(coefficients: fmpq_mat) -> tuple[fmpz_poly, ...]:
    rows = [fmpz_poly(row) for row in coefficients.numer_denom()[0].tolist()]
    common = reduce(fmpz.gcd, (row.content() for row in rows))
    return tuple(row // common for row in rows)


def _orthogonal_to(basis: Sequence[Eigenvector], weights: Sequence[int]) -> fmpq_mat:
    """A non-zero vector orthogonal to the space that the coefficients of the basis span."""
    span = [
        [weight * entry[k] for weight, entry in zip(weights, v.entries, strict=True)]
        for v in basis
        for k in range(v.factor.degree())
    ]
    kernel, _ = fmpz_mat(span).nullspace()
    column = [kernel[i, 0] for i in range(len(weights))]
    common = reduce(fmpz.gcd, column)
    return fmpq_mat([[entry // common] for entry in column])

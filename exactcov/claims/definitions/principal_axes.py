"""The unit eigenvectors of a matrix of fractions, whether or not they have a formula."""

from collections.abc import Iterator
from itertools import product

from flint import fmpq_mat, fmpq_poly

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real
from exactcov.exact.polynomials import afford_roots, descending


def principal_axes(sigma: Matrix) -> Matrix:
    """As columns, by falling eigenvalue, each with its first nonzero entry positive.

    >>> principal_axes(Matrix([[34, -12], [-12, 41]]))
    Matrix([[3/5, 4/5], [-4/5, 3/5]])
    """
    if not (sigma.is_rational and sigma.is_symmetric()):
        raise Undecided("Principal axes are found for a symmetric matrix of fractions.")
    M = fmpq_mat([list(row) for row in sigma.rows])  # type: ignore[arg-type]
    afford_roots(minimal := M.minpoly())
    exact.spend(10 * M.nrows() ** 3)
    pairs = [
        (root, _unit([exact.sealed(_at(g, root)) for g in vector]))
        for factor, _ in minimal.factor()[1]
        for vector in _eigenvectors(M, minimal, factor)
        for root in exact.real_roots(factor)
    ]
    roots = descending({root: None for root, _ in pairs})
    return Matrix(axis for t in roots for root, axis in pairs if root == t).T


def _eigenvectors(M: fmpq_mat, minimal: fmpq_poly, factor: fmpq_poly) -> Iterator[list[fmpq_poly]]:
    """Polynomials in t that are perpendicular eigenvectors at each root t of the factor.

    With m the minimal polynomial, m(M)/(M - tI) is a multiple of the projection on them.
    """
    places = range(M.nrows())
    B = dict.fromkeys(product(places, places), fmpq_poly(0))
    for k in range(minimal.degree()):
        power, coefficient = M**k, minimal.right_shift(k + 1) % factor
        B = {at: B[at] + coefficient * power[at] for at in B}
    for k in places:
        if B[k, k]:
            yield [B[i, k] for i in places]
            B = {(i, j): (B[i, j] * B[k, k] - B[i, k] * B[k, j]) % factor for i, j in B}


def _at(polynomial: fmpq_poly, t: Real) -> Real:
    return exact.total(c * exact.power(t, k) for k, c in enumerate(polynomial.coeffs()))


def _unit(vector: list[Real]) -> list[Real]:
    side = exact.sign(next(x for x in vector if x))
    length = exact.sqrt(exact.sealed(exact.total(x * x for x in vector)))
    return [exact.sealed(exact.divide(x * side, length)) for x in vector]

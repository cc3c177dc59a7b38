"""A symmetric matrix of symbols, split into pieces of one or two dimensions.

The matrix is a sum of rational matrices, each times a product of symbols. A subspace that all of
these map into itself serves for every value of the symbols, and the numeric engine finds it.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, islice
from operator import add
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpq_poly

from exactcov import exact
from exactcov.exact import Assumptions, Fact, Matrix, Monomial, Real
from exactcov.exact.form import atoms_within, collect, from_atom
from exactcov.gaussian.eigenvectors import require
from exactcov.gaussian.general.factoring import in_factors, within_reach
from exactcov.gaussian.likelihood.subspaces import invariant_blocks
from exactcov.gaussian.spectrum import Spectrum, is_diagonal, spectrum

MAX_TERMS = 100  # distinct products of symbols in a matrix that is not diagonal
MAX_SEARCHED = 10  # rows, for pieces of two dimensions


class Subspace(NamedTuple):
    """Orthonormal axes, and the matrix on them: 2 by 2, or one variance along them all."""

    axes: Sequence[Sequence[Real]]
    matrix: Matrix


def pieces_of(matrix: Matrix) -> list[Subspace] | None:
    """Their axes, in order, form a rotation. None if the matrix does not split so."""
    p = matrix.shape[0]
    unit = Matrix.identity(p).rows
    if is_diagonal(matrix):
        return [Subspace([e], Matrix([[x]])) for e, x in zip(unit, matrix.diagonal(), strict=True)]
    parts = _rational_parts(matrix)
    if parts and (found := _on_fixed_axes(parts)):
        return found
    if p == 2:
        return [Subspace(unit, matrix)]
    if not parts or p > MAX_SEARCHED:
        return None
    blocks = invariant_blocks([spectrum(Matrix(C.tolist())) for C in parts.values()])
    return _in_blocks(matrix, blocks) if blocks else None


def positive_definite(
    matrix: Matrix, pieces: list[Subspace] | None, given: Assumptions
) -> Assumptions | None:
    """With whatever else makes the matrix a covariance; None if nothing can."""
    with within_reach():
        blocks = [piece.matrix for piece in pieces] if pieces else [matrix]
        minors = (
            Matrix(row[:k] for row in block.rows[:k]).det()
            for block in blocks
            for k in range(1, block.shape[0] + 1)
        )
        known: Assumptions | None = given
        for fact in chain(
            map(Fact, chain(matrix.diagonal(), minors)), _domain_of(set(matrix.entries()))
        ):
            known = known and known.assuming(fact)
        return known


def determinant(matrix: Matrix, pieces: list[Subspace] | None, given: Assumptions) -> Real:
    """In factors, of a matrix that is known to be positive definite."""
    with within_reach():
        if not pieces or any(exact.contains(piece.matrix[0, 0], "root") for piece in pieces):
            return in_factors(matrix.det(), given, positive=True)
        powers = (
            exact.power(in_factors(M.det(), given, positive=True), len(axes) // M.shape[0])
            for axes, M in pieces
        )
        return reduce(exact.times, powers)


def _domain_of(entries: set[Real]) -> Iterator[Fact]:
    """Where the entries have values."""
    values = [*entries, *(atom.argument for x in entries for atom in atoms_within(x))]
    powers = {power for x in values for m in exact.terms_of(x) for power in m.powers.items()}
    for atom, exponent in sorted(powers, key=lambda power: (power[0].order, power[1])):
        if atom.symbols and exponent.q % 2 == 0:
            yield Fact(from_atom(atom), ">=")
        if atom.symbols and exponent < 0:
            yield Fact(from_atom(atom), "!=")
        if atom.symbols and atom.kind == "log":
            yield Fact(atom.argument)


def _rational_parts(matrix: Matrix) -> dict[Monomial, fmpq_mat] | None:
    parts: dict[Monomial, fmpq_mat] = {}
    for i, row in enumerate(matrix.rows):
        for j, entry in enumerate(row):
            for monomial, c in exact.terms_of(entry).items():
                if monomial not in parts:
                    parts[monomial] = fmpq_mat(*matrix.shape)
                parts[monomial][i, j] = c
            if len(parts) > MAX_TERMS:
                return None
    return parts


def _on_fixed_axes(parts: dict[Monomial, fmpq_mat]) -> list[Subspace] | None:
    """If each part is a polynomial in one matrix G, it has G's axes, and that polynomial at G's
    eigenvalues for its own."""
    G = reduce(add, (C * (k**3 + 7 * k - 7) for k, C in enumerate(parts.values(), 1)))
    if any(G * C != C * G for C in parts.values()):
        return None
    own = spectrum(Matrix(G.tolist()))
    polynomials = {m: _polynomial_in(G, C, len(own.multiplicities)) for m, C in parts.items()}
    known = {monomial: q for monomial, q in polynomials.items() if q is not None}
    if len(known) < len(parts):
        return None
    pieces = []
    for axes, t in zip(_eigenspaces(own), dict.fromkeys(own.eigenvalues), strict=True):
        with within_reach():
            variance = exact.total(collect({m: fmpq(1)}) * _at(q, t) for m, q in known.items())
        pieces.append(Subspace(axes, Matrix([[variance]])))
    return pieces


def _polynomial_in(G: fmpq_mat, C: fmpq_mat, terms: int) -> fmpq_poly | None:
    """q with q(G) = C. Its action on one vector suggests it, and the whole matrix proves it."""
    p = G.nrows()
    columns = [fmpq_mat(p, 1, [pow(5, i + 3, 1009) for i in range(p)])]
    target = C * columns[0]
    while len(columns) < terms:
        columns.append(G * columns[-1])
    solved, _ = fmpq_mat([column.entries() for column in (*columns, target)]).transpose().rref()
    q = fmpq_poly([solved[k, terms] for k in range(terms)])
    value, unit = fmpq_mat(p, p), G**0
    for coefficient in reversed(q.coeffs()):
        value = value * G + unit * coefficient
    return q if value == C else None


def _at(q: fmpq_poly, t: Real) -> Real:
    return reduce(lambda value, c: value * t + c, reversed(q.coeffs()), exact.total([]))


def _eigenspaces(own: Spectrum) -> list[list[list[Real]]]:
    axes = iter(own.axes)
    return [list(islice(axes, count)) for count in own.multiplicities]


def _in_blocks(matrix: Matrix, blocks: Spectrum) -> list[Subspace] | None:
    pieces = []
    with within_reach():
        for axes in _eigenspaces(blocks):
            B = Matrix(axes).T
            block = (B.T * matrix * B).map(exact.unfolded)
            require(exact.equal(matrix * B, B * block), "each piece is invariant")
            if is_diagonal(block):
                variances = zip(axes, block.diagonal(), strict=True)
                pieces += [Subspace([axis], Matrix([[x]])) for axis, x in variances]
            elif len(axes) == 2:
                pieces.append(Subspace(axes, block))
            else:
                return None
    return pieces

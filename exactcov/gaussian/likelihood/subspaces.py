"""Subspaces that every scatter maps into itself.

Axes that lie within such blocks are stationary for every turn from one block to another. Holding
those turns fixed removes the flat directions of symmetric data, and keeps exact zeros exact.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations_with_replacement
from operator import add

from flint import fmpq_mat

from exactcov import exact
from exactcov.exact import Matrix
from exactcov.gaussian.likelihood.ball_matrices import enclose_matrix
from exactcov.gaussian.likelihood.existence import null_space, rational_matrix
from exactcov.gaussian.spectrum import Spectrum, spectrum


def whole_space(p: int) -> Spectrum:
    return spectrum(Matrix.identity(p))


def invariant_blocks(spectra: Sequence[Spectrum]) -> Spectrum | None:
    """A symmetric matrix that commutes with every scatter: its eigenspaces are the blocks."""
    if not all(own.matrix.is_rational for own in spectra) or _are_linked(spectra):
        return None
    scatters = [rational_matrix(own.matrix) for own in spectra]
    p = scatters[0].nrows()
    basis = _symmetric_basis(scatters)
    for W in scatters:
        kernel = null_space([fmpq_mat([(Z * W - W * Z).entries() for Z in basis]).transpose()])
        combined = kernel.transpose() * fmpq_mat([Z.entries() for Z in basis])
        basis = [_smallest_multiple(fmpq_mat(p, p, row)) for row in combined.tolist()]
    generic = reduce(add, (Z * k**3 for k, Z in enumerate(basis, 1)))
    return spectrum(Matrix(generic.tolist())) if len(basis) > 1 else None


def block_of_each_axis(blocks: Spectrum) -> list[int]:
    return [block for block, count in enumerate(blocks.multiplicities) for _ in range(count)]


def _are_linked(spectra: Sequence[Spectrum], bits: int = 256) -> bool:
    """A quick proof that there is one block, for ordinary data: a block is spanned by axes of any
    scatter with distinct eigenvalues, and other scatters tie one of those axes to all the rest."""
    distinct = next((own for own in spectra if max(own.multiplicities) == 1), None)
    if distinct is None:
        return False
    with exact.precision(bits):
        D = distinct.axis_balls(bits)
        turned = [D.transpose() * enclose_matrix(own.matrix, bits) * D for own in spectra]
        return all(any(abs(B[0, j]) > 0 for B in turned) for j in range(1, D.nrows()))


def _symmetric_basis(scatters: Sequence[fmpq_mat]) -> list[fmpq_mat]:
    """Of the symmetric matrices that keep apart variables which no covariances connect."""
    p = scatters[0].nrows()
    part = list(range(p))
    for i, j in combinations_with_replacement(range(p), 2):
        if any(W[i, j] for W in scatters):
            part = [part[i] if label == part[j] else label for label in part]
    basis = []
    for i, j in combinations_with_replacement(range(p), 2):
        if part[i] == part[j]:
            basis.append(Z := fmpq_mat(p, p))
            Z[i, j] = Z[j, i] = 1
    return basis


def _smallest_multiple(matrix: fmpq_mat) -> fmpq_mat:
    return fmpq_mat((matrix / next(filter(None, matrix.entries()))).numer_denom()[0])

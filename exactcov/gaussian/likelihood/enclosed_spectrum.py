"""The spectrum of a scatter whose entries are enclosures, or fractions too long to factor."""

from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise

from flint import acb, acb_mat, arb, arb_mat

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real
from exactcov.gaussian.likelihood.ball_matrices import enclose_matrix
from exactcov.gaussian.spectrum import Spectrum, is_diagonal, spectrum

_LONG = 400  # bits in an entry, as weights near the smallest doubles give
_GUARDS = (64, 512, 4096)


def scatter_spectrum(scatter: Matrix) -> Spectrum:
    """Exact where that is quick, and otherwise by enclosures."""
    if scatter.is_enclosed:
        with suppress(Undecided):
            if is_diagonal(scatter):
                return spectrum(scatter)
        return _Separated(scatter)
    bits = (c.height_bits() for x in scatter.entries() for c in exact.terms_of(x).values())
    if max(bits, default=0) > _LONG and scatter.det() and not is_diagonal(scatter):
        with suppress(Undecided):
            return _Separated(scatter)
    return spectrum(scatter)


class _Separated(Spectrum):
    """Eigenvalues that Arb has proved distinct. The largest entry of each axis is positive."""

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        self._known: dict[int, tuple[list[arb], arb_mat]] = {}
        for self._guard in _GUARDS:
            with exact.precision(2 * self._guard):
                values, vectors = _eigenpairs(matrix, 2 * self._guard)
                if all(a > b for a, b in pairwise(values)):
                    self._pivots = [
                        max(range(len(v)), key=lambda i: abs(v[i]).mid()) for v in vectors
                    ]
                    return
        raise Undecided("two eigenvalues of a scatter were neither told apart nor proved equal")

    def __reduce__(self) -> tuple[object, ...]:
        return _Separated, (self.matrix,)

    @cached_property
    def eigenvalues(self) -> tuple[Real, ...]:
        return tuple(
            exact.enclosed(partial(self._eigenvalue, j), "eigenvalue", self.matrix, j)
            for j in range(len(self._pivots))
        )

    @cached_property
    def axes(self) -> list[list[Real]]:
        places = range(len(self._pivots))
        return [
            [exact.enclosed(partial(self._entry, i, j), "axis", self.matrix, i, j) for i in places]
            for j in places
        ]

    def eigenvalue_balls(self, bits: int) -> list[arb]:
        return self._balls(bits)[0]

    def axis_balls(self, bits: int) -> arb_mat:
        return self._balls(bits)[1]

    def _eigenvalue(self, j: int, bits: int) -> arb:
        return self.eigenvalue_balls(bits)[j]

    def _entry(self, i: int, j: int, bits: int) -> arb:
        return self.axis_balls(bits)[i, j]

    def _balls(self, bits: int) -> tuple[list[arb], arb_mat]:
        bits = 1 << (bits + 2 * self._guard).bit_length()
        if bits not in self._known:
            with exact.precision(bits):
                values, vectors = _eigenpairs(self.matrix, bits)
                # Arb's eigenvectors are complex multiples of the real ones.
                lines = [
                    [(x / v[k]).real for x in v] for v, k in zip(vectors, self._pivots, strict=True)
                ]
                lengths = [sum((x * x for x in line), arb(0)).sqrt() for line in lines]
                axes = [[x / size for x in line] for line, size in zip(lines, lengths, strict=True)]
                self._known[bits] = values, arb_mat(axes).transpose()
        return self._known[bits]


def _eigenpairs(matrix: Matrix, bits: int) -> tuple[list[arb], list[list[acb]]]:
    """In descending order. The balls are disjoint, or else not finite."""
    values, vectors = acb_mat(enclose_matrix(matrix, bits)).eig(right=True, nonstop=True)
    pairs = zip((value.real for value in values), vectors.transpose().tolist(), strict=True)
    ranked = sorted(pairs, key=lambda pair: -pair[0].mid())
    return [value for value, _ in ranked], [vector for _, vector in ranked]

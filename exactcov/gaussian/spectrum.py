"""The eigenvalues and principal axes of a symmetric matrix, proved when the spectrum is made.

Eigenvalues descend. The axes form a rotation: each starts with a positive entry, except that the
last is reversed if the determinant needs it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, cmp_to_key
from itertools import combinations, count, groupby, pairwise
from typing import Any, NamedTuple

from flint import arb, arb_mat, fmpq, fmpq_mat, fmpz_poly

from exactcov import exact
from exactcov.errors import TooLarge
from exactcov.exact import Matrix, Real
from exactcov.exact.isolation import Coefficients, ball_at_root, coefficients_of, root_balls
from exactcov.gaussian.eigenvectors import Eigenvector, eigenvectors, require
from exactcov.gaussian.surd_matrices import over_rationals

MAX_BITS = 40_000  # rows times the bits of the largest entry, over a common denominator


class Spectrum(ABC):
    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix

    def __reduce__(self) -> tuple[object, ...]:
        return spectrum, (self.matrix,)

    @property
    @abstractmethod
    def eigenvalues(self) -> tuple[Real, ...]: ...

    @property
    @abstractmethod
    def axes(self) -> list[list[Real]]:
        """The unit eigenvectors, one for each eigenvalue."""

    @property
    def multiplicities(self) -> tuple[int, ...]:
        """How often each distinct eigenvalue occurs. Equal ones are always written alike."""
        return tuple(len(list(run)) for _, run in groupby(self.eigenvalues))

    def eigenvalue_balls(self, bits: int) -> list[arb]:
        return [exact.enclose(value, bits) for value in self.eigenvalues]

    def axis_balls(self, bits: int) -> arb_mat:
        """The orientation matrix, whose columns are the axes."""
        return arb_mat([[exact.enclose(x, bits) for x in axis] for axis in self.axes]).transpose()


def spectrum(matrix: Matrix) -> Spectrum:
    """The spectrum of a symmetric matrix, which may be singular.

    >>> spectrum(Matrix([[2, 1], [1, 2]])).eigenvalues
    (3, 1)
    """
    if is_diagonal(matrix):
        return _Diagonal(matrix)
    if matrix.shape == (2, 2) and not _has_long_fractions(matrix):
        return _Plane(matrix)
    return _Rational(matrix) if matrix.is_rational else _Surds(matrix)


def _has_long_fractions(matrix: Matrix) -> bool:
    """With these the quadratic formula gives radicals too long to read; roots serve better."""
    return matrix.is_rational and max(map(fmpq.height_bits, matrix.entries())) > 12  # type: ignore[arg-type]


def is_diagonal(symmetric: Matrix) -> bool:
    return all(exact.is_zero(x) for i, row in enumerate(symmetric.rows) for x in row[:i])


class _Diagonal(Spectrum):
    """The axes are the coordinate axes, in order of variance; there is nothing else to prove."""

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        self._variances = variances = list(matrix.diagonal())
        descending = cmp_to_key(lambda i, j: exact.sign(variances[j] - variances[i]))  # type: ignore[call-overload]
        self._order = sorted(range(len(variances)), key=descending)
        for i, j in pairwise(self._order):
            if exact.equal(variances[i], variances[j]):
                variances[j] = variances[i]

    @cached_property
    def eigenvalues(self) -> tuple[Real, ...]:
        return tuple(self._variances[i] for i in self._order)

    @cached_property
    def axes(self) -> list[list[Real]]:
        p = len(self._order)
        axes: list[list[Real]] = [[fmpq(int(i == j)) for j in range(p)] for i in self._order]
        if sum(i > j for i, j in combinations(self._order, 2)) % 2:
            axes[-1] = [-entry for entry in axes[-1]]
        return axes


class _Plane(Spectrum):
    """Any 2 by 2 matrix that is not diagonal, by the quadratic formula."""

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        (a, b), (_, c) = matrix.rows
        gap = exact.sqrt((a - c) * (a - c) + 4 * b * b)
        self._values = (a + c + gap) / 2, (a + c - gap) / 2
        self._cos_squared, self._cos_sin = (1 + exact.divide(a - c, gap)) / 2, exact.divide(b, gap)
        prove_plane(matrix, self._values, self._cos_squared, self._cos_sin)

    @property
    def eigenvalues(self) -> tuple[Real, ...]:
        return self._values

    @cached_property
    def axes(self) -> list[list[Real]]:
        squares = self._cos_squared, 1 - self._cos_squared
        cos, sin = (exact.power_product([(square, fmpq(1, 2))]) for square in squares)
        if exact.sign(self._cos_sin) < 0:
            sin = -sin
        return [[cos, sin], [-sin, cos]]


def prove_plane(matrix: Matrix, values: Sequence[Real], cos_squared: Real, cos_sin: Real) -> None:
    """Raise unless turning diag(values) by an angle with these products gives the matrix."""
    (a, b), (_, c) = matrix.rows
    larger, smaller = values
    gap = larger - smaller
    require(exact.equal(cos_sin * cos_sin, cos_squared * (1 - cos_squared)), "D is a rotation")
    products = smaller + gap * cos_squared, gap * cos_sin, larger - gap * cos_squared
    require(all(map(exact.equal, products, (a, b, c))), "its parts multiply back")


class _Axis(NamedTuple):
    """An eigenvector of polynomials, at one root of its factor."""

    vector: Eigenvector
    root: int

    def eigenvalue(self, bits: int) -> arb:
        return root_balls(self.vector.minimal, bits)[self.root]

    def entries(self, p: int, bits: int) -> list[arb]:
        minimal, entries = self.vector.minimal, self.vector.coefficients[:p]
        return [ball_at_root(entry, minimal, self.root, bits) for entry in entries]


class _Rational(Spectrum):
    """Any rational matrix, by factoring its characteristic polynomial."""

    def __init__(self, matrix: Matrix) -> None:
        super().__init__(matrix)
        rows: Any = matrix.rows
        self._axes = _descending_axes(fmpq_mat(rows), [1] * len(rows))

    @cached_property
    def eigenvalues(self) -> tuple[Real, ...]:
        roots = cache(lambda vector: exact.real_roots(vector.factor))
        return tuple(roots(vector)[root] for vector, root in self._axes)

    @cached_property
    def axes(self) -> list[list[Real]]:
        p = len(self._axes)

        @cache
        def polynomials(vector: Eigenvector, sign: int) -> tuple[list[Coefficients], Coefficients]:
            entries = vector.entries[:p]
            length = sum((entry * entry for entry in entries), fmpz_poly())
            return [coefficients_of(sign * entry) for entry in entries], coefficients_of(length)

        return [
            exact.unit_vector(*polynomials(vector, sign), exact.Root(vector.minimal, root))
            for (vector, root), sign in zip(self._axes, _signs(self._axes), strict=True)
        ]


class _Surds(_Rational):
    """A matrix with square roots in it, through a larger rational one that has the same axes."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix, self._rational = matrix, over_rationals(matrix)
        axes = _descending_axes(self._rational.shifted, self._rational.weights)
        self._axes = axes[: matrix.shape[0]]

    @cached_property
    def eigenvalues(self) -> tuple[Real, ...]:
        factors = self._rational.conjugates.charpoly().numer().factor()[1]
        candidates = [root for factor, _ in factors for root in exact.real_roots(factor)]
        return tuple(self._identify(axis, candidates) for axis in self._axes)

    def _identify(self, axis: _Axis, candidates: list[Real]) -> Real:
        """The eigenvalue is one of the candidates, so enclosures can single it out."""
        precisions = _precisions()
        while len(candidates) > 1:
            with exact.precision(bits := next(precisions)):
                ball = axis.eigenvalue(bits) - exact.enclose(self._rational.shift, bits)
                candidates = [c for c in candidates if ball.overlaps(exact.enclose(c, bits))]
        return candidates[0]


def _precisions() -> Iterator[int]:
    """For telling apart numbers that are known to differ, which must succeed in the end."""
    return (128 << doublings for doublings in count())


def _descending_axes(matrix: fmpq_mat, weights: Sequence[int]) -> list[_Axis]:
    integers, denominator = matrix.numer_denom()
    bits = max(entry.bit_length() for entry in (denominator, *integers.entries()))
    if len(weights) * bits > MAX_BITS:
        raise TooLarge(
            f"Over a common denominator the entries have {bits * 3 // 10} digits; "
            f"at this size of matrix the limit is {MAX_BITS // len(weights) * 3 // 10}."
        )
    axes = [
        _Axis(v, root) for v in eigenvectors(matrix, weights) for root in range(v.factor.degree())
    ]
    precisions = _precisions()
    while True:
        with exact.precision(bits := next(precisions)):
            ranked = sorted(
                ((a.eigenvalue(bits), a) for a in axes), key=lambda pair: -pair[0].mid()
            )
            if all(
                upper > lower or (a.root, a.vector.factor) == (b.root, b.vector.factor)
                for (upper, a), (lower, b) in pairwise(ranked)
            ):
                return [axis for _, axis in ranked]


def _signs(axes: Sequence[_Axis]) -> list[int]:
    precisions = _precisions()
    while True:
        with exact.precision(bits := next(precisions)):
            columns = [axis.entries(len(axes), bits) for axis in axes]
            leading = [next(x for x in column if not x.is_zero()) for column in columns]
            determinant = arb_mat(columns).det()
            if all(x > 0 or x < 0 for x in (*leading, determinant)):
                signs = [1 if x > 0 else -1 for x in leading[:-1]]
                return [*signs, (1 if determinant > 0 else -1) * (-1) ** signs.count(-1)]

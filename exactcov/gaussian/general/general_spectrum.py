"""Σ = λDADᵀ for a covariance of symbols, and the assumptions under which it holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, cmp_to_key
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Assumptions, Fact, Matrix, Real
from exactcov.exact.factors import factored
from exactcov.exact.form import from_powers
from exactcov.gaussian.decomposition import Decomposition, decompose
from exactcov.gaussian.general.factoring import has_roots, in_factors, merged, within_reach
from exactcov.gaussian.general.splitting import Subspace, determinant, pieces_of, positive_definite
from exactcov.gaussian.spectrum import Spectrum, prove_plane
from exactcov.gaussian.transforms import composed

_HALF = fmpq(1, 2)


class UnknownOrder(InputError):
    """Two eigenvalues whose order depends on the symbols. `facts` would put the first first."""

    def __init__(self, first: Real, second: Real, facts: Sequence[Fact]) -> None:
        super().__init__("The order of the eigenvalues depends on the symbols.")
        self.first, self.second, self.facts = first, second, facts


class _Eigenspace(NamedTuple):
    variance: Real
    axes: Sequence[Sequence[Real]]
    is_short_axis: bool = False  # of a plane, whose long axis is the eigenspace before it


class _Listed(Spectrum):
    def __init__(self, matrix: Matrix, variances: list[Real], axes: list[list[Real]]) -> None:
        super().__init__(matrix)
        self._variances, self._axes = tuple(variances), axes

    def __reduce__(self) -> tuple[object, ...]:
        return _Listed, (self.matrix, list(self._variances), self._axes)

    @property
    def eigenvalues(self) -> tuple[Real, ...]:
        return self._variances

    @property
    def axes(self) -> list[list[Real]]:
        return self._axes


@dataclass(frozen=True)
class GeneralDecomposition(Decomposition):
    factors: Real = field(compare=False, kw_only=True)  # of the determinant

    @cached_property
    def determinant(self) -> Real:
        return merged(self.factors)

    @cached_property
    def volume(self) -> Real:
        return merged(exact.power_product([(self.factors, fmpq(1, self.p))]))

    @cached_property
    def angle(self) -> Real | None:
        if self.p != 2:
            return None
        D = self.orientation
        if any(map(exact.symbols_in, D.entries())):
            return exact.divide(180 * exact.atan(exact.divide(D[1, 0], D[0, 0])), exact.PI)
        return decompose(composed([fmpq(2), fmpq(1)], D.map(exact.unfolded))).angle


def decompose_in_general(matrix: Matrix, given: Assumptions, name: str) -> GeneralDecomposition:
    """Its assumptions gain whatever makes the matrix positive definite, and fixes its axes."""
    pieces = pieces_of(matrix)
    if pieces is None:
        raise InputError(
            f"No formula was found for the eigenvalues of the {name}. With symbols, its axes must "
            "be the same for all their values, or turn within fixed planes."
        )
    given = require_positive_definite(matrix, pieces, given, name)
    with within_reach():
        spaces: list[_Eigenspace] = []
        for piece in pieces:
            found, given = _eigenspaces(piece, given)
            spaces += found
        order, given = _descending(spaces, given)
    places = _places(spaces)
    variances = [spaces[k].variance for k in order for _ in spaces[k].axes]
    for i in range(1, len(variances)):  # equal ones are written alike
        variances[i] = variances[i - 1] if exact.equal(*variances[i - 1 : i + 1]) else variances[i]
    axes = [list(axis) for k in order for axis in spaces[k].axes]
    swaps = sum(i > j for i, j in combinations([i for k in order for i in places[k]], 2))
    own = _Listed(matrix, variances, _as_rotation(axes, swaps))
    return GeneralDecomposition(matrix, own, given, factors=determinant(matrix, pieces, given))


def require_positive_definite(
    matrix: Matrix, pieces: list[Subspace] | None, given: Assumptions, name: str
) -> Assumptions:
    if (known := positive_definite(matrix, pieces, given)) is None:
        whatever = "any values of its symbols" + " that are assumed" * bool(given.facts)
        raise InputError(f"The {name} is not positive definite for {whatever}.")
    return known


def _eigenspaces(piece: Subspace, given: Assumptions) -> tuple[list[_Eigenspace], Assumptions]:
    if piece.matrix.shape == (1, 1):
        return [_Eigenspace(_tidy(piece.matrix[0, 0], given), piece.axes)], given
    (a, b), (_, c) = piece.matrix.rows
    if given.side(a - c) != 1:  # or with b = 0 the long axis would have no slope
        given = given.assuming(Fact(b, "!=")) or given
    gap = _gap((a - c) * (a - c) + 4 * b * b, a + c, given)
    values = [(a + c + side * gap) / 2 for side in (1, -1)]
    if not has_roots(gap):
        gap = exact.unfolded(gap)
        values = [_tidy((a + c + side * gap) / 2, given) for side in (1, -1)]
    cos_squared, cos_sin = (1 + exact.divide(a - c, gap)) / 2, exact.divide(b, gap)
    prove_plane(piece.matrix, values, cos_squared, cos_sin)
    cos, side = _share(a - c, gap, given), given.side(b)
    sin = side * _share(c - a, gap, given) if side else exact.divide(cos_sin, cos)
    u, v = piece.axes
    long = [cos * x + sin * y for x, y in zip(u, v, strict=True)]
    short = [cos * y - sin * x for x, y in zip(u, v, strict=True)]
    return [_Eigenspace(values[0], [long]), _Eigenspace(values[1], [short], True)], given


def _gap(square: Real, trace: Real, given: Assumptions) -> Real:
    """Between the eigenvalues of a plane. If both are rational in the symbols, their order must be
    known: an absolute value would hide the question."""
    coefficient, powers = factored(square)
    if all(exponent.p % 2 == 0 for atom, exponent in powers.items() if atom.symbols):
        root = exact.sqrt(abs(coefficient)) * from_powers(
            fmpq(1), {a: e / 2 for a, e in powers.items()}
        )
        if given.bound(root) is None:
            raise _unknown_order((trace + root) / 2, (trace - root) / 2, given)
    return merged(exact.power_product([(in_factors(square, given, positive=True), _HALF)]))


def _tidy(variance: Real, given: Assumptions) -> Real:
    return merged(in_factors(variance, given, positive=True))


def _share(difference: Real, gap: Real, given: Assumptions) -> Real:
    """sqrt((gap + difference)/(2 gap)), which is a cosine or a sine of the long axis."""
    if not has_roots(gap):
        return exact.power_product([(_tidy(exact.divide(gap + difference, 2 * gap), given), _HALF)])
    return exact.power_product([(gap + difference, _HALF), (2 * gap, -_HALF)])


def _descending(spaces: list[_Eigenspace], given: Assumptions) -> tuple[list[int], Assumptions]:
    """Eigenvalues that are only known not to cross are taken to differ."""

    def larger_first(i: int, j: int) -> int:
        nonlocal given
        if abs(i - j) == 1 and spaces[max(i, j)].is_short_axis:
            return i - j
        gap = exact.unfolded(spaces[j].variance - spaces[i].variance)
        if exact.is_zero(gap):
            return 0
        if (found := given.bound(gap)) is None:
            first, second = (spaces[k].variance for k in sorted((i, j)))
            raise _unknown_order(first, second, given)
        given = given.assuming(Fact(gap * found.side)) or given
        return found.side

    order = sorted(range(len(spaces)), key=cmp_to_key(larger_first))
    return order, given


def _unknown_order(first: Real, second: Real, given: Assumptions) -> UnknownOrder:
    wider = given.assuming(Fact(exact.unfolded(first - second)))
    facts = [fact for fact in wider.facts if fact not in given.facts] if wider else []
    return UnknownOrder(first, second, facts)


def _places(spaces: list[_Eigenspace]) -> list[range]:
    ends = list(accumulate((len(space.axes) for space in spaces), initial=0))
    return [range(start, end) for start, end in pairwise(ends)]


def _as_rotation(axes: list[list[Real]], reversals: int) -> list[list[Real]]:
    """Each axis starts with a positive number, but for the last, which keeps the determinant 1."""
    for axis in axes[:-1]:
        first = next(x for x in axis if not exact.is_zero(x))
        if (found := Assumptions().bound(first)) and found.side < 0:
            axis[:], reversals = [-x for x in axis], reversals + 1
    if reversals % 2:
        axes[-1] = [-x for x in axes[-1]]
    return axes

"""Exact values that a student's decimals may stand for: 0.707 for sqrt(2)/2, 0.667 for 2/3.

An example has no one key to round, so a decimal example is accepted only on such a witness.
"""

import math
from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from exactcov import exact
from exactcov.claims import entries, express, has_symbols, literal_value
from exactcov.claims.geometry import is_orthogonal
from exactcov.claims.rounding import careful_slack
from exactcov.exact import Matrix, Real, Value
from exactcov.notation import Node, Number, map_children
from exactcov.tutor.links import Term


def unrounded(term: Term, key: Value) -> Iterator[Node]:
    """Guesses, which the caller must prove: the term with its decimals replaced by entries of the
    key, by simple numbers or by fractions, and then the key's own axes."""
    if has_symbols(key) or has_symbols(term.value):
        return
    sizes = [x * exact.sign(x) for x in entries(key)]
    yield _replaced(term.node, sizes, roots=True)
    yield _replaced(term.node, [], roots=True)
    yield _replaced(term.node, [], roots=False)
    if isinstance(key, Matrix) and isinstance(term.value, Matrix):
        yield from map(express, _nearest_axes(term.value, key))


def _replaced(node: Node, known: list[Real], *, roots: bool) -> Node:
    if not isinstance(node, Number):
        return map_children(node, lambda child: _replaced(child, known, roots=roots))
    if not (slack := careful_slack(node, alone=True)):
        return node
    low, high = literal_value(node) - slack, literal_value(node) + slack
    for x in known:
        if exact.is_nonnegative(x - low) and exact.is_nonnegative(high - x):
            return express(x)
    fraction, square = _simplest(low, high), _simplest(low * low, high * high)
    return express(exact.sqrt(square) if roots and 4 * square.q < fraction.q**2 else fraction)


def _simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction of least denominator between two positive ones, by continued fractions."""
    if low.ceil() <= high:
        return fmpq(low.ceil())
    whole = low.floor()
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))


def _nearest_axes(typed: Matrix, key: Matrix) -> Iterator[Matrix]:
    """A direction scaled to length 1, or an orientation with signs changed and two axes turned."""
    if key.shape[1] == 1:
        if not exact.is_zero(square := (key.T * key)[0, 0]):
            yield from (key / exact.sqrt(square) * sign for sign in (1, -1))
        return
    if not is_orthogonal(key):
        return
    cosines = _floats(key.T * typed)
    signs = [fmpq(1 if row[i] > 0 else -1) for i, row in enumerate(cosines)]
    yield key * Matrix.diag(signs)
    i, j = max(combinations(range(len(signs)), 2), key=lambda ij: abs(cosines[ij[0]][ij[1]]))
    flip = 1 if cosines[i][i] * cosines[j][j] > cosines[i][j] * cosines[j][i] else -1
    sums = [  # each typed entry x should be a*cos(angle) + b*sin(angle)
        entry
        for axes, row in zip(_floats(key), _floats(typed), strict=True)
        for entry in ((row[i], axes[i], axes[j]), (flip * row[j], axes[j], -axes[i]))
    ]
    for by_digits in (False, True):
        angle = _best_angle(sums, math.atan2(cosines[j][i], cosines[i][i]), by_digits=by_digits)
        u = fmpq(round(math.tan(angle / 2) * 10**18), 10**18)  # makes cosine and sine rational
        cosine, sine = (1 - u * u) / (1 + u * u), 2 * u / (1 + u * u)
        turn = [list(row) for row in Matrix.diag(signs).rows]
        turn[i][i], turn[j][i], turn[i][j], turn[j][j] = cosine, sine, -sine * flip, cosine * flip
        yield key * Matrix(turn)


def _best_angle(sums: list[tuple[float, float, float]], angle: float, *, by_digits: bool) -> float:
    """That with the least worst error, counted in decimal places or in significant digits."""

    def worst(t: float) -> float:
        return max(
            abs(a * math.cos(t) + b * math.sin(t) - x)
            / (10.0 ** math.floor(math.log10(abs(x))) if by_digits and x else 1)
            for x, a, b in sums
        )

    for halvings in range(6, 56):
        step = 0.5**halvings
        angle = min(angle, angle - step, angle + step, key=worst)
    return angle


def _floats(matrix: Matrix) -> list[list[float]]:
    """Kept within the range where the search cannot overflow or divide by 0."""
    values = [[float(exact.decimal(x, 17)) for x in row] for row in matrix.rows]
    return [[round(max(-2.0, min(x, 2.0)), 30) for x in row] for row in values]

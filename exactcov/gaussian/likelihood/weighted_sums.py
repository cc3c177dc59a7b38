"""The size, mean and scatter of each group, when every observation has a weight in every group.

Rational weights give rational sums. Others, such as responsibilities, give sums of thousands of
unlike terms, which are known by enclosures. Those that a symmetry of the data makes zero, or equal
to one another, are recognised, as no enclosure could show it later.
"""

import pickle
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from itertools import combinations_with_replacement
from operator import mul
from typing import NamedTuple, cast

from flint import arb, arb_mat, fmpq, fmpq_mat, fmpz, fmpz_mat

from exactcov import exact
from exactcov.errors import TooLarge, Undecided
from exactcov.exact import Form, Matrix, Real
from exactcov.gaussian.likelihood.groups import Support, Weighting, whole

type Column = Sequence[Real]  # a weight for each observation: none negative, and not all zero

_STEP_BITS, _GUARD_BITS = 768, 128  # few precisions, as each costs a pass over all the weights


class Moments(NamedTuple):
    size: Real
    centre: Matrix
    scatter: Matrix

    def about(self, mean: Matrix | None) -> Moments:
        """Moved from the group's own mean to a known one, if there is one."""
        if mean is None:
            return self
        shift = self.centre - mean
        return Moments(self.size, mean, self.scatter + shift * shift.T * self.size)


def weighted_moments(
    points: fmpq_mat, columns: Sequence[Column], known: Sequence[Matrix | None]
) -> tuple[list[Moments], Weighting | None]:
    """For observations in rows, about each group's known mean or else its weighted one."""
    weights = _Weights(points, tuple(map(tuple, columns)), tuple(known))
    found = [
        _enclosed_moments(weights, g)
        if any(isinstance(w, Form) for w in column)
        else _rational_moments(points, column, mean)
        for g, (column, mean) in enumerate(zip(columns, known, strict=True))
    ]
    if all(whole(w) is not None for column in columns for w in column):
        return found, None  # as if each row were repeated
    counts = [moments.size for moments in found]
    total = exact.total(counts)
    if isinstance(total, Form) and all(map(_adds_up_to_one, zip(*columns, strict=True))):
        total = fmpq(points.nrows())
        if len(set(counts)) == 1:
            found = [moments._replace(size=total / len(counts)) for moments in found]
    return found, Weighting(tuple(map(partial(_support, points), columns, known)), total)


def _adds_up_to_one(row: Column) -> bool:
    """False only means that it was not proved."""
    with suppress(TooLarge, Undecided), exact.work_limit():
        return exact.is_whole_of_parts(total := exact.total(row)) or exact.equal(total, 1)
    return False


def _support(points: fmpq_mat, column: Column, mean: Matrix | None) -> Support:
    present = [fmpq(int(w != 0)) for w in column]
    return Support(present.count(fmpq(1)), _rational_moments(points, present, mean).scatter)


def _rational_moments(points: fmpq_mat, column: Column, mean: Matrix | None) -> Moments:
    """From one product of integer matrices, in which nothing is lost to cancellation."""
    values, unit = points.numer_denom()
    weights, scale = fmpq_mat([cast(Sequence[fmpq], column)]).numer_denom()
    rows = [[fmpz(1)] * len(column), *values.transpose().tolist()]
    scaled = fmpz_mat([list(map(mul, row, weights.entries())) for row in rows])
    (count, *sums), *products = (fmpq_mat(scaled * fmpz_mat(rows).transpose()) / scale).tolist()
    own = Matrix.column(sums) / (count * unit)
    scatter = Matrix(row[1:] for row in products) / unit**2 - own * own.T * count
    return Moments(count, own, scatter).about(mean)


@dataclass(frozen=True, eq=False)
class _Weights:
    """The source of the enclosures."""

    points: fmpq_mat
    columns: tuple[tuple[Real, ...], ...]
    known: tuple[Matrix | None, ...]

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self._pickled,)  # each iterative fit names itself by its pickle

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps((self.points.tolist(), self.columns, self.known))

    @cached_property
    def name(self) -> str:
        return sha256(self._pickled).hexdigest()

    @cached_property
    def places(self) -> dict[Real, int]:
        """A number for each distinct weight."""
        distinct = dict.fromkeys(w for column in self.columns for w in column if w)
        return {w: place for place, w in enumerate(distinct)}

    @cached_property
    def _computed(self) -> dict[tuple[int, int], arb_mat]:
        return {}

    def ball(self, g: int, i: int, j: int, bits: int) -> arb:
        """Entry (0, 0) is the size, the rest of row 0 the mean, and what lies below the scatter."""
        bits = ((bits + _GUARD_BITS) // _STEP_BITS + 1) * _STEP_BITS
        if (g, bits) not in self._computed:
            with exact.precision(bits):
                self._computed[g, bits] = self._balls(g, bits)
        return self._computed[g, bits][i, j]

    def _balls(self, g: int, bits: int) -> arb_mat:
        weights = [exact.enclose(w, bits) for w in self.columns[g]]
        # About the heaviest observation, little cancels even if the others weigh next to nothing.
        heaviest = max(range(len(weights)), key=lambda row: weights[row].mid())
        variables = self.points.transpose().tolist()
        rows = [[fmpq(1)] * len(weights), *([x - v[heaviest] for x in v] for v in variables)]
        sums = arb_mat([list(map(mul, weights, row)) for row in rows]) * arb_mat(rows).transpose()
        count, mean = sums[0, 0], self.known[g]
        offsets = [sums[0, j] / count for j in range(1, len(rows))]
        own = [offset + v[heaviest] for offset, v in zip(offsets, variables, strict=True)]
        gaps = [arb(0)] * len(own)
        if mean is not None:
            to_heaviest = Matrix.column(v[heaviest] for v in variables) - mean
            gaps = [
                a + exact.enclose(b, bits)
                for a, b in zip(offsets, to_heaviest.entries(), strict=True)
            ]
        for i, j in combinations_with_replacement(range(len(own)), 2):
            sums[i + 1, j + 1] += count * (gaps[i] * gaps[j] - offsets[i] * offsets[j])
        for j, x in enumerate(own, 1):
            sums[0, j] = x
        return sums


def _unpickled(content: bytes) -> _Weights:
    rows, columns, known = pickle.loads(content)
    return _Weights(fmpq_mat(rows), columns, known)


def _enclosed_moments(weights: _Weights, g: int) -> Moments:
    """Each sum is named by its coefficients on the distinct weights, so equal names mean equal
    numbers. They are taken about the known mean, or else the mean of all the data, which any
    symmetry leaves in place."""
    column, mean = weights.columns[g], weights.known[g]
    variables = weights.points.transpose().tolist()
    origin = [exact.total(v) / len(v) for v in variables] if mean is None else list(mean.entries())
    offsets = [[x - middle for x in v] for v, middle in zip(variables, origin, strict=True)]
    places = [weights.places.get(w) for w in column]

    def named(values: Sequence[Real]) -> tuple[int, str]:
        """Of the weighted sum of these values: a sign, or 0 if the sum is, and the rest."""
        sums: dict[int, Real] = {}
        for place, value in zip(places, values, strict=True):
            if place is not None:
                sums[place] = sums.get(place, 0) + value
        terms = sorted((place, c) for place, c in sums.items() if c)
        side = exact.sign(terms[0][1]) if terms else 0
        return side, sha256(repr([(place, c * side) for place, c in terms]).encode()).hexdigest()

    def number(i: int, j: int, side: int, *identity: Hashable) -> Real:
        source = partial(_signed, weights, g, i, j, side)
        return side * exact.enclosed(source, weights.name, size, *identity) if side else fmpq(0)

    _, size = named([fmpq(1)] * len(column))
    firsts = [named(x) if mean is None else (0, "") for x in offsets]
    centre = [
        number(0, j + 1, 1, "mean", g, j) if side else origin[j]
        for j, (side, _) in enumerate(firsts)
    ]
    span, p = _support(weights.points, column, mean).scatter, len(variables)
    entries: dict[tuple[int, int], Real] = {}
    for i, j in combinations_with_replacement(range(p), 2):
        side, product = named(list(map(mul, offsets[i], offsets[j])))
        (a, first), (b, second) = firsts[i], firsts[j]
        correction = sorted([first, second]) if a * b else []
        side = (side or a * b) if span[i, i] and span[j, j] else 0
        entries[i, j] = entries[j, i] = number(
            i + 1, j + 1, side, product, side * a * b, *correction
        )
    scatter = Matrix([entries[i, j] for j in range(p)] for i in range(p))
    return Moments(number(0, 0, 1), Matrix.column(centre), scatter)


def _signed(weights: _Weights, g: int, i: int, j: int, side: int, bits: int) -> arb:
    return side * weights.ball(g, i, j, bits)

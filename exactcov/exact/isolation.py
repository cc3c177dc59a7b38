"""Enclosures of the real roots of an irreducible integer polynomial.

FLINT finds them quickly unless they cluster, as the eigenvalues of a nearly spherical covariance
do; then it can take minutes. So a single cluster is measured from its centre. Several need large
coefficients, and there Descartes' rule of signs counts roots exactly while Newton steps jump into
each cluster (after Sagraloff, 2012).
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from flint import acb_poly, arb, fmpq, fmpq_poly, fmpz, fmpz_poly

from exactcov.exact.balls import precision

_FLINT_EFFORT = 400_000  # the degree squared, times the bits of the coefficients
_LEAST_ZOOM = 3
_TIGHT = 2**32  # a cluster's squared distance from 0, over its squared width

type Coefficients = tuple[int, ...]  # of a polynomial, from the constant term up


@dataclass(frozen=True, slots=True)
class _Interval:
    """It holds at most `count` roots, and exactly so many if that is 0 or 1. No end is a root."""

    low: fmpq
    high: fmpq
    count: int
    zoom: int = _LEAST_ZOOM  # the bits that the next Newton step hopes to gain


def coefficients_of(polynomial: fmpz_poly) -> Coefficients:
    return tuple(map(int, polynomial.coeffs()))


def root_balls(coefficients: Coefficients, bits: int) -> list[arb]:
    """The real roots, ascending."""
    return _roots(coefficients, _rounded_up(bits))


def ball_at_root(
    polynomial: Coefficients, coefficients: Coefficients, index: int, bits: int
) -> arb:
    """The polynomial's value at one of the `root_balls`."""
    centre, centred = _centred(coefficients)
    numerator, denominator = _shifted(polynomial, centre)
    with precision(bits):
        return numerator(_balls(centred, _rounded_up(bits))[index]) / denominator


def _rounded_up(bits: int) -> int:
    return 1 << max(bits - 1, 128).bit_length()  # few sizes: many cache hits


@lru_cache(maxsize=256)
def _roots(coefficients: Coefficients, bits: int) -> list[arb]:
    centre, centred = _centred(coefficients)
    with precision(bits):
        return [centre + offset for offset in _balls(centred, bits)]


@lru_cache(maxsize=256)
def _centred(coefficients: Coefficients) -> tuple[fmpq, Coefficients]:
    """The mean of the roots if all cluster about it, or else 0; and the polynomial about that."""
    if (degree := len(coefficients) - 1) > 1:
        pairs, total = (fmpq(c, coefficients[-1]) for c in coefficients[-3:-1])
        mean = -total / degree
        if abs(total**2 - 2 * pairs - degree * mean**2) * _TIGHT < mean**2:
            return mean, coefficients_of(_shifted(coefficients, mean)[0])
    return fmpq(0), coefficients


@lru_cache(maxsize=256)
def _shifted(coefficients: Coefficients, centre: fmpq) -> tuple[fmpz_poly, fmpz]:
    """f(centre + x), as a numerator and a denominator."""
    shifted = fmpq_poly(list(coefficients))(fmpq_poly([centre, 1]))
    return shifted.numer(), shifted.denom()


@lru_cache(maxsize=256)
def _balls(coefficients: Coefficients, bits: int) -> list[arb]:
    f = fmpz_poly(list(coefficients))
    if f.degree() == 1 or f.degree() ** 2 * f.height_bits() <= _FLINT_EFFORT:
        with precision(bits):  # FLINT proves which roots are real, and puts those in order
            roots: Any = f.complex_roots()  # with their multiplicities, which its stub omits
        return [root.real for root, _ in roots if root.imag.is_zero()]
    return balls_by_descartes(coefficients, bits)


def balls_by_descartes(coefficients: Coefficients, bits: int) -> list[arb]:
    f, balls = fmpz_poly(list(coefficients)), []
    for interval in _isolated(coefficients):
        while (interval.high - interval.low) * 2**bits > abs(interval.low):
            [interval] = _narrowed(f, interval, most=bits)
        with precision(bits):
            balls.append(arb(interval.low).union(arb(interval.high)))
    return balls


@lru_cache(maxsize=64)
def _isolated(coefficients: Coefficients) -> list[_Interval]:
    f = fmpz_poly(list(coefficients))
    with precision(30):
        mantissa, exponent = acb_poly(f).root_bound().upper().man_exp()
    bound = fmpq(2) ** (int(exponent) + mantissa.bit_length())
    waiting = [_counted(f, fmpq(0), bound), _counted(f, -bound, fmpq(0))]
    isolated = []
    while waiting:
        interval = waiting.pop()
        if interval.count == 1:
            isolated.append(interval)
        elif interval.count:
            waiting += reversed(_narrowed(f, interval))
    return isolated


def _narrowed(f: fmpz_poly, interval: _Interval, most: int = 1 << 20) -> list[_Interval]:
    """Smaller intervals with the same roots: the one that Newton suggests, or else the halves."""
    low, high, count, zoom = interval.low, interval.high, interval.count, min(interval.zoom, most)
    middle, cell = (low + high) / 2, (high - low) / 2**zoom
    value, slope = _value(f, middle, zoom + 8), _value(f.derivative(), middle, zoom + 8)
    with precision(zoom + 16):
        step = (count * value / slope / cell).mid().floor().unique_fmpz() if slope != 0 else None
    centre = min(max(middle - (step or 0) * cell, low + cell), high - cell)
    guess = _counted(f, centre - cell, centre + cell, count, 2 * zoom)
    if guess.count == count:  # the counts of parts never add up to more than that of the whole
        return [guess]
    zoom = max(zoom // 2, _LEAST_ZOOM)
    halves = _counted(f, low, middle, count, zoom), _counted(f, middle, high, count, zoom)
    return [half for half in halves if half.count]


def _counted(
    f: fmpz_poly, low: fmpq, high: fmpq, at_most: int | None = None, zoom: int = _LEAST_ZOOM
) -> _Interval:
    if at_most == 1:
        signs = [_value(f, end, 2) > 0 for end in (low, high)]
    else:  # Descartes' rule, once the interval is mapped onto the positive axis
        on_unit_interval = fmpq_poly(f)(fmpq_poly([low, high - low])).numer()
        mapped = fmpz_poly(on_unit_interval.coeffs()[::-1])(fmpz_poly([1, 1]))
        signs = [coefficient > 0 for coefficient in mapped.coeffs() if coefficient]
    return _Interval(low, high, sum(a != b for a, b in pairwise(signs)), zoom)


def _value(f: fmpz_poly, x: fmpq, bits: int) -> arb:
    """f(x) to so many leading bits. As x is a binary fraction, even a zero comes out in the end."""
    working = x.height_bits() + bits + 8 * f.degree()
    while True:
        with precision(working):
            if (ball := f(arb(x))).rel_accuracy_bits() >= bits:
                return ball
        working *= 2

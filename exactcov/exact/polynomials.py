"""The roots of a characteristic polynomial, in square roots where they suffice."""

from collections.abc import Iterable
from functools import cmp_to_key

from flint import fmpq_poly

from exactcov.errors import NoValue, Undecided
from exactcov.exact import decide, functions
from exactcov.exact.budget import spend
from exactcov.exact.form import HALF, Real, times

MOST_DEGREE, MOST_BITS = 6, 4000  # of a polynomial whose roots are isolated


def roots_of(polynomial: fmpq_poly) -> tuple[Real, ...]:
    """In descending order, with repeats."""
    from exactcov.exact.roots import real_roots

    roots: list[Real] = []
    for factor, count in polynomial.factor()[1]:
        if factor.degree() > 2:
            afford_roots(factor)
            roots += real_roots(factor) * count
        else:
            c, *b, _ = (factor / factor[factor.degree()]).coeffs()
            roots += (quadratic_roots(b[0], c) if b else (-c,)) * count
    if len(roots) < polynomial.degree():
        raise NoValue("The eigenvalues of this matrix are not real.")
    return descending(roots)


def afford_roots(polynomial: fmpq_poly) -> None:
    bits = polynomial.numer().height_bits()
    if polynomial.degree() > MOST_DEGREE or bits > MOST_BITS:
        raise Undecided("These eigenvalues are too hard to isolate.")
    spend(polynomial.degree() * (100 + bits))


def quadratic_roots(b: Real, c: Real) -> tuple[Real, Real]:
    """Of t^2 + bt + c, the larger first."""
    centre = b * -HALF
    try:
        radius = functions.sqrt(times(centre, centre) - c)
    except NoValue:
        raise NoValue("The eigenvalues of this matrix are not real.") from None
    return centre + radius, centre - radius


def descending(values: Iterable[Real]) -> tuple[Real, ...]:
    return tuple(sorted(values, key=cmp_to_key(_larger_first)))


def _larger_first(a: Real, b: Real) -> int:
    if decide.is_nonnegative(a - b):
        return -1
    if decide.is_nonnegative(b - a):
        return 1
    raise Undecided("The order of these eigenvalues depends on the values of their symbols.")

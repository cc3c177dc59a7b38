"""Signs, zeros and digits of SymPy numbers, each one proved. SymPy's `evalf` decides nothing."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce
from math import perm, prod
from operator import mul

import sympy as sp
from flint import arb, fmpq, fmpz

from exactcov import exact
from exactcov.errors import InputError, Undecided
from exactcov.symbolic.balls import (
    Certified,
    accurate,
    enclose,
    has_closed_form,
    integer_coefficients,
    zero_places,
)
from exactcov.symbolic.identities import without_roots
from exactcov.symbolic.inputs import as_number
from exactcov.symbolic.roots import Component, Root
from exactcov.symbolic.stock import fraction, rational, surd_terms

MAX_DIGITS = 10_000
MAX_SEPARATION_BITS = 250_000


def decimal(value: object, digits: int = 30) -> str:
    """The value correctly rounded to this many significant digits.

    Symmetric data can make a fitted value with no closed form exactly zero, or exactly a tie, which
    no enclosure can prove. It is then written to the places that are known, as in `0e-1200`.

    >>> decimal(4 * sp.log(sp.Rational(4, 3)), 30)
    '1.15072828980712370975687602398'
    """
    if isinstance(digits, bool) or not hasattr(digits, "__index__") or not 0 < digits <= MAX_DIGITS:
        raise InputError(f"The number of digits must be a whole number from 1 to {MAX_DIGITS}.")
    digits = int(digits)
    if not isinstance(value, sp.Expr) or value.is_Number or value.is_Matrix:
        return exact.decimal(as_number(value), digits)
    # No ball settles a zero or a tie; if the value looks like one, try to prove that it is.
    suspect = _suspected_tie(enclose(value, 4 * digits + 64), digits)
    if suspect is not None:
        gap = sp.Add(value, -suspect, evaluate=False)
        if _proved_zero(gap):
            return exact.decimal(fraction(suspect), digits)
        if places := zero_places(gap, digits):
            if not suspect:
                return f"0e-{places}"
            if abs(suspect) * 10**places > 10 ** (digits + 2):
                return exact.decimal(fraction(suspect), digits + 1)
    return exact.certified_digits(partial(enclose, value), digits)


def sign(value: sp.Expr) -> int:
    """-1, 0 or 1, or `Undecided`.

    >>> sign(sp.log(1 + sp.Rational(1, 10**10)))
    1
    """
    ball = enclose(value, 128)
    if not (ball > 0 or ball < 0):
        if _proved_zero(value):
            return 0
        ball = accurate(value, 8)
    return 1 if ball > 0 else -1


def is_zero(value: sp.Expr) -> bool:
    return sign(value) == 0


def proved_sign(value: sp.Expr) -> int | None:
    """The `sign`, or None if it is undecided."""
    try:
        return sign(value)
    except Undecided:
        return None


def simple_fraction(ball: arb, bits: int) -> fmpq | None:
    """A fraction much nearer to the ball than its height explains. It is a guess, to be proved."""
    if not abs(ball) < 2**bits:
        return None
    middle = fmpq(0) if abs(ball) * 2**bits < 1 else ball.mid().fmpq()
    nearest = Fraction(int(middle.p), int(middle.q)).limit_denominator(2 ** (bits // 4))
    guess = fmpq(nearest.numerator, nearest.denominator)
    return guess if abs(guess - middle) * 2 ** (5 * bits // 8) < 1 + abs(guess) else None


def suspected_fraction(value: sp.Expr) -> sp.Rational | None:
    """A `simple_fraction` that agrees with the value to hundreds of digits."""
    guess = simple_fraction(enclose(value, 2048), 2048)
    return None if guess is None else rational(guess)


def simplest(value: sp.Expr) -> sp.Expr:
    """The value as a fraction, if it is one in disguise and that can be proved."""
    guess = None if surd_terms(value) is not None else suspected_fraction(value)
    return guess if guess is not None and _proved_zero(value - guess) else value


def _suspected_tie(ball: arb, digits: int) -> sp.Rational | None:
    if not ball.is_finite():
        return None
    if ball.contains(0):
        return sp.S.Zero
    text = ball.mid().str(digits + 1, radius=False)
    mantissa, _, exponent = text.partition("e")
    if not mantissa.endswith("5") or abs(int(exponent or 0)) > MAX_DIGITS:
        return None
    with exact.precision(4 * digits + 64):
        if not ball.overlaps(arb(text)):
            return None
    whole, _, places = mantissa.partition(".")
    return int(fmpz(whole + places)) * sp.Integer(10) ** (int(exponent or 0) - len(places))


def _proved_zero(value: sp.Expr) -> bool:
    ball = enclose(value, 512)
    if not ball.is_finite() or not ball.contains(0):
        return False
    try:
        return has_closed_form(value) and exact.is_zero(as_number(_cancelled(value)))
    except InputError, Undecided:
        return _below_separation(value)


def _cancelled(value: sp.Expr) -> sp.Expr:
    if value.has(Root, Component) and not value.has(sp.Float):  # SymPy would round sums of floats
        with suppress(Undecided):
            return without_roots(value)
    return value


def _below_separation(value: sp.Expr) -> bool:
    """Whether an algebraic number is nearer to 0 than any non-zero number of its build can be."""
    generators: set[Root | tuple[sp.Expr, int]] = set()
    try:
        sizes = _sizes(value, generators)
    except Undecided:
        return False
    # Each further root of one polynomial extends the field by one degree less.
    roots = Counter(g.coefficients for g in generators if isinstance(g, Root))
    degree = prod(perm(len(polynomial) - 1, count) for polynomial, count in roots.items())
    degree *= prod(g[1] for g in generators if not isinstance(g, Root))
    return exact.is_below_separation(partial(enclose, value), sizes, degree, MAX_SEPARATION_BITS)


def _sizes(value: sp.Expr, generators: set[Root | tuple[sp.Expr, int]]) -> exact.Sizes:
    """Those of an algebraic number, collecting the roots that it is built from."""
    if value.is_Rational or value.is_Float:
        return exact.Sizes.of(fraction(value))
    if isinstance(value, Root):
        generators.add(value)
        cauchy, leading = 2 * max(map(abs, value.coefficients)), abs(value.coefficients[-1])
        return exact.Sizes(fmpq(cauchy.bit_length()), fmpq((leading - 1).bit_length()))
    if isinstance(value, sp.CRootOf):
        return _sizes(Root(integer_coefficients(value), value.index), generators)
    if isinstance(value, Certified) and (definition := value.definition()) is not None:
        return _sizes(definition, generators)
    if value.is_Pow and value.exp.is_Rational:
        generators.add((value.base, value.exp.q))
        return _sizes(value.base, generators) ** fraction(value.exp)
    if not (value.is_Add or value.is_Mul):
        raise Undecided("Not an algebraic number.")
    parts = [_sizes(part, generators) for part in value.args]
    return reduce(mul, parts) if value.is_Mul else exact.Sizes.of_sum(parts)

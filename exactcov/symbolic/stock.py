"""Stock SymPy numbers, assembled directly in the form that SymPy's own arithmetic would reach.

Letting SymPy evaluate them costs ten times more, and its roots of large integers can hang or raise.
"""

from collections.abc import Mapping
from functools import cmp_to_key

import sympy as sp
from flint import fmpq, fmpz

MAX_RADICAND_BITS = 60  # up to here factoring takes microseconds
_SYMPY_ORDER = cmp_to_key(sp.Basic.compare)


def rational(value: fmpq | fmpz | int) -> sp.Rational:
    return sp.Rational.from_coprime_ints(int(value.numerator), int(value.denominator))


def fraction(number: sp.Rational | sp.Float) -> fmpq:
    """A SymPy number as a fraction. A float is the decimal that was written: 0.1 is 1/10."""
    if number.is_Float:
        double = float(number)
        number = sp.Rational(repr(double) if sp.Float(double) == number else str(number))
    return fmpq(number.p, number.q)


def split_square(square: fmpq) -> tuple[fmpq, int] | None:
    """(c, k) with sqrt(square) = c*sqrt(k) and k squarefree; None if that needs hard factoring."""
    coefficient, radicand = fmpq(1, square.q), 1
    for part in square.p, square.q:
        if part.is_square():
            coefficient *= part.isqrt()
        elif part.bit_length() > MAX_RADICAND_BITS:
            return None
        else:
            for prime, power in part.factor():
                coefficient *= prime ** (power // 2)
                radicand *= int(prime) ** (power % 2)
    return (coefficient, radicand) if radicand.bit_length() <= MAX_RADICAND_BITS else None


def scaled(coefficient: fmpq, factor: sp.Expr) -> sp.Expr:
    """A non-zero rational multiple of one irrational factor."""
    return factor if coefficient == 1 else sp.Mul(rational(coefficient), factor, evaluate=False)


def surd_sum(coefficients: Mapping[int, fmpq]) -> sp.Expr:
    """The sum of c*sqrt(k) over the items (k, c), each k squarefree."""
    terms = [
        scaled(c, sp.Pow(sp.Integer(k), sp.S.Half, evaluate=False))
        for k, c in coefficients.items()
        if k != 1 and c != 0
    ]
    terms.sort(key=_SYMPY_ORDER)
    if constant := coefficients.get(1):
        terms.insert(0, rational(constant))
    return terms[0] if len(terms) == 1 else sp.Add(*terms, evaluate=False)

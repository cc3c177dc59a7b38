"""Stock SymPy numbers, assembled directly in the form that SymPy's own arithmetic would reach.

Letting SymPy evaluate them costs ten times more, and its roots of large integers can hang or raise.
"""

from functools import cmp_to_key
from math import gcd

import sympy as sp
from flint import fmpq, fmpz

MAX_RADICAND_BITS = 60  # up to here factoring takes microseconds
_SYMPY_ORDER = cmp_to_key(sp.Basic.compare)

type Surds = dict[int, fmpq]  # the sum of c*sqrt(k) over the items (k, c), k squarefree


def rational(value: fmpq | fmpz | int) -> sp.Rational:
    return sp.Rational.from_coprime_ints(int(value.numerator), int(value.denominator))


def fraction(number: sp.Rational | sp.Float) -> fmpq:
    """A SymPy number as a fraction. A float is the decimal that was written: 0.1 is 1/10."""
    if number.is_Float:
        double = float(number)
        number = sp.Rational(repr(double) if sp.Float(double) == number else str(number))
    return fmpq(number.p, number.q)


def split_root(number: fmpq, index: int = 2) -> tuple[fmpq, int] | None:
    """(c, k) with number = c**index * k and no such power left in k; None if k would be large."""
    outside, inside = fmpq(1, number.q), fmpz(1)
    for part, times in (number.p, 1), (number.q, index - 1):
        for factor, power in _factors(part, index):
            outside *= factor ** (power * times // index)
            inside *= factor ** (power * times % index)
            if factor.bit_length() > MAX_RADICAND_BITS and power * times % index:
                return None
    return (outside, int(inside)) if inside.bit_length() <= MAX_RADICAND_BITS else None


def _factors(number: fmpz, index: int) -> list[tuple[fmpz, int]]:
    """The prime factors, but for a large one that is left whole."""
    if number.bit_length() <= MAX_RADICAND_BITS:
        return list(number.factor())
    if (root := number.root(index)) ** index == number:
        return [(root, index)]
    *small, (rest, power) = number.factor(trial_limit=200)
    if rest == number:
        return [(rest, 1)]
    return small + [(factor, power * times) for factor, times in _factors(rest, index)]


def scaled(coefficient: fmpq, factor: sp.Expr) -> sp.Expr:
    """A rational multiple of a factor that is not a sum and has no coefficient of its own."""
    if factor is sp.S.One or not coefficient:
        return rational(coefficient)
    if coefficient == 1:
        return factor
    return sp.Mul(rational(coefficient), *sp.Mul.make_args(factor), evaluate=False)


def surd_terms(value: sp.Expr) -> Surds | None:
    """The inverse of `surd_sum`; None for a number of any other kind."""
    if value.is_Rational:
        return {1: fraction(value)}
    surds: Surds = {}
    for term in sp.Add.make_args(value):
        coefficient, root = term.as_coeff_Mul(rational=True)
        if root is sp.S.One:
            surds[1] = fraction(coefficient)
        elif root.is_Pow and root.exp is sp.S.Half and root.base.is_Integer:
            surds[root.base.p] = fraction(coefficient)
        else:
            return None
    return surds


def surd_product(left: Surds, right: Surds) -> Surds:
    product: Surds = {}
    for j, a in left.items():
        for k, b in right.items():
            common = gcd(j, k)
            radicand = j * k // common**2
            product[radicand] = product.get(radicand, 0) + a * b * common
    return product


def surd(coefficient: fmpq, radicand: int) -> sp.Expr:
    """c*sqrt(k), for a squarefree k."""
    if radicand == 1:
        return rational(coefficient)
    return scaled(coefficient, sp.Pow(sp.Integer(radicand), sp.S.Half, evaluate=False))


def surd_sum(coefficients: Surds) -> sp.Expr:
    terms = [surd(c, k) for k, c in coefficients.items() if c and k != 1]
    terms.sort(key=_SYMPY_ORDER)
    if constant := coefficients.get(1):
        terms.insert(0, rational(constant))
    return terms[0] if len(terms) == 1 else sp.Add(*terms, evaluate=False)

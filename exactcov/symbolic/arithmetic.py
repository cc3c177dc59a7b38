"""Products and square roots of SymPy numbers that stay quick and safe however large they are."""

import sympy as sp
from flint import fmpq

from exactcov.symbolic.nodes import PowerProduct, power_product
from exactcov.symbolic.stock import (
    MAX_RADICAND_BITS,
    fraction,
    scaled,
    split_root,
    surd,
    surd_product,
    surd_sum,
    surd_terms,
)


def times(left: sp.Expr, right: sp.Expr) -> sp.Expr:
    """The product, multiplied out for sums of surds. `left` is rational, or both are positive.

    >>> times(1 + sp.sqrt(2), sp.sqrt(6)) == sp.sqrt(6) + 2 * sp.sqrt(3)
    True
    """
    if left.is_Rational and not right.is_Add:
        coefficient, rest = right.as_coeff_Mul(rational=True)
        return scaled(fraction(left) * fraction(coefficient), rest)
    if (a := surd_terms(left)) is None or (b := surd_terms(right)) is None:
        return left * right
    product = surd_product(a, b)
    if max(product).bit_length() > MAX_RADICAND_BITS:
        return PowerProduct([(left, 1), (right, 1)])
    return surd_sum(product)


def square_root(value: sp.Expr) -> sp.Expr:
    """The root of a positive number, denested where a + b*sqrt(k) is the square of two surds.

    >>> square_root(3 + 2 * sp.sqrt(2)) == 1 + sp.sqrt(2)
    True
    """
    if value.is_Rational and (split := split_root(fraction(value))):
        return surd(*split)
    surds = surd_terms(value)
    if surds is None or len(surds) != 2 or 1 not in surds:
        return power_product([(value, sp.S.Half)])
    k = max(surds)
    a, b = surds[1], surds[k]
    if max(a.height_bits(), b.height_bits()) > MAX_RADICAND_BITS:
        return PowerProduct([(value, sp.S.Half)])
    norm = a * a - b * b * k
    if norm > 0 and norm.p.is_square() and norm.q.is_square():
        root = fmpq(norm.p.isqrt(), norm.q.isqrt())
        large, small = split_root((a + root) / 2), split_root((a - root) / 2)
        if large and small:
            return surd_sum({large[1]: large[0], small[1]: small[0] if b > 0 else -small[0]})
    return sp.Pow(value, sp.S.Half, evaluate=False)

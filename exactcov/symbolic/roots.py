"""Real algebraic numbers: the roots of a polynomial, and the entries of a unit eigenvector."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self

import sympy as sp
from flint import arb, fmpq, fmpq_poly, fmpz_poly

from exactcov import exact
from exactcov.symbolic.arithmetic import square_root, times
from exactcov.symbolic.balls import Certified, accurate
from exactcov.symbolic.isolation import Coefficients, at_root, coefficients_of, root_balls
from exactcov.symbolic.nodes import power_product
from exactcov.symbolic.stock import Surds, rational, split_root, surd_product, surd_sum, surd_terms

_MAX_SEARCHED_DEGREE = 4  # above it, an entry that is a plain surd is too rare to look for


class Root(Certified):
    """The real root numbered `index`, from 0 and ascending, of an irreducible integer polynomial.

    The coefficients have no common factor and the last is positive, so a number has one `Root`.

    >>> Root((-43, 42, -12, 1), 2)
    Root(~6.66907908828)
    """

    __slots__ = ("coefficients", "index")
    is_algebraic = True
    is_irrational = True
    coefficients: Coefficients
    index: int

    def __new__(cls, coefficients: Coefficients, index: int) -> Self:
        self: Self = super().__new__(cls)
        self.coefficients, self.index = coefficients, index
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.coefficients, self.index

    _hashable_content = __getnewargs__

    def enclosure(self, bits: int) -> arb:
        return root_balls(self.coefficients, bits)[self.index]

    def definition(self) -> sp.Expr:
        return sp.CRootOf(sp.Poly(self.coefficients[::-1], sp.Symbol("x")), self.index)


class Component(Certified):
    """The value of entry(t)/sqrt(squared_length(t)) at a root t, for two integer polynomials."""

    __slots__ = ("entry", "root", "squared_length")
    is_algebraic = True
    entry: Coefficients
    squared_length: Coefficients
    root: Root

    def __new__(cls, entry: Coefficients, squared_length: Coefficients, root: Root) -> Self:
        self: Self = super().__new__(cls)
        self.entry, self.squared_length, self.root = entry, squared_length, root
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.entry, self.squared_length, self.root

    _hashable_content = __getnewargs__

    def enclosure(self, bits: int) -> arb:
        bits += 4 * len(self.root.coefficients)  # a long polynomial cancels more
        with exact.precision(bits):
            entry = at_root(self.entry, self.root.coefficients, self.root.index, bits)
            return entry / _length(self.squared_length, self.root, bits)

    def definition(self) -> sp.Expr:
        length = sp.Pow(_horner(self.squared_length, self.root), -sp.S.Half, evaluate=False)
        return sp.Mul(_horner(self.entry, self.root), length, evaluate=False)

    def _eval_is_zero(self) -> bool:
        return False  # the entry has a lower degree than the root, and is not the zero polynomial


def real_roots(polynomial: fmpz_poly | fmpq_poly) -> list[sp.Expr]:
    """The distinct real roots of an irreducible polynomial, ascending: rationals, surds or `Root`s.

    >>> real_roots(fmpz_poly([1, -3, 1]))
    [3/2 - sqrt(5)/2, sqrt(5)/2 + 3/2]
    """
    integral = fmpq_poly(polynomial).numer()
    primitive = integral // (integral.content() * (1 if integral[integral.degree()] > 0 else -1))
    coefficients = coefficients_of(primitive)
    if len(coefficients) == 2:
        return [rational(fmpq(-coefficients[0], coefficients[1]))]
    if len(coefficients) == 3:
        c, b, a = coefficients
        if b * b > 4 * a * c and (root := split_root(fmpq(b * b - 4 * a * c, 4 * a * a))):
            return [surd_sum({1: fmpq(-b, 2 * a), root[1]: side * root[0]}) for side in (-1, 1)]
    return [Root(coefficients, index) for index in range(len(root_balls(coefficients, 64)))]


def unit_vectors(entries: Sequence[fmpz_poly], factor: fmpz_poly) -> list[list[sp.Expr]]:
    """The polynomials `entries`, scaled to length 1, at each root of `factor` in ascending order.

    The factor is irreducible, its roots are all real, and the entries have lower degrees.
    """
    squared_length = sum((entry * entry for entry in entries), fmpz_poly())
    if factor.degree() == 1:
        scale = power_product([(squared_length[0], -sp.S.Half)])
        return [[times(rational(entry[0]), scale) for entry in entries]]
    polynomial, length, *numerators = map(coefficients_of, (factor, squared_length, *entries))
    roots = [Root(polynomial, index) for index in range(factor.degree())]
    vectors = [
        [Component(n, length, root) if n else sp.S.Zero for n in numerators] for root in roots
    ]
    if factor.degree() > _MAX_SEARCHED_DEGREE:
        return vectors
    inverse = fmpq_poly(squared_length).xgcd(factor)[1]
    squares = [entry * entry * inverse % factor for entry in entries]
    return [
        [_in_radicals(*pair, surds) for pair in zip(vector, squares, strict=True)]
        for vector, surds in zip(vectors, map(surd_terms, real_roots(factor)), strict=True)
    ]


def _in_radicals(component: sp.Expr, square: fmpq_poly, root: Surds | None) -> sp.Expr:
    """The component in stock form, if its square, a polynomial in the root, is a small surd."""
    if square.is_zero() or (root is None and square.degree() > 0):
        return component
    surds = surd_product(root or {}, {1: square[1]})
    surds[1] = surds.get(1, 0) + square[0]
    size = square_root(surd_sum(surds))
    if isinstance(size, Certified):
        return component
    return size if accurate(component, 8) > 0 else -size


@lru_cache(maxsize=1024)
def _length(squared_length: Coefficients, root: Root, bits: int) -> arb:
    """Shared by the entries of one eigenvector."""
    return at_root(squared_length, root.coefficients, root.index, bits).sqrt()


def _horner(coefficients: Sequence[int], root: sp.Expr) -> sp.Expr:
    total = sp.Integer(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = sp.Mul(root, total, evaluate=False)
        if coefficient:
            total = sp.Add(total, coefficient, evaluate=False)
    return total

"""Real algebraic numbers: the roots of a polynomial, and the entries of a unit eigenvector."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from flint import arb, fmpq, fmpq_poly, fmpz_poly

from exactcov.exact import decide
from exactcov.exact.form import HALF, ONE, ZERO, Form, Real, from_atom, terms_of
from exactcov.exact.held import SHORT_BITS, is_short_surd, power_product
from exactcov.exact.isolation import Coefficients, ball_at_root, coefficients_of, root_balls
from exactcov.exact.polynomials import quadratic_roots
from exactcov.exact.terms import Atom, Monomial

ITSELF = (0, 1)
_MAX_SEARCHED_DEGREE = 4  # above it, an entry that is a plain surd is too rare to look for


class Root(NamedTuple):
    """A polynomial's value, never 0, at one real root of an irreducible integer polynomial.

    `minimal` has no common factor and ends in a positive coefficient, so a root is written in one
    way. Its real roots are numbered from 0, ascending.
    """

    minimal: Coefficients
    number: int
    polynomial: Coefficients = ITSELF

    @property
    def checksum(self) -> int:
        return hash(self)  # which for integers is the same in every process

    @property
    def degree(self) -> int:
        return len(self.minimal) - 1

    def enclosure(self, bits: int) -> arb:
        if self.polynomial == ITSELF:
            return root_balls(self.minimal, bits)[self.number]
        return _sharp_ball(self, bits)

    def in_radicals(self) -> Real:
        """By the quadratic formula, so for degree 2 only."""
        c, b, a = self.minimal
        root = quadratic_roots(fmpq(b, a), fmpq(c, a))[1 - self.number]
        value: Real = ZERO
        for coefficient in reversed(self.polynomial):
            value = value * root + coefficient
        return value

    def __repr__(self) -> str:
        return f"root(~{self.enclosure(64).str(12, radius=False)})"


@lru_cache(maxsize=256)  # the entries of an eigenvector share its length
def _sharp_ball(value: Root, bits: int) -> arb:
    working = bits + 4 * value.degree  # a long polynomial cancels more
    while True:
        ball = ball_at_root(value.polynomial, value.minimal, value.number, working)
        if ball.rel_accuracy_bits() > bits - 20:
            return ball
        working *= 2


def real_roots(polynomial: fmpz_poly | fmpq_poly) -> list[Real]:
    """Of an irreducible polynomial, ascending: a fraction, short surds, or `Root`s.

    >>> real_roots(fmpz_poly([1, -3, 1]))
    [-1/2*(5)^(1/2) + 3/2, 1/2*(5)^(1/2) + 3/2]
    """
    integral = fmpq_poly(polynomial).numer()
    primitive = integral // (integral.content() * (1 if integral[integral.degree()] > 0 else -1))
    minimal = coefficients_of(primitive)
    if len(minimal) == 2:
        return [fmpq(-minimal[0], minimal[1])]
    if len(minimal) == 3 and minimal[1] ** 2 > 4 * minimal[0] * minimal[2]:
        larger, smaller = quadratic_roots(fmpq(*minimal[1:]), fmpq(minimal[0], minimal[2]))
        if all((m.radicand or 0).bit_length() <= SHORT_BITS for m in terms_of(larger)):
            return [smaller, larger]
    count = len(root_balls(minimal, 64))
    return [from_atom(_atom(minimal, number, ITSELF)) for number in range(count)]


def unit_vector(entries: Sequence[Coefficients], length: Coefficients, root: Root) -> list[Real]:
    """Polynomials at a root, scaled to length 1. `length` is the sum of their squares.

    They have lower degrees than the root, and all the roots of its polynomial are real.
    """
    minimal, number, _ = root
    if root.degree == 1:
        scale = power_product([(fmpq(length[0]), -HALF)])
        return [scale * entry[0] if entry else ZERO for entry in entries]
    over_length = _atom(minimal, number, length), -HALF
    vector: list[Real] = [
        Form({Monomial([(_atom(minimal, number, g), ONE), over_length]): ONE}) if g else ZERO
        for g in entries
    ]
    if root.degree > _MAX_SEARCHED_DEGREE:
        return vector
    f = fmpq_poly(list(minimal))
    inverse = fmpq_poly(list(length)).xgcd(f)[1]
    t = real_roots(f)[number] if root.degree == 2 else None
    squares = (fmpq_poly(list(g)) ** 2 * inverse % f for g in entries)
    return [_in_radicals(x, square, t) for x, square in zip(vector, squares, strict=True)]


def _atom(minimal: Coefficients, number: int, polynomial: Coefficients) -> Atom:
    return Atom("root", constant=Root(minimal, number, polynomial))


def _in_radicals(entry: Real, square: fmpq_poly, root: Real | None) -> Real:
    """The entry by square roots, if its square, a polynomial in the root, is a short surd."""
    if square.is_zero() or (square.degree() > 0 and root is None):
        return entry
    squared = (root or ZERO) * square[1] + square[0]
    if not is_short_surd(squared):
        return entry
    return power_product([(squared, HALF)]) * decide.sign(entry)

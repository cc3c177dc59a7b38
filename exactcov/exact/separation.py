"""A number made from integers by arithmetic and roots is zero, or a known distance from it.

Write it as U/L, with algebraic integers whose conjugates are at most u and l in size. If U is not 0
its norm is a whole number other than 0, so |U/L| >= 1/(u^(D - 1) l) in a field of degree D. This is
the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Sizes are kept as bits.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import lcm, prod
from operator import mul

from flint import arb, fmpq

from exactcov.exact import factors
from exactcov.exact.balls import ball_sign, enclose, precision, precisions
from exactcov.exact.budget import limits
from exactcov.exact.form import ZERO, Form, Real, atoms_within, terms_of
from exactcov.exact.terms import Atom


@dataclass(frozen=True, slots=True)
class Sizes:
    """The bits of u and of l."""

    upper: fmpq = ZERO
    lower: fmpq = ZERO

    @staticmethod
    def of(x: fmpq) -> Sizes:
        return Sizes(fmpq(x.p.bit_length()), fmpq((x.q - 1).bit_length()))

    @staticmethod
    def of_sum(terms: Sequence[Sizes]) -> Sizes:
        """The terms are put over the product of their denominators."""
        lower = sum((term.lower for term in terms), ZERO)
        largest = max(term.upper - term.lower for term in terms) + lower
        return Sizes(largest + (len(terms) - 1).bit_length(), lower)

    def __mul__(self, other: Sizes) -> Sizes:
        return Sizes(self.upper + other.upper, self.lower + other.lower)

    def __pow__(self, exponent: fmpq) -> Sizes:
        """(U/L)^e is U^e L^(n - e) over L^n, where n is e rounded up."""
        u, l = (self.upper, self.lower) if exponent > 0 else (self.lower, self.upper)
        e, n = abs(exponent), abs(exponent).ceil()
        return Sizes(e * u + (n - e) * l, n * l)


def is_below_separation(
    enclosure: Callable[[int], arb], sizes: Sizes, degree: int, most_bits: int
) -> bool:
    """True only if the enclosed number is zero. False if not, or if the bound is out of reach."""
    gap, upper = int(((degree - 1) * sizes.upper + sizes.lower).ceil()), int(sizes.upper.ceil())
    if gap + upper > most_bits:
        return False
    for bits in precisions(gap + upper + 64):
        ball = enclosure(bits)
        with precision(bits):
            if ball_sign(ball) or abs(ball) < arb(2) ** -gap:
                return not ball_sign(ball)
    return False


def is_algebraic_zero(x: Form) -> bool:
    """The same for a form."""
    if ball_sign(enclose(x, 128)):
        return False
    atoms = atoms_within(x)
    known: dict[Atom, Sizes] = {}
    for atom in atoms:
        known[atom] = _sizes(atom.argument, known)
    sizes, degree = _sizes(x, known), _degree(x, atoms)
    return is_below_separation(partial(enclose, x), sizes, degree, limits().precision)


def _degree(x: Form, atoms: list[Atom]) -> int:
    """A bound on the degree of a field that holds every root taken in x."""
    roots = dict.fromkeys(atoms, 1)
    for value in (x, *(atom.argument for atom in atoms)):
        for monomial in terms_of(value):
            for atom, exponent in monomial.powers.items():
                roots[atom] = lcm(roots[atom], int(exponent.q))
    return prod(roots.values())


def _sizes(x: Real, known: dict[Atom, Sizes]) -> Sizes:
    denominator = factors.content(x).q
    terms = [
        reduce(mul, (known[atom] ** e for atom, e in m.powers.items()), Sizes.of(c * denominator))
        for m, c in terms_of(x).items()
    ]
    return Sizes.of_sum(terms) * Sizes(lower=fmpq((denominator - 1).bit_length()))

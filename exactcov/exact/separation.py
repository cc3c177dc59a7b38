"""A number made from integers by arithmetic and roots is zero, or a known distance from it.

Write it as U/L, with algebraic integers whose conjugates are at most u and l in size. If U is not 0
its norm is a whole number other than 0, so |U/L| >= 1/(u^(D - 1) l) in a field of degree D. This is
the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Sizes are kept as bits.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import lcm, perm, prod
from operator import mul

from flint import arb, fmpq

from exactcov.exact import factors
from exactcov.exact.balls import ball_sign, enclose, precision, precisions
from exactcov.exact.budget import limits
from exactcov.exact.form import ZERO, Form, Real, atoms_within, terms_of
from exactcov.exact.roots import Root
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


def is_algebraic_zero(x: Form) -> bool:
    """True only if x is zero. False if it is not, or if the bound is out of reach."""
    if ball_sign(enclose(x, 128)):
        return False
    atoms = atoms_within(x)
    known: dict[Atom, Sizes] = {}
    for atom in atoms:
        root = atom.constant
        known[atom] = _root_sizes(root) if isinstance(root, Root) else _sizes(atom.argument, known)
    sizes, degree = _sizes(x, known), _degree(x, atoms)
    gap, upper = int(((degree - 1) * sizes.upper + sizes.lower).ceil()), int(sizes.upper.ceil())
    if gap + upper > limits().precision:
        return False
    for bits in precisions(gap + upper + 64, x):
        ball = enclose(x, bits)
        with precision(bits):
            if ball_sign(ball) or abs(ball) < arb(2) ** -gap:
                return not ball_sign(ball)
    return False


def _degree(x: Form, atoms: list[Atom]) -> int:
    """A bound on the degree of a field that holds every root taken in x."""
    roots = dict.fromkeys(atoms, 1)
    for value in (x, *(atom.argument for atom in atoms)):
        for monomial in terms_of(value):
            for atom, exponent in monomial.powers.items():
                roots[atom] = lcm(roots[atom], int(exponent.q))
    # Each further root of one polynomial extends the field by one degree less.
    distinct = {atom.constant[:2] for atom in atoms if isinstance(atom.constant, Root)}
    counts = Counter(minimal for minimal, _ in distinct)
    return prod(roots.values()) * prod(perm(len(f) - 1, count) for f, count in counts.items())


def _root_sizes(root: Root) -> Sizes:
    """By Cauchy's bound on the roots, and Horner's rule."""
    cauchy, leading = 2 * max(map(abs, root.minimal)), root.minimal[-1]
    t = Sizes(fmpq(cauchy.bit_length()), fmpq((leading - 1).bit_length()))
    top, *others = (Sizes.of(fmpq(c)) for c in reversed(root.polynomial))
    return reduce(lambda so_far, c: Sizes.of_sum([so_far * t, c]), others, top)


def _sizes(x: Real, known: dict[Atom, Sizes]) -> Sizes:
    denominator = factors.content(x).q
    terms = [
        reduce(mul, (known[atom] ** e for atom, e in m.powers.items()), Sizes.of(c * denominator))
        for m, c in terms_of(x).items()
    ]
    return Sizes.of_sum(terms) * Sizes(lower=fmpq((denominator - 1).bit_length()))

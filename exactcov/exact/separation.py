"""A number made from integers by arithmetic and roots is zero, or a known distance from it.

Write it as U/L, with algebraic integers whose conjugates are at most u and l in size. If U is not 0
its norm is a whole number other than 0, so |U/L| >= 1/(u^(D - 1) l) in a field of degree D. This is
the bound of Burnikel, Funke, Mehlhorn, Schirra and Schmitt. Sizes are kept as bits, rounded up.
"""

from math import lcm, prod

from flint import arb, fmpq

from exactcov.exact import factors
from exactcov.exact.balls import ball_sign, enclose, precision, precisions
from exactcov.exact.budget import limits
from exactcov.exact.form import Form, Real, atoms_within, terms_of
from exactcov.exact.terms import Atom, Monomial

Sizes = tuple[int, int]  # the bits of u and of l


def is_algebraic_zero(x: Form) -> bool:
    """True only if x is zero. False if it is not, or if the bound is out of reach."""
    if ball_sign(enclose(x, 128)):
        return False
    atoms = atoms_within(x)
    sizes: dict[Atom, Sizes] = {}
    for atom in atoms:
        sizes[atom] = _sizes(atom.argument, sizes)
    upper, lower = _sizes(x, sizes)
    gap = (_degree(x, atoms) - 1) * upper + lower
    if gap + upper > limits().precision:
        return False
    for bits in precisions(gap + upper + 64):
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
    return prod(roots.values())


def _sizes(x: Real, known: dict[Atom, Sizes]) -> Sizes:
    """The terms are put over the product of their denominators."""
    denominator = factors.content(x).q
    terms = [(c * denominator, *_monomial_sizes(m, known)) for m, c in terms_of(x).items()]
    lower = sum(l for _, _, l in terms)
    largest = max(c.height_bits() + u + lower - l for c, u, l in terms)
    return largest + (len(terms) - 1).bit_length(), lower + (denominator - 1).bit_length()


def _monomial_sizes(monomial: Monomial, known: dict[Atom, Sizes]) -> Sizes:
    """(U/L)^e is U^e L^(n - e) over L^n, where n is e rounded up."""
    upper = lower = fmpq(0)
    for atom, exponent in monomial.powers.items():
        u, l = known[atom] if exponent > 0 else reversed(known[atom])
        e, n = abs(exponent), abs(exponent).ceil()
        upper, lower = upper + e * u + (n - e) * l, lower + n * l
    return int(upper.ceil()), int(lower.ceil())

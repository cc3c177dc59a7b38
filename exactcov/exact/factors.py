"""A form as a product, which is what a root, a logarithm, a quotient and a sign need."""

from math import lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from exactcov.exact import decide
from exactcov.exact.budget import afford, spend
from exactcov.exact.form import (
    ONE,
    ZERO,
    Form,
    Powers,
    Real,
    from_powers,
    height,
    merged,
    terms_of,
    total,
)
from exactcov.exact.integers import split
from exactcov.exact.terms import Atom

# FLINT factors polynomials up to this size within milliseconds.
_MOST_TERMS, _MOST_ATOMS, _MOST_DEGREE, _MOST_BITS = 400, 16, 24, 256


def integer_powers(x: fmpq) -> Powers:
    """A positive rational as a product of powers of integers."""
    return {
        Atom("integer", fmpq(base)): fmpq(direction * count)
        for part, direction in ((x.p, 1), (x.q, -1))
        for base, count in split(part)
    }


def cleared(x: Real) -> tuple[Real, Powers]:
    """x as a form with no denominator and no atom common to its terms, times powers of atoms."""
    outside: Powers = {}
    while isinstance(x, Form):
        atoms = [atom for atom in x.atoms if atom.kind != "integer"]
        spend(len(atoms) * len(x.terms))
        least = {atom: min(m.powers.get(atom, ZERO) for m in x.terms) for atom in atoms}
        shift = {atom: -exponent for atom, exponent in least.items() if exponent}
        if not shift:
            break
        outside = merged(outside, {atom: least[atom] for atom in shift})
        x = total(from_powers(c, merged(m.powers, shift)) for m, c in x.terms.items())
    return x, outside


def factored(x: Real) -> tuple[fmpq, Powers]:
    """A rational and powers of atoms whose product is x, which must not be zero."""
    outside: Powers = {}
    pieces = [(x, 1)]
    if isinstance(x, Form) and len(x.terms) > 1 and not x.algebraic:
        x, outside = cleared(x)
        pieces = _polynomial_factors(x)
    coefficient = ONE
    for piece, count in pieces:
        c, powers = as_term(piece)
        coefficient *= c**count
        outside = merged(outside, {atom: exponent * count for atom, exponent in powers.items()})
    return coefficient, {atom: exponent for atom, exponent in outside.items() if exponent}


def as_term(x: Real) -> tuple[fmpq, Powers]:
    """One term as it is; several as a multiple of one atom, a sum with coprime coefficients."""
    if isinstance(x, fmpq):
        return x, {}
    if len(x.terms) == 1:
        [(monomial, coefficient)] = x.terms.items()
        return coefficient, dict(monomial.powers)
    leading = x.terms[max(x.terms, key=lambda monomial: monomial.order)]
    scale = content(x) * decide.sign(leading if x.symbols else x)
    return scale, {Atom("sum", x * (1 / scale)): ONE}


def content(x: Real) -> fmpq:
    """The largest rational of which every coefficient is a whole multiple."""
    top, bottom = fmpz(0), fmpz(1)
    for c in terms_of(x).values():
        afford(c.height_bits() + bottom.bit_length())
        top, bottom = top.gcd(c.p), bottom.lcm(c.q)
    return fmpq(top, bottom)


def _polynomial_factors(x: Real) -> list[tuple[Real, int]]:
    """Factor x as a polynomial in roots of its atoms, which is valid whatever ties them."""
    if isinstance(x, fmpq) or len(x.terms) > _MOST_TERMS or height(x) > _MOST_BITS:
        return [(x, 1)]
    atoms = x.atoms
    roots = {a: lcm(*(int(m.powers.get(a, ZERO).q) for m in x.terms)) for a in atoms}
    terms = {
        tuple(int((m.powers.get(a, ZERO) * roots[a]).p) for a in atoms): c
        for m, c in x.terms.items()
    }
    degree = max(map(sum, terms))
    if not 1 < degree <= _MOST_DEGREE or len(atoms) > _MOST_ATOMS:
        return [(x, 1)]
    spend(100 + degree**2 * len(atoms) * len(terms))
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)), "lex")
    polynomial = ring.from_dict(terms)
    # 1 + exp(9/4) has three factors in exp(1/4), which nobody wants to see.
    stays_whole = not x.symbols and any(atom.kind == "exp" for atom in atoms)
    constant, factors = polynomial.factor_squarefree() if stays_whole else polynomial.factor()
    if stays_whole and len(factors) > 1:  # only a perfect power is worth knowing
        return [(x, 1)]

    def term(c: fmpq, degrees: tuple[int, ...]) -> Real:
        return from_powers(c, {a: fmpq(d, roots[a]) for a, d in zip(atoms, degrees, strict=True)})

    pieces = [(total(term(c, d) for d, c in f.terms()), int(count)) for f, count in factors]
    return [(constant, 1), *pieces]

"""The same number with some of its atoms written in another way."""

from collections.abc import Callable
from math import comb, prod

from flint import fmpq

from exactcov.exact import angles, functions
from exactcov.exact.form import (
    ONE,
    Form,
    Real,
    atoms_within,
    contains,
    from_atom,
    from_powers,
    terms_of,
    times,
    total,
)
from exactcov.exact.held import expanded_bits, held_product
from exactcov.exact.roots import Root
from exactcov.exact.terms import Atom, Monomial

MOST_TERMS = 3000  # of a product of sums that is still multiplied out
MOST_BITS = 2**18  # of a power that is still multiplied out


def unfolded(x: Real) -> Real:
    """x in normal form, as far as its size allows: held numbers let go, quadratics solved.

    >>> unfolded(held_product([(fmpq(4, 3), 4)]))
    256/81
    """
    if not contains(x, "held", "root"):
        return x
    atoms = atoms_within(x)
    monomials = (m for y in (x, *(atom.argument for atom in atoms)) for m in terms_of(y))
    too_large = {atom for m in monomials if not _is_modest(m) for atom in m.powers}
    rewrite: dict[Atom, Real] = {}
    for atom in atoms:
        if atom.kind == "held" and atom not in too_large:
            rewrite[atom] = rewritten(atom.argument, rewrite)
        elif isinstance(atom.constant, Root) and atom.constant.degree == 2:
            rewrite[atom] = atom.constant.in_radicals()
    return rewritten(x, rewrite) if rewrite else x


def _is_modest(monomial: Monomial) -> bool:
    held = [(atom.argument, e) for atom, e in monomial.powers.items() if atom.kind == "held"]
    return expanded_bits(held) <= MOST_BITS and prod(map(_terms_in_power, held)) <= MOST_TERMS


def _terms_in_power(power: tuple[Real, fmpq]) -> int:
    terms, n = len(terms_of(power[0])), int(abs(power[1]).ceil())
    return comb(n + terms - 1, terms - 1)


def rewritten(x: Real, rewrite: dict[Atom, Real]) -> Real:
    """x rebuilt from the inside out. For an integer, the rewrite holds its logarithm."""
    if isinstance(x, fmpq):
        return x
    terms = []
    for monomial, coefficient in x.terms.items():
        term: Real = coefficient
        for atom, exponent in monomial.powers.items():
            term = times(term, _rewritten_power(atom, exponent, rewrite))
        terms.append(term)
    return total(terms)


def _rewritten_power(atom: Atom, exponent: fmpq, rewrite: dict[Atom, Real]) -> Real:
    if atom not in rewrite and isinstance(atom.argument, Form):
        argument = rewritten(atom.argument, rewrite)
        changed = argument != atom.argument
        rewrite[atom] = _function(atom)(argument) if changed else from_atom(atom)
    if atom not in rewrite or rewrite[atom] == from_atom(atom):
        return from_powers(ONE, {atom: exponent})
    if atom.kind == "integer":
        return functions.exp(rewrite[atom] * exponent)
    return functions.power(rewrite[atom], exponent)


def _function(atom: Atom) -> Callable[[Real], Real]:
    table: dict[str, Callable[[Real], Real]] = {
        "sum": lambda x: x,
        "held": lambda x: held_product([(x, 1)]),
        "exp": functions.exp,
        "log": functions.log,
        "sin": angles.sin,
        "cos": angles.cos,
        "atan": angles.atan,
    }
    return table[atom.kind]

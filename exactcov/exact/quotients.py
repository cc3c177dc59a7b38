"""Identities between quotients of sums, such as logistic functions, by FLINT's polynomials.

A root of each atom is a variable. A numerator that vanishes in those variables vanishes whatever
ties them, and no denominator is zero where the form has a value.
"""

from collections import defaultdict
from math import lcm

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from exactcov.errors import TooLarge
from exactcov.exact.budget import afford, limits, spend
from exactcov.exact.form import Form, Real, terms_of
from exactcov.exact.terms import Atom

_MOST_POWER, _MOST_VARIABLES = 12, 32
_PRODUCTS_PER_UNIT = 40  # of two short terms, in the time of a unit of work

type _Quotient = tuple[fmpq_mpoly, fmpq_mpoly]


def numerator_vanishes(x: Real) -> bool:
    """True only if x is zero. It is tried when x has a sum in a denominator."""
    if isinstance(x, fmpq) or not any(
        atom.kind == "sum" and e < 0 for monomial in x.terms for atom, e in monomial.powers.items()
    ):
        return False
    indices = _indices(x)
    return 0 < len(indices) <= _MOST_VARIABLES and _Quotients(indices).vanishes(x)


def _indices(x: Form) -> dict[Atom, int]:
    """The atoms that become variables, each with the root of it that is needed."""
    indices: dict[Atom, int] = {}
    forms, opened = [x], set()
    for form in forms:
        spend(2 * len(form.terms))
        for atom, e in (power for monomial in form.terms for power in monomial.powers.items()):
            if not _opens(atom, e):
                indices[atom] = lcm(indices.get(atom, 1), int(e.q))
            elif atom not in opened and isinstance(atom.argument, Form):
                opened.add(atom)
                forms.append(atom.argument)
    return indices


def _opens(atom: Atom, exponent: fmpq) -> bool:
    return atom.kind == "sum" and exponent.q == 1 and abs(exponent) <= _MOST_POWER


class _Quotients:
    def __init__(self, indices: dict[Atom, int]) -> None:
        self.indices = indices
        self.ring = fmpq_mpoly_ctx.get(("x", len(indices)), "lex")
        self.sums: dict[Atom, _Quotient] = {}

    def vanishes(self, x: Real) -> bool:
        """Whole powers of the roots of integers are taken out last."""
        variables = enumerate(self.indices.items())
        roots = [(k, atom.argument, n) for k, (atom, n) in variables if atom.kind == "integer"]
        reduced: dict[tuple[int, ...], Real] = defaultdict(fmpq)
        for degrees, c in self.quotient(x)[0].terms():
            left, term = list(map(int, degrees)), fmpq(c)
            for k, integer, index in roots:
                assert isinstance(integer, fmpq)
                whole, left[k] = divmod(left[k], index)
                afford(term.height_bits() + whole * integer.height_bits(), 2)
                term *= integer**whole
            reduced[tuple(left)] += term
        return not any(reduced.values())

    def quotient(self, x: Real) -> _Quotient:
        """Terms with the same sums in them are added up before any is multiplied."""
        terms = terms_of(x)
        spend(len(terms) * (4 + len(self.indices)))
        degrees = {
            m: [
                0 if _opens(a, e := m.powers.get(a, fmpq(0))) else int((e * index).p)
                for a, index in self.indices.items()
            ]
            for m in terms
        }
        shift = [max(0, -min(column)) for column in zip(*degrees.values(), strict=True)]
        alike: dict[tuple[tuple[Atom, int], ...], dict[tuple[int, ...], fmpq]] = defaultdict(dict)
        for m, c in terms.items():
            sums = tuple((a, int(e.p)) for a, e in m.powers.items() if _opens(a, e))
            alike[sums][tuple(map(sum, zip(degrees[m], shift, strict=True)))] = c
        parts = [(self.ring.from_dict(plain), dict(sums)) for sums, plain in alike.items()]
        bottom = self.ring.from_dict({tuple(shift): 1})
        for atom in dict.fromkeys(atom for sums in alike for atom, _ in sums):
            exponents = [0, *(sums.get(atom, 0) for _, sums in parts)]
            low, high = min(exponents), max(exponents)
            parts = [
                (self.times(top, atom, e - low, high - e), sums)
                for (top, sums), e in zip(parts, exponents[1:], strict=True)
            ]
            bottom = self.times(bottom, atom, -low, high)
        return sum((top for top, _ in parts), self.ring.from_dict({})), bottom

    def times(self, product: fmpq_mpoly, atom: Atom, tops: int, bottoms: int) -> fmpq_mpoly:
        """Times powers of the numerator and of the denominator of a sum."""
        if atom not in self.sums:
            self.sums[atom] = self.quotient(atom.argument)
        top, bottom = self.sums[atom]
        for factor in [top] * tops + [bottom] * bottoms:
            work = len(product) * len(factor) // _PRODUCTS_PER_UNIT
            if work > limits().products:
                raise TooLarge("This has too many terms to multiply out.")
            afford(_height(product) + _height(factor), 5 + work + len(product) // 4)
            product *= factor
        return product


def _height(polynomial: fmpq_mpoly) -> int:
    return max(map(fmpq.height_bits, polynomial.coeffs()), default=0)

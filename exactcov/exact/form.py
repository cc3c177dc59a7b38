"""The normal form of a real number: a sum of monomials with rational coefficients.

Sums and products are multiplied out, so most equal numbers have the same form and their
difference is plainly 0. The rest are for `decide`. A power with an odd denominator is the real
root. A form with symbols stands for a function on the points where it has a value.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import comb
from typing import Any

from flint import fmpq, fmpz

from exactcov.errors import TooLarge
from exactcov.exact.budget import afford, limits, spend
from exactcov.exact.terms import SMALL, UNIT, Atom, AtomKind, Monomial, words

ZERO, HALF, ONE = fmpq(0), fmpq(1, 2), fmpq(1)
_RATIONAL = (fmpq, int, fmpz)
_MOST_EXPANDED_TERMS = 150


class Form:
    """A real number that is not plainly rational, or a formula in symbols.

    `==` compares normal forms; `equal` and the inequalities compare values.
    """

    __slots__ = ("_hash", "terms")

    def __init__(self, terms: Mapping[Monomial, fmpq]) -> None:
        self.terms = terms
        self._hash: int | None = None

    @property
    def atoms(self) -> list[Atom]:
        """Those at the top level, in order."""
        found = {atom: None for monomial in self.terms for atom in monomial.powers}
        return sorted(found, key=lambda atom: atom.order)

    @property
    def symbols(self) -> frozenset[Atom]:
        return frozenset().union(*(a.symbols for monomial in self.terms for a in monomial.powers))

    @property
    def kinds(self) -> frozenset[AtomKind]:
        """Of its atoms, at any depth."""
        return frozenset().union(*(a.kinds for monomial in self.terms for a in monomial.powers))

    @property
    def size(self) -> int:
        """As for an atom."""
        return sum(monomial.size + words(c) for monomial, c in self.terms.items())

    @property
    def checksum(self) -> int:
        return sum(monomial.checksum(c) for monomial, c in self.terms.items())

    @property
    def algebraic(self) -> bool:
        return all(atom.algebraic for monomial in self.terms for atom in monomial.powers)

    @property
    def evidently_positive(self) -> bool:
        return any(monomial.positive for monomial in self.terms) and all(
            c > 0 and monomial.nonnegative for monomial, c in self.terms.items()
        )

    @property
    def square_roots_only(self) -> bool:
        return all(
            atom.kind == "integer" and exponent == HALF
            for monomial in self.terms
            for atom, exponent in monomial.powers.items()
        )

    def __add__(self, other: Operand) -> Real:
        if not isinstance(other, (Form, *_RATIONAL)):
            return NotImplemented
        return total((self, other))

    __radd__ = __add__

    def __neg__(self) -> Form:
        spend(len(self.terms))
        return Form({monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Operand) -> Real:
        return self + -other

    def __rsub__(self, other: Operand) -> Real:
        return -self + other

    def __mul__(self, other: Operand) -> Real:
        if isinstance(other, Form):
            return _multiply(self, other)
        if not isinstance(other, _RATIONAL):
            return NotImplemented
        if not other:
            return ZERO
        afford(height(self) + fmpq(other).height_bits(), len(self.terms))
        return Form({monomial: c * other for monomial, c in self.terms.items()})

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Real:
        from exactcov.exact.functions import divide

        return divide(self, other)

    def __rtruediv__(self, other: Operand) -> Real:
        from exactcov.exact.functions import divide

        return divide(other, self)

    def __pow__(self, exponent: Operand) -> Real:
        from exactcov.exact.functions import power

        return power(self, exponent)

    def __lt__(self, other: Operand) -> bool:
        return _side(self - other) < 0

    def __le__(self, other: Operand) -> bool:
        return _side(self - other) <= 0

    def __gt__(self, other: Operand) -> bool:
        return _side(self - other) > 0

    def __ge__(self, other: Operand) -> bool:
        return _side(self - other) >= 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset((m, c.p, c.q) for m, c in self.terms.items()))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Form, (self.terms,)

    def __repr__(self) -> str:
        return " + ".join(
            f"{c}" if m is UNIT else f"{m}" if c == 1 else f"{c}*{m}" for m, c in self.terms.items()
        )


type Real = fmpq | Form
type Operand = fmpq | Form | int | fmpz
type Powers = dict[Atom, fmpq]


def _side(x: Real) -> int:
    from exactcov.exact.decide import sign

    return sign(x)


def real(x: Operand) -> Real:
    return x if isinstance(x, (fmpq, Form)) else fmpq(x)


def terms_of(x: Operand) -> Mapping[Monomial, fmpq]:
    """The coefficient of each monomial; a rational is a multiple of the empty one."""
    return x.terms if isinstance(x, Form) else {UNIT: fmpq(x)} if x else {}


def contains(x: Operand, *kinds: AtomKind) -> bool:
    """Whether an atom of one of these kinds is anywhere in x."""
    return isinstance(x, Form) and any(
        not atom.kinds.isdisjoint(kinds) for monomial in x.terms for atom in monomial.powers
    )


def height(x: Real) -> int:
    """The bits in the largest numerator or denominator."""
    if isinstance(x, fmpq):
        return x.height_bits()
    return max(map(fmpq.height_bits, x.terms.values()))


def collect(terms: Mapping[Monomial, fmpq]) -> Real:
    kept = {monomial: c for monomial, c in terms.items() if c}
    if len(kept) > (UNIT in kept):
        return Form(kept)
    return kept.get(UNIT, ZERO)


def total(addends: Iterable[Operand]) -> Real:
    """The sum, in time that grows with the number of terms and not with its square."""
    terms: dict[Monomial, fmpq] = {}
    for addend in addends:
        more = terms_of(addend)
        spend(2 + len(more))
        for monomial, c in more.items():
            if monomial in terms:
                c += terms[monomial]
                afford(c.height_bits())
            terms[monomial] = c
    return collect(terms)


def from_atom(atom: Atom) -> Real:
    return (
        atom.argument if atom.kind in ("integer", "sum") else Form({Monomial([(atom, ONE)]): ONE})
    )


def from_powers(coefficient: fmpq, powers: Mapping[Atom, fmpq]) -> Real:
    """A product of powers in normal form: whole powers of integers and sums are multiplied out."""
    spend(10 + 8 * len(powers))
    afford(sum(map(fmpq.height_bits, powers.values())), 2)
    kept: Powers = {}
    factors: list[Real] = []
    for atom, exponent in powers.items():
        whole = _whole_part(atom, exponent)
        kept[atom] = exponent - whole
        if whole and atom.kind == "cos":
            sine_squared = from_powers(ONE, {Atom("sin", atom.argument): fmpq(2)})
            factors.append(whole_power(1 - sine_squared, whole // 2))
        elif whole:
            factors.append(whole_power(atom.argument, whole))
    result = collect({Monomial(kept.items()): coefficient})
    for factor in factors:
        result = times(result, factor)
    return result


def _whole_part(atom: Atom, exponent: fmpq) -> int:
    """How much of a power is multiplied out. A squared cosine becomes 1 - sin^2."""
    whole = int(exponent.floor())
    if atom.kind == "integer":
        return whole
    if atom.kind == "sum" and whole > 0 and expands(atom.argument, whole):
        return whole
    if atom.kind == "cos" and 2 <= whole <= _MOST_EXPANDED_TERMS and exponent.q == 1:
        return whole - whole % 2
    return 0


def expands(x: Real, n: int) -> bool:
    """Whether x^n is short enough to multiply out."""
    if isinstance(x, fmpq) or n <= 2 or (x.square_roots_only and len(x.atoms) <= 5):
        return True
    return n < _MOST_EXPANDED_TERMS and comb(n + len(x.terms) - 1, n) <= _MOST_EXPANDED_TERMS


def whole_power(x: Real, n: int) -> Real:
    """x^n multiplied out. Only a rational other than 0 may have a negative exponent."""
    if isinstance(x, fmpq):
        if x.height_bits() <= 1:  # 0, 1 or -1, to a power of any size
            return x ** (2 - n % 2) if n else ONE
        largest = max(abs(x.p), x.q)
        sample = 64 if largest.bit_length() < 32 else 1  # its 64th power shows its size closely
        afford(abs(n) * (largest**sample).bit_length() // sample)
        return x**n
    result: Real = ONE
    for digit in f"{n:b}":
        result = times(result, result)
        if digit == "1":
            result = result * x
    return result


def times(a: Real, b: Real) -> Real:
    """a*b, paid for even when both are rational."""
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        afford(a.height_bits() + b.height_bits())
    return a * b


def _multiply(a: Form, b: Form) -> Real:
    products = len(a.terms) * len(b.terms)
    if products > limits().products:
        raise TooLarge("This has too many terms to multiply out.")
    afford(height(a) + height(b), 2 * products)
    spend(8 * products + 2 * (_weight(a) * len(b.terms) + _weight(b) * len(a.terms)))
    terms: dict[Monomial, fmpq] = {}
    for left, c in a.terms.items():
        for right, d in b.terms.items():
            simple = _small_product if left.size + right.size <= SMALL else _simple_product
            product = simple(left, right) or _product(left, right)
            for monomial, factor in product.items():
                term = c * d * factor
                if monomial in terms:
                    term += terms[monomial]
                    afford(term.height_bits(), term.height_bits() > 300)
                terms[monomial] = term
    return collect(terms)


def _weight(x: Form) -> int:
    return sum(monomial.weight for monomial in x.terms)


def merged(*products: Mapping[Atom, fmpq]) -> Powers:
    powers: Powers = {}
    for product in products:
        for atom, exponent in product.items():
            powers[atom] = powers[atom] + exponent if atom in powers else exponent
    return powers


def _product(left: Monomial, right: Monomial) -> Mapping[Monomial, fmpq]:
    return terms_of(from_powers(ONE, merged(left.powers, right.powers)))


def _simple_product(left: Monomial, right: Monomial) -> Mapping[Monomial, fmpq] | None:
    """The product when it is one small term. It spends nothing, so a cache changes no verdict."""
    powers, factor = merged(left.powers, right.powers), ONE
    for atom, exponent in powers.items():
        if exponent >= 1 and atom.kind in ("integer", "sum", "cos"):
            if atom.kind != "integer" or height(atom.argument) > 64:
                return None
            assert isinstance(atom.argument, fmpq)
            powers[atom], factor = exponent - 1, factor * atom.argument
    return {Monomial(powers.items()): factor}


_small_product = lru_cache(maxsize=2048)(_simple_product)


def atoms_within(x: Real) -> list[Atom]:
    """Every atom at any depth, each after those inside it."""
    found: dict[Atom, None] = {}

    def visit(value: Real) -> None:
        if isinstance(value, Form):
            spend(_weight(value))
            for atom in value.atoms:
                if atom not in found:
                    visit(atom.argument)
                    found[atom] = None

    visit(x)
    return list(found)

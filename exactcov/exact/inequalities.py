"""Signs of formulas in symbols, where factoring or completing a square shows them."""

from math import prod
from typing import NamedTuple

from flint import fmpq

from exactcov.exact import decide, factors, functions
from exactcov.exact.form import HALF, ZERO, Form, Real, collect, from_atom, terms_of, times, total
from exactcov.exact.terms import UNIT, Atom, Monomial

_SQUARES = 3  # how many may be completed, one inside another


class Bound(NamedTuple):
    """side * x >= 0 for all values of the symbols, and > 0 if strict."""

    side: int
    strict: bool


def bound(x: Real, squares: int = _SQUARES) -> Bound | None:
    if decide.is_zero(x):
        return Bound(1, strict=False)
    if isinstance(x, fmpq) or not x.symbols:
        return Bound(decide.sign(x), strict=True)
    if (found := _of_terms(x)) and found.strict:
        return found
    coefficient, powers = factors.factored(x)
    bounds = [_of_power(atom, exponent, squares) for atom, exponent in powers.items()]
    known = [each for each in bounds if each]
    if len(known) < len(bounds):
        return found or _of_logarithms(x, squares)
    side = decide.sign(coefficient) * prod(each.side for each in known)
    return Bound(side, all(each.strict for each in known))


def _of_terms(x: Form) -> Bound | None:
    sides = {decide.sign(coefficient) for coefficient in x.terms.values()}
    if len(sides) == 1 and all(monomial.nonnegative for monomial in x.terms):
        return Bound(sides.pop(), any(monomial.positive for monomial in x.terms))
    return None


def _of_coefficients(x: Form) -> Bound | None:
    """The same when terms with the same symbols are taken together, as in sqrt(2)*t - t."""
    coefficients = _by_symbols(x)
    if len(coefficients) == len(x.terms):
        return None
    return _of_terms(Form({m: fmpq(decide.sign(c)) for m, c in coefficients.items()}))


def _by_symbols(x: Real) -> dict[Monomial, Real]:
    """The number that multiplies each product of symbols in x."""
    numbers: dict[Monomial, list[Real]] = {}
    for monomial, c in terms_of(x).items():
        powers = monomial.powers.items()
        number = collect({Monomial(power for power in powers if not power[0].symbols): c})
        numbers.setdefault(Monomial(p for p in powers if p[0].symbols), []).append(number)
    sums = {monomial: total(parts) for monomial, parts in numbers.items()}
    return {monomial: c for monomial, c in sums.items() if not decide.is_zero(c)}


def _of_surd(x: Form, squares: int) -> Bound | None:
    """a + b*sqrt(d) has the sign of whichever part has the larger square."""
    for root in x.atoms if squares else []:
        if root.symbols and {m.powers.get(root, ZERO) for m in x.terms} == {ZERO, HALF}:
            a = collect({m: c for m, c in x.terms.items() if root not in m.powers})
            first, second = bound(a, squares - 1), bound(x - a, squares - 1)
            if first and second and first.side == second.side:
                return Bound(first.side, first.strict or second.strict)
            excess = bound(times(a, a) - times(x - a, x - a), squares - 1)
            if excess and (larger := first if excess.side > 0 else second):
                return Bound(larger.side, excess.strict)
    return None


def _of_power(atom: Atom, exponent: fmpq, squares: int) -> Bound | None:
    found = bound_of_atom(atom, squares)
    # Whatever is in a denominator is not zero where x has a value.
    strict = exponent < 0 or bool(found and found.strict)
    if exponent.p * exponent.q % 2 == 0:
        return Bound(1, strict)
    return found and Bound(found.side, strict)


def bound_of_atom(atom: Atom, squares: int = _SQUARES) -> Bound | None:
    argument = atom.argument
    if atom.positive or not atom.symbols:
        side = 1 if atom.positive else decide.sign(from_atom(atom))
        return Bound(side or 1, strict=side != 0)
    if atom.kind in ("log", "atan"):
        return bound(argument - 1 if atom.kind == "log" else argument, squares)
    if atom.kind == "sum" and isinstance(argument, Form):
        found = _of_terms(argument) or _of_coefficients(argument)
        return found or _of_quadratic(argument, squares) or _of_surd(argument, squares)
    return None


def _of_quadratic(x: Form, squares: int) -> Bound | None:
    """a*t^2 + b*t + c has the sign of a if 4ac - b^2 >= 0, as 4a times it is that plus a square."""
    for atom in x.atoms if squares else []:
        if atom.symbols and {m.powers.get(atom, ZERO) for m in x.terms} - {ZERO} == {1, 2}:
            c, b, a = (coefficient_of(x, atom, degree) for degree in range(3))
            leading = bound(a, squares - 1)
            rest = leading and leading.strict and bound(4 * a * c - b * b, squares - 1)
            if leading and rest and rest.side > 0:
                return Bound(leading.side, rest.strict)
    return None


def coefficient_of(x: Form, atom: Atom, degree: int) -> Real:
    return total(
        collect({Monomial(pair for pair in m.powers.items() if pair[0] is not atom): c})
        for m, c in x.terms.items()
        if m.powers.get(atom, ZERO) == degree
    )


def _of_logarithms(x: Form, squares: int) -> Bound | None:
    """A sum of multiples of logarithms has the sign of their product of powers, less 1."""
    if not squares or UNIT in x.terms or any(atom.kind != "log" for atom in x.atoms):
        return None
    whole = x * (1 / factors.content(x))
    if any(list(m.powers.values()) != [1] for m in x.terms) or not isinstance(whole, Form):
        return None
    if any(abs(coefficient) > 8 for coefficient in whole.terms.values()):
        return None
    return bound(functions.exp(whole) - 1, squares - 1)

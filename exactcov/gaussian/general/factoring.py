"""Formulas as products of positive factors, which are held so that roots and ratios stay tidy."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from flint import fmpq

from exactcov import exact
from exactcov.errors import TooLarge, Undecided
from exactcov.exact import Assumptions, Atom, Form, Real, held_product
from exactcov.exact.factors import factored
from exactcov.exact.form import from_atom, from_powers


@contextmanager
def within_reach() -> Iterator[None]:
    """Algebra can grow without bound, so it is done under the work limit."""
    try:
        with exact.work_limit():
            yield
    except TooLarge, Undecided:
        raise TooLarge(
            "The algebra for these symbols is past the work limit. "
            "Use fewer symbols, or put in numbers for some."
        ) from None


def in_factors(x: Real, given: Assumptions, *, positive: bool = False) -> Real:
    """x with each factor of known sign held. If x is `positive`, the rest is held as one factor."""
    if not exact.symbols_in(x) or exact.is_zero(x):
        return exact.simplest(x) if not exact.symbols_in(x) else fmpq(0)
    coefficient, powers = factored(x)
    numbers, known, unsure = {}, [], {}
    for atom, exponent in powers.items():
        base = from_atom(atom)
        if not atom.symbols:
            numbers[atom] = exponent
        elif exponent.q % 2 == 0:  # a radicand is positive
            known.append((base, exponent))
        elif (found := given.bound(base)) and (found.strict or positive):
            known.append((base * found.side, exponent))
            coefficient *= found.side ** int(exponent.p % 2)
        elif exponent.p % 2 == 0 and (positive or exponent < 0):
            known.append((exact.times(base, base), exponent / 2))
        else:
            unsure[atom] = exponent
    number, rest = exact.simplest(from_powers(coefficient, numbers)), from_powers(fmpq(1), unsure)
    if positive and unsure:
        side = exact.sign(number)
        number, rest = number * side, held_product([(rest * side, 1)])
    return number * rest * held_product(known)


def has_roots(x: Real) -> bool:
    """Of symbols: such a formula is left as it stands, since factoring would not shorten it."""
    powers = (power for monomial in exact.terms_of(x) for power in monomial.powers.items())
    return any(atom.symbols and exponent.q > 1 for atom, exponent in powers)


def merged(x: Real) -> Real:
    """Held factors are multiplied out where that is no longer: (1 - rho)(1 + rho) is 1 - rho^2,
    and sqrt(a)*sqrt(b) is sqrt(a*b)."""
    terms = exact.terms_of(x).items()
    return exact.total(from_powers(c, _merged(dict(monomial.powers))) for monomial, c in terms)


def _merged(powers: dict[Atom, fmpq]) -> dict[Atom, fmpq]:
    for a, b in combinations((atom for atom in powers if atom.kind == "held" and atom.symbols), 2):
        shortest, longest = sorted((_length(a.argument), _length(b.argument)))
        are_alike = 1 < shortest <= longest <= 4 or (longest == 1 and powers[a].q > 1)
        if not (are_alike and powers[a] == powers[b]):
            continue
        if _length(product := a.argument * b.argument) <= longest:
            others = {atom: e for atom, e in powers.items() if atom not in (a, b)}
            whole = Atom("held", product)
            return _merged(others | {whole: others.get(whole, 0) + powers[a]})
    return powers


def _length(x: Real) -> int:
    return len(x.terms) if isinstance(x, Form) else 1

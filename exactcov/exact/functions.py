"""Quotients, powers, logarithms and exponentials, each checked against its domain."""

from typing import TypeGuard

from flint import fmpq

from exactcov.errors import NoValue, TooLarge, Undecided
from exactcov.exact import decide, factors
from exactcov.exact.balls import ball_sign, enclose, enclose_at, sample_points
from exactcov.exact.budget import MAX_EXPONENT, afford, tabulated
from exactcov.exact.form import (
    HALF,
    ONE,
    ZERO,
    Form,
    Operand,
    Powers,
    Real,
    collect,
    expands,
    from_atom,
    from_powers,
    merged,
    real,
    terms_of,
    times,
    total,
    whole_power,
)
from exactcov.exact.terms import UNIT, Atom, Monomial

_NEGATIVE_ROOT = "A negative number has no real square root, and no real power of this kind."
_NO_LOGARITHM = "Only a positive number has a logarithm."
_UNSETTLED_SIGN = "The sign of a formula under a root or a logarithm was not settled."


def divide(a: Operand, b: Operand) -> Real:
    """a/b, or NoValue if b is zero, however that is disguised.

    >>> divide(1, sqrt(2))
    1/2*(2)^(1/2)
    """
    if type(a) is type(b) is fmpq and b:
        afford(a.height_bits() + b.height_bits())
        return a / b
    a, b = real(a), real(b)
    if decide.is_zero(b):
        raise NoValue("A division by zero has no value.")
    if isinstance(b, fmpq):
        return times(a, 1 / b)
    if (inverse := _by_conjugates(b)) is not None:
        return times(a, inverse)
    d, below = factors.factored(b)
    inverted = _raised(below, -ONE)
    if isinstance(a, Form) and any(atom.kind == "sum" for atom in below):
        if decide.is_zero(a):
            return ZERO
        c, above = factors.factored(a)
        if any(atom.kind == "sum" and atom in below for atom in above):
            return from_powers(c / d, merged(above, inverted))
    return times(a, from_powers(1 / d, inverted))


def _by_conjugates(x: Form) -> Real | None:
    """The reciprocal of a short sum of square roots, with none left in a denominator."""
    if not x.square_roots_only or (len(x.terms) > 2 and len(x.atoms) > 4):
        return None
    top: Real = ONE
    bottom: Real = x
    while isinstance(bottom, Form):
        root = bottom.atoms[0]
        conjugate = Form({m: -c if root in m.powers else c for m, c in bottom.terms.items()})
        top, bottom = top * conjugate, bottom * conjugate
    return times(top, 1 / bottom) if bottom else None


def _raised(powers: Powers, exponent: fmpq) -> Powers:
    return {atom: e * exponent for atom, e in powers.items()}


def power(base: Operand, exponent: Operand) -> Real:
    """base^exponent. An odd root of a negative number is real, and 0^0 is 1.

    >>> power(fmpq(4, 3), 4), power(24, fmpq(1, 3))
    (256/81, 2*(3)^(1/3))
    """
    base, exponent = real(base), real(exponent)
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _integer_power(base, int(exponent.p))
    if decide.is_zero(base):
        return _integer_power(ZERO, decide.sign(exponent))
    if isinstance(exponent, fmpq):
        if _is_small(base) and exponent.height_bits() <= 5:
            return _small_root(*_ratio(base), *_ratio(exponent))
        return _fractional_power(base, exponent)
    if not _has_symbols(base) and decide.sign(base) < 0:
        if exponent.symbols or not decide.same(exponent, whole := decide.floor(exponent)):
            raise NoValue(_NEGATIVE_ROOT)
        return _integer_power(base, whole)
    return exp(exponent * log(base))


def sqrt(x: Operand) -> Real:
    return power(x, HALF)


def _integer_power(base: Real, n: int) -> Real:
    if n < 0:
        base, n = divide(1, base), -n
    if isinstance(base, fmpq) or (len(base.terms) > 1 and expands(base, n)):
        return whole_power(base, n)
    if len(base.terms) > 1 and decide.is_zero(base):
        return ZERO
    c, powers = factors.factored(base)
    return times(whole_power(c, n), from_powers(ONE, _raised(powers, fmpq(n))))


def _fractional_power(base: Real, exponent: fmpq) -> Real:
    if exponent.q == 2 and (root := denested(base)) is not None:
        return _integer_power(root, int(exponent.p))
    if isinstance(base, fmpq) and base > 0:
        return from_powers(ONE, _raised(factors.integer_powers(base), exponent))
    sign, positive, unsure = _by_sign(base)
    if exponent.q % 2:
        powers = _raised(merged(positive, unsure), exponent)
        return from_powers(fmpq(sign if exponent.p % 2 else 1), powers)
    # The root of b^4 is b^2, but that of b^2 is |b|, which stays under its root.
    even = {a: e for a, e in unsure.items() if e.p % 2 == 0 and (e * exponent).p % 2 == 0}
    rest = _radicand(sign, {a: e for a, e in unsure.items() if a not in even}, _NEGATIVE_ROOT)
    return from_powers(ONE, _raised(merged(positive, even, rest), exponent))


def _is_small(x: Real) -> TypeGuard[fmpq]:
    return isinstance(x, fmpq) and x.height_bits() <= 20


def _ratio(x: fmpq) -> tuple[int, int]:
    return int(x.p), int(x.q)


@tabulated(price=60, entries=4096)
def _small_root(a: int, b: int, p: int, q: int) -> Real:
    return _fractional_power(fmpq(a, b), fmpq(p, q))


@tabulated(price=60, entries=4096)
def _small_log(a: int, b: int) -> Real:
    return _log(fmpq(a, b))


def denested(x: Real) -> Real | None:
    """sqrt(a + r) as a sum of two plain roots, where r^2 is rational and a^2 - r^2 a square."""
    if isinstance(x, fmpq):
        return _rational_root(x)
    if not (len(x.terms) == 2 and x.square_roots_only):
        return None
    a = x.terms.get(UNIT, ZERO)
    if a <= 0 or not (d := _rational_root(x * (2 * a - x))):
        return None
    return sqrt((a + d) / 2) + decide.sign(x - a) * sqrt((a - d) / 2)


def _rational_root(x: Real) -> fmpq | None:
    if isinstance(x, Form) or x < 0:
        return None
    afford(x.height_bits())
    (top, left), (bottom, over) = x.p.sqrtrem(), x.q.sqrtrem()
    return None if left or over else fmpq(top, bottom)


def _by_sign(x: Real) -> tuple[int, Powers, Powers]:
    """x as 1 or -1, times powers of atoms that are positive, times powers of those that may be."""
    coefficient, powers = factors.factored(x)
    sign = decide.sign(coefficient)
    positive, unsure = factors.integer_powers(abs(coefficient)), {}
    for atom, exponent in powers.items():
        side = 1 if atom.positive or exponent.q % 2 == 0 else decide.sign_of_atom(atom)
        if side < 0:
            atom, sign = Atom("sum", -from_atom(atom)), -sign if exponent.p % 2 else sign
        if side:
            positive = merged(positive, {atom: exponent})
        else:
            unsure[atom] = exponent
    return sign, positive, unsure


def _radicand(sign: int, unsure: Powers, complaint: str) -> Powers:
    """A product of unknown sign as one atom, taken to be positive. It must be so somewhere."""
    if not unsure:
        if sign < 0:
            raise NoValue(complaint)
        return {}
    direction = -ONE if all(exponent < 0 for exponent in unsure.values()) else ONE
    x = from_powers(fmpq(sign), _raised(unsure, direction))
    if isinstance(x, fmpq) or not x.symbols:
        raise Undecided(_UNSETTLED_SIGN)
    if not any(ball_sign(enclose_at(x, 128, point)) > 0 for point in sample_points(x)):
        if decide.is_nonnegative(-x):
            raise NoValue(complaint)
        raise Undecided(_UNSETTLED_SIGN)
    alone = sign > 0 and list(unsure.values()) == [direction]
    return {next(iter(unsure)) if alone else Atom("sum", x): direction}


def log(x: Operand) -> Real:
    """The natural logarithm.

    >>> log(fmpq(4, 3))
    2*log(2) + -1*log(3)
    """
    x = real(x)
    return _small_log(*_ratio(x)) if _is_small(x) else _log(x)


def _log(x: Real) -> Real:
    if decide.is_zero(x):
        raise NoValue(_NO_LOGARITHM)
    sign, positive, unsure = _by_sign(x)
    powers = merged(positive, _radicand(sign, unsure, _NO_LOGARITHM))
    return total(times(exponent, _log_of_atom(atom)) for atom, exponent in powers.items())


def _log_of_atom(atom: Atom) -> Real:
    return atom.argument if atom.kind == "exp" else from_atom(Atom("log", from_atom(atom)))


def exp(x: Operand) -> Real:
    """e^x.

    >>> exp(4 * log(fmpq(4, 3)))
    256/81
    """
    result: Real = ONE
    for monomial, coefficient in terms_of(x).items():
        result = times(result, _exp_of_term(coefficient, monomial))
    return result


def _exp_of_term(coefficient: fmpq, monomial: Monomial) -> Real:
    match list(monomial.powers.items()):
        case [(atom, exponent)] if atom.kind == "log" and exponent == 1:
            return power(atom.argument, coefficient)
    argument = collect({monomial: ONE})
    if not _has_symbols(argument) and not _is_moderate(times(coefficient, argument)):
        raise TooLarge(f"An exponent is above {MAX_EXPONENT:,}.")
    return from_powers(ONE, {Atom("exp", argument): coefficient})


def _is_moderate(x: Real) -> bool:
    return any(-MAX_EXPONENT <= enclose(x, bits) <= MAX_EXPONENT for bits in (64, 4096))


def _has_symbols(x: Real) -> bool:
    return isinstance(x, Form) and bool(x.symbols)

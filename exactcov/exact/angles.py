"""Sines, cosines and arctangents: exact at multiples of 7.5 degrees, and otherwise atoms."""

from typing import Literal

from flint import fmpq

from exactcov.exact import decide, functions
from exactcov.exact.form import (
    HALF,
    ONE,
    ZERO,
    Form,
    Operand,
    Real,
    from_atom,
    real,
    terms_of,
    times,
)
from exactcov.exact.named import PI
from exactcov.exact.terms import Atom

[_HALF_TURN] = terms_of(PI)
_RATIONAL_SINES = {0: ZERO, 4: HALF, 12: ONE}


def sin(x: Operand) -> Real:
    """The sine of an angle in radians.

    >>> sin(PI / 6)
    1/2
    """
    return _sine_and_cosine(real(x))[0]


def cos(x: Operand) -> Real:
    return _sine_and_cosine(real(x))[1]


def tan(x: Operand) -> Real:
    return functions.divide(*_sine_and_cosine(real(x)))


def _sine_and_cosine(x: Real) -> tuple[Real, Real]:
    """Both, after taking out the nearest whole number of right angles."""
    quarters = (2 * terms_of(x).get(_HALF_TURN, ZERO) + HALF).floor()
    x = x - PI * fmpq(quarters, 2)
    sine, cosine = _of_small_angle(-x if _leads_negative(x) else x)
    if _leads_negative(x):
        sine = -sine
    for _ in range(int(quarters % 4)):
        sine, cosine = cosine, -sine
    return sine, cosine


def _leads_negative(x: Real) -> bool:
    terms = terms_of(x)
    return bool(terms) and terms[max(terms, key=lambda monomial: monomial.order)] < 0


def _of_small_angle(x: Real) -> tuple[Real, Real]:
    steps = 24 * terms_of(x).get(_HALF_TURN, ZERO)
    if steps.q == 1 and x == PI * (steps / 24):
        return _sine_of_steps(int(steps.p)), _sine_of_steps(12 - int(steps.p))
    if isinstance(x, Form) and len(x.terms) == 1:
        [atom, *others] = x.atoms
        if atom.kind == "atan" and not others and x == from_atom(atom):
            cosine = functions.power(1 + functions.power(atom.argument, 2), -HALF)
            return atom.argument * cosine, cosine
    return _opaque("sin", x), _opaque("cos", x)


def _sine_of_steps(steps: int) -> Real:
    """sin(7.5 degrees * steps) for 0 to 12 steps, from sin^2 = (1 - cos(2x))/2."""
    if steps in _RATIONAL_SINES:
        return _RATIONAL_SINES[steps]
    doubled = _sine_of_steps(12 - 2 * steps) if steps <= 6 else -_sine_of_steps(2 * steps - 12)
    return functions.sqrt((1 - doubled) * HALF)


def _opaque(kind: Literal["sin", "cos", "atan"], x: Real) -> Real:
    return from_atom(Atom(kind, x))


def atan(x: Operand) -> Real:
    """The angle between -pi/2 and pi/2 with this tangent.

    >>> atan(1)
    1/4*pi
    """
    x = real(x)
    if isinstance(x, Form) and not x.algebraic:
        return -_opaque("atan", -x) if _leads_negative(x) else _opaque("atan", x)
    if decide.sign(x) < 0:
        return -atan(-x)
    for steps in range(0, 12, 2):
        if decide.same(x * _sine_of_steps(12 - steps), _sine_of_steps(steps)):
            return PI * fmpq(steps, 24)
    if decide.sign(x - 1) > 0:
        return PI * HALF - _opaque("atan", functions.divide(1, x))
    return _opaque("atan", x)


def asin(x: Real) -> Real:
    """By the half angle, whose tangent is finite even at x = 1."""
    return 2 * atan(functions.divide(x, 1 + functions.sqrt(1 - times(x, x))))


def acos(x: Real) -> Real:
    return PI * HALF - asin(x)

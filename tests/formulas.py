"""Random formulas, and their values by mpmath: a witness that shares no code with `exact`."""

from fractions import Fraction
from functools import reduce

import mpmath
from hypothesis import strategies as st

from exactcov.notation import Call, Name, Neg, Number, Power, Product, Quotient, Sum

mp = mpmath.mp.clone()
mp.dps = 150
TINY = mp.mpf(10) ** -40


class NearSingular(Exception):
    """A divisor, radicand or logarithm too near the edge of its domain for floats to judge."""


def fraction(p, q=1):
    size = Quotient(Number(str(abs(p))), Number(str(q))) if q != 1 else Number(str(abs(p)))
    return Neg(size) if p < 0 else size


def call(name, *arguments):
    return Call(name, arguments)


def minus(a, b):
    return Sum((a, Neg(b)))


def formulas(names=("pi", "e"), functions=("sqrt", "sqrt", "log", "exp", "sin", "atan"), leaves=6):
    rationals = st.builds(fraction, st.integers(-6, 30), st.sampled_from([1, 1, 1, 2, 3, 4]))
    surds = st.integers(2, 12).map(lambda n: call("sqrt", fraction(n)))
    exponents = st.builds(fraction, st.integers(-3, 4), st.integers(1, 3))
    return st.recursive(
        st.one_of(rationals, surds, *(st.just(Name(name)) for name in names)),
        lambda inner: st.one_of(
            st.builds(lambda a, b: Sum((a, b)), inner, inner),
            st.builds(minus, inner, inner),
            st.builds(Product, inner, inner),
            st.builds(Quotient, inner, inner),
            st.builds(Power, inner, exponents),
            st.builds(call, st.sampled_from(functions), inner),
        ),
        max_leaves=leaves,
    )


def approximate(node, point=None):
    """The value to 150 digits. Raises ValueError where there is clearly no real one."""

    def value(part):
        return approximate(part, point)

    match node:
        case Number(text):
            return mp.mpf(text)
        case Name(text):
            return mp.mpf({"pi": mp.pi, "e": mp.e, **(point or {})}[text])
        case Neg(a):
            return -value(a)
        case Sum(terms):
            return reduce(lambda a, b: a + b, map(value, terms))
        case Product(a, b):
            return value(a) * value(b)
        case Quotient(a, b):
            return value(a) / _clear_of_zero(value(b))
        case Power(a, b):
            exponent = Fraction(float(value(b))).limit_denominator(1000)
            return _power(value(a), exponent)
        case Call("sqrt", [a]):
            return _power(value(a), Fraction(1, 2))
        case Call("log", [a]):
            if (x := _clear_of_zero(value(a))) < 0:
                raise ValueError("the logarithm of a negative number")
            return mp.log(x)
        case Call(name, [a]):
            if abs(x := value(a)) > 60:
                raise NearSingular
            return getattr(mp, name)(x)
    raise TypeError(node)


def _clear_of_zero(x):
    if abs(x) < mp.mpf(10) ** -20:
        raise NearSingular
    return x


def _power(base, exponent):
    if _clear_of_zero(base) < 0 and exponent.denominator % 2 == 0:
        raise ValueError("an even root of a negative number")
    size = abs(base) ** (mp.mpf(exponent.numerator) / exponent.denominator)
    return -size if base < 0 and exponent.numerator % 2 else size


def agree(a, b):
    return abs(a - b) <= TINY * (1 + abs(a))


def rewritings(x, y):
    """Formulas equal to x, for positive x and y."""
    two, square = fraction(2), Product(x, x)
    return [
        minus(Sum((y, x)), y),
        Quotient(Product(x, y), y),
        Quotient(Sum((square, Product(x, y))), Sum((y, x))),
        call("sqrt", square),
        Power(Power(x, fraction(1, 3)), fraction(3)),
        minus(call("sqrt", Sum((square, Product(two, Product(x, y)), Product(y, y)))), y),
        call("exp", minus(call("log", Product(x, y)), call("log", y))),
        Quotient(fraction(1), Quotient(fraction(1), x)),
    ]

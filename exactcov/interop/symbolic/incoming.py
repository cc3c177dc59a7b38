"""The exact value of a SymPy number. A float is the decimal that was written: 0.1 is 1/10."""

from collections.abc import Callable
from functools import partial, reduce
from math import prod
from typing import Any, Self

import sympy as sp
from flint import arb, fmpq, fmpz_poly

from exactcov import exact
from exactcov.errors import InputError, NoValue
from exactcov.exact import Form, Real
from exactcov.exact.held import expanded_bits
from exactcov.exact.rewriting import MOST_BITS, MOST_TERMS

_CONSTANTS = {sp.pi: exact.PI, sp.E: exact.E, sp.GoldenRatio: (1 + exact.sqrt(5)) / 2}
_FUNCTIONS: dict[type, Callable[..., Real]] = {
    sp.log: exact.log,
    sp.exp: lambda x: _power(exact.E, x),
    sp.sin: exact.sin,
    sp.cos: exact.cos,
    sp.tan: exact.tan,
    sp.cot: lambda x: exact.divide(exact.cos(x), exact.sin(x)),
    sp.asin: exact.asin,
    sp.acos: exact.acos,
    sp.atan: exact.atan,
    sp.Abs: lambda x: exact.sqrt(x * x) if exact.symbols_in(x) else exact.sign(x) * x,
    sp.sign: lambda x: fmpq(exact.sign(x)),
    sp.floor: lambda x: fmpq(exact.floor(x)),
    sp.ceiling: lambda x: -fmpq(exact.floor(-x)),
    sp.Max: max,
    sp.Min: min,
}
# These have no normal form, only digits: the name of each in Arb, which takes x before an order.
_IN_ARB = {
    sp.atan2: "atan2",
    sp.loggamma: "lgamma",
    sp.lowergamma: "gamma_lower",
    sp.uppergamma: "gamma_upper",
} | {
    getattr(sp, name): name
    for name in ("gamma", "erf", "erfc", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh")
}


class Exact(sp.AtomicExpr):  # type: ignore[misc]
    """The one argument of each of our `nodes`: its exact value, which SymPy does not look into."""

    __slots__ = ("value",)
    is_commutative = True
    value: Form

    def __new__(cls, value: Form) -> Self:
        self: Self = super().__new__(cls)
        self.value = value
        return self

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[Form]]:
        return Exact, (self.value,)

    def _hashable_content(self) -> tuple[int, Form]:
        return self.value.checksum, self.value

    def _sympystr(self, printer: Any) -> str:
        return str(self.value.checksum)


def from_sympy(value: sp.Basic, symbols: Callable[[sp.Symbol], Real] | None = None) -> Real:
    """It may hold symbols only if `symbols` gives their values.

    >>> from_sympy(sp.Rational(5, 2))
    5/2
    """
    if value.args and isinstance(inside := value.args[0], Exact):
        return inside.value
    if value.is_Rational or value.is_Float:
        return _fraction(value)
    if value in _CONSTANTS:
        return _CONSTANTS[value]
    if isinstance(value, sp.CRootOf) and value.is_real:
        polynomial = fmpz_poly([int(c) for c in reversed(value.poly.all_coeffs())])
        return exact.real_roots(polynomial)[int(value.index)]
    if value.is_Symbol and symbols:
        return symbols(value)
    if (operation := _operation(value)) is None:
        raise _not_a_number(value)
    return operation(*(from_sympy(part, symbols) for part in value.args))


def _operation(value: sp.Basic) -> Callable[..., Real] | None:
    if value.is_Add:
        return lambda *terms: exact.total(terms)
    if value.is_Mul or value.is_Pow:
        return _product if value.is_Mul else _power
    if isinstance(value, sp.UnevaluatedExpr):
        return lambda x: x
    if name := _IN_ARB.get(type(value)):
        return lambda *given: exact.enclosed(partial(_special, name, given), name, *given)
    return _FUNCTIONS.get(type(value))


def _fraction(number: sp.Rational | sp.Float) -> fmpq:
    if number.is_Float:
        double = float(number)
        number = sp.Rational(repr(double) if sp.Float(double) == number else str(number))
    return fmpq(number.p, number.q)


def _product(*factors: Real) -> Real:
    if prod(len(exact.terms_of(x)) for x in factors) <= MOST_TERMS:
        return reduce(exact.times, factors)
    if not (side := prod(exact.sign(x) for x in factors)):
        return fmpq(0)
    return exact.held_product((x * exact.sign(x), 1) for x in factors) * fmpq(side)


def _power(base: Real, exponent: Real) -> Real:
    is_whole = isinstance(exponent, fmpq) and exponent.q == 1
    if isinstance(exponent, fmpq) and expanded_bits([(base, exponent)]) > MOST_BITS:
        side = exact.sign(base)
        if side > 0 or (side < 0 and is_whole):
            size = exact.held_product([(base * side, exponent)])
            return -size if side < 0 and exponent.p % 2 else size
    if not is_whole and not exact.symbols_in(base) and exact.sign(base) < 0:
        raise NoValue("A real number is needed, not a complex one.")  # SymPy takes that root
    return exact.power(base, exponent)


def _special(name: str, arguments: tuple[Real, ...], bits: int) -> arb:
    balls = [exact.enclose(x, bits) for x in arguments]
    ball: arb = getattr(arb, name)(*(reversed(balls) if name.startswith("gamma_") else balls))
    return ball


def _not_a_number(value: sp.Basic) -> InputError:
    if value.is_Symbol:
        return InputError(f"A number is needed, but this contains the symbol {value}.")
    if value.has(sp.nan, sp.oo, -sp.oo, sp.zoo):
        return NoValue(f"A finite number is needed, not {value}.")
    if value.has(sp.I) or getattr(value, "is_real", None) is False:
        return NoValue("A real number is needed, not a complex one.")
    return InputError(f"A value of type {type(value).__name__} cannot be used as an exact number.")

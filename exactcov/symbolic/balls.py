"""Rigorous enclosures of SymPy numbers, and the base class of the numbers that bring their own."""

from collections.abc import Iterable
from functools import reduce
from math import prod
from typing import Any, ClassVar

import sympy as sp
from flint import arb, arb_mat
from sympy.printing.pretty.stringpict import prettyForm

from exactcov import exact
from exactcov.errors import InputError, NoValue, Undecided
from exactcov.symbolic.isolation import root_balls
from exactcov.symbolic.stock import fraction

SHOWN_DIGITS = 12
_MPMATH_DIGITS = 100  # of a constant that is written into the code of `lambdify`
_MAX_DOUBLINGS = 9
_MAX_FITTED_BITS = 4096  # beyond the digits asked for; a fit is slow to refine much further

_FUNCTIONS: dict[type, Any] = {
    sp.Abs: abs,
    sp.Max: lambda *balls: reduce(arb.max, balls),
    sp.Min: lambda *balls: reduce(arb.min, balls),
    sp.atan2: arb.atan2,
    sp.ceiling: arb.ceil,
    sp.loggamma: arb.lgamma,
    sp.lowergamma: lambda order, x: x.gamma_lower(order),
    sp.sign: arb.sgn,
    sp.uppergamma: lambda order, x: x.gamma_upper(order),
} | {
    getattr(sp, name): getattr(arb, name)
    for name in (
        *("exp", "log", "floor", "gamma", "erf", "erfc", "sin", "cos", "tan", "cot"),
        *("asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    )
}


class Certified(sp.AtomicExpr):  # type: ignore[misc]
    """A real number that SymPy treats as a constant, like pi, and that can enclose itself.

    Being an atom, it is never expanded by `simplify`, a product or a pickle.
    """

    __slots__ = ()
    is_number = True
    is_real = True
    is_commutative = True
    precedence: ClassVar[int] = 1000  # an atom's: printed without brackets

    def enclosure(self, bits: int) -> arb:
        """A ball around the value, at this working precision. Called inside `exact.precision`."""
        raise NotImplementedError

    def definition(self) -> sp.Expr | None:
        """The same value as an unevaluated expression in simpler numbers, if there is one."""
        raise NotImplementedError

    @property
    def has_closed_form(self) -> bool:
        return True

    def equals(self, other: object, failing_expression: bool = False) -> bool | None:
        """Equality of values, proved or refuted; None if it is neither."""
        from exactcov.symbolic.decisions import is_zero

        try:
            return is_zero(self - other)
        except InputError, Undecided:
            return None

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[Any, ...]]:
        return type(self), self.__getnewargs__()

    def _estimate(self, bits: int) -> arb:
        return arb(0) if zero_places(self, bits // 4) else accurate(self, bits)

    def _eval_evalf(self, prec: int) -> sp.Float:
        mantissa, exponent = self._estimate(prec + 4).mid().man_exp()
        binary = (int(mantissa < 0), abs(int(mantissa)), int(exponent))
        return sp.Float(binary, precision=prec) if mantissa else sp.S.Zero

    def _eval_is_extended_positive(self) -> bool | None:
        ball = enclose(self, 128)
        return True if ball > 0 else False if ball <= 0 else None

    def _eval_is_extended_negative(self) -> bool | None:
        ball = enclose(self, 128)
        return True if ball < 0 else False if ball >= 0 else None

    def _approximation(self) -> str:
        ball = self._estimate(5 * SHOWN_DIGITS)
        return str(ball.str(SHOWN_DIGITS, radius=False))

    def _sympystr(self, printer: Any) -> str:
        return f"{type(self).__name__}(~{self._approximation()})"

    def _sympyrepr(self, printer: Any) -> str:
        return f"{type(self).__name__}({', '.join(map(printer.doprint, self.__getnewargs__()))})"

    def _pretty(self, printer: Any) -> prettyForm:
        binding = prettyForm.ATOM if self.precedence == Certified.precedence else prettyForm.ADD
        return prettyForm(str(self), binding=binding)

    def _pythoncode(self, printer: Any) -> str:
        return f"({float(self)!r})"

    _numpycode = _pythoncode

    def _mpmathcode(self, printer: Any) -> str:
        return str(printer._print(self.evalf(_MPMATH_DIGITS)))

    def _ccode(self, printer: Any) -> str:
        return f"({printer._print(self.evalf(17))})"

    _cxxcode = _fcode = _javascript = _julia = _octave = _rcode = _rust_code = _ccode

    def _latex(self, printer: Any) -> str:
        mantissa, _, exponent = self._approximation().partition("e")
        scale = rf" \cdot 10^{{{int(exponent)}}}" if exponent else ""
        return rf"\left({{\approx}}{mantissa}{scale}\right)"


def enclose(value: sp.Expr, bits: int) -> arb:
    """A ball around a SymPy real, computed with `bits` of working precision.

    >>> enclose(4 * sp.log(sp.Rational(4, 3)), 64).str(7, radius=False)
    '1.150728'
    """
    with exact.precision(bits):
        return _ball(value, bits)


def enclose_rows(rows: Iterable[Iterable[sp.Expr]], bits: int) -> arb_mat:
    return arb_mat([[enclose(entry, bits) for entry in row] for row in rows])


def accurate(value: sp.Expr, bits: int) -> arb:
    """A ball around the value with `bits` correct leading bits."""
    for doublings in range(_MAX_DOUBLINGS):
        ball = enclose(value, (bits + 32) << doublings)
        if ball.rel_accuracy_bits() >= bits:
            return ball
    raise Undecided("A value could not be told from zero within the work limit.")


def zero_places(value: sp.Expr, digits: int) -> int | None:
    """If a value with no closed form cannot be told from zero, the places known to be zero."""
    if has_closed_form(value):
        return None
    for bits in (128, 1024, _MAX_FITTED_BITS + 4 * digits):
        if not (ball := enclose(value, bits)).contains(0):
            return None
    if ball.is_zero() or not abs(ball) < 1e-100:
        return None
    with exact.precision(64):
        return int((-ball.abs_upper().log_base(10)).lower().fmpq().floor()) - 1


def has_closed_form(value: sp.Expr) -> bool:
    return all(constant.has_closed_form for constant in value.atoms(Certified))


def integer_coefficients(root: sp.CRootOf) -> tuple[int, ...]:
    return tuple(map(int, reversed(root.poly.all_coeffs())))


def _ball(value: sp.Expr, bits: int) -> arb:
    if isinstance(value, Certified):
        return value.enclosure(bits)
    if value.is_Rational or value.is_Float:
        return arb(fraction(value))
    if value is sp.pi:
        return arb.pi()
    if value is sp.E:
        return arb.const_e()
    if value is sp.GoldenRatio:
        return (1 + arb(5).sqrt()) / 2
    if isinstance(value, sp.CRootOf) and value.is_real:
        return root_balls(integer_coefficients(value), bits)[int(value.index)]
    if value.is_Add:
        return sum((_ball(term, bits) for term in value.args), arb(0))
    if value.is_Mul:
        return prod((_ball(factor, bits) for factor in value.args), start=arb(1))
    if value.is_Pow:
        return power_ball(value.base, value.exp, bits)
    if type(value) in _FUNCTIONS:
        return arb(_FUNCTIONS[type(value)](*(_ball(argument, bits) for argument in value.args)))
    raise not_a_number(value)


def power_ball(base: sp.Expr, exponent: sp.Expr, bits: int) -> arb:
    ball = _ball(base, bits)
    if ball < 0 and not exponent.is_Integer:
        raise NoValue("A root of a negative number has no real value.")
    return ball ** _ball(exponent, bits)


def not_a_number(value: sp.Basic) -> InputError:
    """The error for a SymPy object that is not a real number of a kind that we know."""
    if value.free_symbols:
        names = ", ".join(sorted(map(str, value.free_symbols)))
        return InputError(f"A number is needed, but this contains the symbol {names}.")
    if value.has(sp.nan, sp.oo, -sp.oo, sp.zoo):
        return NoValue(f"A finite number is needed, not {value}.")
    if value.has(sp.I) or getattr(value, "is_real", None) is False:
        return NoValue("A real number is needed, not a complex one.")
    return InputError(f"A value of type {type(value).__name__} cannot be used as an exact number.")

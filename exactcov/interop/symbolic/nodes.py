"""The SymPy classes of numbers that stock SymPy would expand, misjudge or be slow on."""

from typing import Any, ClassVar, Self

import sympy as sp
from flint import fmpq
from sympy.printing.pretty.stringpict import prettyForm

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Atom, Form, Monomial
from exactcov.exact.held import EXPANDED_BITS, length
from exactcov.interop.symbolic.incoming import Exact, from_sympy

SHOWN_DIGITS = 12
_MPMATH_DIGITS = 100  # of a constant that is written into the code of `lambdify`
_MAX_ALGEBRAIC_EXPONENT = 1000


class Certified(sp.Expr):  # type: ignore[misc]
    """A real constant, like pi, whose signs and digits come from the exact value that it holds.

    It is never expanded by `simplify`, a product or a pickle. It would be an atom itself, but
    `minimal_polynomial` refuses those.
    """

    __slots__ = ()
    is_number = True
    is_real = True
    is_commutative = True
    precedence: ClassVar[int] = 1000  # an atom's: printed without brackets

    @classmethod
    def class_key(cls) -> tuple[int, int, str]:
        return 2, 0, cls.__name__  # an atom's, which puts it before the symbols of a product

    @property
    def value(self) -> Form:
        value: Form = self.args[0].value
        return value

    def definition(self) -> sp.Expr:
        """The same value as an unevaluated expression in simpler numbers."""
        raise InputError("This value has no closed form; `decimal` gives any of its digits.")

    def equals(self, other: object, failing_expression: bool = False) -> bool | None:
        """Equality of values, proved or refuted; None if it is neither."""
        try:
            side = exact.proved_sign(from_sympy(self - other))
        except InputError:
            return None
        return None if side is None else side == 0

    def _eval_evalf(self, prec: int) -> sp.Float:
        mantissa, exponent = exact.accurate(self.value, prec + 4).mid().man_exp()
        binary = (int(mantissa < 0), abs(int(mantissa)), int(exponent))
        return sp.Float(binary, precision=prec) if mantissa else sp.S.Zero

    def _eval_simplify(self, **options: object) -> Self:
        return self

    def _eval_is_extended_positive(self) -> bool | None:
        ball = exact.enclose(self.value, 128)
        return True if ball > 0 else False if ball <= 0 else None

    def _eval_is_extended_negative(self) -> bool | None:
        ball = exact.enclose(self.value, 128)
        return True if ball < 0 else False if ball >= 0 else None

    def _eval_is_algebraic(self) -> bool | None:
        return self.value.algebraic or None

    @property
    def is_AlgebraicNumber(self) -> bool:
        """With `minpoly_of_element`, this is what `sympy.minimal_polynomial` asks for."""
        exponents = (e for monomial in self.value.terms for e in monomial.powers.values())
        return self.value.algebraic and all(abs(e) <= _MAX_ALGEBRAIC_EXPONENT for e in exponents)

    def minpoly_of_element(self) -> sp.PurePoly:
        return sp.minimal_polynomial(self.definition(), polys=True)

    def _approximation(self) -> str:
        return str(exact.accurate(self.value, 5 * SHOWN_DIGITS).str(SHOWN_DIGITS, radius=False))

    def _sympystr(self, printer: Any) -> str:
        return f"{type(self).__name__}(~{self._approximation()})"

    def _sympyrepr(self, printer: Any) -> str:
        return Certified._sympystr(self, printer)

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


def polynomials_at_root(x: Form) -> list[tuple[exact.Root, fmpq]]:
    """The factors of a `Root` or a `Component` with their exponents, the numerator first."""
    [monomial] = x.terms
    powers = sorted(monomial.powers.items(), key=lambda power: -power[1])
    return [(atom.constant, e) for atom, e in powers if isinstance(atom.constant, exact.Root)]


class Root(Certified):
    """A real root of an irreducible integer polynomial."""

    __slots__ = ()
    is_irrational = True

    def definition(self) -> sp.Expr:
        [(root, _)] = polynomials_at_root(self.value)
        return sp.CRootOf(sp.Poly(root.minimal[::-1], sp.Symbol("x")), root.number)

    def minpoly_of_element(self) -> sp.PurePoly:
        [(root, _)] = polynomials_at_root(self.value)
        return sp.PurePoly(root.minimal[::-1], sp.Symbol("x"))


class Component(Certified):
    """entry(t)/sqrt(squared_length(t)) at a `Root` t, for two integer polynomials."""

    __slots__ = ()

    def definition(self) -> sp.Expr:
        factors = (
            _horner(value)
            if e == 1
            else sp.Pow(_horner(value), sp.Rational(int(e.p), int(e.q)), evaluate=False)
            for value, e in polynomials_at_root(self.value)
        )
        return sp.Mul(*factors, evaluate=False)

    def _eval_is_zero(self) -> bool:
        return False


class Enclosed(Certified):
    """A number with no closed form, known to any precision."""

    __slots__ = ()


class Unexpanded(Certified):
    """It prints as its definition, unless the numbers in that are too long."""

    __slots__ = ()

    def _is_printable(self) -> bool:
        return all(length(atom.argument) <= EXPANDED_BITS for atom in self.value.atoms)

    def _sympystr(self, printer: Any) -> Any:
        show = self._is_printable()
        return printer._print(self.definition()) if show else super()._sympystr(printer)

    def _latex(self, printer: Any) -> Any:
        show = self._is_printable()
        return printer._print(self.definition()) if show else super()._latex(printer)


def _horner(value: exact.Root) -> sp.Expr:
    atom = Atom("root", constant=exact.Root(value.minimal, value.number))
    root = Root(Exact(Form({Monomial([(atom, fmpq(1))]): fmpq(1)})))
    total = sp.Integer(value.polynomial[-1])
    for coefficient in reversed(value.polynomial[:-1]):
        total = sp.Mul(root, total, evaluate=False)
        if coefficient:
            total = sp.Add(total, coefficient, evaluate=False)
    return total

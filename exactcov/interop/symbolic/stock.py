"""Numbers for software that does not have this package: stock SymPy, and its text."""

import builtins
from contextlib import suppress
from functools import lru_cache
from keyword import iskeyword

import sympy as sp
from flint import fmpq, fmpz
from sympy.printing.str import StrPrinter

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact.held import MAX_INDEX, SHORT_BITS, expanded_bits
from exactcov.exact.isolation import Coefficients
from exactcov.interop.symbolic.incoming import from_sympy
from exactcov.interop.symbolic.nodes import Certified, polynomials_at_root
from exactcov.interop.symbolic.outgoing import PowerProduct, converted

MAX_TEXT = 10_000
_MAX_INTEGER_BITS = 14_000  # Python reads no integer of more than 4300 digits
_MAX_READ_BITS = 2**21  # SymPy multiplies out a power as it reads it, up to here in seconds
_MAX_FLOAT_BITS = 1000  # SymPy's factoring makes a float of what is left of a radicand
_SMALL_PRIMES = fmpz.primorial_ui(fmpz(2**15))


class _NoText(Exception):
    """The value has no closed form within the limit."""


def to_stock(value: sp.Basic) -> sp.Basic:
    """A number or matrix written with SymPy's own classes alone; large powers stay unevaluated.

    A fraction in disguise, such as the sum of all the eigenvalues, becomes that fraction.

    >>> import exactcov as ec
    >>> to_stock(ec.decompose([[4, 1, 2], [1, 3, 0], [2, 0, 5]]).eigenvalues[0])
    CRootOf(x**3 - 12*x**2 + 42*x - 43, 2)
    """
    if isinstance(value, sp.MatrixBase):
        return value.applyfunc(to_stock)
    if isinstance(value, tuple | list):
        return tuple(map(to_stock, value))
    if isinstance(value, sp.Expr) and not isinstance(value, Certified) and value.has(Certified):
        with suppress(InputError):  # it may be complex, or hold a symbol
            if isinstance(simple := exact.simplest(from_sympy(value)), fmpq):
                return converted(simple)
    return _spelt_out(value)


def _spelt_out(value: sp.Basic) -> sp.Basic:
    if isinstance(value, Certified):
        return _spelt_out(value.definition())
    if not isinstance(value, sp.Basic) or not value.has(Certified):
        return value
    return value.func(*map(_spelt_out, value.args), evaluate=False)


def exact_text(value: sp.Expr) -> str | None:
    """Text that stock SymPy reads as this value, or None if there is none within the limit."""
    try:
        text = _StockPrinter({"order": "none"}).doprint(value)
    except _NoText:
        return None
    return text if len(text) <= MAX_TEXT else None


class _PlainPrinter(StrPrinter):  # type: ignore[misc]
    printmethod = "_stock_text"  # which no class has, so that the methods below are used

    def _print_Rational(self, number: sp.Rational) -> str:
        return _integer(number.p) + ("" if number.q == 1 else f"/{_integer(number.q)}")

    _print_Integer = _print_Rational

    def _print_Symbol(self, symbol: sp.Symbol) -> str:
        is_taken = (
            hasattr(sp, symbol.name) or iskeyword(symbol.name) or hasattr(builtins, symbol.name)
        )
        return f"Symbol({symbol.name!r})" if is_taken else str(symbol.name)

    def _print_Enclosed(self, number: Certified) -> str:
        raise _NoText

    def _print_PowerProduct(self, number: Certified) -> str:
        return str(self._print(number.definition()))

    _print_LogSum = _print_Deferred = _print_PowerProduct

    def _print_Pow(self, power: sp.Pow, rational: bool = False) -> str:
        base, exponent = power.args
        text = str(super()._print_Pow(power, rational))
        if base.is_Rational and exponent.is_Rational and not _sympy_has_root(base, exponent):
            # One more than the root: with a bare x**q - n, SymPy would try the same factoring.
            polynomial = f"{_integer(base.q)}*(x - 1)**{exponent.q} - {_integer(base.p)}"
            return f"(CRootOf({polynomial}, {1 - exponent.q % 2}) - 1)**({exponent.p})"
        return text

    def _print_Root(self, number: Certified) -> str:
        [(root, _)] = polynomials_at_root(number.value)
        return _root_text(root)

    def _print_Component(self, number: Certified) -> str:
        factors = [
            (_polynomial(value.polynomial, _root_text(value)), exponent)
            for value, exponent in polynomials_at_root(number.value)
        ]
        if [2 * exponent for _, exponent in factors] == [2, -1]:
            return f"(({factors[0][0]})/sqrt({factors[1][0]}))"
        return f"({'*'.join(f'({base})**({exponent})' for base, exponent in factors)})"


class _StockPrinter(_PlainPrinter):
    def _print_PowerProduct(self, number: Certified) -> str:
        return _product_text(number)


@lru_cache(maxsize=16)  # all the entries of an estimate may share one long factor
def _product_text(number: PowerProduct) -> str:
    """A huge power, or a root of high index, is written so that SymPy leaves it unevaluated."""
    write = _PlainPrinter({"order": "none"}).doprint
    pairs = [(atom.argument, n) for m in number.value.terms for atom, n in m.powers.items()]
    if expanded_bits(pairs) <= _MAX_READ_BITS and all(n.q <= MAX_INDEX for _, n in pairs):
        return str(write(number))
    powers = [f"Pow({write(converted(base))}, {n}, evaluate=False)" for base, n in pairs]
    return powers[0] if len(powers) == 1 else f"Mul({', '.join(powers)}, evaluate=False)"


def _sympy_has_root(base: sp.Rational, exponent: sp.Rational) -> bool:
    """SymPy writes (a/b)**(m/k) as a root of a**m * b**(k - m) and factors that, which is slow
    or fails when a large part has no small factor. It fails on 10**72 + 4, for one."""
    m, k = exponent.p % exponent.q, exponent.q
    if k == 1:
        return True
    if max(base.p, base.q).bit_length() >= _MAX_FLOAT_BITS:
        return False
    bits = max(_rough_bits(base.p) * m, _rough_bits(base.q) * (k - m))
    try:
        return bits <= SHORT_BITS or (
            bits < _MAX_FLOAT_BITS and base ** sp.Rational(m, k) is not None
        )
    except ValueError, OverflowError:
        return False


def _rough_bits(number: int) -> int:
    """The size of what is left when the primes that SymPy tries first are divided out."""
    rest = fmpz(number)
    while (common := rest.gcd(_SMALL_PRIMES)) > 1:
        rest //= common
    return (abs(rest) - 1).bit_length()


def _root_text(root: exact.Root) -> str:
    return f"CRootOf({_polynomial(root.minimal, 'x')}, {root.number})"


def _polynomial(coefficients: Coefficients, variable: str) -> str:
    text = ""
    for degree, coefficient in reversed(list(enumerate(coefficients))):
        if coefficient:
            power = [] if degree == 0 else [variable if degree == 1 else f"{variable}**{degree}"]
            size = [] if power and abs(coefficient) == 1 else [_integer(abs(coefficient))]
            text += f" {'-' if coefficient < 0 else '+'} {'*'.join(size + power)}"
            if len(text) > MAX_TEXT:
                raise _NoText
    return text.removeprefix(" + ").strip()


def _integer(number: int) -> str:
    if number.bit_length() > _MAX_INTEGER_BITS:
        raise _NoText
    return str(fmpz(number))

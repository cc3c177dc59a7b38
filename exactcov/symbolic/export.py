"""Numbers for software that does not have this package: stock SymPy, its text, and JSON."""

from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

import sympy as sp
from flint import fmpz
from sympy.printing.str import StrPrinter

from exactcov.errors import InputError
from exactcov.symbolic.balls import Certified
from exactcov.symbolic.decisions import decimal, simplest
from exactcov.symbolic.inputs import as_expression
from exactcov.symbolic.isolation import Coefficients
from exactcov.symbolic.nodes import Enclosed, LogSum, PowerProduct, expanded_bits
from exactcov.symbolic.roots import Component, Root
from exactcov.symbolic.stock import MAX_RADICAND_BITS

MAX_TEXT = 10_000
_MAX_INTEGER_BITS = 14_000  # Python reads no integer of more than 4300 digits
_MAX_READ_BITS = 2**21  # SymPy multiplies out a power as it reads it, up to here in seconds
_MAX_FLOAT_BITS = 1000  # SymPy's factoring makes a float of what is left of a radicand
_SMALL_PRIMES = fmpz.primorial_ui(fmpz(2**15))


class NumberJson(TypedDict):
    exact: str | None
    decimal: str


class _NoText(Exception):
    """The value has no closed form within the limit."""


def to_stock(value: sp.Basic) -> sp.Basic:
    """A number or matrix written with SymPy's own classes alone; large powers stay unevaluated.

    A fraction in disguise, such as the sum of all the eigenvalues, becomes that fraction.

    >>> to_stock(Root((-43, 42, -12, 1), 2))
    CRootOf(x**3 - 12*x**2 + 42*x - 43, 2)
    """
    if isinstance(value, sp.MatrixBase):
        return value.applyfunc(to_stock)
    if isinstance(value, tuple | list):
        return tuple(map(to_stock, value))
    if isinstance(value, sp.Expr) and value.args and value.has(Certified):
        with suppress(InputError):  # it may be complex, or hold a symbol
            value = simplest(value)
    return _spelt_out(value)


def _spelt_out(value: sp.Basic) -> sp.Basic:
    if isinstance(value, Certified):
        if (definition := value.definition()) is None:
            raise InputError("This value has no closed form; `decimal` gives any of its digits.")
        return _spelt_out(definition)
    if not isinstance(value, sp.Basic) or not value.has(Certified):
        return value
    return value.func(*map(_spelt_out, value.args), evaluate=False)


def exact_text(
    value: sp.Expr, max_length: int = MAX_TEXT, *, for_people: bool = False
) -> str | None:
    """Text that stock SymPy reads as this value, or None if there is none so short."""
    printer = _PlainPrinter if for_people else _StockPrinter
    try:
        text = printer({"order": "lex" if value.free_symbols else "none"}).doprint(value)
    except _NoText:
        return None
    return text if len(text) <= max_length else None


def number_json(value: object, digits: int = 30) -> NumberJson:
    """A number as every command reports it.

    >>> number_json(4 * sp.log(sp.Rational(4, 3)), 7)
    {'exact': '4*log(4/3)', 'decimal': '1.150728'}
    """
    number = as_expression(value)
    return {"exact": exact_text(number), "decimal": decimal(number, digits)}


def matrix_json(matrix: sp.MatrixBase, digits: int = 30) -> list[list[NumberJson]]:
    """A matrix as rows of numbers."""
    rows = matrix.tolist()
    distinct = {entry: number_json(entry, digits) for entry in {x for row in rows for x in row}}
    return [[distinct[entry] for entry in row] for row in rows]


class _PlainPrinter(StrPrinter):  # type: ignore[misc]
    printmethod = "_stock_text"  # which no class has, so that the methods below are used

    def _print_Rational(self, number: sp.Rational) -> str:
        return _integer(number.p) + ("" if number.q == 1 else f"/{_integer(number.q)}")

    _print_Integer = _print_Rational

    def _print_Enclosed(self, number: Enclosed) -> str:
        raise _NoText

    def _print_PowerProduct(self, number: PowerProduct | LogSum) -> str:
        return str(self._print(number.definition()))

    _print_LogSum = _print_PowerProduct

    def _print_Pow(self, power: sp.Pow, rational: bool = False) -> str:
        base, exponent = power.args
        text = str(super()._print_Pow(power, rational))
        if base.is_Rational and exponent.is_Rational and not _sympy_has_root(base, exponent):
            # One more than the root: with a bare x**q - n, SymPy would try the same factoring.
            polynomial = f"{_integer(base.q)}*(x - 1)**{exponent.q} - {_integer(base.p)}"
            return f"(CRootOf({polynomial}, {1 - exponent.q % 2}) - 1)**({exponent.p})"
        return text

    def _print_Root(self, root: Root) -> str:
        return f"CRootOf({_polynomial(root.coefficients, 'x')}, {root.index})"

    def _print_Component(self, number: Component) -> str:
        root = self._print_Root(number.root)
        entry, length = (_polynomial(p, root) for p in (number.entry, number.squared_length))
        return f"(({entry})/sqrt({length}))"


class _StockPrinter(_PlainPrinter):
    def _print_PowerProduct(self, number: PowerProduct | LogSum) -> str:
        return _product_text(number)


@lru_cache(maxsize=16)  # all the entries of an estimate may share one long factor
def _product_text(number: PowerProduct) -> str:
    """A power of millions of digits is written so that SymPy leaves it unevaluated."""
    write = _PlainPrinter({"order": "none"}).doprint
    if expanded_bits(number.pairs) <= _MAX_READ_BITS:
        return str(write(number))
    powers = [f"Pow({write(base)}, {write(n)}, evaluate=False)" for base, n in number.pairs]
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
        return bits <= MAX_RADICAND_BITS or (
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

"""Exact values as users get them: SymPy objects, digits and JSON."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict

from flint import fmpq

from exactcov import exact
from exactcov.errors import InputError
from exactcov.exact import Form, Matrix, Real
from exactcov.interop.inputs import as_number
from exactcov.interop.symbol_inputs import Symbols

if TYPE_CHECKING:
    from exactcov.interop.symbolic import Expr, ImmutableMatrix

MAX_DIGITS = 10_000

type SympyNumber = Expr
type SympyMatrix = ImmutableMatrix


class NumberJson(TypedDict):
    exact: str | None
    decimal: str | None  # a formula in symbols has none


def to_sympy(value: object, symbols: Symbols | None = None) -> Any:
    """An exact number or matrix in SymPy, also within a tuple. Anything else stays as it is.

    A symbol becomes the one that the user gave.

    >>> to_sympy((exact.sqrt(fmpq(1, 2)), "global"))
    (sqrt(2)/2, 'global')
    """
    if isinstance(value, (fmpq, Form, Matrix)):
        from exactcov.interop.symbolic import converted, in_own_symbols

        return in_own_symbols(converted(value), symbols.found) if symbols else converted(value)
    return tuple(to_sympy(x, symbols) for x in value) if isinstance(value, tuple) else value


def conditions_in_sympy(
    sides: Iterable[tuple[Real, str, Real]], symbols: Symbols | None
) -> tuple[Any, ...]:
    """Each (left, relation, right) as it stands, even if a symbol's own sign already implies it."""
    from exactcov.interop.symbolic import Rel

    return tuple(
        Rel(to_sympy(left, symbols), to_sympy(right, symbols), relation, evaluate=False)
        for left, relation, right in sides
    )


class InSympy[T]:
    """A field of a result: that of its `exact` twin, converted when first asked for."""

    def __init__(self, doc: str | None = None) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, result: Any, owner: type | None = None) -> T:
        value: Any = self
        if result is not None:
            value = to_sympy(getattr(result.exact, self.name), result.symbols)
            vars(result)[self.name] = value
        return value  # type: ignore[no-any-return]


def decimal(value: object, digits: int = 30) -> str:
    """The value correctly rounded to this many significant digits.

    Symmetric data can make a fitted value with no closed form exactly zero, which no enclosure can
    prove. It is then written to the places that are known, as in `0e-1200`.

    >>> decimal("4*log(4/3)", 30)
    '1.15072828980712370975687602398'
    """
    if isinstance(digits, bool) or not hasattr(digits, "__index__") or not 0 < digits <= MAX_DIGITS:
        raise InputError(f"The number of digits must be a whole number from 1 to {MAX_DIGITS}.")
    return exact.decimal(as_number(value), int(digits))


def number_json(value: Real, digits: int = 30) -> NumberJson:
    """A number as every command reports it.

    >>> number_json(exact.log_sum([(fmpq(4, 3), 4)]), 7)
    {'exact': '4*log(4/3)', 'decimal': '1.150728'}
    """
    from exactcov.interop.symbolic import exact_text

    text = None if exact.contains(value, "enclosed") else exact_text(to_sympy(value))
    return {"exact": text, "decimal": None if exact.symbols_in(value) else decimal(value, digits)}


def matrix_json(matrix: Matrix, digits: int = 30) -> list[list[NumberJson]]:
    """A matrix as rows of numbers."""
    distinct = {entry: number_json(entry, digits) for entry in dict.fromkeys(matrix.entries())}
    return [[distinct[entry] for entry in row] for row in matrix.rows]

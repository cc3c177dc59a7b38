"""Numbers and matrices as users pass them, read exactly. A decimal is the number written."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import repeat
from numbers import Complex, Rational
from numbers import Real as Float
from typing import Any

from flint import fmpq, fmpz

from exactcov import claims, exact, notation
from exactcov.errors import InputError, NoValue, TooLarge, Unreadable
from exactcov.exact import Form, Matrix, Real, Value
from exactcov.interop.symbol_inputs import Symbols
from exactcov.notation import Chain, Due, Name

MAX_TEXT_LENGTH = 300_000  # a 50 by 50 matrix with a hundred digits an entry
MAX_EXPONENT = 10_000

_PLAIN_FRACTION = re.compile(r"-?[0-9]{1,100}(/[1-9][0-9]{0,99})?")
_DECIMAL_PLACES = re.compile(r"\.\d*[1-9]|\de-\d")
_PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,100}\.[0-9]{1,100}")


def has_decimals(value: object) -> bool:
    """Whether a small matrix, of any kind that is accepted, was written with a decimal point.

    >>> has_decimals([[1.5, 0]]), has_decimals("[[3/2, 1.0]]"), has_decimals([[10**5000]])
    (True, False, False)
    """
    if isinstance(value, str):
        return bool(_DECIMAL_PLACES.search(value))
    if (items := _items(value)) is not None:
        return any(map(has_decimals, items))
    is_float = isinstance(value, Float | Decimal) and not isinstance(value, Rational)
    return is_float and has_decimals(str(value))


def as_number(value: object, symbols: Symbols | None = None) -> Real:
    """The exact value of text, or of a Python, NumPy or SymPy number.

    Only with `symbols`, which takes note of them, may it hold any.

    >>> as_number(0.1), as_number("5/2")
    (1/10, 5/2)
    """
    if isinstance(value, str):
        # The commonest entries skip the parser, which would take most of a decomposition's time.
        if _PLAIN_FRACTION.fullmatch(value):
            return fmpq(*map(int, value.split("/")))
        is_decimal = _PLAIN_DECIMAL.fullmatch(value)
        return as_number(Decimal(value) if is_decimal else _read(value, "number", symbols))
    if isinstance(value, (fmpq, Form)):
        return value
    if isinstance(value, bool):
        raise InputError(f"A number is needed, not {value}.")
    if isinstance(value, (int, fmpz)):
        return fmpq(value)
    if isinstance(value, Matrix) or getattr(value, "is_Matrix", False):
        raise InputError("A number is needed, not a matrix.")
    if is_sympy(value):
        from exactcov.interop.symbolic import from_sympy

        if symbols is None or value.is_number:  # type: ignore[attr-defined]
            return from_sympy(value)
        with exact.work_limit():
            return from_sympy(value, symbols.of)
    if isinstance(value, Rational):
        return fmpq(int(value.numerator), int(value.denominator))
    if isinstance(value, Float | Decimal):
        return _written(Decimal(str(value)))  # a float prints its shortest digits, also a float32
    if isinstance(value, Complex):
        raise NoValue("A real number is needed, not a complex one.")
    if type(value).__name__ == "ndarray" and getattr(value, "shape", None) == ():
        return as_number(value[()])  # type: ignore[index]
    found = "None" if value is None else f"a value of type {type(value).__name__}"
    raise InputError(f"A number is needed, not {found}.")


def is_sympy(value: object) -> bool:
    """Nothing is, until somebody has imported SymPy."""
    return "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic)


def as_matrix(
    value: object, due: Due = "matrix", name: str = "matrix", symbols: Symbols | None = None
) -> Matrix:
    """The exact value of text, nested lists, a SymPy matrix, an array or a data frame.

    A flat list is a column, and a single number is a 1 by 1 matrix.

    >>> as_matrix("[[5/2, 1.5], [3/2, 5/2]]").det()
    4
    """
    if isinstance(value, str):
        value = _read(value, due, symbols)
    if isinstance(value, Matrix):
        return value
    rows: list[list[Real]] = []
    for given in rows_of(value):
        rows.append([])
        try:
            rows[-1].extend(map(as_number, given, repeat(symbols)))
        except InputError as error:
            place = f"Row {len(rows)}, column {len(rows[-1]) + 1} of the {name}"
            raise type(error)(f"{place}: {error}") from None
    return Matrix(rows)


def rows_of(value: object) -> list[Sequence[Any]]:
    """The entries of a matrix, as yet unread, in rows of one length."""
    items = _items(value)
    rows: list[Sequence[Any]] = [
        [item] if (row := _items(item)) is None else row
        for item in ([value] if items is None else items)
    ]
    if not rows or not any(map(len, rows)):
        raise InputError("The matrix is empty.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"The rows of the matrix differ in length: row 1 has {len(rows[0])} "
                f"{'entry' if len(rows[0]) == 1 else 'entries'} and row {number} has {len(row)}."
            )
    return rows


def listed(values: Any, what: str) -> list[Any]:
    if isinstance(values, list):
        return values
    is_list = isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0
    if not is_list or isinstance(values, str | bytes | Mapping | set):
        raise InputError(f"The {what} must be a list.")
    return list(values)


def column_names(table: Any) -> list[Any]:
    """Those of a data frame or of a NumPy array of records; other tables have none."""
    fields = getattr(getattr(table, "dtype", None), "names", None)
    return list(getattr(table, "columns", fields or ()))


def _items(value: Any) -> Sequence[Any] | None:
    """The rows of a table or the entries of a row; None for a single value."""
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, Matrix):
        return value.rows
    if getattr(value, "is_Matrix", False):
        return list(value.tolist())
    if isinstance(value, str | bytes | Mapping | set | frozenset) or getattr(value, "ndim", 1) == 0:
        return None
    if hasattr(value, "toarray"):  # a sparse matrix
        return _items(value.toarray())
    if hasattr(value, "columns"):  # a data frame: by column, as each keeps its own type of number
        return list(zip(*(column.to_numpy() for column in _columns(value)), strict=True))
    if fields := column_names(value):
        return list(zip(*(value[field] for field in fields), strict=True))
    if hasattr(value, "__array__"):
        import numpy as np

        return list(value if np.ma.isMaskedArray(value) else np.asarray(value))
    return list(value) if isinstance(value, Iterable) else None


def _columns(frame: Any) -> Iterable[Any]:
    return (column for _, column in frame.items()) if hasattr(frame, "items") else frame


def _read(text: str, due: Due, symbols: Symbols | None) -> Value:
    match tree := notation.read(text, due=due, max_length=MAX_TEXT_LENGTH):
        case Chain((Name(), value), ("=",)):  # Sigma = ...
            tree = value
        case Chain():
            raise Unreadable("Give the value alone, with no = or other relation.")
    names = [] if symbols is None else [x.text for x in notation.walk(tree) if isinstance(x, Name)]
    scope = {
        name: symbols.named(name) for name in names if symbols and name not in claims.CONSTANTS
    }
    with exact.work_limit():
        return claims.definite(claims.evaluate(tree, scope))


def _written(number: Decimal) -> fmpq:
    if not number.is_finite():
        raise NoValue(f"A finite number is needed, not {str(number).lower()}.")
    if number and abs(number.adjusted()) > MAX_EXPONENT:
        raise TooLarge(f"A number's exponent must lie between -{MAX_EXPONENT} and {MAX_EXPONENT}.")
    return fmpq(*number.as_integer_ratio())

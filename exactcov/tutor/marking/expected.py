"""The value that `check` marks against, from text or from any number or matrix."""

from collections.abc import Iterable

from exactcov.claims import CONSTANTS, Scope, collapsed, definite, entries, evaluate, is_statement
from exactcov.errors import ExactcovError, InputError
from exactcov.exact import E, Matrix, Real, Value, symbol, symbols_in, unfolded, work_limit
from exactcov.interop import as_number, is_sympy, rows_of
from exactcov.notation import names_in, read


def expected_value(expected: object) -> tuple[Value, Scope]:
    """Its names stand for any positive numbers. A value is taken as it is, never as it prints."""
    try:
        if isinstance(expected, str):
            return _from_text(expected)
        if expected is None:
            raise InputError("It is missing.")
        value = collapsed(Matrix([_entry(x) for x in row] for row in rows_of(expected)))
    except ExactcovError as error:
        raise InputError(f"The expected value cannot be used. {error}") from None
    return value, _positive_symbols(set().union(*map(symbols_in, entries(value))))


def _from_text(text: str) -> tuple[Value, Scope]:
    with work_limit():
        node = read(text)
        if is_statement(node):
            raise InputError("It is a statement, where a value is needed.")
        scope = _positive_symbols(names_in(node) - {*CONSTANTS, "E"})  # E is how SymPy prints e
        return definite(evaluate(node, {"E": E, **scope})), scope


def _entry(given: object) -> Real:
    if isinstance(given, str):
        return as_number(_from_text(given)[0])
    if is_sympy(given):
        from exactcov.interop.symbolic import from_sympy

        return unfolded(from_sympy(given, lambda x: symbol(x.name, positive=True)))
    return unfolded(as_number(given))


def _positive_symbols(names: Iterable[str]) -> Scope:
    return {name: symbol(name, positive=True) for name in names}

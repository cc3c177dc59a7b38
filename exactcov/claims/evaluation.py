"""The exact value of a formula."""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import Any

from flint import fmpq, fmpz

from exactcov import exact
from exactcov.claims import arithmetic
from exactcov.claims.arithmetic import Quantity, ScaledIdentity, collapsed, definite, number, whole
from exactcov.claims.vocabulary import CONVERT, FUNCTIONS, PREDICATES, Definition
from exactcov.errors import NoValue, TooLarge, Unreadable
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Grid,
    Index,
    Name,
    Neg,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Vector,
    read,
)

type Scope = Mapping[str, Value]

NO_NAMES: Scope = MappingProxyType({})
CONSTANTS: dict[str, Quantity] = {"pi": exact.PI, "e": exact.E, "I": ScaledIdentity(fmpq(1))}
MAX_EXPONENT = 10_000  # of a literal such as 1e-60


class Ledger(dict[str, Value]):
    """A scope in which no name changes its value, so that no formula is worked out twice."""

    def __init__(self) -> None:
        self.worked: dict[Node, Quantity] = {}


def evaluate(node: Node, scope: Scope = NO_NAMES) -> Quantity:
    """The value of a tree, with `scope` giving the values of its names.

    >>> evaluate(read("(det(2*I(2))/det([[2, 1], [1, 2]]))^4"))
    256/81
    """
    if type(node) is Number:
        return literal_value(node)
    if type(node) is Name:
        return _name(node, scope)
    if type(scope) is not Ledger:
        return _RULES[type(node)](node, scope)
    if (value := scope.worked.get(node)) is None:
        value = scope.worked[node] = _RULES[type(node)](node, scope)
    return value


def value_of(text: str, scope: Scope = NO_NAMES) -> Value:
    """Read and evaluate text that need not be trusted."""
    with exact.work_limit():
        return definite(evaluate(read(text), scope))


@lru_cache(maxsize=1024)
def literal_value(literal: Number) -> fmpq:
    """A decimal is the number written: 0.1 is 1/10."""
    if literal.text.isdigit():
        return fmpq(fmpz(literal.text))
    mantissa, _, exponent = literal.text.lower().partition("e")
    units, _, fraction = mantissa.partition(".")
    shift = fmpz(exponent.lstrip("+") or 0)
    if abs(shift) > MAX_EXPONENT:
        raise TooLarge(f"A power of ten may be at most {MAX_EXPONENT:,} in size.")
    return fmpz(units + fraction) * fmpq(10) ** (int(shift) - len(fraction))


def call[Result](definition: Definition[Result], node: Call, scope: Scope) -> Result:
    kinds = definition.kinds(node.function, len(node.arguments))
    return definition.compute(*[
        _word(argument) if kind == "w" else CONVERT[kind](evaluate(argument, scope))
        for kind, argument in zip(kinds, node.arguments, strict=True)
    ])  # fmt: skip


def _word(node: Node) -> str:
    if not isinstance(node, Name):
        raise NoValue("The name of a model is needed here.")
    return node.text


def _name(node: Name, scope: Scope) -> Quantity:
    value = scope.get(node.text)
    if value is not None:
        return value
    if node.text not in CONSTANTS:
        raise Unreadable(f"The name {node.text} has no value here.")
    return CONSTANTS[node.text]


def _call(node: Call, scope: Scope) -> Quantity:
    if node.function in FUNCTIONS:
        value = call(FUNCTIONS[node.function], node, scope)
        return collapsed(value) if isinstance(value, Matrix) else value
    if node.function in PREDICATES:
        raise NoValue(f"{node.function}(...) is a statement, where a value is needed.")
    raise Unreadable(f"There is no function named {node.function}.")


def _index(node: Index, scope: Scope) -> Quantity:
    base = arithmetic.matrix(evaluate(node.base, scope))
    place = [whole(evaluate(index, scope), "An index") for index in node.indices]
    if len(place) == 1 and base.shape[1] == 1:
        place.append(1)
    if len(place) != 2 or not all(1 <= i <= n for i, n in zip(place, base.shape, strict=True)):
        raise NoValue("A {} x {} matrix has no such entry.".format(*base.shape))
    return base[place[0] - 1, place[1] - 1]


def _grid(rows: tuple[tuple[Node, ...], ...], scope: Scope) -> Value:
    return collapsed(Matrix([[number(evaluate(x, scope)) for x in row] for row in rows]))


def _chain(node: Chain, scope: Scope) -> Quantity:
    raise NoValue("There is a statement where a value is needed.")


_RULES: dict[type, Callable[[Any, Scope], Quantity]] = {
    Neg: lambda n, s: arithmetic.negate(evaluate(n.operand, s)),
    Sum: lambda n, s: reduce(arithmetic.add, [evaluate(term, s) for term in n.terms]),
    Product: lambda n, s: arithmetic.multiply(evaluate(n.left, s), evaluate(n.right, s)),
    Quotient: lambda n, s: arithmetic.divide(evaluate(n.numerator, s), evaluate(n.denominator, s)),
    Power: lambda n, s: arithmetic.power(evaluate(n.base, s), evaluate(n.exponent, s)),
    Call: _call,
    Index: _index,
    Vector: lambda n, s: _grid(tuple((entry,) for entry in n.entries), s),
    Grid: lambda n, s: _grid(n.rows, s),
    Chain: _chain,
}

"""The exact value of a formula."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import Any, cast

from flint import fmpq, fmpz

from exactcov import exact
from exactcov.claims import arithmetic
from exactcov.claims.arithmetic import Quantity, ScaledIdentity, collapsed, definite, number, whole
from exactcov.claims.vocabulary import CONNECTIVES, CONVERT, FUNCTIONS, PREDICATES, Definition
from exactcov.errors import NoValue, TooLarge, Unreadable
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    MAX_DEPTH,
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
    children,
    definition,
    function_key,
    names_in,
    needs,
    read,
    summation,
    to_text,
    walk,
)

type Scope = Mapping[str, Value]

NO_NAMES: Scope = MappingProxyType({})
CONSTANTS: dict[str, Quantity] = {"pi": exact.PI, "e": exact.E, "I": ScaledIdentity(fmpq(1))}
MAX_EXPONENT = 10_000  # of a literal such as 1e-60
MAX_TERMS = 10_000  # of a sum


class Ledger(dict[str, Value]):
    """A scope in which no name changes its value, so that no formula is worked out twice."""

    def __init__(self) -> None:
        self.worked: dict[Node, Quantity] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Defined:
    """A problem's own function. It keeps what its other names meant where it was defined."""

    statement: Node
    parameters: tuple[str, ...]
    body: Node
    known: Scope
    depth: int  # of its formula, with those that it calls written out

    def of(self, node: Call, scope: Scope) -> Quantity:
        Definition(self.of, "a" * len(self.parameters)).kinds(node.function, len(node.arguments))
        arguments = [definite(evaluate(argument, scope)) for argument in node.arguments]
        inside = {**self.known, **dict(zip(self.parameters, arguments, strict=True))}
        with exact.work_limit():
            exact.spend(_price(self.body))
            return evaluate(self.body, inside)


def define_function(statement: Node, scope: dict[str, Value]) -> None:
    """Add a function to a scope, where it travels with the values, under a key that none has.

    >>> define_function(read("f.(x) = x^2 + a"), scope := {"a": fmpq(1)})
    >>> evaluate(read("sum(f(i), i, 1, 3)", scope.keys()), scope)
    17
    """
    if not (parts := definition(statement)):
        raise Unreadable(f"{to_text(statement)} does not define a function, as f(x) = x^2 does.")
    name, parameters, body = parts
    if is_built_in(name) or function_key(name) in scope:
        raise Unreadable(f"{name} already names a function.")
    if CONSTANTS.keys() & set(parameters):
        raise Unreadable("pi, e and I cannot be parameters.")
    for part in walk(body):
        if isinstance(part, Call) and not (is_built_in(part.function) or own_function(part, scope)):
            raise Unreadable(f"There is no function named {part.function}.")
    for free in sorted(names_in(body).difference(parameters)):
        _name(Name(free), scope)  # which refuses one that has no value
    known = {name: scope[name] for name in needs(body).difference(parameters) if name in scope}
    if (depth := _depth(body, known)) > MAX_DEPTH:
        raise TooLarge(f"With the functions that it calls, {name} is nested too deeply.")
    scope[function_key(name)] = cast(Value, Defined(statement, parameters, body, known, depth))


def own_function(node: Node, scope: Scope) -> Defined | None:
    """The problem's function that a node calls, if it calls one."""
    found: object = scope.get(function_key(node.function)) if isinstance(node, Call) else None
    return found if isinstance(found, Defined) else None


def is_built_in(function: str) -> bool:
    return function in FUNCTIONS or function in PREDICATES or function in (*CONNECTIVES, "sum")


def _depth(node: Node, scope: Scope) -> int:
    called = own_function(node, scope)
    return 1 + max([called.depth if called else 0, *(_depth(x, scope) for x in children(node))])


def _price(node: Node) -> int:
    return 10 + 2 * sum(1 for _ in walk(node))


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
    if defined := own_function(node, scope):
        return defined.of(node, scope)
    if node.function == "sum":
        return _summed(node, scope)
    if node.function in PREDICATES:
        raise NoValue(f"{node.function}(...) is a statement, where a value is needed.")
    raise Unreadable(f"There is no function named {node.function}.")


def _summed(node: Call, scope: Scope) -> Quantity:
    if not (summed := summation(node)) or summed[1] in CONSTANTS:
        raise Unreadable("A sum has a term, an index and two limits, as in sum(i^2, i, 1, n).")
    term, index, *limits = summed
    first, last = (whole(evaluate(limit, scope), "A limit of a sum") for limit in limits)
    if last < first - 1:
        raise NoValue("The limits of this sum run backwards.")
    if last - first >= MAX_TERMS:
        raise TooLarge(f"A sum may have at most {MAX_TERMS:,} terms.")
    with exact.work_limit():
        exact.spend((last - first + 1) * _price(term))
        terms = [evaluate(term, {**scope, index: fmpq(i)}) for i in range(first, last + 1)]
        return reduce(arithmetic.add, terms) if terms else fmpq(0)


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

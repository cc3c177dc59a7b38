"""What a student typed, as terms with values: labels are set aside and shapes are checked."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from exactcov.claims import (
    CONSTANTS,
    Quantity,
    ScaledIdentity,
    Scope,
    evaluate,
    holds,
    own_function,
    sized,
)
from exactcov.claims.vocabulary import FUNCTIONS
from exactcov.errors import Unreadable
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Name,
    Neg,
    Node,
    Number,
    Product,
    Quotient,
    Relation,
    Sum,
    names_in,
    read,
    summation,
    walk,
)


@dataclass(frozen=True, slots=True)
class Typed:
    """`terms` are joined by `relations`, and each of `values` has the shape that is due."""

    reading: Node
    terms: tuple[Node, ...]
    relations: tuple[Relation, ...]
    values: tuple[Value, ...]
    scope: Scope
    labels: tuple[Node, ...] = ()  # what came before the terms, and was set aside


def read_due(text: str, scope: Scope, due_value: Value, own_name: str = "") -> Node:
    """Read an answer, knowing the names in scope and the kind of value that is due."""
    # Beside the log-likelihood l_F, an L_F is the likelihood and not a slip of the shift key.
    likelihoods = [f"L{name[1:]}" for name in scope if name.startswith("l_")]
    return read(text, frozenset([*scope, *likelihoods, own_name]) - {""}, kind_of(due_value))


def evaluate_typed(
    text: str, reading: Node, scope: Scope, due_value: Value, own_name: str = ""
) -> Typed:
    """Evaluate what was read from `text`. Only the shape of `due_value` is used.

    >>> from flint import fmpq
    >>> text = "L_F/L_R = (4/3)^4 ≈ 3.16"
    >>> evaluate_typed(text, read(text), {}, fmpq(1)).values
    (256/81, 79/25)
    """
    answer = _without_comparison(reading, scope)
    labels, terms, relations = _parted(answer, scope, own_name, kind_of(due_value) == "number")
    try:
        values = tuple(fitted(evaluate(term, scope), due_value) for term in terms)
    except Unreadable as error:
        if error.position is None:
            error.position = _place_of_unknown(text, terms, scope)
        raise
    return Typed(reading, terms, relations, values, scope, labels)


def kind_of(value: Quantity) -> Literal["number", "vector", "matrix"]:
    if not isinstance(value, Matrix):
        return "number"
    return "vector" if 1 in value.shape else "matrix"


def _without_comparison(reading: Node, scope: Scope) -> Node:
    """In `LR = 256/81 > 1` the last link is a remark on the value, which must be true."""
    match reading:
        case Chain([*terms, Number("0" | "1") as mark], [*equalities, "<" | ">" as side]):
            if equalities and not _unknowns(terms[-1], scope):
                if not holds(Chain((terms[-1], mark), (side,)), scope):
                    raise Unreadable(f"Your value is not {side} {mark.text}. Type the value alone.")
                return Chain(tuple(terms), tuple(equalities))
    return reading


def _parted(
    reading: Node, scope: Scope, own_name: str, scalar: bool
) -> tuple[tuple[Node, ...], tuple[Node, ...], tuple[Relation, ...]]:
    """The labels, the terms that follow them, and the relations between those terms."""
    if not isinstance(reading, Chain):
        return (), (reading,), ()
    if not set(reading.relations) <= {"=", "≈"}:
        raise Unreadable("An inequality does not give one value. Type the value itself.")
    terms, relations = reading.terms, reading.relations
    if terms[-1] == Name(own_name):
        terms, relations = terms[:-1], relations[:-1]
    labels = list(terms[:1]) if _is_borrowed_name(terms) else []
    labels += takewhile(lambda term: _unknowns(term, scope, own_name), terms[len(labels) : -1])
    if labels and (_is_equation(labels[0], scalar) or _is_unsolved(labels[0], scope, own_name)):
        raise Unreadable("This is an equation, not its solution. Type the value asked for.", 0)
    if any(_hides_a_value(label, labels[0], scope) for label in labels[1:]):
        raise Unreadable("This gives more than one value. Type only the one asked for.", 0)
    return tuple(labels), terms[len(labels) :], relations[len(labels) :]


def _is_borrowed_name(terms: tuple[Node, ...]) -> bool:
    """In `k = 54` or `e = 3` the letter names the answer, whatever else it stands for."""
    match terms:
        case [Name(name), *rest] if rest and name not in ("pi", "I"):
            return not any(name in names_in(term) for term in rest)
    return False


def _hides_a_value(label: Node, first: Node, scope: Scope) -> bool:
    """`x = 4 y = 3` is two answers run together, though it reads as a chain through `4*y`."""
    value, *rest = _factors(label)
    is_multiple = isinstance(label, Product) and not names_in(value)
    ends_in_name = is_multiple and isinstance(rest[-1], Name) and _unknowns(rest[-1], scope)
    return bool(ends_in_name) or (isinstance(first, Name) and first.text in _unknowns(label, scope))


def _unknowns(term: Node, scope: Scope, own_name: str = "") -> list[str]:
    """The names in a term that have no value, in reading order."""
    found, free = [], names_in(term)
    for part in walk(term):
        match part:
            case Name(name) if name == own_name or not (name in scope or name in CONSTANTS):
                found += [name] * (name in free)
            case Call(name, _) if name not in FUNCTIONS:
                found += [name] * (not (summation(part) or own_function(part, scope)))
    return found


def _is_equation(label: Node, scalar: bool) -> bool:
    """`l_F - l_R =`, `2*log(R) =` and `S/8 =` name a result; `x + 1 =` and `2x =` do not."""
    if isinstance(label, Name):
        return False
    if isinstance(label, Sum) and not all(map(names_in, label.terms)):
        return True
    named = [factor for factor in _factors(label) if not names_in(factor) <= CONSTANTS.keys()]
    multiple = len(named) < len(_factors(label)) and all(isinstance(f, Name) for f in named)
    return scalar and multiple and bool(named)


def _is_unsolved(label: Node, scope: Scope, own_name: str) -> bool:
    """Whether a label does something to the unknown: `x^2 =`, or `e^G =` where G is asked for.
    But `σ^2 =`, the slope `y/x =` and the function `l(Sigma) =` are names."""
    match label:
        case Name() | Quotient(Name("y"), Name("x")) | Call("det" | "tr", [Name("x" | "y" | "z")]):
            return False
        case Product(Name(name), argument) if name == own_name:
            return names_in(argument) <= {own_name, *CONSTANTS}
    unknowns = set(_unknowns(label, scope, own_name))
    is_algebra = bool(unknowns) and names_in(label) | unknowns <= {"x", "y", "z", *CONSTANTS}
    return is_algebra or unknowns == {own_name} or names_in(label) == {own_name}


def _factors(node: Node) -> list[Node]:
    match node:
        case Product(a, b) | Quotient(a, b):
            return _factors(a) + _factors(b)
        case Neg(operand):
            return [Number("1"), *_factors(operand)]
    return [node]


def _place_of_unknown(text: str, terms: tuple[Node, ...], scope: Scope) -> int:
    names = [name for term in terms for name in _unknowns(term, scope)]
    found = names and re.search(rf"(?<![A-Za-z]){re.escape(names[0])}(?![A-Za-z])", text)
    return found.start() if found else 0


def fitted(quantity: Quantity, due: Value) -> Value:
    """The value in the shape that is due: a row may stand for a column, and `I` takes its size."""
    if not isinstance(due, Matrix):
        if not isinstance(quantity, Matrix | ScaledIdentity):
            return quantity
    elif isinstance(quantity, ScaledIdentity):
        if due.shape[0] == due.shape[1]:
            return sized(quantity, due)
    elif isinstance(quantity, Matrix):
        if quantity.shape == due.shape:
            return quantity
        if 1 in due.shape and quantity.shape == due.shape[::-1]:
            return quantity.T
    example = {"number": "3/2", "vector": "[3, 1]", "matrix": "[[2, 1], [1, 2]]"}[kind_of(due)]
    raise Unreadable(
        f"This is {_described(quantity)}, but the answer is {_described(due)}. "
        f"A {kind_of(due)} is typed like {example}.",
        0,
    )


def _described(quantity: Quantity) -> str:
    if isinstance(quantity, ScaledIdentity):
        return "a square matrix"
    if not isinstance(quantity, Matrix):
        return "a single number"
    if 1 in quantity.shape:
        return f"a list of {max(quantity.shape)} numbers"
    return "a {} x {} matrix".format(*quantity.shape)

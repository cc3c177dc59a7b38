"""The node that each rule of grammar.lark builds. Lark calls these while it parses."""

import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from exactcov.errors import Unreadable

from ..tree import (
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
    walk,
)
from .calls import entrywise_power, entrywise_product, grid, is_matrix, listing
from .entries import from_named_entries
from .tokens import Token

type Parts = list[Any]  # the tokens and nodes of a rule, in order

_SCALE = re.compile(r"1\.0+e(-?)0?(\d+)")
_CONSTANTS = (Name("pi"), Name("e"))
_INSIDE = (*_CONSTANTS, Name("theta"), Name("phi"))  # the argument of a function without brackets


def _at(token: Token, make: Callable[[Parts], Node], parts: Parts) -> Node:
    """Give a position to the complaints of code that sees only nodes."""
    try:
        return make(parts)
    except Unreadable as error:
        error.position = token.start_pos
        raise


def leaf(parts: Parts) -> Any:
    return parts[0].value


def group(parts: Parts) -> Any:
    return parts[1]


def several(parts: Parts) -> Parts:
    return parts


def chain(parts: Parts) -> Node:
    return Chain(tuple(parts[::2]), tuple(relation.value for relation in parts[1::2]))


def terms(parts: Parts) -> Node:
    return Sum(tuple(parts))


def negative(parts: Parts) -> Node:
    return Neg(*parts)


def product(parts: Parts) -> Node:
    """The `1.0e+03` that MATLAB prints before a matrix is a power of ten, never a rounding."""
    left, right = parts
    is_scaled = isinstance(right, (Grid, Vector)) and isinstance(left, Number)
    if is_scaled and (scale := _SCALE.fullmatch(left.text)):
        size = Number(scale[2])
        left = Power(Number("10"), Neg(size) if scale[1] else size)
    return Product(left, right)


def dotted(parts: Parts) -> Node:
    left, operator, right = parts
    combine = entrywise_product if operator.type == "DOTTED_TIMES" else entrywise_power
    return _at(operator, lambda operands: combine(*operands), [left, right])


def fraction(parts: Parts) -> Node:
    return Quotient(*parts)


def quotient(parts: Parts) -> Node:
    return Quotient(parts[0], parts[2])


def quotient_beside(parts: Parts) -> Node:
    """`1/2 pi` has two readings. These have one: `1/2 I`, since nobody divides by a matrix;
    `n/2 log(x)`, set apart by its space; and `L(a)/L(b)`, the likelihood as a function."""
    numerator, slash, denominator, beside = parts
    if is_matrix(beside) or (slash.value == "set apart" and _rarely_divides(beside)):
        return Product(Quotient(numerator, denominator), beside)
    if denominator == Name("L"):
        return Quotient(numerator, Product(denominator, beside))
    raise Unreadable(
        "It is unclear where the denominator ends. Type (1/2)*x or 1/(2*x).", slash.start_pos
    )


def _rarely_divides(node: Node) -> bool:
    """A root or π often stands in a denominator; a sum, a logarithm or a letter seldom does."""
    match node:
        case Sum() | Call("log" | "tr", _) | Name():
            return node not in _CONSTANTS
    return False


def power(parts: Parts) -> Node:
    return Power(*parts)


def superscript(parts: Parts) -> Node:
    return Power(parts[0], parts[1].value)


def postfix(parts: Parts) -> Node:
    return apply(parts[::-1])


def bars(parts: Parts) -> Node:
    return Call("abs", (parts[1],))


def indexed_root(parts: Parts) -> Node:
    return Call("root", (parts[2], parts[1]))


def index(parts: Parts) -> Node:
    """A plain number has no entries, so `(1/2)[1, 1]` multiplies."""
    base, _, indices = parts
    if any(map(_may_have_entries, walk(base))):
        return Index(base, tuple(indices))
    return Product(base, Vector(tuple(indices)) if len(indices) > 1 else indices[0])


def _may_have_entries(node: Node) -> bool:
    return is_matrix(node) or (isinstance(node, Name) and node not in _CONSTANTS)


def listed(parts: Parts) -> Node:
    opener, rows = parts
    if opener.value == "named":
        return _at(opener, from_named_entries, [entry for row in rows for entry in row])
    if len(rows) == 1:
        return _at(opener, listing, rows[0])
    if all(len(row) == 1 for row in rows):
        return _at(opener, listing, [row[0] for row in rows])
    return _at(opener, grid, rows)


def table(parts: Parts) -> Node:
    opener, rows = parts
    if opener.value == "vector":
        return listed(parts)
    matrix = _at(opener, grid, rows)
    return Call("det", (matrix,)) if opener.value == "determinant" else matrix


def call(parts: Parts) -> Node:
    function, arguments = parts
    return _at(function, function.value.of, arguments)


def apply(parts: Parts) -> Node:
    return call([parts[0], parts[1:]])


def apply_to_multiple(parts: Parts) -> Node:
    """Every textbook's `log 2π` is log(2π) and `sin 2θ` is sin(2θ), but `log 2 n` may be either."""
    function, first, *letters = parts
    bases = (letter.base if isinstance(letter, Power) else letter for letter in letters)
    if not isinstance(first, Number) or any(base not in _INSIDE for base in bases):
        unclear_argument(parts)
    return apply([function, reduce(Product, letters, first)])


def unclear_argument(parts: Parts) -> Node:
    raise Unreadable(
        "It is unclear where the argument ends. Put it in brackets, as in ln(5/4) or ln(5)/4.",
        parts[0].start_pos,
    )

"""The tree that every formula is read into and printed from. It keeps order and evaluates nothing.

A difference is a sum with a negated term, so `a - b` is `Sum((a, Neg(b)))` and `+ -3` cannot print.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

type Relation = Literal["=", "≈", "!=", "<", "<=", ">", ">=", "~"]  # ~ is "distributed as"


class _Node(Struct, frozen=True, gc=False):
    """A frozen dataclass, but several times quicker to build and to hash. A tree has no cycles."""


class Number(_Node, frozen=True):
    """An unsigned literal in ASCII, its trailing zeros kept: `256`, `3.160`, `8.674e1`."""

    text: str


class Name(_Node, frozen=True):
    """A name in its plain spelling: `n`, `pi`, `I`, `lambda_1`, `Sigma_F`."""

    text: str


class Neg(_Node, frozen=True):
    operand: Node


class Sum(_Node, frozen=True):
    terms: tuple[Node, ...]


class Product(_Node, frozen=True):
    left: Node
    right: Node


class Quotient(_Node, frozen=True):
    numerator: Node
    denominator: Node


class Power(_Node, frozen=True):
    base: Node
    exponent: Node


class Call(_Node, frozen=True):
    """A function, or notation that means one: `A^T`, `|x|`, `5%` and `30°` are calls."""

    function: str
    arguments: tuple[Node, ...]


class Index(_Node, frozen=True):
    """An entry of a matrix or vector, counted from 1: `S[1,2]`."""

    base: Node
    indices: tuple[Node, ...]


class Vector(_Node, frozen=True):
    """A flat list, `[4, 1]`, whose value is a column."""

    entries: tuple[Node, ...]


class Grid(_Node, frozen=True):
    """A matrix written out, as rows of equal length."""

    rows: tuple[tuple[Node, ...], ...]


class Chain(_Node, frozen=True):
    """Terms joined by relations: `a = b ≈ c`."""

    terms: tuple[Node, ...]
    relations: tuple[Relation, ...]

    def links(self) -> Iterator[tuple[Node, Relation, Node]]:
        return zip(self.terms, self.relations, self.terms[1:], strict=False)


type Node = (
    Number | Name | Neg | Sum | Product | Quotient | Power | Call | Index | Vector | Grid | Chain
)


_CHILDREN: dict[type, Callable[[Any], tuple[Node, ...]]] = {
    Number: lambda node: (),
    Name: lambda node: (),
    **dict.fromkeys((Neg, Product, Quotient, Power), astuple),
    Sum: attrgetter("terms"),
    Chain: attrgetter("terms"),
    Call: attrgetter("arguments"),
    Vector: attrgetter("entries"),
    Index: lambda node: (node.base, *node.indices),
    Grid: lambda node: tuple(entry for row in node.rows for entry in row),
}


def children(node: Node) -> tuple[Node, ...]:
    return _CHILDREN[type(node)](node)


def walk(node: Node) -> Iterator[Node]:
    """The node and everything below it, in reading order."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(reversed(children(current)))


def with_children(node: Node, new: Sequence[Node]) -> Node:
    """The same kind of node over other children, given in reading order."""
    if isinstance(node, (Product, Quotient, Power, Neg)):
        return type(node)(*new)
    match node:
        case Chain():
            return Chain(tuple(new), node.relations)
        case Call():
            return Call(node.function, tuple(new))
        case Sum() | Vector():
            return type(node)(tuple(new))
        case Index():
            return Index(new[0], tuple(new[1:]))
        case Grid():
            entries = iter(new)
            return Grid(tuple(tuple(islice(entries, len(row))) for row in node.rows))
    return node


def map_children(node: Node, change: Callable[[Node], Node]) -> Node:
    return with_children(node, [change(child) for child in children(node)])

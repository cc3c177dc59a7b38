"""The tree that every formula is read into and printed from. It keeps order and evaluates nothing.

A difference is a sum with a negated term, so `a - b` is `Sum((a, Neg(b)))` and `+ -3` cannot print.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

Relation: TypeAlias = Literal["=", "≈", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True, slots=True)
class Number:
    """An unsigned literal in ASCII, its trailing zeros kept: `256`, `3.160`, `8.674e1`."""

    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """A name in its plain spelling: `n`, `pi`, `I`, `lambda_1`, `Sigma_F`."""

    text: str


@dataclass(frozen=True, slots=True)
class Neg:
    operand: Node


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Product:
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Quotient:
    numerator: Node
    denominator: Node


@dataclass(frozen=True, slots=True)
class Power:
    base: Node
    exponent: Node


@dataclass(frozen=True, slots=True)
class Call:
    """A function, or notation that means one: `A^T`, `|x|`, `5%` and `30°` are calls."""

    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Index:
    """An entry of a matrix or vector, counted from 1: `S[1,2]`."""

    base: Node
    indices: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Vector:
    """A flat list, `[4, 1]`, whose value is a column."""

    entries: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    """A matrix written out, as rows of equal length."""

    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True, slots=True)
class Chain:
    """Terms joined by relations: `a = b ≈ c`."""

    terms: tuple[Node, ...]
    relations: tuple[Relation, ...]

    def links(self) -> Iterator[tuple[Node, Relation, Node]]:
        return zip(self.terms, self.relations, self.terms[1:], strict=False)


Node: TypeAlias = (
    Number | Name | Neg | Sum | Product | Quotient | Power | Call | Index | Vector | Grid | Chain
)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Number() | Name():
            return ()
        case Product(a, b) | Quotient(a, b) | Power(a, b):
            return a, b
        case Sum(parts) | Call(_, parts) | Vector(parts) | Chain(parts, _):
            return parts
        case Neg(operand):
            return (operand,)
        case Index(base, indices):
            return base, *indices
        case Grid(rows):
            return tuple(entry for row in rows for entry in row)


def walk(node: Node) -> Iterator[Node]:
    """The node and everything below it, in reading order."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(reversed(children(current)))


def names_in(node: Node) -> set[str]:
    return {part.text for part in walk(node) if isinstance(part, Name)}


def map_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """The same kind of node, with `change` applied to each child in reading order."""
    match node:
        case Number() | Name():
            return node
        case Product(a, b) | Quotient(a, b) | Power(a, b):
            return type(node)(change(a), change(b))
        case Sum(parts) | Vector(parts):
            return type(node)(tuple(map(change, parts)))
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Chain(terms, relations):
            return Chain(tuple(map(change, terms)), relations)
        case Neg(operand):
            return Neg(change(operand))
        case Index(base, indices):
            return Index(change(base), tuple(map(change, indices)))
        case Grid(rows):
            return Grid(tuple(tuple(map(change, row)) for row in rows))

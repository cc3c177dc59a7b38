"""Where brackets go. Every format takes this from here, and supplies only its own marks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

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
)

# How tightly each kind of node holds together.
CHAIN, SUM, SIGNED, FRACTION, PRODUCT, POWER, ATOM = range(7)
_BINDING = {Chain: CHAIN, Sum: SUM, Neg: SIGNED, Quotient: FRACTION, Product: PRODUCT, Power: POWER}


def printable(text: str) -> str:
    """Text with its control characters spelt out."""
    return text if text.isprintable() else ascii(text)[1:-1]


class Printer[T](ABC):
    """Prints a tree on one line, with every operator explicit."""

    def show(self, node: Node) -> T:
        method: Callable[[Any], T] = getattr(self, _METHODS[type(node)])
        return method(node)

    def binding(self, node: Node) -> int:
        return _BINDING.get(type(node), ATOM)

    def operand(self, node: Node, at_least: int) -> T:
        """The node, in brackets if it holds together less tightly than its place needs."""
        shown = self.show(node)
        return shown if self.binding(node) >= at_least else self.fenced("(", shown, ")")

    def chain(self, node: Chain) -> T:
        parts = [self.operand(node.terms[0], SUM)]
        for _, relation, term in node.links():
            parts += self.infix(relation), self.operand(term, SUM)
        return self.row(parts)

    def sum(self, node: Sum) -> T:
        return self.row(self.addends(node))

    def addends(self, node: Sum) -> list[T]:
        """Each term with the sign before it."""
        parts = [self.addend(node.terms[0], SIGNED, node.terms[1:2])]
        for place, term in enumerate(node.terms[1:], 2):
            sign, size = ("-", term.operand) if isinstance(term, Neg) else ("+", term)
            shown = self.addend(size, FRACTION, node.terms[place : place + 1])
            parts.append(self.row([self.infix(sign), shown]))
        return parts

    def addend(self, term: Node, at_least: int, following: Sequence[Node]) -> T:
        return self.operand(term, at_least)

    def neg(self, node: Neg) -> T:
        return self.row([self.mark("-"), self.operand(node.operand, FRACTION)])

    def product(self, node: Product) -> T:
        left, right = self.operand(node.left, PRODUCT), self.operand(node.right, POWER)
        return self.row([left, self.times(node), right])

    def times(self, node: Product) -> T:
        return self.mark("*")

    def quotient(self, node: Quotient) -> T:
        top, bottom = self.operand(node.numerator, PRODUCT), self.operand(node.denominator, POWER)
        return self.row([top, self.mark("/"), bottom])

    def power(self, node: Power) -> T:
        return self.raised(self.operand(node.base, ATOM), node.exponent)

    def raised(self, base: T, exponent: Node) -> T:
        is_transpose = isinstance(exponent, Name) and exponent.text[0] == "T"  # as A^T would be
        return self.row([base, self.mark("^"), self.operand(exponent, ATOM + is_transpose)])

    def listed(self, opening: str, nodes: Iterable[Node], closing: str) -> T:
        return self.fenced(opening, self.joined(map(self.show, nodes), ", "), closing)

    def joined(self, items: Iterable[T], separator: str) -> T:
        mark = self.mark(separator)
        return self.row([part for item in items for part in (mark, item)][1:])

    @abstractmethod
    def row(self, parts: Sequence[T]) -> T:
        """The parts side by side."""

    @abstractmethod
    def mark(self, symbol: str) -> T:
        """An operator or a piece of punctuation, given in its plain spelling."""

    @abstractmethod
    def infix(self, symbol: str) -> T:
        """A relation, plus or minus, with space around it."""

    @abstractmethod
    def fenced(self, opening: str, inside: T, closing: str) -> T: ...

    @abstractmethod
    def number(self, node: Number) -> T: ...

    @abstractmethod
    def name(self, node: Name) -> T: ...

    @abstractmethod
    def call(self, node: Call) -> T: ...

    @abstractmethod
    def index(self, node: Index) -> T: ...

    @abstractmethod
    def vector(self, node: Vector) -> T: ...

    @abstractmethod
    def grid(self, node: Grid) -> T: ...


_METHODS = {
    kind: kind.__name__.lower() for kind in (*_BINDING, Number, Name, Call, Index, Vector, Grid)
}

"""The plain text that is stored and checked: it reads back as the very same tree."""

from collections.abc import Sequence

from ..reading.names import is_function_like
from ..tree import Call, Grid, Index, Name, Node, Number, Vector
from .printer import ATOM, Printer


class PlainText(Printer[str]):
    def row(self, parts: Sequence[str]) -> str:
        return "".join(parts)

    def mark(self, symbol: str) -> str:
        return symbol

    def infix(self, symbol: str) -> str:
        return f" {symbol} "

    def fenced(self, opening: str, inside: str, closing: str) -> str:
        return opening + inside + closing

    def number(self, node: Number) -> str:
        return node.text

    def name(self, node: Name) -> str:
        return node.text

    def call(self, node: Call) -> str:
        is_product = not is_function_like(node.function) and node.function != "I"  # as f(x) is
        return node.function + "." * is_product + self.listed("(", node.arguments, ")")

    def index(self, node: Index) -> str:
        ends_in_bracket = isinstance(node.base, Grid | Vector | Index)  # ][ would start a new row
        indices = ",".join(map(self.show, node.indices))
        return f"{self.operand(node.base, ATOM + ends_in_bracket)}[{indices}]"

    def vector(self, node: Vector) -> str:
        return self.listed("[", node.entries, "]" if len(node.entries) > 1 else ",]")

    def grid(self, node: Grid) -> str:
        return f"[{', '.join(self.listed('[', row, ']') for row in node.rows)}]"


_PLAIN_TEXT = PlainText()


def to_text(node: Node) -> str:
    """Plain text with explicit `*` and `^`, such that `read(to_text(node)) == node`.

    >>> from exactcov.notation import read
    >>> to_text(read("4 ln(4⁄3)"))
    '4*log(4/3)'
    """
    return _PLAIN_TEXT.show(node)

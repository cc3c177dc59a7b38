"""One line for people: `λDADᵀ`, `2√3`, `(4/3)⁴`."""

from collections.abc import Sequence

from ..characters import SUBSCRIPTS, SUPERSCRIPTS
from ..tree import Call, Chain, Grid, Name, Neg, Node, Number, Vector
from .printer import ATOM, Printer, printable
from .textbook import SYMBOLS, Textbook, glyph

_RADICALS: dict[Node | None, str] = {None: "√", Number("3"): "∛", Number("4"): "∜"}


def small_exponent(exponent: Node) -> str | None:
    """The exponent in superscript characters, if they can spell it."""
    sign, size = ("-", exponent.operand) if isinstance(exponent, Neg) else ("", exponent)
    if isinstance(size, Number | Name) and (size.text.isdigit() or size.text in SUPERSCRIPTS):
        return "".join(SUPERSCRIPTS[character] for character in sign + size.text)
    return None


class UnicodeLine(Textbook[str]):
    def row(self, parts: Sequence[str]) -> str:
        return "".join(parts)

    def mark(self, symbol: str) -> str:
        return SYMBOLS.get(symbol, symbol)

    def infix(self, symbol: str) -> str:
        return "·" if symbol == "*" else f" {self.mark(symbol)} "

    def fenced(self, opening: str, inside: str, closing: str) -> str:
        return opening + inside + closing

    def digits(self, text: str) -> str:
        return printable(text)

    def letter(self, name: str) -> str:
        return glyph(name)

    def word(self, text: str) -> str:
        return printable(text)

    def fraction(self, top: str, bottom: str) -> str:
        return f"({top})/({bottom})"

    def is_raised(self, exponent: Node) -> bool:
        return small_exponent(exponent) is not None

    def raised(self, base: str, exponent: Node) -> str:
        if small := small_exponent(exponent):
            return base + small
        return Printer.raised(self, base, exponent)

    def superscript(self, base: str, script: str) -> str:
        return f"{base}^({script})"

    def subscript(self, base: str, script: str) -> str:
        if script.isdigit() or script in SUBSCRIPTS:
            return base + "".join(SUBSCRIPTS[character] for character in script)
        return f"{base}_{script}" if script.isalnum() else f"{base}_{{{script}}}"

    def sum_sign(self, start: Chain, last: Node) -> str:
        below, small = "=".join(map(self.show, start.terms)), SUBSCRIPTS | {"=": "₌"}
        if set(below) <= small.keys() and (above := small_exponent(last)):
            return f"∑{''.join(small[character] for character in below)}{above}"
        return f"∑_{{{below}}}^{{{self.show(last)}}}"

    def transposed(self, matrix: str) -> str:
        return matrix + "ᵀ"

    def start_of(self, factor: Node) -> str:
        if isinstance(factor, Call) and factor.function == "root":
            return "√" if factor.arguments[-1] in _RADICALS else "word"
        return super().start_of(factor)

    def root(self, radicand: Node, degree: Node | None) -> str:
        if degree and degree not in _RADICALS:
            return self.applied("root", [radicand, degree])
        is_simple = isinstance(radicand, Number | Name) or self.start_of(radicand) == "|"
        return _RADICALS[degree] + self.operand(radicand, ATOM + (not is_simple))

    def vector(self, node: Vector) -> str:
        return self.listed("(", node.entries, ")" if len(node.entries) > 1 else ",)")

    def grid(self, node: Grid) -> str:
        return f"[{', '.join(self.listed('[', row, ']') for row in node.rows)}]"


def to_unicode(node: Node) -> str:
    """The formula on one line, for a sentence or a table cell.

    >>> from exactcov.notation import read
    >>> to_unicode(read("Sigma = lambda*D*A*D^T"))
    'Σ = λDADᵀ'
    """
    return UnicodeLine(stacked=False).formula(node)

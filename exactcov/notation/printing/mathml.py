"""MathML Core, which browsers draw with no script and no style attribute."""

from collections.abc import Sequence
from html import escape

from ..tree import Chain, Grid, Node
from .printer import printable
from .textbook import SYMBOLS, Textbook, glyph

_TALL = ("<mfrac", "<mtable", "<munderover")


def _element(tag: str, *content: str, attributes: str = "") -> str:
    return f"<{tag}{attributes and ' ' + attributes}>{''.join(content)}</{tag}>"


class MathML(Textbook[str]):
    """Every method returns exactly one element."""

    def row(self, parts: Sequence[str]) -> str:
        return parts[0] if len(parts) == 1 else _element("mrow", *parts)

    def mark(self, symbol: str) -> str:
        if symbol == " ":
            return '<mspace width="0.167em"></mspace>'
        if symbol == "":
            return "<mo>&#x2062;</mo>"  # invisible times, which a screen reader speaks
        if symbol == ", ":
            return "<mo>,</mo>"
        return _element(
            "mo", escape(SYMBOLS.get(symbol, symbol)), attributes='lspace="0" rspace="0"'
        )

    def infix(self, symbol: str) -> str:
        return _element("mo", escape(SYMBOLS.get(symbol, symbol)), attributes='form="infix"')

    def fenced(self, opening: str, inside: str, closing: str) -> str:
        stretchy = str(any(tag in inside for tag in _TALL)).lower()
        attributes = f'stretchy="{stretchy}" lspace="0" rspace="0"'
        left, right = (_element("mo", mark, attributes=attributes) for mark in (opening, closing))
        return _element("mrow", left, inside, right)

    def digits(self, text: str) -> str:
        return _element("mn", escape(printable(text)))

    def letter(self, name: str) -> str:
        is_capital_greek = len(name) > 1 and name[0].isupper()
        return self.word(glyph(name)) if is_capital_greek else _element("mi", glyph(name))

    def word(self, text: str) -> str:
        upright = 'mathvariant="normal"' if len(text) == 1 else ""
        return _element("mi", escape(printable(text)).replace("_", "&#xA0;"), attributes=upright)

    def fraction(self, top: str, bottom: str) -> str:
        return _element("mfrac", top, bottom)

    def superscript(self, base: str, script: str) -> str:
        if base.startswith("<msub>"):  # one script above the other, as in print
            return _element("msubsup", base.removeprefix("<msub>").removesuffix("</msub>"), script)
        return _element("msup", base, script)

    def subscript(self, base: str, script: str) -> str:
        return _element("msub", base, script)

    def sum_sign(self, start: Chain, last: Node) -> str:
        return _element("munderover", "<mo>∑</mo>", *map(self.slashed().show, (start, last)))

    def transposed(self, matrix: str) -> str:
        return self.superscript(matrix, self.word("T"))

    def root(self, radicand: Node, degree: Node | None) -> str:
        if degree is None:
            return _element("msqrt", self.show(radicand))
        return _element("mroot", self.show(radicand), self.slashed().show(degree))

    def grid(self, node: Grid) -> str:
        rows = (
            _element("mtr", *(_element("mtd", self.show(entry)) for entry in row))
            for row in node.rows
        )
        # Display style keeps the fractions among the entries at full size.
        return self.fenced("[", _element("mtable", *rows, attributes='displaystyle="true"'), "]")


def to_mathml(node: Node, display: bool = False) -> str:
    """A `<math>` element, set in the line or, with `display`, on a line of its own.

    >>> from exactcov.notation import read
    >>> to_mathml(read("256/81"))
    '<math><mfrac><mn>256</mn><mn>81</mn></mfrac></math>'
    """
    return _element("math", MathML().formula(node), attributes='display="block"' if display else "")

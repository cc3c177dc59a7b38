"""Typst's math mode."""

import re
from collections.abc import Sequence

from ..tree import Chain, Grid, Node, Quotient, walk
from .textbook import Textbook

# Commas and slashes are escaped, since bare ones would separate arguments and stack fractions.
_MARKS = {
    "*": "dot.op",
    "×": "times",
    "≈": "approx",
    "~": "tilde.op",
    "/": r"\/",
    ", ": r"\,",
    ",": r"\,",
    "°": "degree",
    " ": "thin",
}


class Typst(Textbook[str]):
    def row(self, parts: Sequence[str]) -> str:
        return " ".join(filter(None, parts))

    def mark(self, symbol: str) -> str:
        return _MARKS.get(symbol, symbol)

    def infix(self, symbol: str) -> str:
        return self.mark(symbol)

    def fenced(self, opening: str, inside: str, closing: str) -> str:
        return f"abs({inside})" if opening == "|" else f"lr({opening}{inside}{closing})"

    def digits(self, text: str) -> str:
        return text if re.fullmatch(r"[0-9.]*", text) else self.word(text)

    def letter(self, name: str) -> str:
        return name

    def word(self, text: str) -> str:
        """Letter by letter, since Typst puts spaces around a quoted word."""
        return f"upright({' '.join(map(_character, text))})"

    def fraction(self, top: str, bottom: str) -> str:
        return f"frac({top}, {bottom})"

    def superscript(self, base: str, script: str) -> str:
        return f"attach({base}, tr: {script})"

    def subscript(self, base: str, script: str) -> str:
        return f"attach({base}, br: {script})"

    def sum_sign(self, start: Chain, last: Node) -> str:
        return f"attach(sum, b: {self.slashed().show(start)}, t: {self.slashed().show(last)})"

    def transposed(self, matrix: str) -> str:
        return self.superscript(matrix, "sans(upright(T))")

    def root(self, radicand: Node, degree: Node | None) -> str:
        if degree is None:
            return f"sqrt({self.show(radicand)})"
        return f"root({self.slashed().show(degree)}, {self.show(radicand)})"

    def grid(self, node: Grid) -> str:
        has_fractions = self.stacked and any(isinstance(part, Quotient) for part in walk(node))
        entry, row_gap = ("display({})", 0.6) if has_fractions else ("{}", 0.3)
        rows = "; ".join(", ".join(entry.format(self.show(x)) for x in row) for row in node.rows)
        return f'mat(delim: "[", row-gap: #{row_gap}em, column-gap: #0.9em, {rows})'


def _character(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    return "space" if character == "_" else f"\\u{{{ord(character):x}}}"


def to_typst(node: Node) -> str:
    """The formula in Typst, without dollar signs.

    >>> from exactcov.notation import read
    >>> to_typst(read("256/81"))
    'frac(256, 81)'
    """
    return Typst().formula(node)

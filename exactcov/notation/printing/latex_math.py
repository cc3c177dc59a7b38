"""LaTeX for math mode, with amsmath."""

import re
from collections.abc import Sequence

from ..characters import GREEK
from ..tree import Chain, Grid, Node, Quotient, walk
from .textbook import Textbook

_MARKS = {
    "*": r"\cdot",
    "×": r"\times",
    "≈": r"\approx",
    "~": r"\sim",
    "!=": r"\ne",
    "<=": r"\le",
    ">=": r"\ge",
    "%": r"\%",
    "°": r"^{\circ}",
    " ": r"\,",
}
_OPERATORS = frozenset({"log", "exp", "det", "sin", "cos", "tan"})
_TALL = re.compile(r"\\(?:frac|begin|sqrt|sum)")


class Latex(Textbook[str]):
    def row(self, parts: Sequence[str]) -> str:
        spaced: list[str] = []
        for part in filter(None, parts):
            # Letters run together would read as one name, or lengthen a command.
            if spaced and spaced[-1][-1].isalpha() and part[0].isalnum():
                spaced.append(" ")
            spaced.append(part)
        return "".join(spaced)

    def mark(self, symbol: str) -> str:
        return _MARKS.get(symbol, symbol)

    def infix(self, symbol: str) -> str:
        return f" {self.mark(symbol)} "

    def fenced(self, opening: str, inside: str, closing: str) -> str:
        if opening == "|" or _TALL.search(inside):
            return rf"\left{opening}{inside}\right{closing}"
        return opening + inside + closing

    def digits(self, text: str) -> str:
        return _escaped(text)

    def letter(self, name: str) -> str:
        return f"\\{name}" if name in GREEK or name == "ell" else name

    def word(self, text: str) -> str:
        return f"\\{text}" if text in _OPERATORS else rf"\mathrm{{{_escaped(text)}}}"

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def superscript(self, base: str, script: str) -> str:
        return f"{base}^{{{script}}}"

    def subscript(self, base: str, script: str) -> str:
        return f"{base}_{{{script}}}"

    def sum_sign(self, start: Chain, last: Node) -> str:
        return rf"\sum_{{{self.slashed().show(start)}}}^{{{self.slashed().show(last)}}}"

    def transposed(self, matrix: str) -> str:
        return self.superscript(matrix, r"\mathsf{T}")

    def root(self, radicand: Node, degree: Node | None) -> str:
        index = self.slashed().show(degree) if degree else ""
        index = f"[{{{index}}}]" if "]" in index else f"[{index}]" if index else ""
        return rf"\sqrt{index}{{{self.show(radicand)}}}"

    def grid(self, node: Grid) -> str:
        has_fractions = any(isinstance(part, Quotient) for part in walk(node)) and self.stacked
        new_row = r" \\[0.6ex] " if has_fractions else r" \\ "
        rows = new_row.join(" & ".join(map(self.show, row)) for row in node.rows)
        return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _escaped(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9.]", lambda found: r"\ " if found[0] == "_" else "?", text)


def to_latex(node: Node) -> str:
    r"""The formula in LaTeX, without dollar signs.

    >>> from exactcov.notation import read
    >>> print(to_latex(read("(4/3)^4")))
    \left(\frac{4}{3}\right)^{4}
    """
    return Latex().formula(node)

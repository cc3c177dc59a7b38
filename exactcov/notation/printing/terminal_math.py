"""Two-dimensional text: stacked fractions, tall brackets and aligned matrices."""

from collections.abc import Sequence

from ..binding import summation
from ..tree import Call, Chain, Grid, Index, Name, Neg, Node, Number, Product, Sum, walk
from .box import Box, beside, line, stack
from .printer import ATOM, FRACTION, POWER, PRODUCT, SUM, Printer, printable
from .text import PlainText
from .textbook import Textbook
from .unicode import UnicodeLine, small_exponent

# The top, middle and bottom of each tall bracket.
_TALL = {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "|": "│││"}
_TALL_ASCII = {"(": "/|\\", ")": "\\|/", "[": "[[[", "]": "]]]", "|": "|||"}
_ASCII_SUFFIXES = {"transpose": "^T", "percent": "%", "degrees": " deg", "factorial": "!"}


class AsciiLine(PlainText):
    def infix(self, symbol: str) -> str:
        return super().infix("~=" if symbol == "≈" else symbol)

    def binding(self, node: Node) -> int:
        return POWER if _suffix(node) else super().binding(node)

    def name(self, node: Name) -> str:
        return printable(node.text)

    def call(self, node: Call) -> str:
        if suffix := _suffix(node):
            return self.operand(node.arguments[0], ATOM) + suffix
        return printable(node.function + self.listed("(", node.arguments, ")"))


def _suffix(node: Node) -> str | None:
    if isinstance(node, Call) and len(node.arguments) == 1:
        return _ASCII_SUFFIXES.get(node.function)
    return None


class Terminal(Textbook[Box]):
    """Whatever needs only one line is left to `flat`, the printer for one line."""

    def __init__(self, *, ascii: bool) -> None:
        super().__init__()
        self.ascii = ascii
        self.flat: Printer[str] = AsciiLine() if ascii else UnicodeLine(stacked=False)

    def show(self, node: Node) -> Box:
        if isinstance(node, Name | Number):
            return line(self.flat.show(node))
        return super().show(node)

    def binding(self, node: Node) -> int:
        if isinstance(node, Number | Call):
            return self.flat.binding(node)
        return super().binding(node)

    def row(self, parts: Sequence[Box]) -> Box:
        return beside(parts)

    def mark(self, symbol: str) -> Box:
        return line(self.flat.mark(symbol))

    def infix(self, symbol: str) -> Box:
        return line(self.flat.infix(symbol))

    def neg(self, node: Neg) -> Box:
        """A space keeps the sign apart from a fraction's bar."""
        size = self.operand(node.operand, FRACTION)
        return beside([self.mark("-"), line(" " * (size.height > 1)), size])

    def product(self, node: Product) -> Box:
        left, right = self.operand(node.left, PRODUCT), self.operand(node.right, POWER)
        sign = self.flat.times(node)
        if left.height > 1 or right.height > 1:
            sign = sign if self.ascii else self.times(node).lines[0]
            sign = f" {sign.strip()} " if sign.strip() else " "
        return beside([left, line(sign), right])

    def is_raised(self, exponent: Node) -> bool:
        return not isinstance(self.flat, UnicodeLine) or self.flat.is_raised(exponent)

    def fenced(self, opening: str, inside: Box, closing: str) -> Box:
        return beside([self._bracket(opening, inside), inside, self._bracket(closing, inside)])

    def _bracket(self, mark: str, inside: Box) -> Box:
        if inside.height == 1:
            return line(mark)
        pieces = (_TALL_ASCII if self.ascii else _TALL)[mark]
        return Box(tuple(pieces[0] + pieces[1] * (inside.height - 2) + pieces[2]), inside.baseline)

    def digits(self, text: str) -> Box:
        return self.word(text)

    def letter(self, name: str) -> Box:
        return self.show(Name(name))

    def word(self, text: str) -> Box:
        return line(printable(text))

    def fraction(self, top: Box, bottom: Box) -> Box:
        width = max(top.width, bottom.width)
        # The main bar is the longest, and no bar may pass for a minus sign.
        width += 2 * (top.height > 1 or bottom.height > 1 or (self.ascii and width == 1))
        bar = ("-" if self.ascii else "─") * width
        return stack([top, line(bar), bottom], "^", top.height)

    def raised(self, base: Box, exponent: Node) -> Box:
        if base.height == 1:
            return line(self.flat.raised(base.lines[0], exponent))
        small = None if self.ascii else small_exponent(exponent)
        if small:
            return beside([base, Box((small, *[" " * len(small)] * base.baseline), base.baseline)])
        return self.superscript(base, line(self.flat.operand(exponent, SUM)))

    def superscript(self, base: Box, script: Box) -> Box:
        return stack([beside([line(" " * base.width), script]), base], "<", base.baseline + 1)

    def subscript(self, base: Box, script: Box) -> Box:
        return stack([base, beside([line(" " * base.width), script])], "<", base.baseline)

    def sum_sign(self, start: Chain, last: Node) -> Box:
        below = "=".join(map(self.flat.show, start.terms))
        return stack([line(self.flat.show(last)), line("∑"), line(below)], "^", 1)

    def transposed(self, matrix: Box) -> Box:
        if matrix.height > 1:
            return self.superscript(matrix, line("T"))
        return beside([matrix, line("^T" if self.ascii else "ᵀ")])

    def index(self, node: Index) -> Box:
        return super().index(node) if _is_tall(node.base) else line(self.flat.show(node))

    def call(self, node: Call) -> Box:
        """Only a matrix or a sum makes a call tall: `log(4/3)` reads best on one line."""
        if self.ascii and summation(node):
            return self.applied(line("sum"), node.arguments)
        if not (_is_tall(node) or summation(node)):
            return line(self.flat.show(node))
        return super().call(node)

    def root(self, radicand: Node, degree: Node | None) -> Box:
        if degree:
            return self.applied(line("root"), [radicand, degree])
        return self.applied(line("sqrt" if self.ascii else "√"), [radicand])

    def grid(self, node: Grid) -> Box:
        """Entries stay on one line, so that each row of the matrix is one row of text."""
        cells = [[self.flat.show(entry) for entry in row] for row in node.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        rows = tuple("  ".join(map(str.rjust, row, widths)) for row in cells)
        return self.fenced("[", Box(tuple(f" {row} " for row in rows), (len(rows) - 1) // 2), "]")

    def wrapped(self, chain: Chain, width: int) -> Box:
        """The chain on as many lines as it needs, each further one starting with an operator."""
        first = self.side(chain.terms[0])
        links = [beside([self.infix(sign), self.side(term)]) for _, sign, term in chain.links()]
        is_aligned = first.width < width // 4 or first.width + max(b.width for b in links) <= width
        indent = line(" " * (first.width if is_aligned else 1))
        rows = [first]
        for (_, sign, term), link in zip(chain.links(), links, strict=True):
            pieces = [link]
            if isinstance(term, Sum) and indent.width + link.width > width:
                start, *rest = self.addends(term)
                pieces = [beside([self.infix(sign), start]), *rest]
            if rows[-1].width + link.width > width and rows[-1].width > indent.width:
                rows.append(indent)
            for piece in pieces:
                if rows[-1].width + piece.width > width and rows[-1].width > indent.width:
                    rows.append(beside([indent, line("  ")]))
                rows[-1] = beside([rows[-1], piece])
        gap = [line("")] if any(row.height > 1 for row in rows) else []
        spaced = [box for row in rows for box in (*gap, row)][len(gap) :]
        return stack(spaced, "<", rows[0].baseline)


def _is_tall(node: Node) -> bool:
    return any(isinstance(part, Grid) for part in walk(node))


def to_terminal(node: Node, ascii: bool = False, width: int | None = None) -> Box:
    """The formula in two dimensions. A chain wider than `width` is broken at its relations.

    >>> from exactcov.notation import read
    >>> print(to_terminal(read("LR = 256/81"), ascii=True))
         256
    LR = ---
         81
    """
    printer = Terminal(ascii=ascii)
    if width is not None and isinstance(node, Chain):
        return printer.wrapped(node, width)
    return printer.formula(node)

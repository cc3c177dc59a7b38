"""The conventions of printed mathematics, shared by every format meant for people."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Self

from .characters import GREEK
from .printer import ATOM, POWER, PRODUCT, SUM, Printer, T
from .tree import (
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
    Vector,
    walk,
)

# The marks of all formats that speak Unicode. A space stands between a factor and a function.
SYMBOLS = {"-": "−", "*": "·", "!=": "≠", "<=": "≤", ">=": "≥"}
_POSTFIX = {"percent": "%", "degrees": "°"}
_MISREAD = frozenset({"ln", "lg", "pi", "tr", "or", "if", "is", "oo"})


class Textbook(Printer[T]):
    """Adds juxtaposition, stacked fractions, radicals, Greek letters and subscripts."""

    def __init__(self, *, stacked: bool = True) -> None:
        self.stacked = stacked

    def slashed(self) -> Self:
        """This printer as it is inside an exponent, where fractions stay on the line."""
        printer = copy(self)
        printer.stacked = False
        return printer

    def formula(self, node: Node) -> T:
        """A whole formula, or one side of a relation: there a vector is a tuple."""
        if isinstance(node, Vector) and len(node.entries) > 1:
            return self.listed("(", node.entries, ")")
        return self.show(node)

    def chain(self, node: Chain) -> T:
        parts = [self.side(node.terms[0])]
        for _, relation, term in node.links():
            parts += self.infix(relation), self.side(term)
        return self.row(parts)

    def side(self, node: Node) -> T:
        return self.operand(node, SUM) if isinstance(node, Chain) else self.formula(node)

    def binding(self, node: Node) -> int:
        match node:
            case Quotient() if self.stacked:
                return POWER
            case Number(text) if "e" in text:
                return PRODUCT
            case Call("sqrt" | "root" | "transpose" | "percent" | "degrees", _):
                return POWER
        return super().binding(node)

    def times(self, node: Product) -> T:
        before, after = self._edge(node.left, last=True), self._edge(node.right, last=False)
        if before == "number" and after == "number":
            return self.infix("×")
        if after in ("number", "fraction") or before in ("open", "%"):
            return self.infix("*")
        if after == "(" and before not in ("number", "fraction", ")") and not _multiplies(before):
            return self.infix("*")
        if before + after in _MISREAD or (before == "x" and after == "word"):
            return self.infix("*")
        crowded = "word" in (before, after) or before in ("root", "script")
        return self.mark(" " if crowded else "")

    def _edge(self, node: Node, *, last: bool) -> str:
        """What a reader meets at one end of a factor: a letter, or the kind of thing."""
        if self.binding(node) < (PRODUCT if last else POWER):
            return ")" if last else "("
        match node:
            case Product(_, right):
                return ")" if self.binding(right) < POWER else self._edge(right, last=True)
            case Power(base, _) | Index(base, _) | Call("transpose", [base]) if not last:
                return "(" if self.binding(base) < ATOM else self._edge(base, last=False)
            case Power(Number(), _):
                return "number" if self.is_raised(node.exponent) else "open"
            case Power(_, exponent):
                return ")" if self.is_raised(exponent) else "open"
            case Call("percent" | "degrees", _):
                return "%" if last else "number"
            case Call("sqrt" | "root" as function, arguments):
                return "root" if last else self.root_edge(function, arguments)
            case Call(function, _):
                return ")" if last else "word" if function not in ("I", "abs") else "I"
            case Name(text):
                stem, _, subscript = text.partition("_")
                if (len(stem) > 1 and stem not in GREEK) or text in _CRITERIA:
                    return "word"
                return "script" if last and subscript else GREEK.get(stem, stem)
            case Number(text):
                return "open" if last and "e" in text else "number"
            case Quotient():
                return "fraction"
            case Index():
                return "script"
        return ")" if last else "matrix"

    def is_raised(self, exponent: Node) -> bool:
        """Whether the format can set this exponent above the line."""
        return True

    def root_edge(self, function: str, arguments: Sequence[Node]) -> str:
        return "√" if function == "sqrt" else "number"  # 2·∛3, lest the index pass for a power

    def quotient(self, node: Quotient) -> T:
        if not self.stacked:
            return super().quotient(node)
        return self.fraction(self.side(node.numerator), self.side(node.denominator))

    def raised(self, base: T, exponent: Node) -> T:
        is_transpose = exponent == Name("T")
        return self.superscript(base, self.slashed().operand(exponent, SUM + ATOM * is_transpose))

    def number(self, node: Number) -> T:
        digits, _, exponent = node.text.partition("e")
        if not exponent:
            return self.digits(digits)
        size = Number(exponent.lstrip("+-").lstrip("0") or "0")
        scale = self.raised(self.digits("10"), Neg(size) if exponent[0] == "-" else size)
        return self.row([self.digits(digits), self.mark("×"), scale])

    def name(self, node: Name) -> T:
        if node.text in _CRITERIA:
            return self.row([self.letter("Delta"), self.word(node.text.removeprefix("Delta_"))])
        stem, *scripts = node.text.split("_")
        if len(stem) > 3 and stem not in GREEK and not all(map(_is_short, scripts)):
            return self.word(node.text)  # words, such as likelihood_ratio
        base = self._symbol("ell" if stem == "l" else stem)
        if not scripts:
            return base
        return self.subscript(base, self.joined(map(self._symbol, scripts), ","))

    def _symbol(self, text: str) -> T:
        if text.isdigit():
            return self.digits(text)
        is_letter = (len(text) == 1 and text.isalpha()) or text in GREEK or text == "ell"
        return self.letter(text) if is_letter else self.word(text)

    def index(self, node: Index) -> T:
        is_plain = isinstance(node.base, Name) and "_" not in node.base.text
        base = self.show(node.base) if is_plain else self.fenced("(", self.show(node.base), ")")
        single = all(isinstance(index, Number) and len(index.text) == 1 for index in node.indices)
        indices = map(self.slashed().show, node.indices)
        return self.subscript(
            base, self.row(list(indices)) if single else self.joined(indices, ",")
        )

    def call(self, node: Call) -> T:
        match node.function, node.arguments:
            case "sqrt", [radicand]:
                return self.root(radicand, None)
            case "root", [radicand, degree]:
                return self.root(radicand, degree)
            case "transpose", [matrix]:
                return self.transposed(self.operand(matrix, ATOM))
            case "percent" | "degrees", [amount]:
                return self.row([self.operand(amount, ATOM), self.mark(_POSTFIX[node.function])])
            case ("det", [Name() as inside]) | ("abs", [inside]) if not _has_bars(inside):
                return self.fenced("|", self.show(inside), "|")
            case "I", [Number(size) | Name(size)] if size.isdigit() or len(size) == 1:
                return self.subscript(self.letter("I"), self._symbol(size))
            case "log", [value, Number(base)] if base.isdigit():
                return self.applied(self.subscript(self.word("log"), self.digits(base)), [value])
        return self.applied(self.word(node.function), node.arguments)

    def applied(self, function: T, arguments: Sequence[Node]) -> T:
        return self.row([function, self.listed("(", arguments, ")")])

    def vector(self, node: Vector) -> T:
        return self.grid(Grid(tuple((entry,) for entry in node.entries)))

    @abstractmethod
    def digits(self, text: str) -> T: ...

    @abstractmethod
    def letter(self, name: str) -> T:
        """One italic letter: Latin, Greek by its name, or `ell`."""

    @abstractmethod
    def word(self, text: str) -> T:
        """Upright text. It may come from anyone, so it is escaped."""

    @abstractmethod
    def fraction(self, top: T, bottom: T) -> T: ...

    @abstractmethod
    def superscript(self, base: T, script: T) -> T: ...

    @abstractmethod
    def subscript(self, base: T, script: T) -> T: ...

    @abstractmethod
    def transposed(self, matrix: T) -> T: ...

    @abstractmethod
    def root(self, radicand: Node, degree: Node | None) -> T: ...


_CRITERIA = ("Delta_AIC", "Delta_BIC")


def glyph(letter: str) -> str:
    return "ℓ" if letter == "ell" else GREEK.get(letter, letter)


def _is_short(subscript: str) -> bool:
    return len(subscript) < 3 or not subscript.islower()


def _multiplies(letter: str) -> bool:
    """Whether a bracket after this letter is plainly a factor, and not as in c(4, 1) or t(A)."""
    return len(letter) == 1 and letter not in "ctIS"


def _has_bars(node: Node) -> bool:
    return any(isinstance(part, Call) and part.function in ("abs", "det") for part in walk(node))

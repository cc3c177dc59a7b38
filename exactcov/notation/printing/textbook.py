"""The conventions of printed mathematics, shared by every format meant for people."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Self

from ..binding import summation
from ..characters import GREEK
from ..reading.names import is_function_like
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
    Vector,
    walk,
)
from .printer import ATOM, FRACTION, POWER, PRODUCT, SUM, Printer

# The marks of all formats that speak Unicode.
SYMBOLS = {"-": "−", "*": "·", "!=": "≠", "<=": "≤", ">=": "≥", "~": "∼"}
_POSTFIX = {"percent": "%", "degrees": "°", "factorial": "!"}
# Letters that would spell a function, a constant or a hedge if they touched.
_WORDS = frozenset({"ln", "lg", "pi", "tr", "or", "if", "is", "so"})
_CRITERIA = ("Delta_AIC", "Delta_BIC")


class Textbook[T](Printer[T]):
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
            case Quotient(numerator, _) if self.stacked:
                return PRODUCT if _is_written_matrix(numerator) else POWER
            case Number(text) if "e" in text:
                return PRODUCT
            case Call("sqrt" | "root" | "transpose" | "percent" | "degrees" | "factorial", _):
                return POWER
            case Call("log", [Call("det", [Name()])]):  # log|Σ|
                return POWER
            case Call("sum", _) if summation(node):
                return FRACTION  # it reaches to the end of its term
        return super().binding(node)

    def addend(self, term: Node, at_least: int, following: Sequence[Node]) -> T:
        """In (∑ i) + n the brackets keep the n out of the sum."""
        is_open = _is_summed(term) and not all(map(_is_summed, following))
        return self.operand(term, ATOM if is_open else at_least)

    def times(self, node: Product) -> T:
        """Nothing or a thin space wherever that has one reading; otherwise a cross or a dot."""
        before, after = self.end_of(node.left), self.start_of(node.right)
        if before in ("number", "power") and after in ("number", "fraction"):
            return self.infix("×")
        is_called = after == "(" and before in ("word", "c", "t", "I", "S")  # as c(4, 1) is
        is_times_sign = before == "x" and after not in ("(", "word")  # as in 2 x 3
        is_misread = is_called or is_times_sign or (before + after).lower() in _WORDS
        if after in ("number", "fraction") or before == "open" or is_misread:
            return self.infix("*")
        is_crowded = before in ("word", "root", "subscript", "power") or after in ("word", "∛")
        return self.mark(" " if is_crowded else "")

    def start_of(self, factor: Node) -> str:
        """What a reader meets first in a factor: a letter, a bracket, or the kind of thing."""
        match factor:
            case Quotient(Number(), Number()):
                return "fraction"  # even 2(1/3) looks like a mixed number
            case _ if self.binding(factor) < POWER:
                return "("
            case Quotient():
                return "fraction"
            case Power(base, _) | Call("transpose" | "percent" | "degrees" | "factorial", [base]):
                return "(" if self.binding(base) < ATOM else self.start_of(base)
            case Index(base, _):
                return self.start_of(base) if _is_plain_name(base) else "("
            case Call("det", [Name()]):
                return "|"
            case Call(function, _):
                return {"sqrt": "√", "root": "∛", "I": "I"}.get(function, "word")
            case Name(text):
                return _initial(text)
            case Number():
                return "number"
        return "(" if isinstance(factor, Vector) else "matrix"

    def end_of(self, factor: Node) -> str:
        """What a reader meets last in a factor. An "open" end could take in the next factor."""
        match factor:
            case _ if self.binding(factor) < PRODUCT:
                return ")"
            case Product(_, right):
                return ")" if self.binding(right) < POWER else self.end_of(right)
            case Power(base, exponent) if self.is_raised(exponent):
                return "power" if isinstance(base, Number) else ")"
            case Power() | Call("percent" | "degrees", _) | Call("log", [Call("det", [Name()])]):
                return "open"
            case Call("factorial", _):
                return "open"
            case Call("sqrt" | "root", _):
                return "root"
            case Index() | Call("I", _):
                return "subscript"
            case Name(text):
                return "subscript" if "_" in text and _initial(text) != "word" else _initial(text)
            case Number(text):
                return "open" if "e" in text else "number"
        return ")"

    def is_raised(self, exponent: Node) -> bool:
        """Whether the format can set this exponent above the line."""
        return True

    def quotient(self, node: Quotient) -> T:
        if not self.stacked:
            return super().quotient(node)
        if _is_written_matrix(node.numerator):  # a fraction stands before a matrix, never around it
            return self.product(Product(Quotient(Number("1"), node.denominator), node.numerator))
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
        base = self.operand(node.base, ATOM + (not _is_plain_name(node.base)))
        single = all(isinstance(index, Number) and len(index.text) == 1 for index in node.indices)
        indices = map(self.slashed().show, node.indices)
        return self.subscript(
            base, self.row(list(indices)) if single else self.joined(indices, ",")
        )

    def call(self, node: Call) -> T:
        if summed := summation(node):
            term, index, first, last = summed
            sign = self.sum_sign(Chain((Name(index), first), ("=",)), last)
            return self.row([sign, self.mark(" "), self.operand(term, FRACTION)])
        match node.function, node.arguments:
            case "sqrt", [radicand]:
                return self.root(radicand, None)
            case "root", [radicand, degree]:
                return self.root(radicand, degree)
            case "transpose", [matrix]:
                return self.transposed(self.operand(matrix, ATOM))
            case "percent" | "degrees" | "factorial", [amount]:
                return self.row([self.operand(amount, ATOM), self.mark(_POSTFIX[node.function])])
            case ("det", [Name() as inside]) | ("abs", [inside]) if not _has_bars(inside):
                return self.fenced("|", self.show(inside), "|")
            case "I", [Number(size) | Name(size)] if size.isdigit() or len(size) == 1:
                return self.subscript(self.letter("I"), self._symbol(size))
            case "log", [Call("det", [Name()]) as bars]:
                return self.row([self.word("log"), self.show(bars)])
            case "log", [value, Number(base)] if base.isdigit():
                return self.applied(self.subscript(self.word("log"), self.digits(base)), [value])
            case "chi2", degrees:
                return self.applied(self.show(Power(Name("chi"), Number("2"))), degrees)
            case letter, arguments if not is_function_like(letter):
                return self.applied(self.show(Name(letter)), arguments)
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
    def sum_sign(self, start: Chain, last: Node) -> T:
        """The sign of a sum, with its limits."""

    @abstractmethod
    def transposed(self, matrix: T) -> T: ...

    @abstractmethod
    def root(self, radicand: Node, degree: Node | None) -> T: ...


def glyph(letter: str) -> str:
    return "ℓ" if letter == "ell" else GREEK.get(letter, letter)


def _is_summed(term: Node) -> bool:
    return summation(term.operand if isinstance(term, Neg) else term) is not None


def _is_short(subscript: str) -> bool:
    return len(subscript) < 3 or not subscript.islower()


def _initial(name: str) -> str:
    """The letter that a name starts with in print, or "word" if it is set as one."""
    stem = name.partition("_")[0]
    is_letter = (len(stem) == 1 or stem in GREEK) and name not in _CRITERIA
    return glyph(stem) if is_letter else "word"


def _is_plain_name(node: Node) -> bool:
    return isinstance(node, Name) and "_" not in node.text


def _is_written_matrix(node: Node) -> bool:
    return isinstance(node, Grid | Vector) or (isinstance(node, Call) and node.function == "diag")


def _has_bars(node: Node) -> bool:
    return any(isinstance(part, Call) and part.function in ("abs", "det") for part in walk(node))

"""A sheet for numbers that nobody chose to be pleasant, or for symbols."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, override

from flint import fmpq

from exactcov.author import Sheet
from exactcov.author.holes import Keywords, exact_value
from exactcov.calculator.own_values import OwnValues, is_readable, only_readable
from exactcov.claims import collapsed, entries, has_symbols
from exactcov.errors import InputError, TooLarge, Undecided, VerificationError
from exactcov.exact import Matrix, Real, Value, decimal, enclose, symbol
from exactcov.notation import Call, Grid, Node, Number, Product, Vector, formula, to_text
from exactcov.tutor import Step
from exactcov.tutor.problem import page
from exactcov.writing import express
from exactcov.writing.tidying import tidied

DIGITS = 6
PLAIN_DENOMINATOR = 20  # a fraction with one this large is easier to read as a decimal
UNCHECKABLE = InputError, Undecided


class OwnSheet(Sheet):
    """Its steps lose what is too long to read, and end in decimals unless they are plain.

    While it is `rough`, a part's key is the formula that finds it, and enclosures compare that with
    the part's definition and with the engine's value. Otherwise both are proved equal to it.
    """

    _values: OwnValues

    def __init__(self, symbols: Sequence[str] = (), meant_alike: Collection[str] = ()) -> None:
        """Those of the user's `symbols` that are `meant_alike` are our names for the same thing."""
        super().__init__({}, pinned=True)  # so a slip that gives the key skips nothing
        self._values = OwnValues([name for name in symbols if name not in meant_alike])
        self.unknowns = dict.fromkeys(symbols, "real")
        self._stated |= {name: symbol(name) for name in symbols}
        self._solved |= self._stated
        self.has_symbols, self.rough = bool(symbols), False
        self._engines: Value = fmpq(0)  # its value for the current part

    def named(self, name: str) -> str:
        return self._values.renamed(name)

    def knows(self, name: str) -> bool:
        return self.named(name) in self._solved

    def filled(self, template: str) -> str:
        """The formula with its holes filled, or nothing if it would be too long to read."""
        return self._term(template, {}) or ""

    @override
    def value(self, text: str, /) -> Value:
        return super().value(self.named(text))

    @override
    def for_any(self, **domains: str) -> None:
        super().for_any(**{self.named(name): domain for name, domain in domains.items()})

    # The parts

    @override
    def ask(self, symbol: str, question: str, /, *, means: str, **options: Any) -> None:
        """With `by_method`, a rough key comes from the first step that starts at the symbol."""
        key, written = _as_value(options.pop("key")), options.pop("answer", "")
        left, _, right = means.partition(" = ")
        by_method = options.pop("by_method", False) and self.rough
        if by_method:
            means = f"-10^-20 < {left} - ({right}) < 10^-20"
        options["name"] = options.get("name") or symbol
        options["aliases"] = tuple(map(self.named, options.get("aliases", ())))
        super().ask(self.named(symbol), question, means=means, **options)
        self._engines = key
        if not self.rough:
            self._settle(key, written)
        elif not by_method:
            if left != symbol:
                raise Undecided("This definition does not say how to find the value.")
            self._settle_roughly(self._values.formula(right, self._stated, {}))

    @override
    def ask_example(self, symbol: str, question: str, /, **options: Any) -> None:
        key = _as_value(options.pop("key"))
        super().ask_example(self.named(symbol), question, **options)
        self._settle(key)

    @override
    def must(self, claim: str, feedback: str, /, **options: Any) -> None:
        super().must(claim, self._values.renamed_in_prose(feedback), **options)

    def allow_any_signs(self) -> None:
        self._part.any_signs = True

    @override
    def slip(self, *arguments: Any, **values: Any) -> None:
        """A wrong answer too large to work out is no reason to withhold the right one."""
        with suppress(*UNCHECKABLE):
            super().slip(*arguments, **values)

    @override
    def _settle(self, key: Value, written: str = "") -> None:
        value = key
        with suppress(Undecided):  # as it may be without the assumptions about symbols
            value = exact_value(key)
        tree = formula(written) if written else _shorter(key, value)
        self._record(value, to_text(tree), is_readable(tree) or has_symbols(value))

    def _settle_roughly(self, method: str) -> None:
        value = page.value(method, self._solved)
        pairs = zip(entries(value), entries(self._engines), strict=True)
        if not all(enclose(x, 128).overlaps(enclose(y, 128)) for x, y in pairs):
            raise VerificationError(
                f"{self._part.symbol} is not {method}. This is a fault in exactcov."
            )
        self._record(value, method, is_shown=False)

    def _record(self, value: Value, text: str, is_shown: bool) -> None:
        part = self._part
        part.answer, part.exact = (text, "") if is_shown else (in_decimals(value), text)
        self._solved[part.symbol], self._answers = value, [value]

    # The solution

    @override
    def step(self, claim: str, /, *, why: str, **values: object) -> None:
        self._note_line(f"step {len(self.steps) + 1}")
        name, method, *_ = *self.named(claim).split(" = "), ""
        if not self._part.answer and name == self._part.symbol:
            self._settle_roughly(method)
        text = self._chain(claim, values, rounded=True)
        page.define(formula(text), self._solved)
        self.steps.append(Step(text, self._reason(why, values), self._part.name))

    def _reason(self, why: str, values: Keywords) -> str:
        def filled(found: re.Match[str]) -> str:
            return f"${self._chain(found[1], values, rounded=False)}$"

        pieces = re.split(r"(\$[^$]*\$)", why)
        return "".join(
            filled(chain)
            if (chain := re.fullmatch(r"\$([^?].* = .*\{.*)\$", piece))
            else self._values.prose(piece, self._solved, values)
            for piece in pieces
        )

    def _chain(self, claim: str, values: Keywords, *, rounded: bool) -> str:
        """An equation without its unreadable terms. If it ends in a value, decimals may follow."""
        first, *others = claim.split(" = ")
        if not others:
            return self._values.formula(claim, self._solved, values)
        start = self._values.formula(first, self._solved, values)
        shown = [self._term(term, values) for term in others]
        terms = [term for term, _ in groupby(filter(None, [start, *shown]))]
        is_new = start.isidentifier() and start not in self._solved
        if len(terms) == 1 and is_new:
            terms.append(self._values.formula(others[-1], self._solved, values))
        if not re.fullmatch(r"\{[^{}]*\}", others[-1]) or (shown[-1] and not rounded):
            return self._whole(terms)
        is_known = start in self._solved
        value = page.value(terms[-1 if shown[-1] and not is_known else is_new], self._solved)
        if has_symbols(value) or (terms[1:] and shown[-1] and all(map(_is_plain, entries(value)))):
            return self._whole(terms)
        return f"{' = '.join(terms)} ≈ {in_decimals(value)}"

    def _whole(self, terms: list[str]) -> str:
        if len(terms) == 1:
            raise TooLarge("This step is too long to show.")
        return " = ".join(terms)

    def _term(self, template: str, values: Keywords) -> str | None:
        if self._parts and self.named(template) == f"{{{self._part.symbol}}}":
            return None if self._part.exact else self._part.answer
        with suppress(*UNCHECKABLE), only_readable():
            return self._values.formula(template, self._solved, values)
        return None


def in_decimals(value: Value, digits: int = DIGITS) -> str:
    def entry(x: Real) -> Node:
        is_whole = isinstance(x, fmpq) and x.q == 1 and abs(x) < 10**digits
        if is_whole:
            return express(x)
        text = decimal(x, digits)
        if text.lstrip("-").isdigit():  # which would be read as exact
            text = decimal(x, digits + 1)
        return formula("0." + "0" * digits if text.startswith("0e") else text.replace("e+", "e"))

    return to_text(_written(value, entry))


def _written(value: Value, entry: Callable[[Real], Node]) -> Node:
    if not isinstance(value, Matrix):
        return entry(value)
    if value.shape[1] == 1:
        return Vector(tuple(map(entry, value.entries())))
    if entry is express and value == Matrix.diag([value[0, 0]] * value.shape[0]):
        return tidied(Product(entry(value[0, 0]), formula(f"I({value.shape[0]})")))
    if value == Matrix.diag(value.diagonal()):
        return Call("diag", tuple(map(entry, value.diagonal())))
    return Grid(tuple(tuple(map(entry, row)) for row in value.rows))


def _as_value(key: Any) -> Value:
    """As the engine holds it, with nothing multiplied out."""
    if isinstance(key, tuple):
        key = Matrix.column(key)
    return collapsed(key) if isinstance(key, Matrix) else fmpq(key) if type(key) is int else key


def _shorter(held: Value, merged: Value) -> Node:
    """Term by term as the engine holds it, unless it comes to something shorter."""
    tree = _written(merged, express)
    with suppress(*UNCHECKABLE):
        if held != merged:
            other = _written(held, express)
            slack = 2 if "log" in to_text(other) else 1  # log(4/3) says more than log(2) and log(3)
            return tree if slack * len(to_text(tree)) <= len(to_text(other)) else other
    return tree


def _is_plain(x: Real) -> bool:
    return isinstance(x, fmpq) and (
        x.q < PLAIN_DENOMINATOR
        or (isinstance(written := express(abs(x)), Number) and len(written.text) <= 2 * DIGITS)
    )

"""Symbols in users' matrices and sizes, and the assumptions that `where` makes about them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from exactcov import claims, exact, notation
from exactcov.errors import InputError, TooLarge, Unreadable, unknown_name
from exactcov.exact import Assumptions, Fact, Matrix, Real
from exactcov.exact.assumptions import Comparator
from exactcov.notation import Call, Chain, Name, Neg, Node, Relation

MAX_SYMBOLS = 50
MAX_WHERE = 2000  # characters

_BETWEEN = re.compile(r"(?:[,;&\n]|\band\b)+(?![^()]*\))")  # outside brackets
_SIGNS: tuple[tuple[str, int, Comparator], ...] = (
    ("is_positive", 1, ">"),
    ("is_negative", -1, ">"),
    ("is_nonnegative", 1, ">="),
    ("is_nonpositive", -1, ">="),
    ("is_nonzero", 1, "!="),
)


@dataclass
class Symbols:
    """Those met so far, by name, each with the user's own SymPy symbol if it came as one."""

    found: dict[str, Any] = field(default_factory=dict)

    def named(self, name: str) -> Real:
        self.found.setdefault(name, None)
        if len(self.found) > MAX_SYMBOLS:
            raise TooLarge(f"There are more symbols than the limit of {MAX_SYMBOLS}.")
        return exact.symbol(name)

    def of(self, symbol: Any) -> Real:
        """A SymPy symbol goes by the name that the notation reads in its own: rho for ρ."""
        name = _name_in_notation(symbol.name)
        if symbol.is_real is False:
            raise InputError(f"The symbol {name} must be real.")
        value = self.named(name)
        if self.found[name] not in (None, symbol):
            raise InputError(f"Two different symbols are both called {name}.")
        self.found[name] = symbol
        return value

    def assumptions(self, where: object) -> Assumptions:
        """From the symbols' own signs, and from `where`: text, or SymPy's inequalities."""
        if where is not None and not self.found:
            raise InputError("where makes assumptions about symbols, but there are none.")
        with exact.work_limit():
            facts = [*self._own_facts(), *self._facts(where)]
            # Strict bounds go first, as they leave a symbol in which the next is still linear.
            known = Assumptions().assuming(*sorted(facts, key=lambda fact: fact.relation != ">"))
        if known is None:
            raise InputError("No values of the symbols meet all the assumptions about them.")
        return known

    def _own_facts(self) -> Iterator[Fact]:
        for name, symbol in self.found.items():
            signs = (
                (side, relation) for test, side, relation in _SIGNS if getattr(symbol, test, 0)
            )
            yield from (Fact(exact.symbol(name) * side, relation) for side, relation in signs)

    def _facts(self, where: Any) -> Iterator[Fact]:
        if isinstance(where, str):
            for chain in _chains(where, frozenset(self.found)):
                for link in chain.links():
                    yield from self._link(*link)
        elif getattr(where, "is_Relational", False):
            yield from _compared(self._side(where.lhs), where.rel_op, self._side(where.rhs))
        elif isinstance(where, Iterable) or type(where).__name__ == "And":
            for part in getattr(where, "args", where):
                yield from self._facts(part)
        elif where is not None and str(where) != "True":  # as SymPy leaves a positive x > 0
            raise InputError('where holds inequalities, such as "0 < rho < 1, a > b".')

    def _link(self, left: Node, relation: Relation, right: Node) -> Iterator[Fact]:
        if relation in (">", ">="):
            left, relation, right = right, "<" if relation == ">" else "<=", left
        if isinstance(left, Call) and left.function == "abs" and relation in ("<", "<="):
            [inside] = left.arguments
            yield from self._link(Neg(right), relation, inside)
            left = inside
        yield from _compared(self._value(left), relation, self._value(right))

    def _value(self, node: Node) -> Real:
        for name in sorted(notation.names_in(node) - self.found.keys() - claims.CONSTANTS.keys()):
            raise unknown_name("symbol", name, self.found)
        value = claims.definite(claims.evaluate(node, {x: exact.symbol(x) for x in self.found}))
        if isinstance(value, Matrix):
            raise InputError("where compares numbers, not matrices.")
        return value

    def _side(self, value: Any) -> Real:
        from exactcov.interop.symbolic import from_sympy

        return from_sympy(value, lambda symbol: self._value(Name(_name_in_notation(symbol.name))))


def _name_in_notation(name: str) -> str:
    with suppress(Unreadable):
        node = notation.read(name, frozenset([name] if name.isalnum() and name.isascii() else []))
        if isinstance(node, Name) and node.text not in claims.CONSTANTS:
            return node.text
    raise InputError(f"The symbol {name[:40]!r} needs another name, such as a, rho or sigma_1.")


def _chains(where: str, names: frozenset[str]) -> Iterator[Chain]:
    """`a, b > 0` says it of both."""
    if len(where) > MAX_WHERE:
        raise TooLarge(f"where is longer than the limit of {MAX_WHERE:,} characters.")
    waiting: list[Node] = []
    for text in filter(str.strip, _BETWEEN.split(where)):
        try:
            node = notation.read(text, names)
        except Unreadable as error:
            raise InputError(f"In where, {text.strip()[:40]!r} cannot be read. {error}") from None
        if isinstance(node, Chain) and (not waiting or isinstance(node.terms[0], Name)):
            yield from (Chain((x, *node.terms[1:]), node.relations) for x in waiting)
            yield node
            waiting = []
        elif isinstance(node, Name):
            waiting.append(node)
        else:
            waiting.append(node)
            break
    if waiting:
        raise InputError('where holds inequalities, such as "0 < rho < 1, a > b".')


def _compared(left: Real, relation: str, right: Real) -> Iterator[Fact]:
    if relation not in ("<", "<=", ">", ">=", "!="):
        raise InputError("where holds inequalities. For an equation, write one side for the other.")
    gap = right - left if "<" in relation else left - right
    yield Fact(gap, "!=" if relation == "!=" else ">=" if "=" in relation else ">")

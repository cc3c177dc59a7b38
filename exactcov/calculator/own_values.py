"""Holes for a user's own values: they refuse what is too long, and spare the user's names."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import override

from exactcov.author.holes import MATHEMATICS, Keywords, Values
from exactcov.author.keywords import Keyword, KeywordUse
from exactcov.claims import Scope
from exactcov.errors import TooLarge
from exactcov.notation import (
    Call,
    Grid,
    Neg,
    Node,
    Number,
    Quotient,
    Vector,
    children,
    names_in,
    to_text,
)
from exactcov.writing import IN_DECIMALS
from exactcov.writing.templates import VETTING

# The most characters in an entry that is shown exactly.
_NUMBER, _AMONG_DECIMALS, _FORMULA, _IN_SYMBOLS = 24, 9, 70, 400


def is_readable(node: Node) -> bool:
    """Whether a value is better read as it is than in rounded decimals."""
    match node:
        case Grid() | Vector() | Call("diag", _) | Neg():
            return all(map(is_readable, children(node)))
        case Number(text):
            return len(text) <= _NUMBER
    if names_in(node) - {"pi", "e"}:
        return len(to_text(node)) <= _IN_SYMBOLS
    is_fraction = isinstance(node, Quotient) and all(type(x) is Number for x in children(node))
    longest = _AMONG_DECIMALS if IN_DECIMALS.get() else _NUMBER if is_fraction else _FORMULA
    return len(to_text(node)) <= longest


@contextmanager
def only_readable() -> Iterator[None]:
    """Inside the block, a hole that would be too long to read raises."""

    def vet(node: Node) -> None:
        if not is_readable(node):
            raise TooLarge("This value is too long to show.")

    token = VETTING.set(vet)
    try:
        yield
    finally:
        VETTING.reset(token)


class _Unrecorded(KeywordUse):
    """No author is there to be told of an idle keyword."""

    @override
    def _own(self, keywords: Mapping[str, object]) -> list[Keyword]:
        return []


class OwnValues(Values):
    """Where the user has taken one of our names, such as c, the templates' becomes c_0."""

    def __init__(self, taken: Collection[str]) -> None:
        super().__init__({})
        self.keywords = _Unrecorded()
        self._others = {name: _other_name(name, taken) for name in taken}

    def renamed(self, text: str) -> str:
        if not self._others:
            return text
        return re.sub(r"[A-Za-z]\w*", lambda name: self._others.get(name[0], name[0]), text)

    def renamed_in_prose(self, text: str) -> str:
        return MATHEMATICS.sub(lambda found: self.renamed(found[0]), text)

    @override
    def _filled(
        self, fill: Callable[..., str], template: str, page: Scope, keywords: Keywords
    ) -> str:
        if self._others:
            is_prose = fill.__name__ == "fill_prose"
            template = self.renamed_in_prose(template) if is_prose else self.renamed(template)
            keywords = {self.renamed(name): value for name, value in keywords.items()}
        return super()._filled(fill, template, page, keywords)


def _other_name(name: str, taken: Collection[str]) -> str:
    other = "N" if name == "n" else name
    while other in taken:
        other += "0" if "_" in other else "_0"
    return other

"""Results as labelled formulas, from which the terminal, Markdown and Jupyter views are made."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

import sympy as sp

from exactcov import notation, symbolic
from exactcov.notation import Call, Chain, Grid, Name, Node, Number, Relation, Vector

SHOWN_DIGITS = 6
MAX_SHOWN_ROWS = 10  # a larger matrix is not read by eye
_MARKUP = re.compile(r"[\\`*_\[\]{}<>&$#|~^@]|:(?=//)|(?<=www)\.|^[-+=]")

type Shown = sp.Expr | sp.ImmutableMatrix | tuple[sp.Expr, ...]


class Line(NamedTuple):
    """A label and its formula, or a sentence alone."""

    words: str
    formula: Node | None = None


class Described(ABC):
    """A result that shows its `lines` in a terminal and in Jupyter."""

    @abstractmethod
    def lines(self) -> list[Line]: ...

    def __repr__(self) -> str:
        lines = self.lines()
        width = max((len(words) for words, formula in lines if formula), default=0)
        return "\n".join(
            f"{words:{width}}  {notation.to_text(formula).strip()}" if formula else words
            for words, formula in lines
        )

    def _repr_markdown_(self) -> str:
        return to_markdown(self.lines())


def to_markdown(lines: Iterable[Line]) -> str:
    return "\n".join(
        f"- {_escaped(words)}: ${notation.to_latex(formula).strip()}$"
        if formula
        else f"\n{_escaped(words)}"
        for words, formula in lines
    ).strip()


def quantity(label: str, name: str, value: Shown, digits: int, longest: int = 60) -> Line:
    """`name = closed form ≈ decimals`, leaving out a form that adds nothing or has an entry of
    more than `longest` characters."""
    if isinstance(value, sp.MatrixBase) and value.rows > MAX_SHOWN_ROWS and not value.is_diagonal():
        return Line(f"The {label} is too large to show here; the JSON and Python results hold it.")
    closed = _tree(value, lambda x: symbolic.to_tree(x, longest))
    links: list[tuple[Relation, Node]] = [] if closed is None else [("=", closed)]
    if closed is None or not all(map(_is_plain, _entries(value))):
        rounded = _tree(value, lambda x: _rounded(x, digits))
        links += [] if rounded is None else [("≈", rounded)]
    relations, terms = zip(*links, strict=True)
    if name or closed is None:
        return Line(label, Chain((Name(name) if name else Number(""), *terms), relations))
    return Line(label, Chain(terms, relations[1:]) if len(terms) > 1 else closed)


def _entries(value: Shown) -> list[sp.Expr]:
    return list(value) if isinstance(value, tuple | sp.MatrixBase) else [value]


def _is_plain(value: sp.Expr) -> bool:
    return bool(value.is_Rational and abs(value.p) < 10**6 and value.q < 100)


def _rounded(value: sp.Expr, digits: int) -> Node | None:
    if value.is_Integer and _is_plain(value):
        return symbolic.to_tree(value)
    return symbolic.decimal_tree(value, digits)


def _tree(value: Shown, write: Callable[[sp.Expr], Node | None]) -> Node | None:
    """The value written entry by entry; None if some entry cannot be."""
    is_matrix = isinstance(value, sp.MatrixBase)
    as_diagonal = is_matrix and value.rows > 3 and value.is_diagonal()  # type: ignore[union-attr]
    entries = []
    for entry in value.diagonal() if as_diagonal else _entries(value):  # type: ignore[union-attr]
        if (node := write(entry)) is None:
            return None
        entries.append(node)
    if as_diagonal:
        return Call("diag", tuple(entries))
    if isinstance(value, sp.MatrixBase):
        p = value.cols
        return Grid(tuple(tuple(entries[i : i + p]) for i in range(0, len(entries), p)))
    return Vector(tuple(entries)) if isinstance(value, tuple) else entries[0]


def _escaped(words: str) -> str:
    """Words may hold users' labels, which must stay text."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))

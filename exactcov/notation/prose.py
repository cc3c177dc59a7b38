"""Words with formulas between dollar signs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from exactcov.errors import Unreadable

from .printing.unicode import to_unicode
from .reading.reader import read
from .tree import Chain, Node, Relation

MAX_FORMULA = 100_000
_LONGEST_REMEMBERED = 400  # feedback quotes students' values, which may be of any size

_RELATION = re.compile(r"(?<=[\w)\]°%]) (=|≈|!=|<=?|>=?) (?=[\w(\[-])")
# In a formula that is only mentioned, a tilde before anything but a number is "distributed as".
DISTRIBUTED = r"(?<![=~])(?:[~∼]|\\sim\b)(?![=~])(?=[^$=]*?(?<![\d.])[^\W\d])"
_TILDE = re.compile(DISTRIBUTED)
_CHI_SQUARE = re.compile(r"(?:\\?chi|χ)(?:\^2|²|2|sq) ?(?=\()")
_LAW = re.compile(r"(?<![\w.])((?!I\b)[A-Z]\w*|(?:t|beta|gamma)(?:_\w+)?)\(")
_PIECE = re.compile(r"(?P<words>(?:\\\$|[^$])+)|\$(?P<mentioned>\?)?(?P<formula>[^$]*)\$|\$")


@dataclass(frozen=True, slots=True)
class Formula:
    """Mathematics in a sentence. `$?Q = c$` is only mentioned; all else is asserted."""

    node: Node
    asserted: bool


def formula(text: str) -> Node:
    """Read a problem's own formula, a chain term by term: most terms recur within a family.

    One that is only mentioned starts with a question mark.
    """
    if text.startswith("?"):
        return _mentioned(text[1:])
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _by_terms(text)


def _mentioned(text: str) -> Node:
    if not (tilde := _TILDE.search(text)) or not text[: tilde.start()].strip():
        return formula(text)
    law = _LAW.sub(_called, _CHI_SQUARE.sub("chi2.", text[tilde.end() :].strip()))
    sides = formula(text[: tilde.start()].strip()), formula(law)
    left, right = (side if isinstance(side, Chain) else Chain((side,), ()) for side in sides)
    return Chain((*left.terms, *right.terms), (*left.relations, "~", *right.relations))


def _called(law: re.Match[str]) -> str:
    """N(0, 1) is no product. Among its parameters, though, a letter still multiplies."""
    before = law.string[: law.start()]
    return law[0] if before.count("(") > before.count(")") else f"{law[1]}.("


def _by_terms(text: str) -> Node:
    pieces = _RELATION.split(text)
    if len(pieces) > 1 and len(text) <= MAX_FORMULA:
        with suppress(Unreadable):  # a relation inside brackets, or a fault to report in full
            terms = tuple(map(formula, pieces[::2]))
            if not any(isinstance(term, Chain) for term in terms):
                return Chain(terms, cast(tuple[Relation, ...], tuple(pieces[1::2])))
    # In a problem's own text `a!=b` is an inequality, where a student's could hold a factorial.
    return read(text.replace("!=", "≠ "), max_length=MAX_FORMULA)


_remembered = lru_cache(maxsize=4096)(_by_terms)


def split_prose(text: str) -> list[str | Formula]:
    r"""The words and the formulas of a text, in order. `\$` is a dollar sign.

    >>> split_prose("Take $8$ points.")
    ['Take ', Formula(node=Number(text='8'), asserted=True), ' points.']
    """
    return [_piece(found) for found in _PIECE.finditer(text)]


def _piece(found: re.Match[str]) -> str | Formula:
    if found["words"]:
        return found["words"].replace("\\$", "$")
    if found["formula"] is None:
        raise Unreadable("This $ is never closed. Type \\$ for a dollar sign.", found.start())
    try:
        return Formula(formula(found[0][1:-1]), not found["mentioned"])
    except Unreadable as error:
        error.position = found.start("formula") + (error.position or 0)
        raise


def prose_to_unicode(text: str) -> str:
    """A text for people, with its formulas on the line.

    >>> prose_to_unicode("So $LR = (4/3)^4$.")
    'So LR = (4/3)⁴.'
    """
    pieces = split_prose(text)
    return "".join(piece if isinstance(piece, str) else to_unicode(piece.node) for piece in pieces)

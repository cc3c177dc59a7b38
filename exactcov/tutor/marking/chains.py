"""Whether the links of a student's chain hold, when decimals in it may have been rounded."""

from itertools import pairwise
from typing import Literal, NamedTuple

from exactcov.claims import Quantity, ScaledIdentity, Scope, evaluate, related, sized
from exactcov.claims.rounding import (
    has_rounded_literal,
    is_rounding,
    plain_literal,
    rounds_to,
    significant_digits,
)
from exactcov.exact import Matrix, Value, equal
from exactcov.notation import Call, Chain, Grid, Node, Relation, Vector, children, to_text
from exactcov.tutor.marking.answer_terms import Typed
from exactcov.tutor.problem.page import shape

type LinkStatus = Literal["true", "rounded", "false"]

_LONGEST_QUOTED = 120


class Term(NamedTuple):
    node: Node
    value: Value


def link_status(left: Node, relation: Relation, right: Node, scope: Scope) -> LinkStatus:
    """Decide one link. `=` and `≈` are `rounded` if one side is a careful rounding of the other.

    >>> from exactcov.notation import read
    >>> [link_status(read("256/81"), "=", read(x), {}) for x in ("(4/3)^4", "3.16", "3.17")]
    ['true', 'rounded', 'false']
    """
    a, b = evaluate(left, scope), evaluate(right, scope)
    if related(a, "=" if relation == "≈" else relation, b):
        return "true"
    if relation not in ("=", "≈") or _is_matrix(a) != _is_matrix(b):
        return "false"
    like = next((x for x in (a, b) if isinstance(x, Matrix)), Matrix.identity(2))
    first, second = Term(left, sized(a, like)), Term(right, sized(b, like))
    if shape(first.value) != shape(second.value):
        return "false"
    near = _careful(first, second, scope) or _rough(first, relation, second, scope)
    return "rounded" if near else "false"


def false_link(typed: Typed) -> str | None:
    """A sentence about the first link that does not hold, if there is one."""
    terms = list(map(Term, typed.terms, typed.values))
    for (a, b), relation in zip(pairwise(terms), typed.relations, strict=True):
        if not (_close_link(a, b, typed.scope) or _rough(a, relation, b, typed.scope)):
            return _complaint(a, relation, b)
    # A shared rounding does not make two exact values equal: sqrt(10) = 3.16 = 256/81.
    unrounded = [t for t in offered_terms(typed) if not has_rounded_literal(t.node)]
    for a, b in pairwise(unrounded):
        if not equal(a.value, b.value):
            return _complaint(a, "=", b)
    return None


def offered_terms(typed: Typed) -> list[Term]:
    """The terms that may be the answer. What follows a rough `≈ 3.2` is only an aside."""
    terms = list(map(Term, typed.terms, typed.values))
    for count, (a, b) in enumerate(pairwise(terms), start=1):
        if not _close_link(a, b, typed.scope):
            return terms[:count]
    return terms


def _close_link(a: Term, b: Term, scope: Scope) -> bool:
    return equal(a.value, b.value) or _careful(a, b, scope)


def _careful(a: Term, b: Term, scope: Scope) -> bool:
    if is_rounding(b.node, b.value, a.value, scope):
        return True
    # In 1.5625^10 = 86.73 the decimal reports the calculation, and must do so rightly.
    reports = _is_decimal(b.node) and has_rounded_literal(b.node)
    return not reports and is_rounding(a.node, a.value, b.value, scope)


def _rough(a: Term, relation: Relation, b: Term, scope: Scope) -> bool:
    """After ≈, two digits are enough to make a true statement."""
    literals = [plain_literal(entry) for entry in _written_entries(b.node)]
    digits = [significant_digits(literal) for literal in literals if literal]
    return relation == "≈" and max(digits, default=0) >= 2 and rounds_to(a.value, b.node, scope)


def _written_entries(node: Node) -> tuple[Node, ...]:
    listed = isinstance(node, Grid | Vector) or (isinstance(node, Call) and node.function == "diag")
    return children(node) if listed else (node,)


def _is_decimal(node: Node) -> bool:
    literals = [plain_literal(entry) for entry in _written_entries(node)]
    return all(literals) and not all(literal and literal.text.isdigit() for literal in literals)


def _is_matrix(quantity: Quantity) -> bool:
    return isinstance(quantity, Matrix | ScaledIdentity)


def _complaint(a: Term, relation: Relation, b: Term) -> str:
    link = to_text(Chain((a.node, b.node), (relation,)))
    step = f"The step {link}" if len(link) <= _LONGEST_QUOTED else "One step of the chain"
    if _is_decimal(b.node):
        return f"{step} is false. A decimal must be rounded, to at least 3 significant digits."
    return f"{step} is false. Each = must join two equal things."

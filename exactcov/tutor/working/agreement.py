"""Whether two terms agree in working, where a student rounds freely and goes on from roundings."""

from dataclasses import dataclass, field

from flint import fmpq

from exactcov import exact
from exactcov.claims import Scope, definite, entries, evaluate, has_symbols, literal_value
from exactcov.claims.rounding import (
    has_rounded_literal,
    is_rounding,
    plain_literal,
    rounds_to,
    significant_digits,
)
from exactcov.exact import Matrix, Value
from exactcov.notation import Name, Neg, Node, Number, Relation, Sum, map_children, walk
from exactcov.tutor.marking.chains import LinkStatus, link_status
from exactcov.tutor.problem.page import shape
from exactcov.tutor.working.equations import ZERO
from exactcov.tutor.working.quantities import substituted
from exactcov.writing import can_be_written, express

MEANT = Name("#meant")  # stands for the exact value that a term is compared with
_LARGEST_RECALLED = 100  # nodes in a term that stands in for another


@dataclass(slots=True)
class Roundings:
    """The student's roundings so far: what each decimal stood for, and each name's decimals."""

    exact: dict[Node, Node] = field(default_factory=dict)
    first: dict[Node, Node] = field(default_factory=dict)  # a name's first term with decimals
    last: dict[Node, Node] = field(default_factory=dict)

    def status(self, left: Node, relation: Relation, right: Node, scope: Scope) -> LinkStatus:
        """With exact values if it can be, and otherwise with the student's own roundings."""
        if right == ZERO and isinstance(value := evaluate(left, scope), Matrix):
            return "true" if all(map(exact.is_zero, entries(value))) else "false"
        if right == ZERO and isinstance(left, Sum):  # no rounding is within 0.5% of 0
            *others, last = left.terms
            left, right = Sum(tuple(others)), Neg(last)
        status = link_status(left, relation, right, scope)
        if status == "false" and relation in ("=", "≈"):
            pairs = [(left, right)]
            for known in filter(None, (self.first, self.last, self.exact)):
                a = left if isinstance(left, Name) else substituted(left, known)
                pairs.append((a, right if plain_literal(right) else substituted(right, known)))
            if any(_roughly(a, relation, b, scope) for a, b in dict.fromkeys(pairs)):
                status = "rounded"
        return status

    def note_value(self, term: Node, value: Value) -> None:
        """The term is a decimal for this value."""
        if isinstance(value, Matrix) or not can_be_written(value):
            return
        if isinstance(term, Neg):
            self.note_value(term.operand, -value)
        elif _is_decimal(term) and len(list(walk(written := express(value)))) <= _LARGEST_RECALLED:
            self.exact[term] = written

    def note_name(self, name: str, terms: list[Node], scope: Scope) -> None:
        for known, term in ((self.first, terms[0]), (self.last, terms[-1])):
            recalled = substituted(term, known)
            nodes = list(walk(recalled))
            if len(nodes) <= _LARGEST_RECALLED and any(map(_is_decimal, nodes)):
                known[Name(name)] = in_numbers(recalled, scope)

    def forget(self, name: str) -> None:
        self.first.pop(Name(name), None)
        self.last.pop(Name(name), None)


def in_numbers(term: Node, scope: Scope) -> Node:
    names = [x for x in walk(term) if isinstance(x, Name) and x.text in scope]
    values = {x: scope[x.text] for x in names if not has_symbols(scope[x.text])}
    return substituted(term, {x: express(v) for x, v in values.items() if can_be_written(v)})


def _roughly(left: Node, relation: Relation, right: Node, scope: Scope) -> bool:
    """Unlike an answer, a line is true with few digits, so long as they are the right ones."""
    if link_status(left, relation, right, scope) != "false":
        return True
    a, b = definite(evaluate(left, scope)), definite(evaluate(right, scope))
    if shape(a) != shape(b) or has_symbols(a) or has_symbols(b):
        return False
    if (literal := plain_literal(right)) and significant_digits(literal):
        may_be_rounded = _is_decimal(literal) or relation == "≈"
        may_be_rounded |= significant_digits(literal) >= 3 and not (
            isinstance(a, fmpq) and a.q == 1
        )
        # The calculator may have kept more digits than were written on the left.
        is_carried = has_rounded_literal(right) and is_rounding(left, a, b, scope)
        return is_carried or (may_be_rounded and rounds_to(a, right, scope))
    loose = _halves_exact(right)
    return any(map(_is_decimal, walk(loose))) and rounds_to(a, loose, scope)


def _halves_exact(node: Node) -> Node:
    """In a formula, 0.5 and 2.5 are themselves, while 5.3 may stand for log(200)."""
    if isinstance(node, Number) and _is_decimal(node):
        digits = significant_digits(node)
        if digits < 2 or (digits == 2 and node.text.endswith("5")):
            return express(literal_value(node))
    return map_children(node, _halves_exact)


def _is_decimal(node: Node) -> bool:
    return isinstance(node, Number) and not node.text.isdigit()

"""Carried errors: what a part's answer would be, were the student's earlier answers right."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from exactcov.claims import (
    ScaledIdentity,
    Scope,
    definite,
    entries,
    evaluate,
    has_symbols,
    is_covariance,
    same_value,
)
from exactcov.errors import NoValue, TooLarge, Undecided
from exactcov.exact import Matrix, Value, is_zero
from exactcov.notation import Chain, Name, Node, formula
from exactcov.tutor import page
from exactcov.tutor.problem import Part, Problem


def is_trivial(value: Value) -> bool:
    """0, 1, -1 and I make a power, a logarithm or a product vanish, whatever the method."""
    if isinstance(value, Matrix):
        return all(map(is_zero, entries(value))) or same_value(value, ScaledIdentity(fmpq(1)))
    return any(same_value(value, fmpq(k)) for k in (0, 1, -1))


def can_be_carried(answer: Value, key: Value) -> bool:
    """A wrong answer is worked on only if it is the right kind of thing and leaves work to do."""
    if isinstance(answer, Matrix) != isinstance(key, Matrix) or is_trivial(answer):
        return False
    if isinstance(answer, Matrix) and isinstance(key, Matrix):
        return answer.shape == key.shape and (is_covariance(answer) or not is_covariance(key))
    return has_symbols(answer) == has_symbols(key)


def carried_values(problem: Problem, part: Part, own: Scope) -> Iterator[Value]:
    """Each formula that the solution or the definition gives for the part, on `own` answers."""
    scope = dict(own)
    earlier = [own[p.symbol] for p in page.earlier_parts(problem, part) if p.symbol]
    for method in _methods(problem, part, scope):
        with suppress(NoValue, TooLarge, Undecided):
            value = definite(evaluate(method, scope))
            if not is_trivial(value) and not any(same_value(value, x) for x in earlier):
                yield value


def _methods(problem: Problem, part: Part, scope: dict[str, Value]) -> Iterator[Node]:
    """Read off the steps. Names that they introduce are worked out again in `scope`."""
    for text in [*(step.claim for step in problem.steps), part.means]:
        if text and isinstance(claim := formula(text), Chain):
            with suppress(NoValue, TooLarge, Undecided):
                page.define(claim, scope)
            if claim.terms[0] == Name(part.symbol):
                for _, relation, term in claim.links():
                    if relation != "=":
                        break
                    yield term

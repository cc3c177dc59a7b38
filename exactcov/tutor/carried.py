"""Carried errors: what a part's answer would be, were the student's earlier answers right."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from flint import fmpq

from exactcov.claims import Scope, definite, evaluate, has_symbols, is_covariance, same_value
from exactcov.errors import ExactcovError
from exactcov.exact import Matrix, Value
from exactcov.notation import Chain, Name, Node, formula
from exactcov.tutor import page
from exactcov.tutor.problem import Part, Problem


def _trivial_like(value: Value) -> list[Value]:
    """0, 1, -1 and I make a power, a logarithm or a product vanish, whatever the method."""
    if not isinstance(value, Matrix):
        return [fmpq(0), fmpq(1), fmpq(-1)]
    rows, columns = value.shape
    return [value * 0, Matrix.identity(rows)] if rows == columns else [value * 0]


def can_be_carried(answer: Value, key: Value) -> bool:
    """A wrong answer is worked on only if it is the right kind of thing and leaves work to do."""
    if any(same_value(answer, trivial) for trivial in _trivial_like(key)):
        return False
    if isinstance(answer, Matrix) and isinstance(key, Matrix):
        return is_covariance(answer) or not is_covariance(key)
    return has_symbols(answer) == has_symbols(key)


def carried_values(problem: Problem, part: Part, own: Scope) -> Iterator[Value]:
    """Each formula that the solution or the definition gives for the part, on `own` answers."""
    if part.kind == "value":
        free = _free_values(problem, part, own)
        for value in _method_values(problem, part, own):
            if not any(same_value(value, x) for x in free):
                yield value


def shortcuts(problem: Problem, part: Part, own: Scope, wrong: Iterable[str]) -> Iterator[Value]:
    """Answers that take no work. A carried one must differ from them in the digits it shows, or
    an earlier answer of 1e-9 would do what one of 0 may not."""
    yield from _free_values(problem, part, own)
    for name in wrong:
        for trivial in _trivial_like(own[name]):
            yield from _method_values(problem, part, {**own, name: trivial})


def _free_values(problem: Problem, part: Part, own: Scope) -> list[Value]:
    """The trivial values, and the earlier answers copied."""
    key = own[part.symbol]
    earlier = [own[p.symbol] for p in page.earlier_parts(problem, part) if p.symbol]
    return _trivial_like(key) + [x for x in earlier if page.shape(x) == page.shape(key)]


def _method_values(problem: Problem, part: Part, own: Scope) -> Iterator[Value]:
    """A formula is passed over if it, or a name that it needs, has no value on these answers."""
    scope = dict(own)
    for method in _methods(problem, part, scope):
        with suppress(ExactcovError):
            yield definite(evaluate(method, scope))


def _methods(problem: Problem, part: Part, scope: dict[str, Value]) -> Iterator[Node]:
    """Read off the steps. Names that they introduce are worked out again in `scope`."""
    for text in [*(step.claim for step in problem.steps), part.means]:
        if text and isinstance(claim := formula(text), Chain):
            with suppress(ExactcovError):
                page.define(claim, scope)
            if claim.terms[0] == Name(part.symbol):
                for _, relation, term in claim.links():
                    if relation != "=":
                        break
                    yield term

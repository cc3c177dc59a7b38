"""Carried errors: what a part's answer would be, were the student's earlier answers right.

A student who could choose the earlier answer could choose one that leaves nothing to do. So it
must be the kind of thing asked for, and leave the work. A named slip is not chosen, and is exempt.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from flint import fmpq

from exactcov.claims import (
    Ledger,
    Scope,
    definite,
    entries,
    evaluate,
    has_symbols,
    holds,
    is_covariance,
    same_value,
)
from exactcov.claims.arithmetic import is_diagonal
from exactcov.claims.definitions.geometry import is_spherical
from exactcov.claims.kinds import kind_of_thing
from exactcov.claims.rounding import is_near
from exactcov.errors import ExactcovError
from exactcov.exact import Matrix, Value, equal
from exactcov.notation import Chain, Index, Name, Node, Number, formula, walk
from exactcov.tutor.marking.chains import Term
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part, ProblemText


@dataclass(slots=True)
class Earlier:
    """The student's answers so far that are not the keys, by symbol."""

    rounded: dict[str, Value] = field(default_factory=dict)
    wrong: dict[str, Value] = field(default_factory=dict)  # those that may be worked on
    meant: dict[str, Value] = field(default_factory=dict)  # what these are, before any rounding
    invented: bool = False  # whether one is neither a named slip nor follows from such slips

    def keep(self, part: Part, typed: Value, meant: Value | None, *, forced: bool) -> None:
        self.meant[part.symbol] = meant = typed if meant is None else meant
        self.wrong[part.symbol] = meant if _is_trivial(typed) else typed  # 1 is no rounding of 1.1
        self.invented |= not forced

    def readings(self, solved: Scope) -> Iterator[tuple[Scope, bool]]:
        """The values that the student may have gone on from, and whether named slips force them."""
        if self.meant:
            yield {**solved, **self.meant}, not self.invented
        if self.wrong != self.meant:
            yield {**solved, **self.wrong}, False
        if self.rounded:
            yield {**solved, **self.rounded, **self.wrong}, False


def can_be_carried(answer: Term, part: Part, solved: Scope, *, is_slip: bool) -> bool:
    """A wrong answer is worked on only if it is the right kind of thing and leaves work to do.

    `is_slip` says that it is a named slip, made on top of an earlier error.
    """
    value, key = answer.value, solved[part.symbol]
    if has_symbols(value) != has_symbols(key) or _is_trivial(value):
        return False
    if isinstance(value, Matrix) and isinstance(key, Matrix):
        if is_spherical(value) and not is_spherical(key):
            return False
        if _has_lost_its_tilt(value, key) and not (is_slip or _misses_one_entry(value, key)):
            return False
        if is_covariance(key) and not is_covariance(value):
            return False
    kind = kind_of_thing(formula(part.means), part.symbol, solved) if part.means else ()
    scope = {**solved, part.symbol: value}
    return all(holds(x, scope) or _is_excused(x, answer, is_slip, scope) for x in kind)


def _is_excused(statement: Node, answer: Term, is_slip: bool, scope: Scope) -> bool:
    """An equation such as det(A) = 1 survives neither rounding nor a named slip."""
    if not (isinstance(statement, Chain) and statement.relations == ("=",)):
        return False
    has_decimals = any(isinstance(x, Number) and "." in x.text for x in walk(answer.node))
    left, right = (definite(evaluate(side, scope)) for side in statement.terms)
    return is_slip or (has_decimals and is_near(left, right))


def _misses_one_entry(value: Matrix, key: Matrix) -> bool:
    """Leaving rounding aside, and counting an entry and its mirror image as one."""
    rows, columns = key.shape
    places = [(i, j) for i in range(rows) for j in range(columns)]
    return len({frozenset(at) for at in places if not is_near(value[at], key[at])}) == 1


def _has_lost_its_tilt(value: Value, key: Value) -> bool:
    if not (isinstance(value, Matrix) and isinstance(key, Matrix)):
        return False
    return is_diagonal(value) and not is_diagonal(key)


def _trivial_like(value: Value) -> list[Value]:
    """0, 1, -1 and I make a power, a logarithm or a product vanish, whatever the method."""
    if not isinstance(value, Matrix):
        return [fmpq(0), fmpq(1), fmpq(-1)]
    rows, columns = value.shape
    return [value * 0, Matrix.identity(rows)] if rows == columns else [value * 0]


def _is_trivial(value: Value) -> bool:
    return any(same_value(value, trivial) for trivial in _trivial_like(value))


def is_free(value: Value, problem: ProblemText, part: Part, own: Scope) -> bool:
    """Whether this answer to the part could be written down without doing its work."""
    return _has_lost_its_tilt(value, own[part.symbol]) or any(
        same_value(value, x) for x in _free_values(problem, part, own)
    )


def carried_values(
    problem: ProblemText, part: Part, own: Scope, solved: Scope | None
) -> Iterator[Value]:
    """Each formula that the solution or the definition gives for the part, on `own` answers.

    Given the `solved` problem, those that leave out some of its work are passed over.
    """
    if part.kind == "value":
        for method, value, scope in _worked(problem, part, own):
            if solved is None or not (
                is_free(value, problem, part, own) or _vanishes(method, scope, problem, solved)
            ):
                yield value


def shortcuts(problem: ProblemText, part: Part, own: Scope, earlier: Earlier) -> Iterator[Value]:
    """Answers that take no work. A carried one must differ from them in the digits it shows, or
    an earlier answer of 1e-9 would do what one of 0 may not."""
    yield from _free_values(problem, part, own)
    for name in earlier.wrong:
        for trivial in _trivial_like(own[name]):
            yield from (value for _, value, _ in _worked(problem, part, {**own, name: trivial}))


def _free_values(problem: ProblemText, part: Part, own: Scope) -> list[Value]:
    """The trivial values, and the earlier answers copied. A given matrix may be copied too, but
    a number meets a given one too often by chance."""
    key = own[part.symbol]
    names = [p.symbol for p in page.earlier_parts(problem, part) if p.symbol]
    names += list(problem.givens) if isinstance(key, Matrix) else []
    return _trivial_like(key) + [own[x] for x in names if page.shape(own[x]) == page.shape(key)]


def _vanishes(method: Node, scope: Scope, problem: ProblemText, solved: Scope) -> bool:
    """Whether a term of the method is 0 on the student's answers alone, as log(v/v_1) can be."""
    true = _with_step_names(problem, solved)

    def is_zero(node: Node, scope: Scope) -> bool:
        return all(equal(x, fmpq(0)) for x in entries(definite(evaluate(node, scope))))

    for node in walk(method):
        with suppress(ExactcovError):
            if not isinstance(node, Index) and is_zero(node, scope) and not is_zero(node, true):
                return True
    return False


def _worked(problem: ProblemText, part: Part, own: Scope) -> Iterator[tuple[Node, Value, Scope]]:
    """A formula is passed over if it, or a name that it needs, has no value on these answers."""
    scope = _with_step_names(problem, own)
    for text in [*(step.claim for step in problem.steps), part.means]:
        if isinstance(claim := text and formula(text), Chain):
            for _, relation, term in claim.links():
                if claim.terms[0] != Name(part.symbol) or relation != "=":
                    break
                with suppress(ExactcovError):
                    yield term, definite(evaluate(term, scope)), scope


def _with_step_names(problem: ProblemText, answers: Scope) -> Scope:
    """With the names that the steps introduce, worked out again on these answers."""
    scope = Ledger()
    scope.update(answers)
    for step in problem.steps:
        if step.claim:
            with suppress(ExactcovError):
                page.define(formula(step.claim), scope)
    return scope

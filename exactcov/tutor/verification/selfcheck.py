"""The self-check: every given, key, step and option of a problem, decided from its text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from flint import fmpq

from exactcov.claims import (
    Ledger,
    Scope,
    belongs,
    definite,
    first_false_link,
    holds,
    is_covariance,
    is_general,
    related,
    same_value,
)
from exactcov.errors import ExactcovError, NoValue, Undecided, VerificationError
from exactcov.exact import Matrix, Value, work_limit
from exactcov.notation import Chain, Name, Node, formula, to_text
from exactcov.tutor.marking.choices import chosen, spelled
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Option, Part, Picture, ProblemText, Step
from exactcov.tutor.verification import unsourced
from exactcov.tutor.verification.figures import passages
from exactcov.tutor.verification.sources import add_data, is_sourced, require_sources
from exactcov.tutor.verification.structure import (
    require_distinct_names,
    require_found,
    require_well_formed,
)
from exactcov.writing import express, express_rounded, fill

type Check = tuple[str, Callable[[], None]]  # where, and what raises if it is wrong there

MOST_WORK = 10  # for a whole problem, in multiples of what one check or one answer may take


@dataclass(frozen=True, slots=True)
class Failure:
    where: str
    message: str
    refuted: bool = field(default=False, compare=False)  # rather than beyond the checker

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


def verify(problem: ProblemText) -> list[Failure]:
    """Everything in the problem that is false, unreadable or undecided. Empty means proved."""
    scope = Ledger()
    # Nothing else can be decided until the givens and keys have values.
    if failures := _failures(_readings(problem, scope)):
        return failures
    # A spoilt step may leave a gap as well, which is no second fault.
    return _failures(_checks(problem, scope)) or _failures(_arrivals(problem))


def _failures(checks: Iterator[Check]) -> list[Failure]:
    failures: list[Failure] = []
    work = 0.0
    for where, check in checks:
        if work > MOST_WORK:
            return [*failures, Failure(where, "the problem takes too much work to check.")]
        try:
            with (limit := work_limit()):
                check()
        except Undecided as error:
            failures.append(Failure(where, f"neither proved nor refuted. {error}"))
        except ExactcovError as error:
            failures.append(Failure(where, str(error), isinstance(error, VerificationError)))
        work += limit.used
    return failures


def _readings(problem: ProblemText, scope: dict[str, Value]) -> Iterator[Check]:
    def read_key(part: Part) -> None:
        if not part.answer:  # its author left it to the steps
            require_found(problem, part)
        scope[part.symbol] = page.key_of(part, givens, scope)
        page.names_for(part)

    yield "givens", partial(require_distinct_names, problem)
    for part in problem.parts:
        yield f"part {part.name}", partial(require_well_formed, part)
    yield "givens", lambda: scope.update(page.given_scope(problem))
    givens = dict(scope)
    for part in problem.parts:
        if part.symbol:
            yield f"key of part {part.name}", partial(read_key, part)


def _checks(problem: ProblemText, scope: dict[str, Value]) -> Iterator[Check]:
    yield "prompt", partial(_prose, scope, problem.prompt)
    for number, step in enumerate(problem.steps, 1):
        yield f"step {number}", partial(_step, step, scope)
    for number, picture in enumerate(problem.pictures, 1):
        yield f"picture {number}", partial(_picture, picture, scope)
    for part in problem.parts:
        texts = [("", part.question), *(("hints of ", hint) for hint in part.hints)]
        texts += [(f"slip {slip.name} of ", slip.feedback) for slip in part.slips]
        for role, passage in texts:
            if "$" in passage:
                yield f"{role}part {part.name}", partial(_prose, scope, passage)
        if part.kind == "choice":
            yield from _choice(problem, part, scope)
        else:
            yield f"key of part {part.name}", partial(_key, problem, part, scope)
    yield "conclusion", partial(_prose, scope, problem.conclusion)
    yield from _figures(problem, scope) if is_sourced(problem) else unsourced.checks(problem)


def _arrivals(problem: ProblemText) -> Iterator[Check]:
    if (sourced := is_sourced(problem)) or unsourced.is_generated(problem):
        for part in problem.parts:
            if part.symbol or (sourced and not part.stepless):
                yield f"part {part.name}", partial(require_found, problem, part)


def _figures(problem: ProblemText, scope: dict[str, Value]) -> Iterator[Check]:
    """These come last, so that nothing that students read can use a datum's name."""
    yield "data", partial(add_data, problem, scope)
    for number, tie in enumerate(problem.ties, 1):
        yield f"tie {number}", partial(_tie, problem, tie, scope)
    for passage in passages(problem):
        if passage.figures or passage.field in passage.sources:
            yield passage.where, partial(require_sources, passage, scope)


def _tie(problem: ProblemText, tie: str, scope: Scope) -> None:
    decided = [*(step.claim for step in problem.steps), *(part.means for part in problem.parts)]
    if to_text(statement := fill(tie, scope)) not in decided:
        require(statement, scope)


def require(statement: Node, scope: Scope) -> None:
    """Raise unless the statement is proved, saying which link fails and how."""
    if not isinstance(statement, Chain):
        if not holds(statement, scope):
            raise VerificationError(f"{to_text(statement)} is false.")
    elif link := first_false_link(statement, scope):
        claim = to_text(Chain((link.left, link.right), (link.relation,)))
        sides = [("left", link.left, link.left_value), ("right", link.right, link.right_value)]
        values = [
            f"the {side} side is {to_text(tree)}"
            for side, term, value in sides
            if (tree := _written(definite(value))) != term
        ]
        raise VerificationError(f"{claim} is false{': ' * bool(values)}{' and '.join(values)}.")


def _written(value: Value) -> Node:
    try:
        return express(value)
    except NoValue:  # it has no formula
        return express_rounded(value, 20)


def _prose(scope: Scope, *passages: str) -> None:
    for passage in passages:
        for statement in page.assertions(passage):
            require(statement, scope)


def _step(step: Step, scope: dict[str, Value]) -> None:
    if step.claim is not None:
        page.define(claim := formula(step.claim), scope)
        require(claim, scope)
    _prose(scope, step.why)


def _key(problem: ProblemText, part: Part, scope: Scope) -> None:
    """True steps can solve the wrong problem, so the key must also meet its definition."""
    texts = [condition.claim for condition in part.conditions] + [part.means or ""]
    if not any(part.symbol in page.mentioned(text) for text in texts if text):
        raise VerificationError("the part has no definition (`means`) to check its key against.")
    borrowed = scope.keys() - page.stated_names(problem)  # from the steps, which it is to test
    for text in filter(None, texts):
        for name in sorted(borrowed & page.mentioned(text)):
            raise VerificationError(f"the definition uses {name}, which only the solution defines.")
        require(formula(text), scope)
    if part.exact:
        require(Chain((Name(part.symbol), formula(part.answer)), ("≈",)), scope)


def _picture(picture: Picture, scope: Scope) -> None:
    if not related(page.value(picture.level, {}), ">", fmpq(0)):
        raise VerificationError("the level of a contour must be positive.")
    for name, text in (picture.covariances | picture.points).items():
        drawn = page.value(text, {})
        if name not in scope or not same_value(drawn, scope[name]):
            raise VerificationError(f"what is drawn as {name} is not the problem's {name}.")
        shape = (2, 2) if name in picture.covariances else (2, 1)
        if not isinstance(drawn, Matrix) or drawn.shape != shape:
            raise VerificationError(f"{name} cannot be drawn in the plane.")
        if name in picture.covariances and not is_covariance(drawn):
            raise VerificationError(f"{name} is not a covariance.")


def _choice(problem: ProblemText, part: Part, scope: Scope) -> Iterator[Check]:
    right: dict[str, bool] = {}

    def decide(option: Option) -> None:
        _prose(scope, option.text, option.why)
        right[option.letter] = _is_right(problem, option, scope)

    def key() -> None:
        letters = frozenset(letter for letter in right if right[letter])
        if chosen(part) != letters:
            found = spelled(letters)
            raise VerificationError(f"the key is {part.answer}, but the right options are {found}.")
        if not part.several and len(letters) != 1:
            raise VerificationError(f"one option must be right, and {len(letters)} are.")

    for option in part.options:
        yield f"option {option.letter} of part {part.name}", partial(decide, option)
    if len(right) == len(part.options):
        yield f"key of part {part.name}", key


def _is_right(problem: ProblemText, option: Option, scope: Scope) -> bool:
    if option.claim is None:
        return option.held
    shown = option.text.removeprefix("$?").removesuffix("$")
    if len(shown) == len(option.text) - 3 and "$" not in shown and shown != option.claim:
        raise VerificationError(f"the option shows {shown}, but its evidence is for another claim.")
    claim = formula(option.claim)
    if option.counterexample:
        _counterexample(problem, option, claim)
        return False
    if holds(claim, scope):
        return True
    if is_general(claim, scope):
        raise VerificationError(f"{option.claim} does not always hold; it needs a counterexample.")
    return False


def counterexample_scope(problem: ProblemText, counterexample: dict[str, str]) -> dict[str, Value]:
    """The givens at particular values of the unknowns, which must meet the premises."""
    values = {name: page.value(text, {}) for name, text in counterexample.items()}
    for name, value in values.items():
        if name not in problem.unknowns:
            raise VerificationError(f"the counterexample sets {name}, which is not an unknown.")
        if not belongs(value, domain := problem.unknowns[name]):
            raise VerificationError(f"the counterexample's {name} is not in the domain {domain}.")
    return page.given_scope(problem, values)


def _counterexample(problem: ProblemText, option: Option, claim: Node) -> None:
    scope = counterexample_scope(problem, option.counterexample)
    if is_general(claim, scope):
        raise VerificationError("the counterexample must give every unknown of the claim a value.")
    if holds(claim, scope):
        raise VerificationError(f"{option.claim} holds at its supposed counterexample.")
    if option.refutation is not None:
        require(formula(option.refutation), scope)

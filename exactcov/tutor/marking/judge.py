"""One typed answer against one value: the verdict, and what to say about it."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from numbers import Rational, Real
from typing import Literal

from exactcov.claims import Scope
from exactcov.claims.rounding import is_close, is_rounding
from exactcov.errors import ExactcovError, InputError, Undecided, Unreadable
from exactcov.exact import Matrix, Value, equal, work_limit
from exactcov.notation import Node
from exactcov.tutor.marking.answer_labels import require_plausible
from exactcov.tutor.marking.answer_terms import Typed, evaluate_typed, read_due
from exactcov.tutor.marking.chains import false_link, offered_terms
from exactcov.tutor.marking.expected import expected_value
from exactcov.tutor.marking.verdict import Verdict

type Closeness = Literal["correct", "rounded", "close", "incorrect"]

_VERDICTS: dict[Closeness, Verdict] = {  # from best to worst
    "correct": Verdict("correct", "This is exactly right."),
    "rounded": Verdict("rounded", "This is a good rounding of the exact value."),
    "close": Verdict(
        "incorrect",
        "This is close, but not right. Give the exact value, or more digits: keep them all while "
        "you work, and round (do not cut off) to at least 3 significant digits at the end.",
    ),
    "incorrect": Verdict("incorrect", "This is not the right value."),
}
_UNDECIDED = "This was neither proved right nor proved wrong, so a person should look at it."


def check(answer: str, expected: object) -> Verdict:
    """Mark typed text against an expected value, given as text or as a number.

    Names in `expected`, such as p, stand for any positive numbers, and the answer may use them.

    >>> [check(answer, "256/81").verdict for answer in ("(4/3)^4", "3.16", "3.2", "3 or 4")]
    ['correct', 'rounded', 'incorrect', 'unreadable']
    """
    if not isinstance(answer, str):
        raise InputError(f"An answer is the text that was typed, not {type(answer).__name__}.")
    target, scope = expected_value(expected)

    def marked(typed: Typed) -> Verdict:
        if (verdict := judge(typed, target)).verdict != "incorrect":
            in_decimals = _has_decimals(answer) and _has_decimals(expected)
            require_plausible(typed.labels, target, in_decimals=in_decimals)
        return verdict

    def against_target(reading: Node) -> Verdict:
        verdict = guarded(lambda: marked(evaluate_typed(answer, reading, scope, target)))
        return replace(verdict, reading=reading)

    return guarded(lambda: against_target(read_due(answer, scope, target)))


def _has_decimals(written: object) -> bool:
    if isinstance(written, str):
        return bool(re.search(r"\d[.,]\d", written))
    return isinstance(written, Real | Decimal) and not isinstance(written, Rational)


def guarded(marking: Callable[[], Verdict]) -> Verdict:
    """Mark under the work limit. What cannot be read, or settled, gets a verdict too."""
    try:
        with work_limit():
            return marking()
    except Undecided:
        return Verdict("undecided", _UNDECIDED)
    except InputError as error:
        position = error.position if isinstance(error, Unreadable) else None
        return Verdict("unreadable", str(error), position=position or 0)


def judge(typed: Typed, target: Value) -> Verdict:
    """Every link must hold, and the best term gives the verdict."""
    terms = list(zip(typed.terms, typed.values, strict=True))
    found = [closeness(term, value, target, typed.scope) for term, value in terms]
    # Terms that are each right agree with one another as well as their digits allow.
    if len(terms) > 1 and not set(found) <= {"correct", "rounded"}:
        if complaint := false_link(typed):
            return Verdict("incorrect", complaint, typed.reading)
        found = found[: len(offered_terms(typed))]
    best = next(level for level in _VERDICTS if level in found)
    feedback = _VERDICTS[best].feedback
    if best == "incorrect" and isinstance(target, Matrix):
        feedback = "At least one entry is not right."
    return Verdict(_VERDICTS[best].verdict, feedback, typed.reading)


def closeness(term: Node, value: Value, target: Value, scope: Scope) -> Closeness:
    """How near a term comes. `value` is its exact value, in the shape of the target."""
    if equal(value, target):
        return "correct"
    if is_rounding(term, value, target, scope):
        return "rounded"
    try:
        return "close" if is_close(term, value, target, scope) else "incorrect"
    except ExactcovError:  # it is proved wrong already, and only the advice is lost
        return "incorrect"

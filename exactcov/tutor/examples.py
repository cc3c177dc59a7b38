"""Marking an example: any answer that meets the conditions is right."""

from collections.abc import Iterator
from contextlib import suppress

from exactcov.claims import Scope, evaluate, fill_prose, holds
from exactcov.claims.rounding import has_rounded_literal
from exactcov.errors import ExactcovError, NoValue
from exactcov.exact import Value
from exactcov.notation import formula, prose_to_unicode
from exactcov.tutor.judge import closeness
from exactcov.tutor.links import Term, false_link, offered_terms
from exactcov.tutor.problem import Condition, Part
from exactcov.tutor.typed import Typed, fitted
from exactcov.tutor.unrounding import unrounded
from exactcov.tutor.verdict import Verdict


def judge_example(part: Part, typed: Typed, solved: Scope) -> Verdict:
    if complaint := false_link(typed):
        return Verdict("incorrect", complaint)
    offered = offered_terms(typed)
    scopes = [{**solved, part.symbol: value} for _, value in offered]
    unmet = [first_unmet(part, scope) for scope in scopes]
    if not (unmet[0] and all(unmet)):
        return Verdict("correct", "This meets every condition.")
    meant = [{**solved, part.symbol: x} for term in offered for x in witnesses(part, term, solved)]
    if not all(first_unmet(part, scope) for scope in meant):
        return Verdict("rounded", "This is a good rounding of an example that works.")
    if meant and (failed := first_unmet(part, meant[0])) and failed != unmet[0]:
        return Verdict("incorrect", _feedback(failed, meant[0]))  # not that 0.707 is no sqrt(2)/2
    return Verdict("incorrect", _feedback(unmet[0], scopes[0]))


def first_unmet(part: Part, scope: Scope) -> Condition | None:
    for condition in part.conditions:
        with suppress(NoValue):
            if holds(formula(condition.claim), scope):
                continue
        return condition
    return None


def witnesses(part: Part, typed: Term, solved: Scope) -> Iterator[Value]:
    """Exact values of which the term is proved to be a careful rounding."""
    if not has_rounded_literal(typed.node):
        return
    for guess in unrounded(typed, solved[part.symbol]):
        with suppress(NoValue):
            witness = fitted(evaluate(guess, solved), typed.value)
            if closeness(typed.node, typed.value, witness, solved) == "rounded":
                yield witness


def _feedback(condition: Condition, scope: Scope) -> str:
    try:
        return prose_to_unicode(fill_prose(condition.feedback, scope))
    except ExactcovError:  # the failure is proved, though this value cannot be shown
        return f"This does not meet the condition {condition.claim}."

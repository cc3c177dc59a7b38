"""Marking an example: any answer that meets the conditions is right."""

from contextlib import suppress

from exactcov.claims import Scope, evaluate, fill_prose, holds
from exactcov.errors import ExactcovError, NoValue
from exactcov.exact import Value
from exactcov.notation import Node, formula, prose_to_unicode
from exactcov.tutor.judge import closeness
from exactcov.tutor.links import false_link, offered_terms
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
    if any(_rounds_an_example(part, term, value, solved) for term, value in offered):
        return Verdict("rounded", "This is a good rounding of an example that works.")
    return Verdict("incorrect", _feedback(unmet[0], scopes[0]))


def first_unmet(part: Part, scope: Scope) -> Condition | None:
    for condition in part.conditions:
        with suppress(NoValue):
            if holds(formula(condition.claim), scope):
                continue
        return condition
    return None


def _rounds_an_example(part: Part, term: Node, value: Value, solved: Scope) -> bool:
    for guess in unrounded(term, solved[part.symbol]):
        with suppress(NoValue):
            witness = fitted(evaluate(guess, solved), value)
            valid = not first_unmet(part, {**solved, part.symbol: witness})
            if valid and closeness(term, value, witness, solved) == "rounded":
                return True
    return False


def _feedback(condition: Condition, scope: Scope) -> str:
    try:
        return prose_to_unicode(fill_prose(condition.feedback, scope))
    except ExactcovError:  # the failure is proved, though this value cannot be shown
        return f"This does not meet the condition {condition.claim}."

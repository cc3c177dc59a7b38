"""Marking an example: any answer that meets the conditions is right, or a rounding of one."""

from contextlib import suppress
from itertools import chain
from operator import mul

from exactcov.claims import Scope, entries, has_symbols, holds
from exactcov.claims.rounding import Interval, is_rounding, spans_of
from exactcov.errors import ExactcovError, NoValue, TooLarge, Undecided
from exactcov.exact import Matrix, Value, enclose, total
from exactcov.notation import formula, prose_to_unicode
from exactcov.tutor.marking.answer_terms import Typed
from exactcov.tutor.marking.chains import Term, false_link, offered_terms
from exactcov.tutor.marking.verdict import Verdict
from exactcov.tutor.problem.problem_text import Condition, Part
from exactcov.writing import fill_prose

_ROUNDED = Verdict("rounded", "This is a good rounding of an example that works.")


def judge_example(part: Part, typed: Typed, solved: Scope) -> Verdict:
    if complaint := false_link(typed):
        return Verdict("incorrect", complaint)
    offered = offered_terms(typed)
    scopes = [{**solved, part.symbol: value} for _, value in offered]
    unmet = [first_unmet(part, scope) for scope in scopes]
    if not (unmet[0] and all(unmet)):
        return Verdict("correct", "This meets every condition.")
    failed = []
    for term in offered:
        if is_rounding(*term, solved[part.symbol], solved) and not first_unmet(part, solved):
            return _ROUNDED
        failed += [_first_unmet_within(part, spans, solved) for spans in _readings(term, solved)]
        if None in failed:
            return _ROUNDED
    furthest = max(filter(None, failed), key=part.conditions.index, default=unmet[0])
    return Verdict("incorrect", _feedback(furthest, scopes[0]))


def signed_like(key: Value, answer: Value) -> Value:
    """The key, with each column turned round if the answer's points the other way."""
    if not (isinstance(key, Matrix) and isinstance(answer, Matrix)) or has_symbols(answer):
        return key
    pairs = zip(key.T.rows, answer.T.rows, strict=True)
    overlaps = (enclose(total(map(mul, *pair)), 64) for pair in pairs)
    return key * Matrix.diag(-1 if overlap < 0 else 1 for overlap in overlaps)


def first_unmet(part: Part, scope: Scope) -> Condition | None:
    for condition in part.conditions:
        with suppress(NoValue):
            if holds(formula(condition.claim), scope):
                continue
        return condition
    return None


def unrounded(part: Part, term: Term, solved: Scope) -> Value:
    """An exact example of which the term is a rounding; if none is found, the term's own value."""
    from exactcov.claims.intervals.conditions import exact_within  # it imports NumPy

    claims = [formula(condition.claim) for condition in part.conditions]
    key = solved[part.symbol]
    found = chain(
        [key] if is_rounding(*term, key, solved) else [],
        *(exact_within(claims, part.symbol, spans, solved) for spans in _readings(term, solved)),
    )
    return next((x for x in found if not first_unmet(part, {**solved, part.symbol: x})), term.value)


def _readings(term: Term, scope: Scope) -> list[list[Interval]]:
    """The intervals that the entries may stand for: with noise such as 1.11e-16 as 0, and not."""
    if has_symbols(term.value):
        return []
    cleaned, literal = (spans_of(*term, scope, noise=noise) for noise in (True, False))
    exactly = [(x, x) for x in entries(term.value)]
    readings = [cleaned] if cleaned == literal else [cleaned, literal]
    return [spans for spans in readings if spans != exactly]


def _first_unmet_within(part: Part, spans: list[Interval], solved: Scope) -> Condition | None:
    """The first condition that no value in the intervals is seen to meet with those before it."""
    from exactcov.claims.intervals.conditions import judge_within  # it imports NumPy

    claims = [formula(condition.claim) for condition in part.conditions]
    try:
        if (whole := judge_within(claims, part.symbol, spans, solved)) == "met":
            return None
        for count, condition in enumerate(part.conditions[:-1], start=1):
            if judge_within(claims[:count], part.symbol, spans, solved) in ("blurred", "failed"):
                return condition
    except TooLarge:
        whole = "undecided"  # the work was ours, and no fault of the answer
    if whole == "undecided":
        raise Undecided("These decimals were neither shown to round an example nor refuted.")
    return part.conditions[-1]


def _feedback(condition: Condition, scope: Scope) -> str:
    try:
        return prose_to_unicode(fill_prose(condition.feedback, scope))
    except ExactcovError:  # the failure is proved, though this value cannot be shown
        return f"This does not meet the condition {condition.claim}."

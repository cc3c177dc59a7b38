"""Holding each figure to its source: a template whose holes name values that the checker uses.

Those are the givens, the keys, the steps' names and the problem's `data`. A datum in turn must
occur in something that is decided: a tie, an option's claim or a condition.
"""

from collections.abc import Iterator
from contextlib import suppress

from exactcov.claims import CONSTANTS, Scope, evaluate, is_statement, same_value
from exactcov.errors import InputError, VerificationError
from exactcov.exact import Value, spend
from exactcov.notation import Node, children, formula, names_in, to_text, walk, with_children
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.verification.figures import NUMERAL, Passage, is_incidental, passages
from exactcov.writing import fill
from exactcov.writing.templates import names_shown


def is_sourced(problem: ProblemText) -> bool:
    """Any trace of sources commits a problem to all of them."""
    if problem.data is not None or problem.ties:
        return True
    return any(passage.sources for passage in passages(problem))


def add_data(problem: ProblemText, scope: dict[str, Value]) -> None:
    values = {name: page.value(text, scope) for name, text in (problem.data or {}).items()}
    for name in values:
        if name in scope or name in CONSTANTS:
            raise VerificationError(f"{name} already names something else.")
    scope |= values
    for name in sorted(values.keys() - set(_tied_names(problem))):
        raise VerificationError(f"nothing that is checked uses {name}.")


def _tied_names(problem: ProblemText) -> Iterator[str]:
    for template in problem.ties:
        yield from names_shown(template)
    for passage in passages(problem):
        if passage.field == "claim":
            for template in passage.sources.get("claim", ()):
                yield from names_shown(template)


def require_sources(passage: Passage, scope: Scope) -> None:
    figures, sources = passage.figures, list(passage.sources.get(passage.field, ()))
    if len(figures) == len(sources):
        for figure, source in zip(figures, sources, strict=True):
            if not agrees(passage, figure, source, scope):
                due = _due(passage, source, scope)
                raise VerificationError(f"it has {_plain(figure)}, but its source gives {due}.")
        return
    # It was reworded. An explanation may have lost figures, but nothing may have gained one.
    for figure in figures:
        spend(len(sources))
        if found := next((s for s in sources if agrees(passage, figure, s, scope)), None):
            sources.remove(found)
        elif passage.is_formula or not is_incidental(figure):
            raise VerificationError(f"it has {_plain(figure)}, which has no source.")
    for source in sources:
        if passage.decides and not is_incidental(source):
            raise VerificationError(f"it no longer has {_due(passage, source, scope)}.")


def agrees(passage: Passage, figure: str, source: str, scope: Scope) -> bool:
    """Whether a figure is what its source gives, however its numbers are written."""
    if figure == source:
        return True
    if not all(passage.is_formula or _is_mathematics(text) for text in (figure, source)):
        return figure.casefold() == source.casefold()
    if "{" in figure:  # feedback, whose holes are for the student's answer
        return False
    shown, due = formula(figure.strip("$")), fill(source.strip("$"), scope)
    if _alike(shown, due):
        return True
    return passage.field in ("formula", "level") and _equal(shown, due, scope)


def _is_mathematics(text: str) -> bool:
    return text.startswith(("$", "{")) or bool(NUMERAL.fullmatch(text))


def _alike(a: Node, b: Node) -> bool:
    if a == b:
        return True
    if _is_number(a) and _is_number(b):
        return _equal(a, b, {})
    ours, theirs = children(a), children(b)
    same_kind = type(a) is type(b) and len(ours) == len(theirs) and with_children(a, theirs) == b
    return same_kind and all(map(_alike, ours, theirs))


def _is_number(node: Node) -> bool:
    return names_in(node) <= CONSTANTS.keys() and not any(map(is_statement, walk(node)))


def _equal(a: Node, b: Node, scope: Scope) -> bool:
    with suppress(InputError):
        return same_value(evaluate(a, scope), evaluate(b, scope))
    return False


def _due(passage: Passage, source: str, scope: Scope) -> str:
    if "{" in source and passage.field != "feedback":
        return to_text(fill(source.strip("$"), scope))
    return _plain(source)


def _plain(figure: str) -> str:
    return figure.strip("$").removeprefix("?")

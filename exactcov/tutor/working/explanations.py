"""Why a line is false, in words that never give away a key."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from exactcov import exact
from exactcov.claims import (
    CONSTANTS,
    ELEMENTARY,
    Scope,
    definite,
    entries,
    evaluate,
    has_symbols,
    same_value,
)
from exactcov.claims.rounding import has_rounded_literal, is_close, is_near, plain_literal
from exactcov.errors import ExactcovError
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Grid,
    Name,
    Node,
    children,
    formula,
    names_in,
    prose_to_unicode,
    to_text,
    to_unicode,
    walk,
)
from exactcov.tutor.marking.answers import mark
from exactcov.tutor.marking.chains import link_status
from exactcov.tutor.marking.verdict import Verdict
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.working.agreement import MEANT, in_numbers
from exactcov.tutor.working.meanings import Glossary, Sense, listed
from exactcov.tutor.working.quantities import rule_for
from exactcov.writing import can_be_written, express, express_rounded

_CLOSE = "It is close: keep more digits, and round them rightly."


def marked(glossary: Glossary, part: Part, term: Node, scope: Scope) -> Verdict:
    """As an answer, once it is worked out. Decimals stay as they were written."""
    term = in_numbers(term, scope)
    text = to_text(term)
    if "." not in text and can_be_written(value := definite(evaluate(term, scope))):
        text = to_text(express(value))
    return mark(glossary.problem, {part.name: text})[part.name]


def slip_in(glossary: Glossary, part: Part, terms: list[Node], scope: Scope) -> Verdict | None:
    """The known mistake that gives these terms, as the part's answer or as a number of it."""
    right = listed(glossary.solved[part.symbol])
    with suppress(ExactcovError):  # only advice is lost
        for term, slip in product(dict.fromkeys([terms[0], terms[-1]]), part.slips):
            value = definite(evaluate(term, scope))
            result = page.value(slip.formula, glossary.solved)
            is_alike = page.shape(result) == page.shape(value) and _is_about(value, result)
            if is_alike and (verdict := marked(glossary, part, term, scope)).slip:
                return verdict
            wrong = (x for x in listed(result) if not any(same_value(x, y) for y in right))
            if any(
                link_status(MEANT, "=", term, {**scope, MEANT.text: x}) != "false" for x in wrong
            ):
                return Verdict("incorrect", prose_to_unicode(slip.feedback), slip=slip.name)
    return None


def _is_about(value: Value, target: Value) -> bool:
    if has_symbols(value) or has_symbols(target):
        return same_value(value, target)
    return is_near(value, target)


def why_not(glossary: Glossary, firm: list[Sense], terms: list[Node], scope: Scope) -> str:
    """Why the terms are none of the quantities that their label names."""
    asked = [(c, part) for c in firm if (part := glossary.part_of(c))]
    for _, part in asked:
        if part.kind == "example":
            unmet = marked(glossary, part, terms[0], scope).feedback
            return f"This will not do for part {part.label}. {unmet}"
        if slip := slip_in(glossary, part, terms, scope):
            return f"This is not the answer to part {part.label}. {slip.feedback}"
    value = definite(evaluate(terms[0], scope))
    pool = [c for c, _ in asked] or firm
    nearest = next(
        (c for c in pool if not c.meaning.axis_of and _is_about(value, c.value)), pool[0]
    )
    if labels := list(dict.fromkeys(part.label for _, part in asked)):
        what = f"the answer to part {' or '.join(labels)}"
    elif len({c.meaning.title for c in firm}) > 1:
        what = f"{firm[0].meaning.title}, nor anything else that its name can mean here"
    else:
        what = firm[0].meaning.title
    sentences = [f"{_quoted(terms[0])} is not {what}."]
    with suppress(ExactcovError):
        if not nearest.meaning.axis_of:
            sentences += _difference(terms[0], value, nearest.value, scope)
    rule = nearest.meaning.rule or glossary.rule_for(nearest)
    if nearest.meaning.node in {Name(x) for x in glossary.shown if x not in glossary.parts}:
        sentences.append("Read it again in the question; for something else, use another name.")
    elif _CLOSE not in sentences:
        sentences.append(rule or "Check the formula, and the numbers that you put into it.")
    return " ".join(sentences)


def why_false(glossary: Glossary, link: Chain, scope: Scope) -> str:
    """Why two sides that have values are not so related."""
    (left, right), sentences = link.terms, []
    if link.relations[0] not in ("=", "≈"):
        sentences.append(f"The comparison {to_unicode(link)} fails.")
    elif names_in(link) - CONSTANTS.keys():
        sentences.append(
            f"With this problem's values, {_quoted(left, 'this')} is not {_quoted(right, 'that')}."
        )
    else:
        sentences.append(
            f"The arithmetic slips from {_quoted(left, 'one term')} to {_quoted(right, 'another')}."
        )
    with suppress(ExactcovError):  # the line is false already, and only advice is lost
        a, b = (definite(evaluate(side, scope)) for side in link.terms)
        if slip := _slip_behind(glossary, link, scope):
            return f"{sentences[0]} {slip}"
        in_decimals = "." in to_text(link) and not (has_symbols(a) or has_symbols(b))
        for place, side, value in (("left", left, a), ("right", right, b)):
            is_writable = in_decimals or can_be_written(value)
            if is_writable and _may_show(glossary, side, value) and not isinstance(side, Grid):
                shown = express_rounded(value, 5) if in_decimals else express(value)
                if shown != side and len(to_text(shown)) < 200:
                    verb = "is" if same_value(evaluate(shown), value) else "is about"
                    sentences.append(f"The {place} side {verb} {to_unicode(shown)}.")
        if link.relations[0] in ("=", "≈"):
            sentences += _difference(right, b, a, scope)
        of_matrix = any(isinstance(evaluate(x, scope), Matrix) for x in children(left))
        sentences += [rule_for(left)] if of_matrix and _CLOSE not in sentences else []
    return " ".join(filter(None, sentences))


def _slip_behind(glossary: Glossary, link: Chain, scope: Scope) -> str | None:
    """The known mistake in a part's answer that would make a link true, as in `ln(LR) = 8 ln r`."""
    for part in (x for x in glossary.parts.values() if x.symbol in names_in(link)):
        for slip in part.slips:
            slipped = {**scope, part.symbol: page.value(slip.formula, glossary.solved)}
            if (
                link.relations[0] in ("=", "≈")
                and link_status(*next(link.links()), slipped) != "false"
            ):
                return (
                    f"That is a known slip in part {part.label}. {prose_to_unicode(slip.feedback)}"
                )
    return None


def _quoted(term: Node, otherwise: str = "This") -> str:
    text = to_unicode(term)
    return text if len(text) < 60 else otherwise


def _difference(term: Node, value: Value, target: Value, scope: Scope) -> Iterator[str]:
    if page.shape(value) != page.shape(target):
        yield "The two sides are not of the same size."
    elif has_symbols(value) or has_symbols(target):
        return
    elif "." in to_text(term) and is_close(term, value, target, scope):
        yield _CLOSE
    elif all(map(exact.equal, entries(value), [-x for x in entries(target)])):
        yield "Look at the sign."
    elif isinstance(value, Matrix) and not has_rounded_literal(term):
        pairs = enumerate(zip(entries(value), entries(target), strict=True))
        wrong = [divmod(place, value.shape[1]) for place, pair in pairs if not exact.equal(*pair)]
        if 0 < len(wrong) <= len(entries(value)) // 2:
            row, column = wrong[0]
            yield (
                f"Look at row {row + 1}, column {column + 1}."
                if value.shape[1] > 1
                else f"Look at entry {row + 1}."
            )


def _may_show(glossary: Glossary, side: Node, value: Value) -> bool:
    """Arithmetic on the data may be put right. Anything more could be a key in disguise."""
    givens = glossary.problem.givens
    data = {
        name
        for name in glossary.shown.keys() & givens.keys()
        if not names_in(formula(givens[name]))
    }
    functions = {node.function for node in walk(side) if isinstance(node, Call)}
    if names_in(side) - data - CONSTANTS.keys() or functions - {*ELEMENTARY, "det", "tr"}:
        return False
    keys = [glossary.solved[symbol] for symbol in glossary.parts]
    return not (plain_literal(side) or any(same_value(value, key) for key in keys))

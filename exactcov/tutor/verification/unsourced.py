"""What can still be said of a problem that has no sources, as in a set of format 1.

Its question and its definitions were written from the same numbers, with no record of which is
which. So a number that is in one and not in the other is a doubt, and only sometimes a fault.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from exactcov.errors import VerificationError
from exactcov.exact import spend
from exactcov.notation import Chain, Node, Number, formula, map_children, to_text, walk
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.verification.figures import NUMERAL, Passage, passages

# Of the families that wrote format 1, these put numbers into a definition with no name for them.
# Each such number is in the question as it stands. Another author might have halved it, say.
_COPY_THEIR_NUMBERS = ("contour-to-covariance.1.", "proof-of-the-estimate.1.")
_NO_QUANTITY = re.compile(r"(?m)_\w+|^\d+\. |\bline \d+")  # a subscript, or a line's number


def is_generated(problem: ProblemText) -> bool:
    """Whether a family wrote it, rather than a person, so that it once had a whole solution."""
    return bool(re.fullmatch(rf"{re.escape(problem.family)}\.\d+\.p?\d+", problem.id))


def checks(problem: ProblemText) -> Iterator[tuple[str, Callable[[], None]]]:
    for passage in _question(problem):
        if passage.figures:
            yield passage.where, partial(_require_no_rival, problem, passage)
            if problem.id.startswith(_COPY_THEIR_NUMBERS):
                yield passage.where, partial(_require_copied, problem, passage)


def doubts(problem: ProblemText) -> Iterator[tuple[str, str]]:
    """Where the question shows numbers that no checked formula has, and which they are."""
    checked = [*problem.givens.values(), *_definitions(problem)]
    checked += [step.claim or "" for step in problem.steps]
    for passage in _question(problem):
        if strays := sorted(_shown(passage) - _numerals(checked)):
            yield passage.where, f"it shows {', '.join(strays)}, which no checked formula has."


def _question(problem: ProblemText) -> list[Passage]:
    return [passage for passage in passages(problem) if passage.field in ("prompt", "question")]


def _definitions(problem: ProblemText) -> list[str]:
    texts = [part.means for part in problem.parts]
    texts += [condition.claim for part in problem.parts for condition in part.conditions]
    texts += [option.claim for part in problem.parts for option in part.options]
    return list(filter(None, texts))


def _numerals(texts: Iterable[str]) -> set[str]:
    return {found for text in texts for found in NUMERAL.findall(_NO_QUANTITY.sub("", text))}


def _shown(passage: Passage) -> set[str]:
    """The numerals of its figures, but for 0 and 1, which are everywhere."""
    texts = (_NO_QUANTITY.sub("", text) for text in passage.texts)
    return _numerals(figure for text in texts for figure in passage.figures_in(text)) - {"0", "1"}


def _require_copied(problem: ProblemText, passage: Passage) -> None:
    defined = _numerals(part.means or "" for part in problem.parts)
    shown = _numerals(text for each in _question(problem) for text in each.texts)
    strays = _shown(passage) - defined
    if strays and (lost := defined - shown - {"0", "1"}):
        found, due = (", ".join(sorted(numerals)) for numerals in (strays, lost))
        raise VerificationError(f"it shows {found}, but the key is worked out for {due}.")


def _require_no_rival(problem: ProblemText, passage: Passage) -> None:
    """A quoted formula is contradicted if the checker uses another in its place: one that is the
    same but for a single number among several, and is nowhere in the question."""
    quoted = [formula(figure.strip("$")) for figure in passage.figures if figure.startswith("$?")]
    if not quoted:
        return
    used = [node for text in _definitions(problem) for node in walk(formula(text))]
    asked = [text for each in _question(problem) for text in each.texts]
    asked += [option.text for part in problem.parts for option in part.options]
    shown = {node for text in asked for f in page.formulas(text) for node in walk(f.node)}
    for tree in quoted:
        for piece in (tree, *tree.terms) if isinstance(tree, Chain) else (tree,):
            spend(len(used))
            if piece in used:
                break
            for rival in used:
                if rival not in shown and _differ_in_one_number(piece, rival):
                    raise VerificationError(
                        f"it shows {to_text(piece)}, but the key is for {to_text(rival)}."
                    )


def _differ_in_one_number(a: Node, b: Node) -> bool:
    if type(a) is not type(b) or _blanked(a) != _blanked(b) or not _has_name(a):
        return False
    pairs = [(x, y) for x, y in zip(walk(a), walk(b), strict=True) if isinstance(x, Number)]
    return len(pairs) > 1 and sum(x != y for x, y in pairs) == 1


def _has_name(node: Node) -> bool:
    return bool(page.mentioned(to_text(node)))


def _blanked(node: Node) -> Node:
    return Number("") if isinstance(node, Number) else map_children(node, _blanked)

"""Whether the links of a chain hold, whatever the chain is meant to be."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from exactcov.claims import has_symbols, same_value
from exactcov.errors import NoValue
from exactcov.exact import Value
from exactcov.notation import Chain, Name, Node, Relation, formula, names_in, to_text, to_unicode
from exactcov.tutor.marking.chains import link_status
from exactcov.tutor.marking.verdict import Finding
from exactcov.tutor.working.agreement import MEANT, in_numbers
from exactcov.tutor.working.equations import ZERO, Equation
from exactcov.tutor.working.explanations import why_false
from exactcov.tutor.working.notebook import Notebook
from exactcov.tutor.working.quantities import substituted
from exactcov.tutor.working.statements import EQUAL, Statement


def check_links(
    book: Notebook, statement: Statement, closed: list[Node], meant: Value | None = None
) -> Iterator[Finding]:
    """Each link. Between `closed` terms, which have values, a general formula is passed over."""
    terms, relations = statement.terms, statement.relations
    links = list(Chain(terms, relations).links())
    if 0 < len(closed) < len(terms) and set(relations) <= set(EQUAL):
        links = [(a, relations[terms.index(b) - 1], b) for a, b in pairwise(closed)]
        if any(not isinstance(term, Name) for term in terms if term not in closed):
            yield "words", "The formula in letters was not checked."
    is_tied = meant is not None or any(map(book.is_grounded, terms))
    for left, relation, right in links:
        status, feedback = check_link(book, left, relation, right, is_case=statement.is_case)
        may_round = meant is not None and relation in EQUAL and "." in to_text(left)
        if (
            status == "false"
            and may_round
            and book.status(MEANT, relation, right, meant) != "false"
        ):
            status, feedback = "rounded", ""  # each side is a good rounding of what is meant
        is_bare = status in ("true", "rounded") and not (is_tied or feedback)
        yield "arithmetic" if is_bare else status, feedback


def check_link(
    book: Notebook, left: Node, relation: Relation, right: Node, *, is_case: bool = False
) -> Finding:
    link = Chain((left, right), (relation,))
    if unknowns := book.unknowns(link):
        with suppress(NoValue):
            if relation == "=" and same_value(book.value(left), book.value(right)):
                return "true", "True for all values of its letters."
            # A name that the page does not show can bear a line out, but never count against it.
            scope = book.glossary.solved | book.scope
            if (
                unknowns <= scope.keys()
                and (status := link_status(left, relation, right, scope)) != "false"
            ):
                return status, ""
        return book.equations.pose(link, unknowns, book.scope, book.line, book.glossary.spectra)
    status = book.status(left, relation, right)
    if status == "false":
        if (is_case and names_in(link) & book.scope.keys()) or _is_condition(book, link):
            return "equation", ""
        if right != ZERO and (book.shape(left) is None) != (book.shape(right) is None):
            return "unreadable", "One side is a matrix and the other a number. Rename your own."
        return "false", why_false(book.glossary, link, book.scope)
    if status == "rounded":
        book.roundings.note_value(right, book.value(substituted(left, book.roundings.exact)))
    asked = names_in(link) & book.parts.keys() - book.own.keys()
    if len(asked) == 1 and relation == "=" and not isinstance(left, Name):
        unknown = asked.pop()  # the key solves it, and it may have other roots
        book.equations.posed[unknown] = Equation(left, right, unknown, dict(book.scope), book.line)
    return status, ""


def _is_condition(book: Notebook, link: Chain) -> bool:
    """Whether a link that fails was never meant to hold as it stands: it is a condition on an
    example to come, the threshold for a whole number, a contour, or a case of a general result."""
    names = names_in(link) - book.own.keys()
    claims = [option.claim for part in book.problem.parts for option in part.options]
    if link in map(formula, filter(None, claims)):
        return False
    is_equation = link.relations == ("=",)
    return (
        bool(names & book.unchosen)
        or (is_equation and any(map(book.glossary.is_whole, names)))
        or any(book.problem.unknowns.get(name) == "real" for name in names)
        or (
            len({has_symbols(book.value(side)) for side in link.terms}) > 1
            and not names & book.parts.keys()
        )
    )


def check_root(book: Notebook, equation: Equation, term: Node) -> Finding:
    where = f"the equation of line {equation.line}"
    if equation.is_solved_by(book.value(term)):
        return "true", f"This solves {where}."
    if equation.changes_sign_near(in_numbers(term, book.scope)):
        return "rounded", f"To the digits shown, this solves {where}."
    return "false", f"{to_unicode(term)} does not solve {where}. Put it back in to see."

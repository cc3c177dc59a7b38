"""Tying a student's result to a quantity of the problem, by its name or else by its value."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flint import fmpq

from exactcov.claims import has_symbols, same_value
from exactcov.errors import NoValue, Undecided
from exactcov.exact import Matrix, Value
from exactcov.notation import Name, Node, Product, Relation, Vector, names_in, to_text
from exactcov.tutor.marking.chains import LinkStatus, Term, link_status
from exactcov.tutor.marking.examples import unrounded
from exactcov.tutor.marking.finished import is_finished
from exactcov.tutor.marking.verdict import Finding
from exactcov.tutor.problem.page import shape
from exactcov.tutor.problem.problem_text import Part
from exactcov.tutor.working.agreement import MEANT, in_numbers
from exactcov.tutor.working.explanations import marked, slip_in, why_not
from exactcov.tutor.working.lexicon import (
    MODIFIERS,
    QUALIFIERS,
    QUANTITIES,
    SUBJECT,
    Words,
    spelt,
    words_of,
)
from exactcov.tutor.working.loose_ends import is_landmark
from exactcov.tutor.working.meanings import Sense, is_square, listed
from exactcov.tutor.working.notebook import Notebook
from exactcov.tutor.working.quantities import substituted
from exactcov.tutor.working.statements import Statement

_EIGENVECTOR = re.compile(r"[uv]_?\d")
_IN_ANY_ORDER = frozenset({"eigenvalue", "variance", "semiaxis", "sd"})


class Stated(NamedTuple):
    """A value that a student states, with the name and the words that it is given."""

    name: str
    words: Words
    terms: list[Node]  # those of the statement that have values
    statement: Statement


class Tie(NamedTuple):
    finding: Finding
    value: Value | None = None  # the exact value that was meant
    part: Part | None = None


@dataclass(slots=True)
class Ties:
    book: Notebook
    found: dict[str, list[Value]] = field(default_factory=dict)  # a part's numbers, one by one

    def candidates(self, result: Stated) -> list[Sense]:
        """The meanings that the name or the words may have, and that are of the value's size."""
        book, (name, words, terms, statement) = self.book, result
        value = book.value(terms[0])
        found = self._shown(result, value) if name in book.glossary.shown else []
        if name != "lambda" and any(candidate.firm for candidate in found):
            return found
        is_sure = statement.bond != "nearby"
        is_symbol = name not in ("", statement.label) and not name.endswith("^2")
        if _EIGENVECTOR.fullmatch(name) and book.unchosen and isinstance(value, Matrix):
            words |= {"eigenvector"}
        elif is_symbol and not words & SUBJECT - QUALIFIERS:
            words |= words_of(spelt(Name(name)))
            is_sure &= len(re.split(r"[_\d]", name)[0]) > 1  # an A need not be a shape
        for candidate in book.glossary.candidates(words, book.matrices):
            is_vector = isinstance(value, Matrix) and value.shape[1] == 1
            if is_vector if candidate.meaning.axis_of else _fits(candidate.value, value):
                found.append(replace(candidate, firm=candidate.firm and is_sure))
        return found

    def _shown(self, result: Stated, value: Value) -> list[Sense]:
        """A name on the page keeps its meaning, unless it is plainly used for something else."""
        book, (name, words, _, statement) = self.book, result
        meaning, known = book.glossary.named[name], book.glossary.shown[name]
        if not _fits(known, value):
            return [Sense(meaning, x, True) for x in listed(known) if statement.is_case]
        is_threshold = book.glossary.is_whole(name) and not (
            isinstance(value, fmpq) and value.q == 1
        )
        others = (words - meaning.about) if statement.bond != "nearby" else frozenset()
        is_other = (
            others & MODIFIERS
            or (others & QUALIFIERS and not meaning.part)
            or (others & QUANTITIES and any(book.glossary.candidates(words, {})))
            or (name in book.own and book.shape(Name(name)) == shape(value) and not meaning.part)
            or (statement.is_case and name != "lambda" and name not in book.unchosen)
        )
        return [Sense(meaning, known, not (is_threshold or is_other), not is_threshold)]

    def confirm(self, result: Stated, candidates: list[Sense]) -> Tie | None:
        """The first meaning under which the result is true, if there is one."""
        relation: Relation = "≈" if result.statement.is_rough else "="
        for candidate in candidates:
            if (status := self._agrees(candidate, relation, result.terms[0])) != "false":
                return self._confirmed(candidate, status, result.terms)
        return None

    def one_by_one(self, result: Stated, candidates: list[Sense]) -> Tie | None:
        """A list of eigenvalues, say, is right in any order that no question has fixed."""
        words = result.words or words_of(spelt(Name(result.name or "x")))
        first = result.terms[0]
        if candidates or not isinstance(first, Vector) or not words & _IN_ANY_ORDER:
            return None
        findings = []
        for entry in first.entries:
            case = Stated("", words, [entry], result.statement)
            meanings = self.candidates(case)
            if not (tie := self.confirm(case, meanings) or self.refute(case, meanings)):
                return None
            findings.append(tie.finding)
        return Tie(min(findings), self.book.value(first))  # false, then rounded, then true

    def refute(self, result: Stated, candidates: list[Sense]) -> Tie | None:
        """A result that is true under no meaning is false, if its label can have no other."""
        book, terms = self.book, result.terms
        if not (firm := [candidate for candidate in candidates if candidate.firm]):
            return None
        if any(candidate.meaning.axis_of for candidate in firm) and "." in to_text(terms[0]):
            return None  # its digits may be too few to tell
        # Under a heading, a right value of something else may be the first step towards it.
        is_headed = result.statement.bond == "headed" and result.statement.relations
        if is_headed and is_landmark(book.glossary, terms, book.scope):
            parts = filter(None, map(book.glossary.part_of, firm))
            if not any(slip_in(book.glossary, part, terms, book.scope) for part in parts):
                return None
        return Tie(("false", why_not(book.glossary, firm, terms, book.scope)))

    def by_value(self, result: Stated) -> Tie | None:
        """A value with no telling name may still be a part's answer. Under the part's letter, and
        alone, it is offered as one."""
        book, terms = self.book, result.terms
        for part in sorted(book.parts.values(), key=lambda part: part.letter != book.letter):
            key = book.glossary.solved[part.symbol]
            meaning = book.glossary.named[part.symbol]
            if part.name in book.reached or result.words & QUANTITIES - meaning.about:
                continue
            if shape(key) != book.shape(terms[-1]):
                numbers = listed(key) if part.kind == "value" else []
                if not result.statement.is_case:
                    is_other = is_square(key) or result.words & SUBJECT - QUALIFIERS - meaning.about
                    numbers = [x for x in numbers if not (is_other or self._is_commonplace(x))]
                if tie := self.confirm(result, [Sense(meaning, x, False) for x in numbers]):
                    return tie
                continue
            is_mention = len(terms) == 1 and not (result.name or result.statement.bond == "equated")
            is_passing = is_mention or (not result.name and book.is_grounded(terms[0]))
            if is_passing and part.letter != book.letter and self._is_commonplace(key):
                continue
            is_bare = len(terms) == 1 and not (result.name or result.statement.label)
            is_offered = is_bare and part.letter == book.letter and not result.statement.is_case
            meanings = [Sense(meaning, key, is_offered)]
            if tie := self.confirm(result, meanings) or self.refute(result, meanings):
                return tie
        return None

    def _is_commonplace(self, key: Value) -> bool:
        givens = (self.book.glossary.solved[name] for name in self.book.problem.givens)
        return any(same_value(key, value) for value in (*givens, *map(fmpq, range(4))))

    def _agrees(self, candidate: Sense, relation: Relation, term: Node) -> LinkStatus:
        book, part = self.book, candidate.meaning.part
        if part and part.kind == "example" and not has_symbols(book.value(term)):
            verdict = marked(
                book.glossary, part, substituted(term, book.roundings.first), book.scope
            )
            if verdict.verdict == "undecided":
                raise Undecided(verdict.feedback)
            if verdict.verdict == "rounded":
                return "rounded"
            return "true" if verdict.verdict == "correct" else "false"
        if not (matrix := candidate.meaning.axis_of):
            return book.status(MEANT, relation, term, candidate.value)
        with suppress(NoValue):
            image = Product(in_numbers(matrix, book.glossary.scope), term)
            return book.status(Product(MEANT, term), relation, image, candidate.value)
        return "false"

    def _confirmed(self, candidate: Sense, status: LinkStatus, terms: list[Node]) -> Tie:
        book, value = self.book, candidate.value
        if candidate.meaning.axis_of:
            if tie := self.by_value(Stated("", frozenset(), terms, Statement(()))):
                return tie
            value, part = book.value(terms[0]), None
        elif (part := book.glossary.part_of(candidate)) and part.kind == "example":
            if all(names_in(term) & book.unchosen for term in terms):
                return Tie(("words", ""))  # it names what is asked for, and gives no example
            value = book.value(terms[0])
            if status == "rounded":
                written = in_numbers(substituted(terms[0], book.roundings.first), book.scope)
                value = unrounded(part, Term(written, value), book.glossary.solved)
            book.unchosen.discard(part.symbol)
            book.scope[part.symbol] = value
        if part:
            return Tie((status, self._reach(part, value, terms)), value, part)
        digits = ", to the digits shown" if status == "rounded" else ""
        return Tie((status, f"True{digits}: this is {candidate.meaning.title}."), value)

    def _reach(self, part: Part, value: Value, terms: list[Node]) -> str:
        """Note that a part's answer, or a number of it, is found; and say how far it is."""
        book = self.book
        if part.kind == "example":
            book.reached.setdefault(part.name, book.line)
            return f"This is an answer to part {part.label}."
        finished = [term for term in terms if is_finished(term, book.problem, part, book.scope)]
        good = ("true", "rounded") if part.accepts_rounded else ("true",)
        scope = book.scope | {MEANT.text: value}
        if not any(link_status(MEANT, "=", term, scope) in good for term in finished):
            more = "3 right significant digits" if part.accepts_rounded else "the exact value"
            if part.name in book.reached:
                return ""
            if finished:
                return f"True to the digits shown, but part {part.label} needs {more}."
            return f"True. Work it out to finish part {part.label}."
        key, found = book.glossary.solved[part.symbol], self.found.setdefault(part.name, [])
        found.append(value)
        is_whole = shape(value) == shape(key)
        if not is_whole and not all(any(same_value(x, y) for y in found) for x in listed(key)):
            return f"True: this is one number of the answer to part {part.label}."
        book.reached.setdefault(part.name, book.line)
        return f"This {'is' if is_whole else 'completes'} the answer to part {part.label}."


def _fits(known: Value, value: Value) -> bool:
    """A number is no rival to a general formula, nor to a matrix."""
    return shape(known) == shape(value) and has_symbols(known) == has_symbols(value)

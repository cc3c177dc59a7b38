"""Results that could not be tied to the problem. One that leads nowhere may be a wrong answer, so
it keeps the working from being called correct."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from exactcov import exact
from exactcov.claims import Scope, definite, evaluate, has_symbols, same_value
from exactcov.claims.rounding import is_near, plain_literal, rounds_to
from exactcov.exact import Matrix
from exactcov.notation import Name, Neg, Node, Number, walk
from exactcov.tutor.problem.page import mentioned, shape
from exactcov.tutor.problem.problem_text import Part, ProblemText
from exactcov.tutor.working.agreement import MEANT, Roundings
from exactcov.tutor.working.explanations import slip_in
from exactcov.tutor.working.meanings import Glossary
from exactcov.tutor.working.statements import Statement

# What a result's name claims: nothing unchecked; nothing, so it may be a step towards an answer;
# something unclear; a quantity of the subject, among words that were not understood; or two
# things, of which the one that is true is not the one that a part asks for.
type Naming = Literal["proved", "step", "vague", "specific", "rival"]


class Doubt(NamedTuple):
    line: int
    feedback: str
    is_false: bool = False


@dataclass(slots=True)
class LooseEnd:
    line: int
    name: str
    terms: list[Node]  # each has a value, and they agree
    scope: Scope
    naming: Naming
    suspects: list[Part]  # whose answer its label may name
    later: set[Node] = field(default_factory=set)  # every piece of the formulas that follow it

    def doubt(self, glossary: Glossary, reached: Mapping[str, int]) -> Doubt | None:
        is_used = self.is_used()
        if is_used and self.naming in ("proved", "step", "rival"):
            return None
        parts = sorted(glossary.parts.values(), key=lambda part: part not in self.suspects)
        for part in (
            parts
            if self.naming in ("vague", "specific")
            else [x for x in parts if x.name not in reached]
        ):
            if slip := slip_in(glossary, part, self.terms, self.scope):
                is_open = part.name not in reached
                if self._is_offered(glossary, part, slip.slip, is_open, is_used):
                    return Doubt(
                        self.line,
                        f"This is not the answer to part {part.label}. {slip.feedback}",
                        True,
                    )
                if not is_used and (is_open or not self.is_known(glossary)):
                    return Doubt(
                        self.line,
                        f"As an answer to part {part.label}, it would be wrong. {slip.feedback}",
                    )
        if self.naming == "rival":
            label = next((x.label for x in self.suspects if x.name not in reached), None)
            return (
                Doubt(self.line, f"It is true, but it does not answer part {label}.")
                if label
                else None
            )
        is_aside = self.naming != "specific" and not may_answer(
            glossary.problem, reached, self.line
        )
        if is_used or is_aside or self.naming == "proved" or self.is_known(glossary):
            return None
        return Doubt(
            self.line, "Its result could not be tied to the problem. Name it as the question does."
        )

    def is_known(self, glossary: Glossary) -> bool:
        return is_landmark(glossary, self.terms, self.scope)

    def _is_offered(
        self, glossary: Glossary, part: Part, slip: str | None, is_open: bool, is_used: bool
    ) -> bool:
        """Whether a known wrong answer, under this name, can only be meant as the part's."""
        if part in self.suspects and self.naming == "specific":
            return is_open or not self.is_known(glossary)
        if not is_open or self.naming not in ("vague", "specific"):
            return False
        if part in self.suspects:
            return not (is_used and self.is_known(glossary))
        # 1/LR and log(LR) are slips as answers, but true things that a student may name.
        is_relative = any(
            x.name == slip and mentioned(x.formula) == {part.symbol} and "^" not in x.formula
            for x in part.slips
        )
        return not (is_relative or self.is_known(glossary))

    def is_used(self) -> bool:
        unsigned = [term.operand if isinstance(term, Neg) else term for term in self.terms]
        if Name(self.name) in self.later or not self.later.isdisjoint(unsigned):
            return True
        value = definite(evaluate(self.terms[-1], self.scope))
        if isinstance(value, Matrix) or has_symbols(value):
            return False
        decimals = [x for x in self.later if isinstance(x, Number) and "." in x.text[:-2]]
        return any(rounds_to(x, decimal) for decimal in decimals for x in (value, -value))


class LooseEnds(list[LooseEnd]):
    def follow(self, statement: Statement) -> None:
        """A statement may use the results before it, or go on with the last of them."""
        if self and statement.goes_on and self[-1].terms[-1] in statement.terms[:2]:
            self.pop()
        exact.spend(len(self))
        if self:
            pieces = {x for term in statement.terms if not plain_literal(term) for x in walk(term)}
            for end in self:
                end.later |= pieces


def may_answer(problem: ProblemText, reached: Mapping[str, int], line: int) -> bool:
    """Whether a part is left unanswered, before any that is answered on this line or later."""
    for part in problem.parts:
        if reached.get(part.name, 0) >= line:
            return False
        if part.symbol and part.name not in reached:
            return True
    return False


def is_landmark(glossary: Glossary, terms: list[Node], scope: Scope) -> bool:
    """Whether the terms come to a value that a right route through the problem passes."""
    value = definite(evaluate(terms[-1], scope))
    for landmark in glossary.landmarks:
        if shape(landmark) != shape(value) or has_symbols(landmark) != has_symbols(value):
            continue
        if has_symbols(value):
            if same_value(value, landmark):
                return True
        elif is_near(value, landmark):
            known = {**scope, MEANT.text: landmark}
            if any(Roundings().status(MEANT, "=", x, known) != "false" for x in terms):
                return True
    return False

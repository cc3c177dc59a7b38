"""A student's own working, checked line by line whatever route it takes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from exactcov import exact
from exactcov.claims import (
    CONSTANTS,
    ScaledIdentity,
    Scope,
    definite,
    entries,
    evaluate,
    express,
    holds,
    same_value,
)
from exactcov.errors import InputError, Undecided
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Name,
    Node,
    Number,
    Relation,
    formula,
    names_in,
    to_text,
    to_unicode,
)
from exactcov.tutor import page
from exactcov.tutor.equations import Equation
from exactcov.tutor.lines import statements
from exactcov.tutor.links import link_status
from exactcov.tutor.problem import Part, Problem
from exactcov.tutor.verdict import Outcome

MAX_LINES = 200
MAX_LENGTH = 20_000
ZERO = Number("0")

Status: TypeAlias = Literal[
    "false", "unreadable", "undecided", "equation", "rounded", "true", "defines", "words"
]
Finding: TypeAlias = tuple[Status, str]

# From the gravest: a line with several statements takes the first status that one of them has.
_FEEDBACK: dict[Status, str] = {
    "false": "",
    "unreadable": "",
    "undecided": "",
    "equation": "An equation to solve, so not checked itself.",
    "rounded": "True to the digits shown.",
    "true": "True.",
    "defines": "A definition, so there is nothing to check.",
    "words": "No statement here, so nothing was checked.",
}


@dataclass(frozen=True, slots=True)
class LineVerdict:
    number: int
    text: str
    status: Status
    feedback: str
    reading: Node | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class WorkingReport:
    """The lines up to the first false one."""

    lines: tuple[LineVerdict, ...]
    verdict: Outcome
    feedback: str

    @property
    def first_false(self) -> LineVerdict | None:
        return next((line for line in self.lines if line.status == "false"), None)


def check_working(problem: Problem, working: str) -> WorkingReport:
    written = [(n, text) for n, text in enumerate(working.splitlines(), 1) if text.strip()]
    if len(working) > MAX_LENGTH or len(written) > MAX_LINES:
        limit = f"Working may have at most {MAX_LINES} lines and {MAX_LENGTH:,} characters."
        return WorkingReport((), "unreadable", limit)
    lines: list[LineVerdict] = []
    with exact.work_limit():
        reader = _Reader(problem)
        for number, text in written:
            lines.append(reader.line(number, text))
            if lines[-1].status == "false":
                break
    return WorkingReport(tuple(lines), *_summary(lines))


def _summary(lines: list[LineVerdict]) -> tuple[Outcome, str]:
    outcomes: dict[Status, Outcome] = {
        "false": "incorrect",
        "unreadable": "unreadable",
        "undecided": "undecided",
    }
    for status, outcome in outcomes.items():
        for line in lines:
            if line.status == status:
                return outcome, f"Line {line.number} is {status}. {line.feedback}"
    checked = sum(line.status in ("true", "rounded") for line in lines)
    if not checked:
        return "unreadable", "There is nothing to check. Write equations, such as det(S) = 12."
    return "correct", f"No false line: {checked} of {len(lines)} could be checked, and all hold."


class _Reader:
    """What is known so far: the problem's names, then the student's own."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.parts = {part.symbol: part for part in problem.parts if part.symbol}
        self.scope = page.with_keys(page.given_scope(problem), problem.parts)
        self.keys = [self.scope[symbol] for symbol in self.parts]
        self.aliases = {
            alias: Name(symbol)
            for symbol, part in self.parts.items()
            for alias in (*map(formula, part.aliases), Name(part.name))
            if not (isinstance(alias, Name) and alias.text in self.scope)
        }
        self.equations: dict[str, Equation] = {}
        self.set_aside: dict[str, Value] = {}
        self.last: Node | None = None
        self.number = 0

    def line(self, number: int, text: str) -> LineVerdict:
        self.number = number
        findings: list[Finding] = [("words", "")]
        reading = None
        try:
            for reading in statements(text, frozenset(self.scope), self.last):
                terms = tuple(self.aliases.get(term, term) for term in reading.terms)
                findings += self._statement(Chain(terms, reading.relations))
                self.last = terms[-1]
        except Undecided as error:
            findings.append(("undecided", str(error)))
        except InputError as error:
            findings.append(("unreadable", str(error)))
        status, feedback = min(findings, key=lambda finding: list(_FEEDBACK).index(finding[0]))
        return LineVerdict(number, text, status, feedback or _FEEDBACK[status], reading)

    def _statement(self, chain: Chain) -> list[Finding]:
        self._free_lambda(chain)
        links = list(chain.links())
        first, relation, second = links[0]
        if not (isinstance(first, Name) and relation in "=≈"):
            return [self._link(*link) for link in links]
        if first.text in self.parts and self.parts[first.text].kind == "example":
            opening = self._example(self.parts[first.text], second)
        elif first.text not in self.scope and first.text not in CONSTANTS:
            leading = max(len(page.new_names(chain, self.scope)), 1)
            opening = self._definition(chain.terms[:leading], chain.terms[leading])
            links = links[leading - 1 :]
        else:
            opening = self._link(first, relation, second)
        return [opening, *(self._link(*link) for link in links[1:])]

    def _free_lambda(self, chain: Chain) -> None:
        """In det(Σ - λI) = 0 the student's λ is an eigenvalue, whatever the problem calls λ."""
        first = chain.terms[0]
        if "lambda" not in names_in(first) & self.scope.keys() or self._unknowns(chain):
            return
        degree = len(Equation(first, ZERO, "lambda", self.scope, 0).polynomial() or []) - 1
        is_characteristic = degree > 1 and (chain.terms[-1] == ZERO or isinstance(first, Call))
        if is_characteristic and not holds(chain, self.scope):
            self.set_aside["lambda"] = self.scope.pop("lambda")

    def _example(self, part: Part, term: Node) -> Finding:
        """Any example that meets the conditions may stand in for the key."""
        value = self._value(term)
        verdict = self.problem.check({part.name: to_text(term)})[part.name]
        if verdict.verdict not in ("correct", "rounded", "unfinished"):
            verdict = self.problem.check({part.name: to_text(express(value))})[part.name]
        match verdict.verdict:
            case "correct" | "unfinished" | "rounded":
                self.scope[part.symbol] = value
                return "rounded" if verdict.verdict == "rounded" else "true", ""
            case "unreadable" | "undecided":
                return verdict.verdict, verdict.feedback
        return "false", verdict.feedback

    def _definition(self, names: tuple[Node, ...], term: Node) -> Finding:
        """New names. One such as t or t_1, after an equation in t, claims to solve it."""
        value = self._value(term)
        finding: Finding = ("defines", "")
        for name in map(to_text, names):
            if name in self.set_aside and same_value(value, self.set_aside[name]):
                self.scope[name] = self.set_aside.pop(name)
                return "true", ""
            if equation := self.equations.get(name.partition("_")[0].rstrip("0123456789")):
                finding = self._solution(equation, term)
            if name not in self.equations:
                self.scope[name] = value
        return finding

    def _solution(self, equation: Equation, term: Node) -> Finding:
        if equation.is_solved_by(self._value(term)):
            return "true", ""
        if equation.changes_sign_near(term):
            return "rounded", ""
        return "false", f"{to_unicode(term)} does not solve the equation of line {equation.line}."

    def _link(self, left: Node, relation: Relation, right: Node) -> Finding:
        if self._unknowns(left) or self._unknowns(right):
            return self._algebra(left, relation, right)
        if right == ZERO and isinstance(value := self._value(left), Matrix):
            right = express(value * 0) if all(map(exact.is_zero, entries(value))) else right
        status = link_status(left, relation, right, self.scope)
        return status, self._what_is_false(left, relation, right) if status == "false" else ""

    def _algebra(self, left: Node, relation: Relation, right: Node) -> Finding:
        """With the student's own unknown in it, a link is an identity or an equation to solve."""
        if relation == "=" and same_value(self._value(left), self._value(right)):
            return "true", ""
        unknown, *others = self._unknowns(left) | self._unknowns(right)
        if others or relation != "=":
            return "equation", ""
        scope = dict(self.scope)
        sides = [Equation(side, ZERO, unknown, scope, self.number) for side in (left, right)]
        if all(len(side.polynomial() or []) > 2 for side in sides):
            return "false", f"{to_unicode(left)} does not expand to {to_unicode(right)}."
        equation = Equation(left, right, unknown, scope, self.number)
        earlier = self.equations.get(unknown)
        follows = equation.follows_from(earlier) if earlier else None
        if earlier and follows is False:
            return "false", f"This equation does not follow from that of line {earlier.line}."
        if follows is None:
            self.equations[unknown] = equation
        return ("true" if follows else "equation"), ""

    def _what_is_false(self, left: Node, relation: Relation, right: Node) -> str:
        sentences = [f"{to_unicode(Chain((left, right), (relation,)))} does not hold."]
        if isinstance(left, Name) and (part := self.parts.get(left.text)):
            sentences.append(
                f"In this problem {to_unicode(left)} is the answer to part {part.label}."
            )
            verdict = self.problem.check({part.name: to_text(express(self._value(right)))})[
                part.name
            ]
            return " ".join(sentences + [verdict.feedback] * bool(verdict.slip))
        for side in (left, right):
            value = evaluate(side, self.scope)
            secret = names_in(side) & set(self.parts) or any(
                same_value(value, k) for k in self.keys
            )
            if secret or isinstance(value, ScaledIdentity):
                continue
            if (shown := express(value)) != side and len(to_text(shown)) < 200:
                sentences.append(f"{to_unicode(side)} is {to_unicode(shown)}.")
        return " ".join(sentences)

    def _unknowns(self, node: Node) -> set[str]:
        return names_in(node) - self.scope.keys() - CONSTANTS.keys()

    def _value(self, node: Node) -> Value:
        symbols: Scope = {name: exact.symbol(name) for name in self._unknowns(node)}
        return definite(evaluate(node, {**self.scope, **symbols}))

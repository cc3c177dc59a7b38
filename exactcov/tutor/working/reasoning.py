"""Following a student's statements in order: what each name means by then, and what holds."""

import re
from contextlib import suppress

from exactcov import exact
from exactcov.claims import (
    CONSTANTS,
    ELEMENTARY,
    ScaledIdentity,
    definite,
    entries,
    evaluate,
    has_symbols,
    holds,
    same_value,
)
from exactcov.claims.rounding import has_rounded_literal, is_close, plain_literal
from exactcov.errors import ExactcovError, NoValue
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Name,
    Neg,
    Node,
    Number,
    Power,
    Relation,
    Sum,
    formula,
    map_children,
    names_in,
    to_text,
    to_unicode,
    walk,
)
from exactcov.tutor.marking.answers import mark
from exactcov.tutor.marking.chains import LinkStatus, Term, link_status
from exactcov.tutor.marking.examples import unrounded
from exactcov.tutor.marking.verdict import Finding, Verdict
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part, ProblemText
from exactcov.tutor.working.equations import ZERO, Equation, Equations
from exactcov.tutor.working.statements import Statement
from exactcov.tutor.working.vectors import conformable
from exactcov.writing import express, express_rounded

_DEVIATION = re.compile(r"(?:sigma|s)(?:\d+|_\w+)?")
_LARGEST_RECALLED = 100  # nodes in a term that stands in for a name


class Follower:
    """What is known so far: the problem's names, then the student's own."""

    def __init__(self, problem: ProblemText) -> None:
        self.problem = problem
        self.parts = {part.symbol: part for part in problem.parts if part.symbol}
        self.scope = page.with_keys(page.given_scope(problem), problem.parts)
        self.aliases = {
            alias: Name(symbol)
            for symbol, part in self.parts.items()
            for alias in page.names_for(part)
            if not (isinstance(alias, Name) and alias.text in self.scope)
        }
        self.unchosen = {symbol for symbol, part in self.parts.items() if part.kind == "example"}
        self.own: dict[str, Node] = {}  # the student's names, each as last written
        self.decimals: list[dict[str, Node]] = [{}, {}]  # a name's first and last rounded term
        self.supposed: dict[str, Value] = {}  # particular values of the problem's unknowns
        self.set_aside: dict[str, Value] = {}  # the problem's λ, while it is an eigenvalue
        self.equations = Equations()

    def as_meant(self, statement: Statement) -> Statement:
        return statement._replace(chain=conformable(statement.chain, self._shape))

    def follow(self, statement: Statement, line: int) -> list[Finding]:
        terms = tuple(self.aliases.get(term, term) for term in statement.chain.terms)
        chain = Chain(terms, statement.chain.relations)
        self.equations.line = line
        if self._is_about_eigenvalue(chain, statement.is_case):
            self.set_aside["lambda"] = self.scope.pop("lambda")
        first, relation, second = next(chain.links())
        if statement.is_case:
            return [self._case(first, second)]
        if deviation := self._deviation(chain):
            later = list(chain.links())[1:]
            return self.follow(Statement(deviation), line) + [self._link(*link) for link in later]
        if not (isinstance(first, Name) and relation in ("=", "≈")):
            self._free_variables(chain)
            return [self._link(*link) for link in chain.links()]
        leading = max(len(page.new_names(chain, self.scope)), 1)
        findings = [self._naming(to_text(n), relation, terms[leading]) for n in terms[:leading]]
        findings += [self._link(*link) for link in list(chain.links())[leading:]]
        self._note(first.text, terms[leading:])
        return findings

    def _is_about_eigenvalue(self, chain: Chain, is_case: bool) -> bool:
        """In det(Σ - λI) = 0 the student's λ is an eigenvalue, whatever the problem calls λ."""
        first = chain.terms[0]
        if "lambda" not in names_in(first) & self.scope.keys() or self._unknowns(chain):
            return False
        if is_case:
            return True
        degree = len(Equation(first, ZERO, "lambda", self.scope, 0).polynomial() or []) - 1
        is_expansion = isinstance(first, Call) or any(isinstance(n, Sum) for n in walk(first))
        is_characteristic = degree > 1 and (chain.terms[-1] == ZERO or is_expansion)
        return is_characteristic and not holds(chain, self.scope)

    def _deviation(self, chain: Chain) -> Chain | None:
        """`σ^2 = 4` names a variance, and so gives the standard deviation σ its value."""
        match next(chain.links()):
            case Power(Name(name), Number("2")), "=" | "≈", variance:
                is_free = name in self.own or name not in self.scope
                if is_free and _DEVIATION.fullmatch(name) and not self._unknowns(variance):
                    return Chain((Name(name), Call("sqrt", (variance,))), ("=",))
        return None

    def _free_variables(self, chain: Chain) -> None:
        """x and y, found for one eigenvector, are unknown again in the equation of the next."""
        reused = names_in(chain) & self.own.keys()
        if len(chain.terms) > 2 or not reused <= self.equations.variables or self._unknowns(chain):
            return
        if reused and self._status(*next(chain.links())) == "false":
            for name in reused:
                self._forget(name)

    def _case(self, subject: Node, term: Node) -> Finding:
        """One of several values can only be checked against an equation that it should solve."""
        if term == ZERO and not isinstance(subject, Name) and self._unknowns(subject):
            return self._link(subject, "=", term)  # a factor of the equation
        equation = self.equations.solved_by(to_text(subject))
        if equation and not self._unknowns(term):
            return self._solution(equation, term)
        return "equation", ""

    def _naming(self, name: str, relation: Relation, term: Node) -> Finding:
        """`name = term` gives an example, a supposition or a definition, or else makes a claim."""
        is_closed = not (self._unknowns(term) or has_symbols(self._value(term)))
        if part := self.parts.get(name):
            if part.kind == "example" and is_closed:
                return self._example(part, term)
            if not is_closed and name in self.scope and not has_symbols(self.scope[name]):
                return "equation", ""  # the general formula, before its numbers are put in
        if name in self.problem.unknowns and is_closed:
            self.supposed[name] = self._value(term)
            given = page.given_scope(self.problem, self.supposed)
            self.scope |= page.with_keys(given, self.problem.parts)
            return "defines", ""
        is_reused = name in self.own and _distance(term) >= _distance(self.own[name])
        if is_reused or not (name in self.scope or name in CONSTANTS):
            return self._definition(name, term)
        return self._link(Name(name), relation, term)

    def _example(self, part: Part, term: Node) -> Finding:
        """Any example that meets the conditions may stand in for the key."""
        value = self._value(term)
        verdict = self._marked(part, term)
        if verdict.verdict == "incorrect":
            return "false", verdict.feedback
        if verdict.verdict in ("unreadable", "undecided"):
            return verdict.verdict, verdict.feedback
        self.unchosen.discard(part.symbol)
        if verdict.verdict == "rounded":
            value = unrounded(part, Term(self._in_numbers(term), value), self.scope)
        self.scope[part.symbol] = value
        return ("rounded" if verdict.verdict == "rounded" else "true"), ""

    def _definition(self, name: str, term: Node) -> Finding:
        """A name such as t or t_1, after an equation in t, claims to solve it."""
        self._forget(name)
        if self._unknowns(term):
            return "defines", ""
        value = self._value(term)
        if name in self.set_aside and same_value(value, self.set_aside[name]):
            self.scope[name] = self.set_aside.pop(name)
            return "true", ""
        equation = self.equations.solved_by(name)
        if not equation or name != equation.unknown:
            self.scope[name], self.own[name] = value, term
        return self._solution(equation, term) if equation else ("defines", "")

    def _forget(self, name: str) -> None:
        self.scope.pop(name, None)
        for known in (self.own, *self.decimals):
            known.pop(name, None)

    def _note(self, name: str, terms: tuple[Node, ...]) -> None:
        """Remember how the name was written, since later lines may go on from its rounding."""
        if name in self.own:
            self.own[name] = terms[-1]
        for decimals, term in zip(self.decimals, (terms[0], terms[-1]), strict=True):
            recalled = _substituted(term, decimals)
            is_small = len(list(walk(recalled))) <= _LARGEST_RECALLED
            if name in self.scope and is_small and has_rounded_literal(recalled):
                decimals[name] = self._in_numbers(recalled)

    def _solution(self, equation: Equation, term: Node) -> Finding:
        if equation.is_solved_by(self._value(term)):
            return "true", ""
        if equation.changes_sign_near(self._in_numbers(term)):
            return "rounded", ""
        return "false", f"{to_unicode(term)} does not solve the equation of line {equation.line}."

    def _link(self, left: Node, relation: Relation, right: Node) -> Finding:
        link = Chain((left, right), (relation,))
        if not self._unknowns(link):
            if (status := self._status(left, relation, right)) != "false":
                return status, ""
            if names_in(link) & self.unchosen:  # it may hold of the example to come
                return "equation", ""
            return "false", self._what_is_false(left, relation, right)
        with suppress(NoValue):
            if relation == "=" and same_value(self._value(left), self._value(right)):
                return "true", ""
        return self.equations.pose(link, self._unknowns(link), self.scope)

    def _status(self, left: Node, relation: Relation, right: Node) -> LinkStatus:
        """With exact values if it can be, and otherwise with the student's own roundings."""
        if right == ZERO and isinstance(value := evaluate(left, self.scope), Matrix):
            return "true" if all(map(exact.is_zero, entries(value))) else "false"
        if right == ZERO and isinstance(left, Sum):  # no rounding is within 0.5% of 0
            *others, last = left.terms
            left, right = Sum(tuple(others)), Neg(last)
        if (status := link_status(left, relation, right, self.scope)) != "false":
            return status
        for decimals in filter(None, self.decimals):
            a = left if isinstance(left, Name) else _substituted(left, decimals)
            if link_status(a, relation, _substituted(right, decimals), self.scope) != "false":
                return "rounded"
        return "false"

    def _what_is_false(self, left: Node, relation: Relation, right: Node) -> str:
        sentences = [f"{to_unicode(Chain((left, right), (relation,)))} does not hold."]
        with suppress(ExactcovError):  # the line is false already, and only advice is lost
            if isinstance(left, Name) and (part := self.parts.get(left.text)):
                name = to_unicode(left)
                sentences.append(f"In this problem {name} is the answer to part {part.label}.")
                if (verdict := self._marked(part, right)).slip:
                    return " ".join([*sentences, verdict.feedback])
            in_decimals = has_rounded_literal(left) or has_rounded_literal(right)
            for side in filter(self._may_show, (left, right)):
                value = self._value(side)
                shown = express_rounded(value, 6) if in_decimals else express(value)
                if shown != side and len(to_text(shown)) < 200:
                    verb = "is" if same_value(evaluate(shown), value) else "is about"
                    sentences.append(f"{to_unicode(side)} {verb} {to_unicode(shown)}.")
            a, b = self._value(left), self._value(right)
            if in_decimals and page.shape(a) == page.shape(b) and is_close(right, b, a, self.scope):
                sentences.append("It is close: keep more digits, and round them rightly.")
        return " ".join(sentences)

    def _may_show(self, side: Node) -> bool:
        """Arithmetic on the data may be put right. Anything more could be a key in disguise."""
        data = {name for name, text in self.problem.givens.items() if not names_in(formula(text))}
        functions = {node.function for node in walk(side) if isinstance(node, Call)}
        if names_in(side) - data - CONSTANTS.keys() or functions - {*ELEMENTARY, "det", "tr"}:
            return False
        value = evaluate(side, self.scope)
        keys = [page.key_value(self.problem, part) for part in self.parts.values()]
        is_key = any(same_value(value, key) for key in keys)
        return not (is_key or plain_literal(side) or isinstance(value, ScaledIdentity))

    def _marked(self, part: Part, term: Node) -> Verdict:
        return mark(self.problem, {part.name: to_text(self._in_numbers(term))})[part.name]

    def _in_numbers(self, term: Node) -> Node:
        """The term with values for its names, and its decimals as they were written."""
        own = {n: self.decimals[0][n] for n in self.own.keys() & self.decimals[0].keys()}
        term = _substituted(term, own)
        known = [n for n in names_in(term) & self.scope.keys() if not has_symbols(self.scope[n])]
        return _substituted(term, {name: express(self.scope[name]) for name in known})

    def _unknowns(self, node: Node) -> set[str]:
        return names_in(node) - self.scope.keys() - CONSTANTS.keys()

    def _shape(self, node: Node) -> tuple[int, int] | None:
        return page.shape(self._value(node))

    def _value(self, node: Node) -> Value:
        symbols = {name: exact.symbol(name) for name in self._unknowns(node)}
        return definite(evaluate(node, {**self.scope, **symbols}))


def _distance(term: Node) -> int:
    """From a plain number. Coming nearer works a name out further; anything else reuses it."""
    return 0 if plain_literal(term) else 2 if names_in(term) - CONSTANTS.keys() else 1


def _substituted(node: Node, terms: dict[str, Node]) -> Node:
    if isinstance(node, Name):
        return terms.get(node.text, node)
    return map_children(node, lambda child: _substituted(child, terms))

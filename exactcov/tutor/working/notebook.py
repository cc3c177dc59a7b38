"""What the names in a page of working stand for so far: the problem's, then the student's own."""

from contextlib import suppress

from exactcov import exact
from exactcov.claims import CONSTANTS, ScaledIdentity, definite, evaluate, has_symbols, same_value
from exactcov.errors import NoValue
from exactcov.exact import Matrix, Value
from exactcov.notation import Call, Name, Node, Number, Relation, names_in, needs, to_unicode, walk
from exactcov.tutor.marking.answer_labels import value_in_problem
from exactcov.tutor.marking.chains import LinkStatus
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.working.agreement import MEANT, Roundings, in_numbers
from exactcov.tutor.working.equations import Equations
from exactcov.tutor.working.meanings import Glossary, is_square
from exactcov.tutor.working.quantities import substituted


class Notebook:
    def __init__(self, problem: ProblemText) -> None:
        self.problem = problem
        self.glossary = Glossary(problem)
        self.parts = self.glossary.parts
        self.scope = dict(self.glossary.shown)
        self.own: dict[str, Node] = {}  # the student's names, each as last written
        self.untied: set[str] = set()  # those of them that rest on bare numbers alone
        self.matrices: dict[str, Value] = {}  # the square ones that the student has written
        self.unchosen = {symbol for symbol, part in self.parts.items() if part.kind == "example"}
        self.supposed: dict[str, Value] = {}  # particular values of the problem's unknowns
        self.roundings = Roundings()
        self.equations = Equations()
        self.reached: dict[str, int] = {}  # the line that answers each part, by its name
        self.line, self.letter = 0, ""  # the line being read, and the part that heads it

    @property
    def names(self) -> frozenset[str]:
        """For the reader. After `det = 12`, `det S` is still a determinant."""
        return frozenset(self.scope.keys() - {"det", "tr", "trace"})

    def bind(self, name: str, terms: list[Node], meant: Value | None, *, is_case: bool) -> None:
        """Give a name its value: the exact one that was `meant`, if that is known."""
        if name.endswith("^2"):  # σ^2 = 4 gives the standard deviation its value
            name, terms, meant = name[:-2], [Call("sqrt", (terms[0],))], None
        value = self.value(terms[0]) if meant is None else meant
        if is_square(value):
            self.matrices[name] = value
        is_problems = self._is_problems(name, value)
        is_unknown = name in self.equations.posed and name not in self.glossary.shown
        if not name or is_unknown or (is_case and not is_problems):
            return
        is_grounded = meant is not None or self.is_grounded(terms[0])
        terms = [in_numbers(x, self.scope) if name in names_in(x) else x for x in terms]
        self.forget(name)
        self.roundings.note_name(name, terms, self.scope)
        self.scope[name] = value
        if not is_problems:
            self.own[name] = terms[-1]
        if not is_grounded:
            self.untied.add(name)

    def _is_problems(self, name: str, value: Value) -> bool:
        if (known := self.glossary.shown.get(name)) is None:
            return False
        is_example = name in self.parts and self.parts[name].kind == "example"
        return page.shape(value) == page.shape(known) and (is_example or same_value(value, known))

    def suppose(self, name: str, value: Value) -> None:
        self.supposed[name] = value
        self.glossary = Glossary(self.problem, self.supposed)
        self.scope |= {x: known for x, known in self.glossary.shown.items() if x not in self.own}

    def forget(self, name: str) -> None:
        self.scope.pop(name, None)
        self.own.pop(name, None)
        self.untied.discard(name)
        self.roundings.forget(name)

    def resolved(self, term: Node) -> Node:
        """A term such as `l_F - l_R` may have a value, though its names have none."""
        unknowns = self.unknowns(term)
        in_likelihoods = unknowns and all(x[0] in "lL" and "ambda" not in x for x in unknowns)
        if in_likelihoods and not isinstance(term, Name):
            value = value_in_problem(term, self.problem, self.glossary.solved | self.scope)
            if value is not None and not has_symbols(value):
                self.scope[name := to_unicode(term)] = value
                return Name(name)
        return term

    def sized(self, terms: tuple[Node, ...]) -> tuple[Node, ...]:
        """A bare `I` takes the size of the terms beside it, or else of the problem's matrices."""
        if not any(Name("I") in walk(term) for term in terms):
            return terms
        values = {x: evaluate(x, self.scope) for x in terms if not self.unknowns(x)}
        known = (
            x for x in (*values.values(), *self.glossary.solved.values()) if isinstance(x, Matrix)
        )
        size = next((x.shape[0] for x in known if is_square(x)), 2)
        identity: dict[Node, Node] = {Name("I"): Call("I", (Number(str(size)),))}
        is_bare = {x for x, value in values.items() if isinstance(value, ScaledIdentity)}
        return tuple(substituted(x, identity) if x in is_bare else x for x in terms)

    def status(
        self, left: Node, relation: Relation, right: Node, meant: Value | None = None
    ) -> LinkStatus:
        """Whether a link holds. A name of the problem's that the student has taken over may have
        either meaning."""
        scope = self.scope if meant is None else self.scope | {MEANT.text: meant}
        status = self.roundings.status(left, relation, right, scope)
        taken = (names_in(left) | names_in(right)) & self.own.keys() & self.glossary.shown.keys()
        if status == "false" and taken:
            with suppress(NoValue):
                scope = scope | {name: self.glossary.shown[name] for name in taken}
                return self.roundings.status(left, relation, right, scope)
        return status

    def is_grounded(self, node: Node) -> bool:
        """Whether it speaks of the problem, and not of bare numbers alone."""
        return bool(needs(node) & self.scope.keys() - self.untied)

    def unknowns(self, node: Node) -> set[str]:
        return names_in(node) - self.scope.keys() - CONSTANTS.keys()

    def shape(self, node: Node) -> tuple[int, int] | None:
        return page.shape(self.value(node))

    def value(self, node: Node) -> Value:
        symbols = {name: exact.symbol(name) for name in self.unknowns(node)}
        return definite(evaluate(node, self.scope | symbols))

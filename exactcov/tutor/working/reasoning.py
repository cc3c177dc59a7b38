"""Following a student's statements in order: what each is about, and whether it holds."""

from collections.abc import Iterator

from exactcov.claims import CONSTANTS, belongs, has_symbols, holds
from exactcov.claims.rounding import plain_literal
from exactcov.notation import (
    Call,
    Chain,
    Name,
    Node,
    Number,
    Power,
    Quotient,
    Sum,
    formula,
    names_in,
    walk,
)
from exactcov.tutor.marking.verdict import Finding
from exactcov.tutor.problem.problem_text import ProblemText
from exactcov.tutor.working.conclusions import Conclusions
from exactcov.tutor.working.equations import ZERO, Equation
from exactcov.tutor.working.lexicon import DEVIATION, MODIFIERS, QUANTITIES, Words, spelt, words_of
from exactcov.tutor.working.links import check_link, check_links, check_root
from exactcov.tutor.working.loose_ends import LooseEnd, LooseEnds, Naming
from exactcov.tutor.working.meanings import Sense
from exactcov.tutor.working.notebook import Notebook
from exactcov.tutor.working.statements import EQUAL, Statement
from exactcov.tutor.working.ties import Stated, Tie, Ties
from exactcov.tutor.working.vectors import conformable


class Follower:
    def __init__(self, problem: ProblemText) -> None:
        self.book = Notebook(problem)
        self.ties = Ties(self.book)
        self.conclusions = Conclusions(self.book)
        self.loose_ends = LooseEnds()
        self.aliases = {formula(x): part for part in problem.parts for x in part.aliases}

    def as_meant(self, statement: Statement) -> Statement:
        chain = conformable(Chain(statement.terms, statement.relations), self.book.shape)
        return statement._replace(terms=self.book.sized(chain.terms))

    def follow(self, statement: Statement) -> list[Finding]:
        self._free_lambda(statement)
        name, words, rest = self._subject(statement)
        rest = rest._replace(terms=tuple(map(self.book.resolved, rest.terms)))
        self.loose_ends.follow(rest)
        findings = list(self._named(name, words, rest) if name or words else self._unnamed(rest))
        if statement.relations and {status for status, _ in findings} - {"words"} == {"true"}:
            findings += self.conclusions.by_formula(Chain(statement.terms, statement.relations))
        return findings

    def _subject(self, statement: Statement) -> tuple[str, Words, Statement]:
        """The name and the words that a statement gives a value to, and the rest of it."""
        book, (head, *tail), label = self.book, statement.terms, statement.label
        words = words_of(label)
        is_equated = bool(label) and statement.bond == "equated"
        if tail and statement.relations[0] not in EQUAL:
            return "", frozenset(), statement
        is_name = isinstance(head, Name) and head.text not in ("pi", "I")
        if not tail or (is_equated and not (is_name and book.unknowns(head))):
            return label if is_equated and label.isalpha() else "", words, statement
        rest = statement._replace(
            terms=tuple(tail),
            relations=statement.relations[1:],
            is_rough=statement.relations[0] == "≈",
            bond="nearby" if words and statement.bond == "nearby" else "equated",
        )
        match head:
            case _ if head in self.aliases and not names_in(head) & book.own.keys():
                return self.aliases[head].symbol, frozenset(), rest
            case Name(name) if is_name:
                return name, words, rest
            case Power(Name(name), Number("2")) if DEVIATION.fullmatch(name):
                if name not in book.glossary.shown and not book.unknowns(tail[-1]):
                    return f"{name}^2", words | words_of(spelt(head)), rest
            case Call() | Power() | Quotient() if book.unknowns(book.resolved(head)):
                own = words_of(spelt(head))  # det(C) names a determinant, though C has no value
                if own & (QUANTITIES - {"lambda"} | {"distance"}) and "#formula" not in own:
                    return "", words | own, rest
        if names_in(head) - CONSTANTS.keys():  # "Volume: det(S) = 12" only starts on the volume
            statement = statement._replace(bond="nearby")
        return "", words, statement

    def _named(self, name: str, words: Words, rest: Statement) -> Iterator[Finding]:
        book, closed = self.book, self._closed(name, rest)
        if not closed or (closed == [ZERO] and len(rest.terms) > 1):
            if name not in book.glossary.shown:
                book.forget(name)
            yield from check_links(book, rest, [])
            yield "equation" if rest.bond == "equated" else "words", ""
            return
        is_general = name in book.problem.unknowns and name in book.glossary.shown
        if (
            is_general
            and not has_symbols(value := book.value(closed[0]))
            and belongs(value, book.problem.unknowns[name])
        ):
            book.suppose(name, value)
            yield from [("defines", ""), *check_links(book, rest, closed)]
            return
        tie = self._tie(Stated(name, words, closed, rest))
        yield tie.finding
        if tie.finding[0] == "false":
            return
        yield from check_links(
            book, rest, closed if set(rest.relations) <= set(EQUAL) else [], tie.value
        )
        if tie.value is not None:
            book.roundings.note_value(closed[-1], tie.value)
        also = [x.text for x in rest.terms if isinstance(x, Name) and book.unknowns(x)]
        for each in (name, *also):  # n_1 = n_2 = 10
            book.bind(
                each,
                closed,
                tie.value,
                is_case=rest.is_case and not (rest.is_trial and each in book.glossary.shown),
            )

    def _closed(self, name: str, statement: Statement) -> list[Node]:
        """The equal terms that have values, and are not the general formula for a number."""
        book, relations = self.book, statement.relations
        count = next((i for i, x in enumerate(relations) if x not in EQUAL), len(relations))
        terms = [term for term in statement.terms[: count + 1] if not book.unknowns(term)]
        numbers = [term for term in terms if not has_symbols(book.value(term))]
        is_number = name in book.parts and not has_symbols(book.glossary.solved[name])
        return numbers if is_number or (numbers and name not in book.parts) else terms

    def _tie(self, result: Stated) -> Tie:
        book, ties, (name, _, terms, statement) = self.book, self.ties, result
        candidates = ties.candidates(result)
        if tie := ties.confirm(result, candidates) or ties.one_by_one(result, candidates):
            book.equations.solved_by(name)
            rivals = [c for c in candidates if c.meaning.part and c.complete]
            if rivals and not (tie.part or statement.is_case):
                self._leave(result, "rival", [c for c in rivals if c.firm])
            return tie
        is_free = statement.is_case or name not in book.scope or name in book.own
        if is_free and not book.shape(terms[0]) and (equation := book.equations.solved_by(name)):
            return Tie(check_root(book, equation, terms[0]))
        if tie := ties.refute(result, candidates):
            return tie
        if not (candidates or statement.goes_on) and self._works_further(name, terms[0]):
            return Tie(check_link(book, Name(name), "=", terms[0]))
        return self._untied(result, candidates)

    def _works_further(self, name: str, term: Node) -> bool:
        """A student's name that comes nearer to a plain number is worked out, and not used anew."""

        def distance(node: Node) -> int:
            return 0 if plain_literal(node) else 2 if names_in(node) - CONSTANTS.keys() else 1

        own = self.book.own.get(name)
        is_alike = own is not None and self.book.shape(Name(name)) == self.book.shape(term)
        return own is not None and is_alike and distance(term) < distance(own)

    def _untied(self, result: Stated, candidates: list[Sense]) -> Tie:
        name, words, terms, statement = result
        words |= (
            words_of(spelt(Name(name))) if name and name not in self.book.glossary.shown else set()
        )
        if tie := self.ties.by_value(result._replace(words=words)):
            return tie
        is_letter = len(name.rstrip("_0123456789")) < 2
        is_suspect = any(c.meaning.part and c.complete for c in candidates)
        is_claim = (
            bool(self.book.letter and not name)
            or not is_letter
            or bool(result.words and statement.bond == "equated")
        )
        naming: Naming = "step"
        is_headed = any(
            c.meaning.part and c.meaning.part.letter == self.book.letter for c in candidates
        )
        if (
            is_headed or (words & QUANTITIES and any(c.meaning.refutes for c in candidates))
        ) and not words & MODIFIERS:
            naming = "specific"
        elif (is_suspect or is_claim or words & QUANTITIES) and not (
            words & MODIFIERS or statement.is_trial
        ):
            naming = "vague"
        elif self.book.is_grounded(terms[0]) and not result.words:
            naming = "proved"
        self._leave(result, naming, candidates)
        return Tie(("defines" if name and len(terms) == 1 else "words", ""))

    def _leave(self, result: Stated, naming: Naming, candidates: list[Sense]) -> None:
        book = self.book
        scope = {
            x: book.scope[x] for term in result.terms for x in names_in(term) & book.scope.keys()
        }
        suspects = [c.meaning.part for c in candidates if c.meaning.part and c.complete]
        self.loose_ends.append(
            LooseEnd(book.line, result.name, result.terms, scope, naming, suspects)
        )

    def _unnamed(self, statement: Statement) -> Iterator[Finding]:
        book, (*earlier, last) = self.book, statement.terms
        if (
            earlier
            and isinstance(last, Name)
            and last.text in book.parts
            and not names_in(earlier[0])
            and statement.relations[-1] in EQUAL
        ):
            rest = statement._replace(terms=tuple(earlier), relations=statement.relations[:-1])
            yield from self._named(last.text, frozenset(), rest)  # 18*19/2 = q
            return
        self._free_variables(statement)
        findings = list(check_links(book, statement, []))
        if earlier and all(map(book.is_grounded, statement.terms)) and not isinstance(last, Name):
            yield from findings  # an identity states no result
            return
        closed = self._closed("", statement) if set(statement.relations) <= set(EQUAL) else []
        head = statement.terms[0]
        # An equation in a part's symbol or in an unknown states no result.
        is_equation = bool(earlier) and (
            last == ZERO
            or (
                isinstance(head, Sum)
                and bool(book.unknowns(head) or names_in(head) & book.parts.keys())
            )
        )
        closed = [term for term in closed if not isinstance(term, Name)]
        if is_equation or not closed or any(status == "false" for status, _ in findings):
            yield from findings
            return
        tie = self._untied(Stated("", frozenset(), closed, statement), [])
        yield from (x for x in findings if not tie.part or x[0] not in ("arithmetic", "equation"))
        yield tie.finding

    def _free_lambda(self, statement: Statement) -> None:
        """In det(Σ - λI) = 0 the student's λ is an eigenvalue, whatever the problem calls λ."""
        book, chain = self.book, Chain(statement.terms, statement.relations)
        first = chain.terms[0]
        if isinstance(first, Name) or "lambda" not in names_in(first) & book.scope.keys():
            return
        if book.unknowns(chain) or has_symbols(book.scope["lambda"]) or book.shape(first):
            return
        degree = len(Equation(first, ZERO, "lambda", book.scope, 0).polynomial() or []) - 1
        is_expansion = isinstance(first, Call) or any(isinstance(n, Sum) for n in walk(first))
        is_characteristic = degree > 1 and (chain.terms[-1] == ZERO or is_expansion)
        if is_characteristic and not (chain.relations and holds(chain, book.scope)):
            book.forget("lambda")

    def _free_variables(self, statement: Statement) -> None:
        """x and y, found for one eigenvector, are unknown again in the equation of the next."""
        book, chain = self.book, Chain(statement.terms, statement.relations)
        reused = names_in(chain) & book.own.keys()
        if len(chain.terms) != 2 or not reused <= book.equations.variables or book.unknowns(chain):
            return
        if reused and book.roundings.status(*next(chain.links()), book.scope) == "false":
            for name in reused:
                book.forget(name)

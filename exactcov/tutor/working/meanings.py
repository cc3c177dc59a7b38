"""What a student's label may mean: the quantities of a problem, found from its text alone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched, chain, takewhile

from exactcov.claims import (
    Ledger,
    Scope,
    definite,
    entries,
    evaluate,
    has_symbols,
    is_statement,
    same_value,
)
from exactcov.errors import NoValue, Undecided, Unreadable
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Chain,
    Formula,
    Index,
    Name,
    Node,
    Number,
    Sum,
    formula,
    names_in,
    split_prose,
    to_text,
    to_unicode,
    walk,
)
from exactcov.notation.characters import GREEK
from exactcov.tutor.marking.answer_labels import gains
from exactcov.tutor.problem import page
from exactcov.tutor.problem.problem_text import Part, ProblemText
from exactcov.tutor.working import quantities
from exactcov.tutor.working.lexicon import (
    ESSENTIAL,
    FILLER,
    QUALIFIERS,
    QUANTITIES,
    SUBJECT,
    VAGUE,
    Words,
    spelt,
    terms_of,
    words_of,
)
from exactcov.tutor.working.quantities import Meaning

_MOST_OWN = 6  # of the student's latest matrices, that "the determinant" may be of
_INSTRUCTIONS = ("many", "Take", "Write", "Estimate", "Try", "Count", "State")
_SOLUTIONS = "a value that the worked solution finds too"


@dataclass(frozen=True, slots=True)
class Sense:
    """A meaning that a label may have. Only a `firm` one can make a line false."""

    meaning: Meaning
    value: Value
    firm: bool
    complete: bool = True  # the label has each of the meaning's essential words


class Glossary:
    """The names that the page shows, and everything in the problem that words can name."""

    def __init__(self, problem: ProblemText, supposed: Scope | None = None) -> None:
        self.problem = problem
        self.solved = page.with_keys(page.given_scope(problem, supposed), problem.parts)
        self.parts = {part.symbol: part for part in problem.parts if part.symbol}
        prose = [problem.prompt, *(part.question for part in problem.parts)]
        prose += [option.text for part in problem.parts for option in part.options]
        shown = {name for text in prose for f in page.formulas(text) for name in names_in(f.node)}
        # A part with no symbol of its own is stored under its name, which the page never shows.
        shown |= {x for x in self.parts if x in GREEK or not re.fullmatch("[a-z]{3,}\\d?", x)}
        shown.update(
            *(
                page.mentioned(problem.givens[x]) & {*problem.unknowns}
                for x in shown & {*problem.givens}
            )
        )
        shown.update(page.functions_of(problem))
        self.shown = {name: value for name, value in self.solved.items() if name in shown}

    @cached_property
    def scope(self) -> Ledger:
        """With the hidden names, and those of the solution."""
        scope = Ledger()
        scope.update(self.solved)
        for step in self.problem.steps:
            with suppress(NoValue, Unreadable):
                page.define(formula(step.claim or "0"), scope)
        sums = (x for x in self.nodes if isinstance(x, Sum) and len(x.terms) == 2)
        fits = (x for x in sums if re.fullmatch(r"loglik\(.*\) - loglik\(.*", to_text(x)))
        found = chain(
            gains(self.problem, self.solved), (definite(evaluate(x, scope)) for x in fits)
        )
        if (gain := next(found, None)) is not None:
            scope[quantities.GAIN] = gain
        return scope

    @cached_property
    def nodes(self) -> list[Node]:
        """Every piece of every formula that defines or solves the problem."""
        texts = [*self.problem.givens.values(), *(part.means for part in self.problem.parts)]
        texts += [step.claim for step in self.problem.steps]
        trees = [formula(text) for text in texts if text]
        prose = [self.problem.prompt, *(step.why for step in self.problem.steps)]
        trees += [f.node for text in prose for f in page.formulas(text) if f.asserted]
        pieces = dict.fromkeys(node for tree in trees for node in walk(tree))
        return [node for node in pieces if not is_statement(node)]

    def value(self, node: Node, own: Scope | None = None) -> Value | None:
        with suppress(NoValue, Unreadable, Undecided):
            is_own = own and not own.keys().isdisjoint(names_in(node))
            return definite(evaluate(node, {**self.scope, **own} if own and is_own else self.scope))
        return None

    def is_whole(self, name: str) -> bool:
        """Whether a name is that of an answer which must be a whole number."""
        return name in self.parts and "is_whole" in (self.parts[name].means or "")

    def spectra(self) -> list[Matrix]:
        """The matrices whose eigenvalues the problem may call for."""
        calls = {node.function for node in self.nodes if isinstance(node, Call)}
        values = map(self.value, self.matrices if "eigenvalues" in calls else [])
        return [x for x in values if isinstance(x, Matrix) and not has_symbols(x)]

    @cached_property
    def named(self) -> dict[str, Meaning]:
        return {name: self._named(name) for name in self.scope if name.isidentifier()}

    def _named(self, name: str) -> Meaning:
        """What the page calls a name: its symbol's usual meaning, and the words around it."""
        part = self.parts.get(name)
        phrase, around = _description(name, part.question if part else self.problem.prompt, part)
        own = terms_of(spelt(Name(name)))
        nouns = [term for term in phrase if term not in QUALIFIERS]
        head = "volume" if nouns[-2:] == ["volume", "parameter"] else "".join(nouns[-1:])
        singles = {head, *own[:1], *around & VAGUE}
        names = [frozenset(own)]
        if part:
            names.append(words_of(spelt(Name(re.sub(r"\W", "_", part.name)))))
            # "The estimate of the variance" is a variance, but "the volume of Σ" is no covariance.
            singles |= around & QUANTITIES if head in VAGUE or head == "estimate" else set()
            singles |= set(phrase) - {"covariance", "parameter"}
        names += [frozenset({word}) for word in sorted(singles) if word]
        about = around.union(phrase, *names, ["answer"] * bool(part))
        about |= {"estimate"} if singles & {"covariance", "variance"} else set()
        about |= {"factor"} if "ratio" in about else set()
        essential = ESSENTIAL & around if part and not about & {"lr", "gain"} else frozenset()
        essential |= ESSENTIAL.intersection(own) | ({"per"} & around if part else set())
        if part:
            title = f"the answer to part {part.label}"
        else:
            title = f"the problem's {to_unicode(Name(name))}" if name in self.shown else _SOLUTIONS
        refutes = (
            bool(part) or own[:1] == ("covariance",) or (head == "likelihood" and len(nouns) > 1)
        )
        return Meaning(Name(name), title, tuple(names), about, essential, part, refutes=refutes)

    @cached_property
    def matrices(self) -> dict[Node, Words]:
        """Each square matrix that the problem speaks of, with the words that single it out."""
        found = {  # "a covariance of the same shape" is no shape
            m.node: m.about - (quantities.KINDS - frozenset().union(*m.names))
            for m in self.named.values()
        }
        for call in (node for node in self.nodes if isinstance(node, Call)):
            if call.function in quantities.OF_A_MATRIX:
                found.setdefault(call.arguments[0], self._traits(call.arguments[0]))
        return {
            node: (words | {"diagonal"} if listed(value) else words)
            for node, words in found.items()
            if (value := self.value(node)) is not None and is_square(value)
        }

    def _traits(self, node: Node) -> Words:
        parts = [self.named[name].about for name in names_in(node) & self.parts.keys()]
        models = {
            to_unicode(call.arguments[-1])
            for part in self.parts.values()
            for call in walk(formula(part.means or "0"))
            if isinstance(call, Call) and call.function == "is_mle" and call.arguments[0] == node
        }
        return frozenset({"covariance", "restricted", *models}.union(*parts))

    @cached_property
    def meanings(self) -> list[Meaning]:
        found = list(self.named.values())
        for meaning in self.named.values():
            if meaning.part and meaning.part.kind == "value":
                found += _entries(meaning, self.scope[meaning.part.symbol])
        calls = [node for node in self.nodes if isinstance(node, Call)]
        for node, traits in self.matrices.items():
            called = to_unicode(node) if names_in(node) <= self.shown.keys() else "a matrix here"
            found += quantities.of_matrix(node, called, traits, calls, self.scope)
        return [*found, *quantities.of_problem(calls, self.matrices, self.scope)]

    def candidates(self, words: Words, own: Mapping[str, Value]) -> Iterator[Sense]:
        """Every meaning that the words may have, among the problem's and the student's `own`."""
        if not words:
            return
        squares = {f"#own{name}": value for name, value in list(own.items())[-_MOST_OWN:]}
        meanings = list(self.meanings)
        for name in squares:
            traits = words_of(spelt(Name(name.removeprefix("#own") or "M"))) | {"covariance"}
            found = quantities.of_matrix(
                Name(name), "your matrix", traits, [], self.scope | squares
            )
            meanings += [replace(x, refutes=False) for x in found if not x.axis_of]
        for meaning in meanings:
            held = [name for name in meaning.names if name <= words]
            is_answer = words == {"answer"} and bool(meaning.part)
            if (others := words - meaning.about) & SUBJECT or not (held or is_answer):
                continue
            if (value := self.value(meaning.node, squares)) is not None:
                has_symbol = any(word.startswith("#") for name in held for word in name)
                complete = is_answer or has_symbol or meaning.essential <= words
                firm = meaning.refutes and complete and not others and _is_specific(words, value)
                yield Sense(meaning, value, firm, complete)

    def part_of(self, sense: Sense) -> Part | None:
        """The part that asks for this quantity, though perhaps in other words."""
        for part in [] if sense.meaning.part else self.parts.values():
            is_named = any(x <= self.named[part.symbol].about for x in sense.meaning.names)
            is_alike = _functions(formula(part.means or "0")) & _functions(sense.meaning.node)
            if (is_named or is_alike) and _is_among(sense.value, self.solved[part.symbol]):
                return part
        return sense.meaning.part

    def rule_for(self, sense: Sense) -> str:
        """The subject's rule for a quantity that a part asks for, if it has one."""
        for meaning in (x for x in self.meanings if x.rule and not x.axis_of):
            value = (
                self.value(meaning.node)
                if any(x <= sense.meaning.about for x in meaning.names)
                else None
            )
            if value is not None and _is_among(value, sense.value):
                return meaning.rule
        return ""

    @cached_property
    def landmarks(self) -> list[Value]:
        """Values that a route through the problem is known to pass."""
        nodes = [*map(Name, self.named), *self.nodes]
        nodes += (m.node for m in self.meanings if not is_square(self.value(m.node)))
        nodes += map(Number, "0123")
        values = [value for node in dict.fromkeys(nodes) if (value := self.value(node)) is not None]
        values += [x for value in values if isinstance(value, Matrix) for x in entries(value)]
        values += [
            Matrix.column(x.diagonal()) for x in values if isinstance(x, Matrix) and is_square(x)
        ]
        tables = [x for x in values if isinstance(x, Matrix) and 1 not in x.shape]
        values += [
            Matrix.column(row)
            for x in tables
            for y in (x, x.T)
            for row in batched(entries(y), y.shape[1], strict=True)
        ]
        return list({repr(value): value for value in values}.values())


def listed(value: Value) -> list[Value]:
    """The numbers of a list, or of a diagonal matrix, which may be given one at a time."""
    if not isinstance(value, Matrix):
        return []
    if 1 in value.shape:
        return list(entries(value))
    is_diagonal = is_square(value) and same_value(value, Matrix.diag(value.diagonal()))
    return list(value.diagonal()) if is_diagonal else []


def _is_among(value: Value, whole: Value) -> bool:
    return any(same_value(value, x) for x in (whole, *listed(whole)))


def _functions(node: Node) -> set[str]:
    return {piece.function for piece in walk(node) if isinstance(piece, Call)}


def _entries(meaning: Meaning, value: Value) -> Iterator[Meaning]:
    count = len(listed(value))
    for place in range(1, count + 1):
        indices = (Number(str(place)),) * (2 if is_square(value) else 1)
        about = meaning.about - {"long", "short", "1", "2"} | quantities.place_words(place, count)
        refutes = not is_square(value)  # "the shape" may be a count or an axis ratio
        yield replace(
            meaning, node=Index(meaning.node, indices), about=about | {"entry"}, refutes=refutes
        )


def is_square(value: Value | None) -> bool:
    return isinstance(value, Matrix) and value.shape[0] == value.shape[1]


def _is_specific(words: Words, value: Value) -> bool:
    """`ratio` may be any ratio, but `axis ratio` and `new length` are one thing each."""
    is_numbered = any(map(str.isdigit, words))
    words = frozenset(word for word in words if word[0] != "#" and not word.isdigit())
    words -= {"factor"}
    if words == {"mean"}:
        return isinstance(value, Matrix) or is_numbered
    return (
        bool(words & SUBJECT - VAGUE - QUALIFIERS)
        or (len(words) > 1 and not words <= QUALIFIERS)
        or bool(words - SUBJECT)
    )


def _description(name: str, prose: str, part: Part | None) -> tuple[tuple[str, ...], Words]:
    """The noun phrase that introduces a name, and the other words that are said of it."""
    text = "".join(_in_words(piece, name) for piece in split_prose(prose))
    sentences = re.split(r"(?<=[.?]) |\n", text)
    sentence = next((x for x in sentences if "@" in x), sentences[-1] if part else "")
    before, _, after = sentence.partition("@")
    if not part:  # a prompt's sentence speaks of many things
        before, after = re.split(r"[|,]| and ", before)[-1], re.split(r"[|,]| and ", after)[0]
    phrase = _until_filler(reversed(re.sub(r" is $", "", before).split()))[::-1]
    if not phrase:
        phrase = _until_filler(re.sub(r"^, the ", "", after).split())
    earlier = " ".join(x for x in sentences if part and "(&)" in x)  # "... points along [1, m]"
    return terms_of(" ".join(phrase)), words_of(f"{before} {after}") | words_of(earlier)


def _in_words(piece: object, name: str) -> str:
    if not isinstance(piece, Formula):
        return str(piece).replace("@", " ")
    if isinstance(piece.node, Chain):
        return "@" if Name(name) in piece.node.terms[:-1] else "|"
    if piece.node == Name(name):
        return "@"
    if name in names_in(piece.node):
        return "(&)"
    return f"({spelt(piece.node)})" if isinstance(piece.node, Name) else "()"


def _until_filler(words: Iterable[str]) -> list[str]:
    def belongs(word: str) -> bool:
        is_filler = word.lower() in FILLER - {"matrix", "free", "maximised"}
        return not (is_filler or word in _INSTRUCTIONS) and bool(re.fullmatch("[A-Za-z'-]+", word))

    return list(takewhile(belongs, words))

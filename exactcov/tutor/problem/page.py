"""What a problem's text says, as values. Nothing else is known to the checker or the marker."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from exactcov.claims import (
    CONSTANTS,
    Scope,
    define_function,
    definite,
    evaluate,
    general_member,
    is_statement,
)
from exactcov.claims.assuming import assumed
from exactcov.errors import InputError, unknown_name
from exactcov.exact import Matrix, Value, spend, work_limit
from exactcov.notation import (
    Chain,
    Formula,
    Name,
    Node,
    definition,
    formula,
    function_key,
    names_in,
    needs,
    split_prose,
    walk,
)
from exactcov.tutor.problem.problem_text import Part, ProblemText, Step


def value(text: str, scope: Scope) -> Value:
    return definite(evaluate(formula(text), scope))


def given_scope(problem: ProblemText, particular: Scope | None = None) -> dict[str, Value]:
    """The unknowns, general unless given `particular` values, the givens, and the
    problem's own functions."""
    scope = {name: general_member(name, domain) for name, domain in problem.unknowns.items()}
    if problem.assumptions:
        scope = assumed(scope, problem.assumptions)
    scope |= particular or {}
    waiting = problem.givens | functions_of(problem)
    while waiting:  # JSON does not promise to keep the givens in the order that they are needed
        spend(len(waiting))
        ready = [name for name, text in waiting.items() if not waiting.keys() & _needs(name, text)]
        for name in ready or list(waiting):
            if name in problem.givens:
                scope[name] = value(waiting.pop(name), scope)
            else:
                define_function(formula(waiting.pop(name)), scope)
    return scope


def functions_of(problem: ProblemText) -> dict[str, str]:
    """The statement of each of its own functions, by the key that it has in a scope."""
    found = {}
    for text in problem.functions:
        if not (parts := definition(formula(text))) or function_key(parts[0]) in found:
            raise InputError(f"{text} does not define a new function.")
        found[function_key(parts[0])] = text
    return found


@lru_cache(maxsize=4096)
def _needs(name: str, text: str) -> frozenset[str]:
    if (parts := definition(tree := formula(text))) and name == function_key(parts[0]):
        return frozenset(needs(parts[2]).difference(parts[1]))
    return frozenset(needs(tree))


@lru_cache(maxsize=4096)
def mentioned(text: str) -> frozenset[str]:
    return frozenset(names_in(formula(text)))


def with_keys(scope: Scope, parts: Iterable[Part]) -> dict[str, Value]:
    """The scope with the symbol of each part standing for its key."""
    solved = dict(scope)
    for part in parts:
        if part.symbol:
            solved[part.symbol] = key_of(part, scope, solved)
    return solved


def key_of(part: Part, givens: Scope, solved: Scope) -> Value:
    return value(part.exact, solved) if part.exact else value(part.answer, givens)


def new_names(statement: Node, scope: Container[str]) -> list[str]:
    """The names that a statement introduces: n_1 and n_2 in `n_1 = n_2 = 10`."""
    if not isinstance(statement, Chain):
        return []

    def is_new(term: Node, relation: str) -> bool:
        return (
            relation == "="
            and isinstance(term, Name)
            and not (term.text in scope or term.text in CONSTANTS)
        )

    leading = takewhile(lambda link: is_new(link[0], link[1]), statement.links())
    return [term.text for term, _, _ in leading if isinstance(term, Name)]


def stated_names(problem: ProblemText) -> list[str]:
    """Those that the question gives a meaning to."""
    symbols = [part.symbol for part in problem.parts if part.symbol]
    return [*problem.unknowns, *problem.givens, *symbols]


def checked_steps(problem: ProblemText) -> list[Step]:
    """The steps that claim something. One that only introduces a name, `r = 4/3`, does not."""
    known, checked = set(stated_names(problem)), []
    for step in problem.steps:
        if step.claim is not None:
            names = new_names(claim := formula(step.claim), known)
            known.update(names)
            if not isinstance(claim, Chain) or len(names) < len(claim.relations):
                checked.append(step)
    return checked


def define(statement: Node, scope: dict[str, Value]) -> None:
    """Add the names that a statement introduces to the scope."""
    if isinstance(statement, Chain) and (names := new_names(statement, scope)):
        scope |= dict.fromkeys(names, definite(evaluate(statement.terms[len(names)], scope)))


@lru_cache(maxsize=4096)
def assertions(prose: str) -> tuple[Node, ...]:
    """The statements that a piece of prose makes between its dollar signs, however buried."""
    asserted = (f.node for f in formulas(prose) if f.asserted)
    return tuple(node for node in asserted if any(map(is_statement, walk(node))))


def formulas(prose: str) -> Iterator[Formula]:
    return (piece for piece in split_prose(prose) if isinstance(piece, Formula))


def find_part(problem: ProblemText, name: str) -> Part:
    """The part with this name; or else this label or letter; or else this symbol."""
    for field in ("name", "label", "letter", "symbol"):
        for part in problem.parts:
            if name and getattr(part, field) == name:
                return part
    raise unknown_name("part", str(name), [part.name for part in problem.parts])


def find_parts(problem: ProblemText, names: Collection[str]) -> list[Part]:
    """Several at once. If a part is named `d`, then `a, b, c, d` are still four letters."""
    lettered = {part.letter: part for part in problem.parts}
    if set(names) <= lettered.keys() and not set(names) <= {part.name for part in problem.parts}:
        return [lettered[name] for name in names]
    parts = [find_part(problem, name) for name in names]
    for name, count in Counter(part.name for part in parts).items():
        if count > 1:
            raise InputError(f"The part {name} is answered twice, in two ways of naming it.")
    return parts


def names_for(part: Part) -> tuple[Node, ...]:
    """The ways to name a part's answer: `LR`, `ratio`, `L_F/L_R`."""
    return Name(part.symbol), Name(part.name), *map(formula, part.aliases)


def earlier_parts(problem: ProblemText, part: Part) -> tuple[Part, ...]:
    return problem.parts[: problem.parts.index(part)]


def key_value(problem: ProblemText, part: Part) -> Value:
    with work_limit():
        needed = earlier_parts(problem, part) if part.exact else ()
        return with_keys(given_scope(problem), (*needed, part))[part.symbol]


def slip_values(problem: ProblemText, part: Part) -> dict[str, Value]:
    with work_limit():
        scope = with_keys(given_scope(problem), problem.parts)
        return {slip.name: value(slip.formula, scope) for slip in part.slips}


def answer_shape(problem: ProblemText, part: Part) -> tuple[int, int] | None:
    """The rows and columns of the matrix or vector that is due, if one is."""
    return None if part.kind == "choice" else shape(key_value(problem, part))


def shape(value: Value) -> tuple[int, int] | None:
    return value.shape if isinstance(value, Matrix) else None


def numbered[P: ProblemText](problem: P, number: int) -> P:
    """The problem as the `number`-th of a sheet, with parts 3a, 3b and so on."""
    parts = [replace(p, label=f"{number}{p.letter}") for p in problem.parts]
    return replace(problem, parts=tuple(parts))

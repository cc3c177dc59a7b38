"""Templates: formulas and prose in which `{...}` shows a value in place.

A value is spliced into the tree, never into the text, so the printer supplies the brackets.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from operator import itemgetter

from flint import fmpq

from exactcov.claims.arithmetic import definite, is_diagonal
from exactcov.claims.definitions.geometry import is_spherical
from exactcov.claims.evaluation import Scope, evaluate
from exactcov.errors import NoValue, Unreadable
from exactcov.exact import Matrix, Value
from exactcov.notation import (
    Call,
    Name,
    Node,
    Number,
    Power,
    Product,
    children,
    formula,
    names_in,
    to_text,
    with_children,
)
from exactcov.writing.formulas import express, express_rounded
from exactcov.writing.tidying import tidied

type Fragments = Mapping[str, str]  # text that goes in as written: a word, or a formula
type Filler = Callable[[list[Node]], Node]

HOLE = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
DOLLAR = re.compile(r"(?<!\\)\$")
ONE = Number("1")
# While this is set, it sees each value that a hole shows, and may refuse it by raising.
VETTING = ContextVar[Callable[[Node], None] | None]("vetting", default=None)


@dataclass(frozen=True, slots=True)
class Hole:
    expression: str
    style: str | None  # significant digits, "diag", "power" or "decimal"

    def shown(self, scope: Scope, fragments: Fragments) -> Node:
        if self.expression in fragments:
            return fill(fragments[self.expression], scope, _without(fragments, self.expression))
        value = definite(evaluate(formula(self.expression), scope))
        node = self._styled(value)
        if vet := VETTING.get():
            vet(node)
        return node

    def _styled(self, value: Value) -> Node:
        if self.style is None:
            return express(value)
        if self.style == "diag":
            return _as_diagonal(value)
        if self.style == "power":
            return _as_power(value)
        if self.style == "decimal":
            return _as_decimal(value)
        if re.fullmatch("[0-9]{1,3}", self.style) and 0 < int(self.style) <= 100:
            return express_rounded(value, int(self.style))
        raise NoValue(f"After the colon put digits, diag, power or decimal, not {self.style!r}.")


def fill(template: str, scope: Scope, fragments: Fragments | None = None) -> Node:
    """The tree of a formula with its holes filled.

    >>> to_text(fill("{r}^4 = {r^4} ≈ {r^4:5}", {"r": fmpq(4, 3)}))
    '(4/3)^4 = 256/81 ≈ 3.1605'
    """
    holes, filler = _compiled(template)
    return filler([hole.shown(scope, fragments or {}) for hole in holes])


def fill_text(template: str, scope: Scope, fragments: Fragments | None = None) -> str:
    if "{" not in template:
        return template
    if fragments:
        used = tuple(
            (h.expression, fragments.get(h.expression, "")) for h in _compiled(template)[0]
        )
        if all(text and "{" not in text for _, text in used):
            return _with_no_values(template, used)
    return to_text(fill(template, scope, fragments))


@lru_cache(maxsize=4096)
def _with_no_values(template: str, fragments: tuple[tuple[str, str], ...]) -> str:
    """A formula such as `det({S})`, whose holes hold names, is the same in every problem."""
    return to_text(fill(template, {}, dict(fragments)))


def fill_prose(template: str, scope: Scope, fragments: Fragments | None = None) -> str:
    """Prose with its holes filled, among the words as well as inside the formulas."""
    if "{" not in template:
        return template
    return "".join(_filled_pieces(template, scope, fragments or {}))


def _filled_pieces(template: str, scope: Scope, fragments: Fragments) -> Iterator[str]:
    def among_words(match: re.Match[str]) -> str:
        if match[1] in fragments:
            return fill_prose(fragments[match[1]], scope, _without(fragments, match[1]))
        shown = Hole(match[1], match[2]).shown(scope, fragments)
        return shown.text if isinstance(shown, Number) else f"${to_text(shown)}$"

    pieces = DOLLAR.split(template)
    if len(pieces) % 2 == 0:
        raise Unreadable("A formula is opened with $ and never closed.")
    for position, piece in enumerate(pieces):
        if position % 2 == 0:
            yield HOLE.sub(among_words, piece)
        else:
            mark = "?" * piece.startswith("?")
            yield f"${mark}{fill_text(piece, scope, fragments).removeprefix('?')}$"


def inlined(template: str, fragments: Fragments) -> str:
    """A formula's template with its fragments written out, so that each hole left is a value.

    >>> inlined("{k}*{Q}", {"Q": "x + {a:3}"})
    '{k}*(x + {a:3})'
    """
    if fragments.keys().isdisjoint(names_shown(template)):
        return template
    return "?" * template.startswith("?") + to_text(_inlined_tree(template, fragments))


def _inlined_tree(template: str, fragments: Fragments) -> Node:
    def written(hole: Hole) -> Node:
        if hole.expression in fragments:
            return _inlined_tree(fragments[hole.expression], _without(fragments, hole.expression))
        return Name("{" + ":".join(filter(None, (hole.expression, hole.style))) + "}")

    holes, filler = _compiled(template)
    return filler(list(map(written, holes)))


def inlined_prose(template: str, fragments: Fragments) -> str:
    def among_words(match: re.Match[str]) -> str:
        if match[1] not in fragments:
            return match[0]
        return inlined_prose(fragments[match[1]], _without(fragments, match[1]))

    if fragments.keys().isdisjoint(names_shown(template)):
        return template
    return "$".join(
        inlined(piece, fragments) if position % 2 else HOLE.sub(among_words, piece)
        for position, piece in enumerate(DOLLAR.split(template))
    )


@lru_cache(maxsize=4096)
def names_shown(template: str) -> frozenset[str]:
    """The names that the holes of a template use."""
    names = set()
    for expression, _ in HOLE.findall(template):
        names.add(expression.strip())
        with suppress(Unreadable):  # a fragment may have any name that Python allows
            names |= names_in(formula(expression))
    return frozenset(names)


def _without(fragments: Fragments, name: str) -> Fragments:
    return {other: text for other, text in fragments.items() if other != name}


@lru_cache(maxsize=4096)
def _compiled(template: str) -> tuple[list[Hole], Filler]:
    holes = [Hole(match[1].strip(), match[2]) for match in HOLE.finditer(template)]
    if "Hole_" in template:
        raise Unreadable("A name cannot start with Hole_.")
    numbers = count()
    tree = formula(HOLE.sub(lambda _: f" Hole_{next(numbers)} ", template))
    return holes, _filler(tree) or (lambda _: tree)


def _filler(node: Node) -> Filler | None:
    """How to rebuild the branches that lead to a hole; None if there is no hole below."""
    if isinstance(node, Name) and node.text.startswith("Hole_"):
        return itemgetter(int(node.text.removeprefix("Hole_")))
    below = [(_filler(child), child) for child in children(node)]
    if not any(filler for filler, _ in below):
        return None
    return lambda shown: tidied(with_children(node, [f(shown) if f else c for f, c in below]))


def _as_diagonal(value: Value) -> Node:
    if not isinstance(value, Matrix) or not is_diagonal(value):
        return express(value)
    if is_spherical(value):
        identity = Call("I", (Number(str(value.shape[0])),))
        scale = express(value[0, 0])
        return identity if scale == ONE else Product(scale, identity)
    return Call("diag", tuple(map(express, value.diagonal())))


def _as_decimal(value: Value) -> Node:
    """1.5625 rather than 25/16, where a few places write the number exactly."""
    if isinstance(value, fmpq) and value.q > 1 and 10**6 % value.q == 0:
        return express_rounded(value, len(str(abs(value * 10**6)).rstrip("0")))
    return express(value)


def _as_power(value: Value) -> Node:
    """(5/4)^20 rather than 95367431640625/1099511627776."""
    if isinstance(value, fmpq) and value > 0:
        for exponent in range(value.height_bits(), 1, -1):
            base = fmpq(value.p.root(exponent), value.q.root(exponent))
            if base**exponent == value:
                return Power(express(base), Number(str(exponent)))
    return express(value)

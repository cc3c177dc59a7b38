"""Statements as formulas that must vanish or be positive, which intervals can be put through."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import Quantity, entries, matrix, number, sized
from exactcov.claims.definitions.constraints import letters_of
from exactcov.claims.evaluation import Scope, evaluate
from exactcov.errors import Undecided
from exactcov.exact import Matrix, Real
from exactcov.notation import Call, Chain, Name, Node, Relation

type Clause = tuple[Node, ...]  # statements that must all hold: single links, predicates, denials


@dataclass(frozen=True, slots=True)
class Demands:
    zeros: tuple[Real, ...] = ()
    positives: tuple[Real, ...] = ()
    denied: tuple[Demands, ...] = ()  # none of these may be met

    def __add__(self, other: Demands) -> Demands:
        return Demands(
            self.zeros + other.zeros, self.positives + other.positives, self.denied + other.denied
        )


def clauses(statement: Node) -> Iterator[Clause]:
    """The ways in which a statement can hold."""
    exact.spend(20)
    match statement:
        case Call("all", parts):
            for ways in product(*map(clauses, parts)):
                exact.spend(20)
                yield sum(ways, ())
        case Call("any", parts):
            for part in parts:
                yield from clauses(part)
        case Call("not", [Call("not", [part])]):
            yield from clauses(part)
        case Chain([a, b], ["!="]):
            yield (Call("not", (_link(a, "=", b),)),)
        case Chain([a, b], ["<=" | ">=" as relation]):
            yield (_link(a, "<" if relation == "<=" else ">", b),)
            yield (_link(a, "=", b),)
        case Chain([_, _, _, *_], _):
            yield from clauses(Call("all", tuple(_link(*link) for link in statement.links())))
        case _:
            yield (statement,)


def _link(left: Node, relation: Relation, right: Node) -> Chain:
    return Chain((left, right), (relation,))


def demands(clause: Iterable[Node], scope: Scope) -> Demands:
    return sum((_demands(statement, scope) for statement in clause), Demands())


def _demands(statement: Node, scope: Scope) -> Demands:
    match statement:
        case Call("not", [part]):
            return Demands(denied=tuple(demands(clause, scope) for clause in clauses(part)))
        case Chain([a, b], ["="]):
            return _equal(evaluate(a, scope), evaluate(b, scope))
        case Chain([a, b], ["<"]) | Chain([b, a], [">"]):
            return Demands(positives=(number(evaluate(b, scope)) - number(evaluate(a, scope)),))
        case Call("in_model", [Name(model), *arguments]):
            return _in_model(model, [matrix(evaluate(x, scope)) for x in arguments])
        case Call(name, arguments) if name in _PREDICATES:
            return _PREDICATES[name](*(matrix(evaluate(x, scope)) for x in arguments))
    raise Undecided("This condition cannot be judged on rounded values.")


def _equal(a: Quantity, b: Quantity) -> Demands:
    left, right = matrix(sized(a, b)), matrix(sized(b, a))
    return Demands(tuple(entries(left - right)) if left.shape == right.shape else (fmpq(1),))


def leading_minors(m: Matrix) -> tuple[Real, ...]:
    return tuple(Matrix(row[:k] for row in m.rows[:k]).det() for k in range(1, m.shape[0] + 1))


def _diagonal(m: Matrix) -> Demands:
    return _equal(m, Matrix.diag(m.diagonal()))


def _spherical(m: Matrix) -> Demands:
    return _equal(m, Matrix.identity(m.shape[0]) * m[0, 0])


def _same_shape(a: Matrix, b: Matrix) -> Demands:
    def side(x: Matrix, y: Matrix, k: int) -> Real:
        return x.power(k).trace() * exact.power(y.trace(), fmpq(k))

    return Demands(tuple(side(a, b, k) - side(b, a, k) for k in range(2, a.shape[0] + 1)))


def _same_axes(a: Matrix, b: Matrix) -> Demands:
    return _equal(a * b, b * a)


def _proportional(a: Matrix, b: Matrix) -> Demands:
    return _equal(a * b.trace(), b * a.trace())


def _in_model(model: str, covariances: list[Matrix]) -> Demands:
    volume, shape, orientation = list(letters_of(model))
    pairs = list(combinations(covariances, 2))
    found = [_equal(a.det(), b.det()) for a, b in pairs if volume == "E"]
    if orientation == "I":
        found += map(_spherical if shape == "I" else _diagonal, covariances)
    if shape == "E":
        found += [(_same_shape if orientation == "V" else _proportional)(*pair) for pair in pairs]
    elif orientation == "E":
        found += [_same_axes(*pair) for pair in pairs]
    return sum(found, Demands())


_PREDICATES: dict[str, Callable[..., Demands]] = {
    "is_symmetric": lambda m: _equal(m, m.T),
    "is_covariance": lambda m: _equal(m, m.T) + Demands(positives=leading_minors(m)),
    "is_diagonal": _diagonal,
    "is_spherical": _spherical,
    "is_orthogonal": lambda m: _equal(m.T * m, Matrix.identity(m.shape[0])),
    "same_shape": _same_shape,
    "same_axes": _same_axes,
    "proportional": _proportional,
}

"""The kind of thing that a definition asks for: a shape, a count, a positive number."""

from collections.abc import Iterator

from flint import fmpq

from exactcov import exact
from exactcov.claims.arithmetic import MATRICES, definite, entries, has_symbols
from exactcov.claims.evaluation import Scope, evaluate
from exactcov.exact import Matrix
from exactcov.notation import (
    Call,
    Chain,
    Index,
    Name,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Vector,
    children,
    names_in,
    walk,
)

_ALWAYS_POSITIVE = {"volume", "semiaxes", "axis_ratio", "ellipsoid_volume", "mahalanobis"}
_ALWAYS_POSITIVE |= {"density", "lik", "params", "exp", "sqrt"}
_STRUCTURES = {Name("diagonal"): "is_diagonal", Name("spherical"): "is_spherical"}


def kind_of_thing(definition: Node, symbol: str, solved: Scope) -> Iterator[Node]:
    """Statements that any value of `symbol` would meet, whatever the numbers in the problem.

    >>> from exactcov.notation import read, to_text
    >>> [to_text(x) for x in kind_of_thing(read("A = shape(Sigma)"), "A", {})]
    ['is_covariance(A)', 'is_diagonal(A)', 'det(A) = 1']
    """
    thing = Name(symbol)
    match definition:
        case Call("all", parts):
            for part in parts:
                yield from kind_of_thing(part, symbol, solved)
        case Call("is_mle", [estimate, *_, structure]) if symbol in names_in(estimate):
            yield Call("is_covariance", (estimate,))
            if structure in _STRUCTURES:
                yield Call(_STRUCTURES[structure], (estimate,))
        case Call(_, [argument]) if argument == thing:
            yield definition  # such as is_whole(N)
        case Chain(terms, relations) if set(relations) == {"="}:
            yield from _of_equation(terms, thing, solved)
        case Chain(terms, _) if set(terms) == {thing, Number("0")}:
            yield definition


def _of_equation(terms: tuple[Node, ...], thing: Name, solved: Scope) -> Iterator[Node]:
    others = [term for term in terms if thing.text not in names_in(term)]
    if thing in terms and any(_calls(term, "shape") for term in others):
        yield from (Call(predicate, (thing,)) for predicate in ("is_covariance", "is_diagonal"))
        yield Chain((Call("det", (thing,)), Number("1")), ("=",))
        return
    if has_symbols(key := solved[thing.text]):
        return
    is_count = any(_calls(node, "params") for term in others for node in walk(term))
    if is_count and isinstance(key, fmpq) and key.q == 1:
        yield Call("is_whole", (thing,))
    is_factor = any(thing in factors_of(term) for term in terms)
    if is_factor and all(_is_positive(term, solved) for term in terms):
        count = len(entries(key))
        for place in range(1, count + 1):
            entry = Index(thing, (Number(str(place)),)) if count > 1 else thing
            yield Chain((entry, Number("0")), (">",))


def _calls(node: Node, function: str) -> bool:
    return isinstance(node, Call) and node.function == function


def factors_of(node: Node) -> list[Node]:
    return (
        [*factors_of(node.left), *factors_of(node.right)] if isinstance(node, Product) else [node]
    )


def _is_positive(node: Node, solved: Scope) -> bool:
    """Whether a number or a list is built with nothing that could change its sign."""
    match node:
        case Call(function, _):
            return function in _ALWAYS_POSITIVE
        case Name() | Number():
            value = evaluate(node, solved)
            is_list = isinstance(value, Matrix) and value.shape[1] == 1
            if isinstance(value, MATRICES) and not is_list:
                return False
            numbers = entries(definite(value))
            return all(not exact.symbols_in(x) and exact.sign(x) > 0 for x in numbers)
        case Power(base, _) | Index(base, _):
            return _is_positive(base, solved)
        case Sum() | Product() | Quotient() | Vector():
            return all(_is_positive(child, solved) for child in children(node))
    return False

"""Vectors in working by hand, where `(1, 2)` may be a row or a column and `u·v` is a number."""

from collections.abc import Callable
from contextlib import suppress

from exactcov.errors import NoValue
from exactcov.notation import Call, Chain, Name, Node, Product, Vector, map_children, walk
from exactcov.tutor.working.equations import ZERO

# The rows and columns of a term, or None for a number.
type ShapeOf = Callable[[Node], tuple[int, int] | None]


def conformable(chain: Chain, shape_of: ShapeOf) -> Chain:
    """The chain with its vectors turned so that each product exists and the sides agree in shape.
    It is taken as written if it can be, and else with inner products, and else with outer ones."""
    if not any(_is_vector(node, shape_of) for node in walk(chain)):
        return chain
    for outer in (None, False, True):
        with suppress(NoValue):
            terms = [t if outer is None else _turned(t, shape_of, outer) for t in chain.terms]
            terms = [_as_column(term, shape_of) for term in terms]
            # A new name, or 0, takes the shape of the other side.
            known = [t for t in terms if shape_of(t) or not (isinstance(t, Name) or t == ZERO)]
            if len(set(map(shape_of, known))) == 1:
                return Chain(tuple(terms), chain.relations)
    return chain


def _is_vector(node: Node, shape_of: ShapeOf) -> bool:
    if isinstance(node, Name) and node.text != "I":
        return _is_column(node, shape_of)
    return isinstance(node, Vector)


def _is_column(node: Node, shape_of: ShapeOf) -> bool:
    shape = shape_of(node)
    return shape is not None and shape[1] == 1


def _turned(node: Node, shape_of: ShapeOf, outer: bool) -> Node:
    """Every list starts as a column, and becomes a row where a product needs one."""
    match node := map_children(node, lambda child: _turned(child, shape_of, outer)):
        case Call("transpose", [Vector() as column]):
            return column
        case Call("abs", [column]) if _is_column(column, shape_of):
            return Call("sqrt", (Product(_transposed(column), column),))
        case Product(left, right) if _is_column(left, shape_of) and (shape := shape_of(right)):
            if shape[1] == 1 and outer:
                return Product(left, _transposed(right))
            return node if shape[0] == 1 else Product(_transposed(left), right)
    return node


def _as_column(node: Node, shape_of: ShapeOf) -> Node:
    shape = shape_of(node)
    return _transposed(node) if shape and shape[0] == 1 < shape[1] else node


def _transposed(node: Node) -> Node:
    match node:
        case Call("transpose", [original]):
            return original
    return Call("transpose", (node,))

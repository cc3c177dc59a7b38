"""Notation that binds names: a sum over an index, and a function that a problem defines.

`f(x)` is f times x unless f is known to be a function. So that stored text reads the same with no
such knowledge, a call of a letter is stored with a dot, as `f.(x)`.
"""

from .tree import Call, Chain, Name, Node, children, walk


def summation(node: Node) -> tuple[Node, str, Node, Node] | None:
    """The term, the index and the two limits of `sum(i^2, i, 1, n)`."""
    match node:
        case Call("sum", [term, Name(index), first, last]):
            return term, index, first, last
    return None


def names_in(node: Node) -> set[str]:
    """The names that need a value, which the index of a sum does not."""
    found, waiting = set(), [node]
    while waiting:
        if isinstance(part := waiting.pop(), Name):
            found.add(part.text)
        elif isinstance(part, Call) and (summed := summation(part)):
            term, index, *limits = summed
            found |= names_in(term) - {index}
            waiting += limits
        else:
            waiting += children(part)
    return found


def function_key(function: str) -> str:
    """What a function goes by among the names in scope. No value can be named so."""
    return f"{function}()"


def needs(node: Node) -> set[str]:
    """The names in a formula, and the keys of the functions that it calls."""
    calls = {function_key(part.function) for part in walk(node) if isinstance(part, Call)}
    return names_in(node) | calls


def definition(node: Node) -> tuple[str, tuple[str, ...], Node] | None:
    """The name, the parameters and the formula of `f(x, y) = x*y`."""
    match node:
        case Chain([Call(name, arguments), body], ["="]):
            parameters = tuple(x.text for x in arguments if isinstance(x, Name))
            if len(set(parameters)) == len(arguments):
                return name, parameters, body
    return None

"""The canonical tree for each way of calling a function or writing a matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from exactcov.errors import Unreadable

from ..tree import (
    Call,
    Chain,
    Grid,
    Index,
    Name,
    Neg,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    Vector,
    children,
    walk,
)


@dataclass(frozen=True, slots=True)
class Function:
    """A function as it was written: `log_2` has an extra argument, and `ln^2` a power."""

    name: str
    extra: Node | None = None
    power: Node | None = None

    def of(self, arguments: Sequence[Node]) -> Node:
        arguments = (*arguments, self.extra) if self.extra else tuple(arguments)
        value = _canonical(self.name, arguments)
        return Power(value, self.power) if self.power else value


def _canonical(name: str, arguments: tuple[Node, ...]) -> Node:
    if name in _OF_SEVERAL:
        return _OF_SEVERAL[name](arguments)
    if name in _OF_ONE:
        if len(arguments) != 1:
            raise Unreadable("This function takes one argument. Type decimals with a point.")
        return _OF_ONE[name](arguments[0])
    if name in _OF_TWO:
        if len(arguments) != 2:
            raise Unreadable("This function takes two arguments, as in pow(2, 10).")
        return _OF_TWO[name](*arguments)
    return Call(name, arguments)


def grid(rows: Sequence[Sequence[Node]]) -> Grid:
    if len({len(row) for row in rows}) > 1:
        raise Unreadable(
            "The rows of this matrix differ in length. Type it as in [[2, 1], [1, 2]]."
        )
    return Grid(tuple(map(tuple, rows)))


def listing(entries: Sequence[Node]) -> Vector | Grid:
    """A list of values is a vector, and a list of lists a matrix."""
    if any(isinstance(entry, Vector) for entry in entries):
        return grid([_entries(entry) for entry in entries])
    return Vector(tuple(entries))


def is_matrix(node: Node) -> bool:
    while isinstance(node, Power):
        node = node.base
    match node:
        case Grid() | Vector() | Name("I") | Call("I" | "diag" | "transpose", _):
            return True
    return False


def entrywise_product(left: Node, right: Node) -> Node:
    """`.*` is the plain product unless both sides are matrices."""
    if _may_be_matrix(left) and _may_be_matrix(right):
        raise Unreadable(_ENTRYWISE)
    return Product(left, right)


def entrywise_power(base: Node, exponent: Node) -> Node:
    """`.^` and `pow` do not raise a matrix to a power, as `^` does."""
    if _may_be_matrix(base):
        raise Unreadable(_ENTRYWISE)
    return Power(base, exponent)


_ENTRYWISE = "On a matrix this works entry by entry. Type the entries out, or use * and ^ alone."


def _may_be_matrix(node: Node) -> bool:
    """By custom the name of a matrix has a capital, though G, K, L and N are numbers."""
    match node:
        case Call("det" | "tr" | "abs", _) | Index():
            return False
        case Name(name):
            return name[0].isupper() and name[0] not in "GKLN"
    return is_matrix(node) or any(map(_may_be_matrix, children(node)))


def _entries(node: Node) -> tuple[Node, ...]:
    return node.entries if isinstance(node, Vector) else (node,)


def _columns(columns: Sequence[Sequence[Node]]) -> Grid:
    return Grid(tuple(zip(*grid(columns).rows, strict=True)))


def _diagonal(arguments: tuple[Node, ...]) -> Node:
    return Call("diag", _entries(arguments[0]) if len(arguments) == 1 else arguments)


def _r_diagonal(arguments: tuple[Node, ...]) -> Node:
    """Where a matrix is due, `diag(2)` is R's identity matrix."""
    match arguments:
        case [Number(size)] if size.isdigit():
            return Call("I", arguments)
        case [scale, Chain([Name("nrow"), size], ["="])] if not isinstance(scale, Vector):
            return Product(scale, Call("I", (size,)))
    return _diagonal(arguments)


def _combine(arguments: tuple[Node, ...]) -> Node:
    """R's `c(4, 1)`; with one argument it is a number c times a bracket."""
    if len(arguments) == 1:
        return Product(Name("c"), arguments[0])
    return Vector(tuple(entry for argument in arguments for entry in _entries(argument)))


def _matrix(arguments: tuple[Node, ...]) -> Node:
    """NumPy's and SymPy's wrappers around a list, and R's `matrix(c(...), nrow, ncol, byrow)`."""
    match arguments:
        case [written] | [written, Chain([Name("dtype"), _], _)]:
            return written
        case [Vector(), Vector(), *_]:  # Maxima's matrix([2, 1], [1, 2])
            return listing(arguments)
        case [Number() as rows, Number() as columns, Vector() as entries]:  # SymPy fills by row
            arguments = (entries, rows, columns, Name("TRUE"))
    options = _r_arguments(arguments, ["data", "nrow", "ncol", "byrow"])
    data, by_row = options.get("data"), options.get("byrow", Name("FALSE"))
    if isinstance(data, Vector) and by_row in (*_TRUE, *_FALSE):
        values, count = data.entries, len(data.entries)
        width = _size(options.get("ncol"))
        height = _size(options.get("nrow")) or count // (width or 1)
        width = width or count // height
        if height * width == count and by_row in _TRUE:
            return grid([values[row * width : (row + 1) * width] for row in range(height)])
        if height * width == count:
            return grid([values[row::height] for row in range(height)])
    raise Unreadable(_R_MATRIX)


_TRUE, _FALSE = (Name("TRUE"), Name("T")), (Name("FALSE"), Name("F"))
_R_MATRIX = "This does not fill a matrix. Type matrix(c(2, 1, 1, 2), nrow=2) or [[2, 1], [1, 2]]."


def _r_arguments(arguments: Sequence[Node], parameters: list[str]) -> dict[str, Node]:
    named, unnamed = {}, []
    for argument in arguments:
        match argument:
            case Chain([Name(parameter), value], ["="]) if parameter in parameters:
                parameters.remove(parameter)
                named[parameter] = value
            case _:
                unnamed.append(argument)
    if len(unnamed) > len(parameters):
        raise Unreadable(_R_MATRIX)
    return named | dict(zip(parameters, unnamed, strict=False))


def _size(node: Node | None) -> int | None:
    match node:
        case None:
            return None
        case Number(text) if text.isdigit() and len(text) < 5 and int(text):
            return int(text)
    raise Unreadable(_R_MATRIX)


def _logarithm(arguments: tuple[Node, ...]) -> Node:
    match arguments:
        case [value, Chain([Name("base"), base], ["="])]:
            return Call("log", (value, base))
    return Call("log", arguments)


def _wolfram_logarithm(arguments: tuple[Node, ...]) -> Node:
    """`Log[b, x]` has its base first."""
    return Call("log", arguments[::-1])


def _root(arguments: tuple[Node, ...]) -> Node:
    return Call("sqrt" if len(arguments) == 1 else "root", arguments)


def _in_degrees(function: str) -> Callable[[Node], Node]:
    return lambda angle: Call(function, (Call("degrees", (angle,)),))


def _identity(arguments: tuple[Node, ...]) -> Node:
    match arguments:
        case [Number() as rows, columns] if rows == columns:  # eye(2, 2)
            return Call("I", (rows,))
    return Call("I", arguments)


def _pairs(n: Node, k: Node) -> Node:
    """The one binomial coefficient of this subject. A short n keeps its two copies small."""
    if k != Number("2") or len(list(walk(n))) > 6:
        raise Unreadable("Type this binomial coefficient out, as in p*(p + 1)/2.")
    return Quotient(Product(n, Sum((n, Neg(Number("1"))))), k)


def _repeated(value: Node, times: Node) -> Node:
    """R's `rep(4, 3)`. A short value keeps the copies small."""
    count = _size(times) or 0
    if count * len(list(walk(value))) > 50:
        raise Unreadable("Type this list out, as in [4, 4, 4].")
    return Vector(_entries(value) * count)


# A name with a space in it cannot be typed: the lexer gives it to one particular spelling.
_OF_ONE: dict[str, Callable[[Node], Node]] = {
    "cbrt": lambda x: Call("root", (x, Number("3"))),
    "fourth root": lambda x: Call("root", (x, Number("4"))),
    "log10": lambda x: Call("log", (x, Number("10"))),
    "log1p": lambda x: Call("log", (Sum((Number("1"), x)),)),
    "bracketed log": lambda x: Call("log", (x,)),  # log[a, b] could have either as its base
    **{f"{name}d": _in_degrees(name) for name in ("sin", "cos", "tan")},
    "inv": lambda x: Power(x, Neg(Number("1"))),
    "number": lambda x: x,
    "as column": lambda x: x if isinstance(x, Vector) else Call("transpose", (x,)),  # (1, 1)^T
}
_OF_TWO: dict[str, Callable[[Node, Node], Node]] = {
    "pow": entrywise_power,
    "fraction": Quotient,
    "choose": _pairs,
    "rep": _repeated,
}
_OF_SEVERAL: dict[str, Callable[[tuple[Node, ...]], Node]] = {
    "log": _logarithm,
    "Wolfram log": _wolfram_logarithm,
    "root": _root,
    "I": _identity,
    "diag": _diagonal,
    "R diag": _r_diagonal,
    "c": _combine,
    "matrix": _matrix,
    "rbind": lambda rows: grid([_entries(row) for row in rows]),
    "cbind": lambda columns: _columns([_entries(column) for column in columns]),
}

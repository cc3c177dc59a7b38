"""Exact values that a student's decimals may stand for: 0.707 for sqrt(2)/2, 0.667 for 2/3.

An example has no one key to round, so a decimal example is accepted only on such a witness.
"""

from collections.abc import Iterator

from flint import fmpq

from exactcov import exact
from exactcov.claims import entries, express, has_symbols, literal_value
from exactcov.claims.rounding import careful_slack
from exactcov.exact import Real, Value
from exactcov.notation import Node, Number, map_children


def unrounded(term: Node, key: Value) -> Iterator[Node]:
    """The term with its decimals replaced by entries of the key, or else by simple numbers."""
    sizes = [] if has_symbols(key) else [x * exact.sign(x) for x in entries(key)]
    for known in (sizes, []):
        if (guess := _replaced(term, known)) != term:
            yield guess


def _replaced(node: Node, known: list[Real]) -> Node:
    if not isinstance(node, Number):
        return map_children(node, lambda child: _replaced(child, known))
    if not (slack := careful_slack(node, alone=True)):
        return node
    low, high = literal_value(node) - slack, literal_value(node) + slack
    for x in known:
        if exact.is_nonnegative(x - low) and exact.is_nonnegative(high - x):
            return express(x)
    fraction, square = _simplest(low, high), _simplest(low * low, high * high)
    return express(fraction if fraction.q**2 <= square.q * 4 else exact.sqrt(square))


def _simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction of least denominator between two positive ones, by continued fractions."""
    if low.ceil() <= high:
        return fmpq(low.ceil())
    whole = low.floor()
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))

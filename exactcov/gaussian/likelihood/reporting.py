"""Fitted numbers for JSON and for reading, among them those that no enclosure tells from zero.

A symmetry of the data can make a number with no closed form exactly zero. It then has no
significant digits to give, and is reported by the places to which it is known to be zero.
"""

from functools import lru_cache
from typing import Any

import sympy as sp
from flint import arb

from exactcov import exact
from exactcov.errors import Undecided
from exactcov.gaussian.description import MAX_SHOWN_ROWS, Line, quantity
from exactcov.gaussian.likelihood.balls import midpoint
from exactcov.notation import Chain, Grid, Name, Node, Number
from exactcov.symbolic import (
    PowerProduct,
    decimal,
    decimal_tree,
    enclose,
    exact_text,
    number_json,
    sign,
)
from exactcov.symbolic.export import MAX_TEXT

SHOWN_DIGITS = 6
_MATRIX_WIDTH = 40  # characters in a row of exact entries


def is_negligible(value: sp.Expr, digits: int = SHOWN_DIGITS) -> bool:
    return _zero_places(value, digits) is not None


def proved_sign(value: sp.Expr) -> int | None:
    """-1, 0 or 1; None if it cannot be decided."""
    try:
        return None if is_negligible(value) else sign(value)
    except Undecided:
        return None


def json_number(value: sp.Expr, digits: int) -> dict[str, Any]:
    places = _zero_places(value, digits)
    if places is None:
        return dict(number_json(value, digits))
    return {"exact": None, "decimal": f"0e{-places}"}


def json_matrix(matrix: sp.ImmutableMatrix, digits: int) -> list[list[dict[str, Any]]]:
    entries = {entry: _json_entry(entry, digits) for entry in set(matrix)}
    return [[entries[entry] for entry in row] for row in matrix.tolist()]


def _json_entry(entry: sp.Expr, digits: int) -> dict[str, Any]:
    """Entries that are multiples of one long product share the work of printing it."""
    multiple, scale = entry.as_coeff_Mul()
    if not isinstance(scale, PowerProduct):
        return json_number(entry, digits)
    parts = exact_text(multiple), _scale_text(scale)
    text = "*".join(part for part in parts if part)
    fits = all(parts) and len(text) <= MAX_TEXT
    return {"exact": text if fits else None, "decimal": decimal(entry, digits)}


_scale_text = lru_cache(maxsize=16)(exact_text)


def line(label: str, name: str, value: sp.Expr | sp.ImmutableMatrix, digits: int) -> Line:
    """As `quantity`, except that a matrix with long entries is shown in decimals alone."""
    if not isinstance(value, sp.MatrixBase):
        if not is_negligible(value, digits):
            return quantity(label, name, value, digits)
        return Line(label, Chain((Name(name) if name else Number(""), Number("0")), ("≈",)))
    longest = _MATRIX_WIDTH // value.cols
    if value.rows > MAX_SHOWN_ROWS or all(exact_text(x, longest) for x in set(value)):
        return quantity(label, name, value, digits)
    rows = tuple(tuple(_rounded(x, digits) for x in row) for row in value.tolist())
    return Line(label, Chain((Name(name), Grid(rows)), ("≈",)))


def _rounded(value: sp.Expr, digits: int) -> Node:
    return Number("0") if is_negligible(value, digits) else decimal_tree(value, digits)


def _zero_places(value: sp.Expr, digits: int) -> int | None:
    """If a value with no closed form cannot be told from zero, the decimal places known to be 0."""
    for bits in (128, 1024, 4096 + 4 * digits):
        ball = enclose(value, bits)
        if ball > 0 or ball < 0:
            return None
    if not ball.is_finite() or exact_text(value) is not None:
        return None
    with exact.precision(64):
        bound = arb(2) ** -bits if ball.is_zero() else ball.abs_upper()
        return int(midpoint(-bound.log_base(10)).floor()) - 1

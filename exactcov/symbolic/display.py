"""Numbers as people read them: a formula when there is a short one, and otherwise a decimal."""

import sympy as sp

from exactcov import notation
from exactcov.errors import InputError
from exactcov.notation import Neg, Node, Number
from exactcov.symbolic.decisions import decimal
from exactcov.symbolic.export import exact_text
from exactcov.symbolic.inputs import as_expression


def to_tree(value: sp.Expr, max_length: int = 60) -> Node | None:
    """The value in our notation, if that can be done in so many characters.

    >>> notation.to_text(to_tree(4 * sp.log(sp.Rational(4, 3))))
    '4*log(4/3)'
    """
    text = exact_text(value, max_length, for_people=True)
    if text is None or "CRootOf" in text:
        return None
    try:
        return notation.read(text.replace("E", "e"))
    except InputError:
        return None


def decimal_tree(value: sp.Expr, digits: int) -> Node:
    text = decimal(value, digits)
    if text.startswith("0e"):  # zero to a great many places
        return Number("0")
    return Neg(Number(text[1:])) if text.startswith("-") else Number(text)


def brief(value: object) -> str:
    """The value in a few characters, for a message."""
    number = as_expression(value)
    text = exact_text(number, max_length=32, for_people=True)
    return f"about {decimal(number, 20)}" if text is None else text.replace("**", "^")

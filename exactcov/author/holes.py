"""From a family's Python values to the holes of its templates."""

import inspect
from collections.abc import Iterable, Mapping

from flint import fmpq

from exactcov.claims import Scope, collapsed
from exactcov.errors import FamilyError
from exactcov.exact import Form, Matrix, Real, Value, unfolded
from exactcov.interop import as_matrix, as_number
from exactcov.notation import Sum, to_text
from exactcov.writing import express, fill_prose, fill_text

type Keywords = Mapping[str, object]


def exact_value(value: object) -> Value:
    """A number, vector or matrix of any kind that the engine returns or accepts."""
    if isinstance(value, fmpq | Form):
        return unfolded(value)
    if isinstance(value, int):
        return fmpq(value)
    if isinstance(value, float):
        raise FamilyError(f"{value} is a float, which is not exact. Divide with fraction(a, b).")
    if isinstance(value, Matrix | list | tuple) or getattr(value, "is_Matrix", False):
        return collapsed(matrix(value))
    return number(value)


def number(value: object) -> Real:
    """An exact number, from an integer or from text such as "3/2" or "sqrt(3)/2"."""
    return unfolded(as_number(value))


def matrix(rows: object) -> Matrix:
    """An exact matrix; a flat list is a column."""
    found = as_matrix(rows)
    return found if found.is_rational else found.map(unfolded)


def diag(*entries: object) -> Matrix:
    return Matrix.diag([number(entry) for entry in entries])


def product(factors: Iterable[object]) -> str:
    """A piece of a formula that shows its numbers one by one: `4*(2/3)*6`."""
    return "*".join(f"({to_text(express(exact_value(x)))})" for x in factors)


def total(terms: Iterable[object]) -> str:
    """A piece of a formula that shows its numbers one by one: `4 + 9 - 1`."""
    return to_text(Sum(tuple(express(exact_value(x)) for x in terms)))


class Values:
    """Fills holes. A keyword outranks a name on the page, which outranks the grid point."""

    def __init__(self, point: Keywords) -> None:
        self._numbers = {k: exact_value(v) for k, v in point.items() if isinstance(v, int | fmpq)}
        self._fragments = {k: v for k, v in point.items() if isinstance(v, str)}

    def let(self, keywords: Keywords) -> None:
        self._numbers, self._fragments = self._in_reach({}, keywords)

    def formula(self, template: str, page: Scope, keywords: Keywords) -> str:
        if _has_holes(template):
            return fill_text(template, *self._in_reach(page, keywords))
        return template

    def prose(self, template: str, page: Scope, keywords: Keywords) -> str:
        if _has_holes(template):
            return fill_prose(template, *self._in_reach(page, keywords))
        return template

    def _in_reach(self, page: Scope, keywords: Keywords) -> tuple[dict[str, Value], dict[str, str]]:
        numbers = {**self._numbers, **page}
        fragments = {k: text for k, text in self._fragments.items() if k not in page}
        for name, value in keywords.items():
            if isinstance(value, str):
                fragments[name] = value
            else:
                numbers[name] = exact_value(value)
                fragments.pop(name, None)
        return numbers, fragments


def _has_holes(template: object) -> bool:
    if not isinstance(template, str):
        raise FamilyError(f"Text in quotation marks is needed here, not {template!r}.")
    if not template.isprintable() and not template.replace("\n", "").isprintable():
        raise FamilyError("A backslash became a control character. Write rho, say, not \\rho.")
    return "{" in template


def authors_line() -> int:
    """The line of the family that is calling into this package."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(f"{__package__}."):
        frame = frame.f_back
    return frame.f_lineno if frame else 0

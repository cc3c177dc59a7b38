"""For testing other software with pytest: the reference cases, and errors measured in ulps.

An ulp is the gap between neighbouring doubles at the true value, so the best error is 0.5 or less.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactcov.analysis import Fit
from exactcov.errors import InputError, unknown_name
from exactcov.exact import enclose
from exactcov.interop import is_sympy
from exactcov.reference import CASES, Case, Expected, Reference, references

__all__ = ["Case", "assert_close", "cases", "ulps"]


def cases(kind: str | None = None, trap: str | None = None) -> list[Case]:
    """The reference cases: all of them, or those of one kind or with one trap.

    >>> cases("comparison")[1].expected["ratio"].value
    256/81
    """
    for field, wanted in (("kind", kind), ("trap", trap)):
        known = {getattr(case, field) for case in CASES}
        if wanted is not None and wanted not in known:
            raise unknown_name(field, wanted, filter(None, known))
    return [case for case in CASES if kind in (None, case.kind) and trap in (None, case.trap)]


def ulps(actual: Any, expected: Any, *, normwise: bool = False) -> float:
    """The largest error in a number or an array; infinite for a NaN.

    `expected` is from a case, or is a result of ours on any data, such as `fit.covariances`.
    `normwise` counts in ulps of the largest entry, which suits matrices with zeros in them.

    >>> round(ulps(256 / 81, cases("comparison")[1].expected["ratio"]), 2)
    0.4
    """
    return _worst(actual, expected, normwise)[0]


def assert_close(
    actual: Any, expected: Any, max_ulps: float = 4, *, normwise: bool = False
) -> None:
    """Fail if an entry is more than `max_ulps` from its true value, saying which and how far."""
    __tracebackhide__ = True  # pytest then points at the caller
    error, index, found, reference = _worst(actual, expected, normwise)
    if error > max_ulps:
        place = f" at {list(index)}" if index else ""
        raise AssertionError(
            f"Off by {error:.3g} ulps{place}, where {max_ulps:g} are allowed: got {found!r}, "
            f"and the true value is {reference.decimal(20)}."
        )


def _worst(
    actual: Any, expected: Any, normwise: bool
) -> tuple[float, tuple[int, ...], float, Reference]:
    entries = list(_entries(actual, _expected(expected), ()))
    largest = max(abs(reference.double or 0) for _, _, reference in entries) if normwise else 0
    errors = ((_error(x, reference, largest), i, x, reference) for i, x, reference in entries)
    return max(errors, key=lambda error: error[0])


class _Column(list[Expected]):
    """A mean, say, for which a flat array may stand."""


def _expected(value: Any) -> Expected:
    """A float is refused, since it is more likely the value under test than the true one."""
    if isinstance(value, Reference):
        return value
    if isinstance(value, Fit):
        return _expected(value.covariances)
    if getattr(value, "is_Matrix", False):
        return (_Column if value.cols == 1 else list)(map(_expected, value.tolist()))
    if isinstance(value, list | tuple):
        return list(map(_expected, value))
    if isinstance(value, int | Fraction) or (is_sympy(value) and not value.is_Float):
        return references(value)
    raise InputError(
        "The expected value comes second, and is exact: case.expected[name], "
        "or a field of a result, such as fit.covariances."
    )


def _entries(
    actual: Any, expected: Expected, index: tuple[int, ...]
) -> Iterator[tuple[tuple[int, ...], float, Reference]]:
    actual = actual.tolist() if hasattr(actual, "tolist") else actual
    length = len(actual) if isinstance(actual, list | tuple) else None
    if isinstance(expected, _Column) and length and not isinstance(actual[0], list | tuple):
        expected = [entry for row in expected if isinstance(row, list) for entry in row]
    if length != (None if isinstance(expected, Reference) else len(expected)):
        raise AssertionError(f"The shapes differ at {list(index)}: got {actual!r} for {expected}.")
    if isinstance(expected, Reference):
        yield index, float(actual), expected
    else:
        for k, pair in enumerate(zip(actual, expected, strict=True)):
            yield from _entries(*pair, (*index, k))


def _error(actual: float, reference: Reference, scale: float) -> float:
    if reference.double is None:  # the right double is an infinity
        return 0.0 if actual == float(reference.decimal(5)) else math.inf
    if not math.isfinite(actual):
        return math.inf
    gap = Fraction(math.ulp(max(abs(reference.double), scale)))
    is_negligible = reference.double == 0 and abs(enclose(reference.exact, 256)) * 2**1200 < 1
    true = 0 if is_negligible else Fraction(reference.decimal(40))
    error = abs(Fraction(actual) - true) / gap
    return float(error) if error < 10**300 else math.inf

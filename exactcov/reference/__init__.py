"""Reference cases for testing other software, with their exact answers."""

from collections.abc import Iterable
from typing import Any

from exactcov.reference.case import Case
from exactcov.reference.catalogue import CASES
from exactcov.reference.value import Expected, Reference, references

__all__ = ["CASES", "FORMAT", "Case", "Expected", "Reference", "references", "to_json"]

FORMAT = 1

_CONVENTIONS = {
    "inputs": "Every input number is exactly a double, so loading it makes no error.",
    "numbers": "exact is text that SymPy reads, or null if there is no closed form of modest "
    "length; decimal is correctly rounded; double is the nearest one, or null if too large.",
    "loglik": "The sum of log N(x; mu_g, Sigma_g): natural log, constants, no mixing proportions.",
    "scatters": "Sums of (x - mu)(x - mu)^T over each group; estimates divide by n, not n - 1.",
    "criteria": "AIC = 2k - 2 loglik and BIC = k log n - 2 loglik; k counts estimated means.",
    "differences": "Full minus restricted; a ratio is full over restricted.",
    "weights": "A row for each observation and a column for each component. A component's size "
    "is the sum of its column, and each term of loglik counts by its weight.",
    "proof": "exact: closed form; global: certified maximum; local: certified stationary point.",
}


def to_json(cases: Iterable[Case] = CASES, digits: int = 30) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "conventions": _CONVENTIONS,
        "cases": [case.to_json(digits) for case in cases],
    }

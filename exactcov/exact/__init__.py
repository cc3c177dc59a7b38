"""Exact real numbers and matrices on FLINT: equal, different or undecided, and certified digits.

A rational is a bare `fmpq`. Any other number is a `Form`, whose `terms` map each `Monomial` to its
coefficient; a monomial's `powers` map each `Atom` to its exponent.
"""

from exactcov.exact.angles import atan, cos, sin
from exactcov.exact.balls import enclose, precision
from exactcov.exact.budget import afford, spend, tabulated, work_limit
from exactcov.exact.decide import floor, is_nonnegative, is_zero, sign
from exactcov.exact.digits import certified_digits, decimal, decimal_places
from exactcov.exact.factors import content
from exactcov.exact.form import Form, Real, terms_of, times, total
from exactcov.exact.functions import divide, exp, log, power, sqrt
from exactcov.exact.matrix import Matrix
from exactcov.exact.named import PI, E, symbol, symbols_in
from exactcov.exact.separation import Sizes, is_below_separation
from exactcov.exact.terms import Atom, Monomial
from exactcov.exact.values import Value, equal

__all__ = [
    "PI",
    "Atom",
    "E",
    "Form",
    "Matrix",
    "Monomial",
    "Real",
    "Sizes",
    "Value",
    "afford",
    "atan",
    "certified_digits",
    "content",
    "cos",
    "decimal",
    "decimal_places",
    "divide",
    "enclose",
    "equal",
    "exp",
    "floor",
    "is_below_separation",
    "is_nonnegative",
    "is_zero",
    "log",
    "power",
    "precision",
    "sign",
    "sin",
    "spend",
    "sqrt",
    "symbol",
    "symbols_in",
    "tabulated",
    "terms_of",
    "times",
    "total",
    "work_limit",
]

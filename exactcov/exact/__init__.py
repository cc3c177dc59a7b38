"""Exact real numbers and matrices on FLINT: equal, different or undecided, and certified digits.

A rational is a bare `fmpq`. Any other number is a `Form`, whose `terms` map each `Monomial` to its
coefficient; a monomial's `powers` map each `Atom` to its exponent. Roots of polynomials, numbers
known only by enclosures and the bases of unexpanded powers are atoms too, so all share one
arithmetic.
"""

from exactcov.exact.angles import acos, asin, atan, cos, sin, tan
from exactcov.exact.assumptions import NO_ASSUMPTIONS, Assumptions, Fact
from exactcov.exact.balls import enclose, precision
from exactcov.exact.budget import afford, spend, tabulated, work_limit
from exactcov.exact.decide import floor, is_nonnegative, is_zero, proved_sign, sign
from exactcov.exact.digits import accurate, decimal, decimal_places
from exactcov.exact.enclosed import enclosed, few_sizes, sealed
from exactcov.exact.factors import content
from exactcov.exact.form import Form, Real, contains, terms_of, times, total
from exactcov.exact.functions import divide, exp, log, power, sqrt
from exactcov.exact.held import held_product, is_whole_of_parts, log_sum, power_product
from exactcov.exact.matrix import Matrix
from exactcov.exact.named import PI, E, symbol, symbols_in
from exactcov.exact.recognition import simple_fraction, simplest, suspected_fraction
from exactcov.exact.rewriting import unfolded
from exactcov.exact.roots import Root, real_roots, unit_vector
from exactcov.exact.terms import Atom, Monomial
from exactcov.exact.values import Value, equal

__all__ = [
    "NO_ASSUMPTIONS",
    "PI",
    "Assumptions",
    "Atom",
    "E",
    "Fact",
    "Form",
    "Matrix",
    "Monomial",
    "Real",
    "Root",
    "Value",
    "accurate",
    "acos",
    "afford",
    "asin",
    "atan",
    "contains",
    "content",
    "cos",
    "decimal",
    "decimal_places",
    "divide",
    "enclose",
    "enclosed",
    "equal",
    "exp",
    "few_sizes",
    "floor",
    "held_product",
    "is_nonnegative",
    "is_whole_of_parts",
    "is_zero",
    "log",
    "log_sum",
    "power",
    "power_product",
    "precision",
    "proved_sign",
    "real_roots",
    "sealed",
    "sign",
    "simple_fraction",
    "simplest",
    "sin",
    "spend",
    "sqrt",
    "suspected_fraction",
    "symbol",
    "symbols_in",
    "tabulated",
    "tan",
    "terms_of",
    "times",
    "total",
    "unfolded",
    "unit_vector",
    "work_limit",
]

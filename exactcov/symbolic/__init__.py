"""The SymPy face of exact values. SymPy holds and prints them; FLINT decides signs and digits."""

from exactcov.symbolic.arithmetic import square_root, times
from exactcov.symbolic.balls import enclose, enclose_rows
from exactcov.symbolic.convert import NoRadicals, from_sympy, sympy_matrix, to_sympy
from exactcov.symbolic.decisions import (
    decimal,
    is_zero,
    proved_sign,
    sign,
    simple_fraction,
    simplest,
    suspected_fraction,
)
from exactcov.symbolic.display import brief, decimal_tree, to_tree
from exactcov.symbolic.export import exact_text, matrix_json, number_json, to_stock
from exactcov.symbolic.inputs import (
    MAX_TEXT_LENGTH,
    as_expression,
    as_matrix,
    as_number,
    column_names,
    rows_of,
)
from exactcov.symbolic.isolation import at_root, coefficients_of, root_balls
from exactcov.symbolic.nodes import Enclosed, LogSum, PowerProduct, log_sum, power_product
from exactcov.symbolic.roots import Component, Root, real_roots, unit_vectors
from exactcov.symbolic.stock import Surds, rational, surd_product, surd_terms

__all__ = [
    "MAX_TEXT_LENGTH",
    "Component",
    "Enclosed",
    "LogSum",
    "NoRadicals",
    "PowerProduct",
    "Root",
    "Surds",
    "as_expression",
    "as_matrix",
    "as_number",
    "at_root",
    "brief",
    "coefficients_of",
    "column_names",
    "decimal",
    "decimal_tree",
    "enclose",
    "enclose_rows",
    "exact_text",
    "from_sympy",
    "is_zero",
    "log_sum",
    "matrix_json",
    "number_json",
    "power_product",
    "proved_sign",
    "rational",
    "real_roots",
    "root_balls",
    "rows_of",
    "sign",
    "simple_fraction",
    "simplest",
    "square_root",
    "surd_product",
    "surd_terms",
    "suspected_fraction",
    "sympy_matrix",
    "times",
    "to_stock",
    "to_sympy",
    "to_tree",
    "unit_vectors",
]

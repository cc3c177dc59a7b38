"""The SymPy face of exact values. SymPy holds and prints them; FLINT decides signs and digits."""

from exactcov.symbolic.balls import enclose
from exactcov.symbolic.convert import from_sympy, to_sympy
from exactcov.symbolic.decisions import decimal, is_zero, sign
from exactcov.symbolic.export import exact_text, matrix_json, number_json, to_stock
from exactcov.symbolic.inputs import as_expression, as_matrix, as_number
from exactcov.symbolic.nodes import Enclosed, LogSum, PowerProduct, log_sum, power_product
from exactcov.symbolic.roots import Component, Root, real_roots
from exactcov.symbolic.stock import rational

__all__ = [
    "Component",
    "Enclosed",
    "LogSum",
    "PowerProduct",
    "Root",
    "as_expression",
    "as_matrix",
    "as_number",
    "decimal",
    "enclose",
    "exact_text",
    "from_sympy",
    "is_zero",
    "log_sum",
    "matrix_json",
    "number_json",
    "power_product",
    "rational",
    "real_roots",
    "sign",
    "to_stock",
    "to_sympy",
]

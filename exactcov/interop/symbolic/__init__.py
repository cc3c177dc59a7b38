"""SymPy holds and prints public values. It computes none, and decides no sign, digit or zero."""

from sympy import Eq, Expr, ImmutableMatrix, Rel

from exactcov.interop.symbolic.incoming import from_sympy
from exactcov.interop.symbolic.outgoing import converted, equation, in_own_symbols
from exactcov.interop.symbolic.stock import exact_text, to_stock

__all__ = [
    "Eq",
    "Expr",
    "ImmutableMatrix",
    "Rel",
    "converted",
    "equation",
    "exact_text",
    "from_sympy",
    "in_own_symbols",
    "to_stock",
]

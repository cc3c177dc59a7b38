"""The edge of the number system: users' values in, and SymPy and JSON out.

`symbolic` alone imports SymPy, and is loaded only when a SymPy value comes in or is asked for.
"""

from exactcov.interop.covariances import (
    MAX_DIMENSION,
    as_covariance,
    as_positive,
    as_symmetric,
    as_vector,
    check_size,
    require_covariance,
)
from exactcov.interop.inputs import (
    MAX_TEXT_LENGTH,
    as_matrix,
    as_number,
    column_names,
    has_decimals,
    is_sympy,
    listed,
    rows_of,
)
from exactcov.interop.outputs import (
    InSympy,
    SympyMatrix,
    SympyNumber,
    conditions_in_sympy,
    decimal,
    matrix_json,
    number_json,
    to_sympy,
)
from exactcov.interop.symbol_inputs import Symbols

__all__ = [
    "MAX_DIMENSION",
    "MAX_TEXT_LENGTH",
    "InSympy",
    "Symbols",
    "SympyMatrix",
    "SympyNumber",
    "as_covariance",
    "as_matrix",
    "as_number",
    "as_positive",
    "as_symmetric",
    "as_vector",
    "check_size",
    "column_names",
    "conditions_in_sympy",
    "decimal",
    "has_decimals",
    "is_sympy",
    "listed",
    "matrix_json",
    "number_json",
    "require_covariance",
    "rows_of",
    "to_sympy",
]

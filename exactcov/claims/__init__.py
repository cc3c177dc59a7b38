"""Decides printed statements from definitions. It never imports the engine."""

from exactcov.claims.arithmetic import (
    Quantity,
    ScaledIdentity,
    collapsed,
    definite,
    entries,
    has_symbols,
    sized,
)
from exactcov.claims.definitions.geometry import is_covariance
from exactcov.claims.evaluation import (
    CONSTANTS,
    Ledger,
    Scope,
    define_function,
    evaluate,
    is_built_in,
    literal_value,
    own_function,
    value_of,
)
from exactcov.claims.truth import (
    first_false_link,
    holds,
    is_general,
    is_statement,
    related,
    same_value,
)
from exactcov.claims.unknowns import belongs, general_member
from exactcov.claims.vocabulary import ELEMENTARY

__all__ = [
    "CONSTANTS",
    "ELEMENTARY",
    "Ledger",
    "Quantity",
    "ScaledIdentity",
    "Scope",
    "belongs",
    "collapsed",
    "define_function",
    "definite",
    "entries",
    "evaluate",
    "first_false_link",
    "general_member",
    "has_symbols",
    "holds",
    "is_built_in",
    "is_covariance",
    "is_general",
    "is_statement",
    "literal_value",
    "own_function",
    "related",
    "same_value",
    "sized",
    "value_of",
]

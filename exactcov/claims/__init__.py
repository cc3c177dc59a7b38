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
from exactcov.claims.evaluation import CONSTANTS, Ledger, Scope, evaluate, literal_value, value_of
from exactcov.claims.expression import brief, express, express_rounded, short_formula
from exactcov.claims.functions import ELEMENTARY
from exactcov.claims.geometry import is_covariance
from exactcov.claims.templates import fill, fill_prose, fill_text
from exactcov.claims.truth import (
    first_false_link,
    holds,
    is_general,
    is_statement,
    related,
    same_value,
)
from exactcov.claims.unknowns import belongs, general_member

__all__ = [
    "CONSTANTS",
    "ELEMENTARY",
    "Ledger",
    "Quantity",
    "ScaledIdentity",
    "Scope",
    "belongs",
    "brief",
    "collapsed",
    "definite",
    "entries",
    "evaluate",
    "express",
    "express_rounded",
    "fill",
    "fill_prose",
    "fill_text",
    "first_false_link",
    "general_member",
    "has_symbols",
    "holds",
    "is_covariance",
    "is_general",
    "is_statement",
    "literal_value",
    "related",
    "same_value",
    "short_formula",
    "sized",
    "value_of",
]

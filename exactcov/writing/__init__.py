"""From values to formulas: the tree that a lecturer would write, and templates with holes."""

from exactcov.writing.formulas import (
    IN_DECIMALS,
    brief,
    can_be_written,
    express,
    express_rounded,
    short_formula,
)
from exactcov.writing.templates import fill, fill_prose, fill_text

__all__ = [
    "IN_DECIMALS",
    "brief",
    "can_be_written",
    "express",
    "express_rounded",
    "fill",
    "fill_prose",
    "fill_text",
    "short_formula",
]

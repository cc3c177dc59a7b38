"""The one import of a family of exercises."""

from flint import fmpq as fraction

from exactcov import gaussian
from exactcov.author.choice import Choice
from exactcov.author.families import Family, family, pin
from exactcov.author.sheet import Sheet
from exactcov.author.slips import gain_slips, ratio_slips
from exactcov.author.values import diag, matrix, number
from exactcov.exact import Matrix, Real, exp, log, sqrt

__all__ = [
    "Choice",
    "Family",
    "Matrix",
    "Real",
    "Sheet",
    "diag",
    "exp",
    "family",
    "fraction",
    "gain_slips",
    "gaussian",
    "log",
    "matrix",
    "number",
    "pin",
    "ratio_slips",
    "sqrt",
]

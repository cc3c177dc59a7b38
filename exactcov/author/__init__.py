"""The one import of a family of exercises."""

from flint import fmpq as fraction

from exactcov.author import engine as gaussian
from exactcov.author.arguments import Fallacy, Line, complete_the_proof, find_the_wrong_line
from exactcov.author.choice import Choice
from exactcov.author.ellipses import Ellipse, along, spectra, whole_ellipses
from exactcov.author.families import Family, family, pin
from exactcov.author.holes import diag, matrix, number, product, total
from exactcov.author.methods import comparing, decomposing, fitting
from exactcov.author.methods.comparing import by_letter, conclude_by_criteria, worked_power
from exactcov.author.methods.decomposing import must_be_covariance
from exactcov.author.methods.shorthands import (
    ask_volume,
    asking_orientation,
    asking_shape,
    show_determinant,
    show_eigenvalues,
    show_slope,
)
from exactcov.author.methods.slips import criterion_slips, gain_slips, ratio_slips
from exactcov.author.phrases import AIC, AIC_AND_BIC, FREE_NUMBERS, MODEL_NAMES
from exactcov.author.sheet import Sheet
from exactcov.exact import Matrix, Real, exp, floor, log, sqrt

__all__ = [
    "AIC",
    "AIC_AND_BIC",
    "FREE_NUMBERS",
    "MODEL_NAMES",
    "Choice",
    "Ellipse",
    "Fallacy",
    "Family",
    "Line",
    "Matrix",
    "Real",
    "Sheet",
    "along",
    "ask_volume",
    "asking_orientation",
    "asking_shape",
    "by_letter",
    "comparing",
    "complete_the_proof",
    "conclude_by_criteria",
    "criterion_slips",
    "decomposing",
    "diag",
    "exp",
    "family",
    "find_the_wrong_line",
    "fitting",
    "floor",
    "fraction",
    "gain_slips",
    "gaussian",
    "log",
    "matrix",
    "must_be_covariance",
    "number",
    "pin",
    "product",
    "ratio_slips",
    "show_determinant",
    "show_eigenvalues",
    "show_slope",
    "spectra",
    "sqrt",
    "total",
    "whole_ellipses",
    "worked_power",
]

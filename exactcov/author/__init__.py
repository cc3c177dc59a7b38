"""The one import of a family of exercises."""

from flint import fmpq as fraction

from exactcov import gaussian
from exactcov.author.arguments import Fallacy, Line, complete_the_proof, find_the_wrong_line
from exactcov.author.choice import Choice
from exactcov.author.decomposing import asking_orientation, asking_shape, asking_volume
from exactcov.author.families import Family, family, pin
from exactcov.author.phrases import MODEL_NAMES
from exactcov.author.sheet import Sheet
from exactcov.author.slips import criterion_slips, gain_slips, ratio_slips
from exactcov.author.values import diag, matrix, number, product, total
from exactcov.exact import Matrix, Real, exp, log, sqrt

__all__ = [
    "MODEL_NAMES",
    "Choice",
    "Fallacy",
    "Family",
    "Line",
    "Matrix",
    "Real",
    "Sheet",
    "asking_orientation",
    "asking_shape",
    "asking_volume",
    "complete_the_proof",
    "criterion_slips",
    "diag",
    "exp",
    "family",
    "find_the_wrong_line",
    "fraction",
    "gain_slips",
    "gaussian",
    "log",
    "matrix",
    "number",
    "pin",
    "product",
    "ratio_slips",
    "sqrt",
    "total",
]

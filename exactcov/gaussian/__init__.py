"""The engine: the geometry of covariances, and the likelihood of covariance models.

It takes and returns the values of `exact`. `analysis` reads users' arguments and presents results.
"""

from exactcov.gaussian.decomposition import Decomposition, decompose
from exactcov.gaussian.general.factoring import within_reach
from exactcov.gaussian.general.general_fits import (
    GeneralComparison,
    GeneralFit,
    fit_in_general,
    possible,
)
from exactcov.gaussian.general.general_spectrum import UnknownOrder, decompose_in_general
from exactcov.gaussian.likelihood.comparison import Comparison, Favoured
from exactcov.gaussian.likelihood.densities import Mixture, loglik
from exactcov.gaussian.likelihood.estimate import Proof
from exactcov.gaussian.likelihood.fits import Fit, fit
from exactcov.gaussian.likelihood.groups import Groups, Means
from exactcov.gaussian.models import MODELS, cov_params, is_nested
from exactcov.gaussian.sharing import Shared, shared
from exactcov.gaussian.transforms import composed, dot, rotation, squared_distance

__all__ = [
    "MODELS",
    "Comparison",
    "Decomposition",
    "Favoured",
    "Fit",
    "GeneralComparison",
    "GeneralFit",
    "Groups",
    "Means",
    "Mixture",
    "Proof",
    "Shared",
    "UnknownOrder",
    "composed",
    "cov_params",
    "decompose",
    "decompose_in_general",
    "dot",
    "fit",
    "fit_in_general",
    "is_nested",
    "loglik",
    "possible",
    "rotation",
    "shared",
    "squared_distance",
    "within_reach",
]

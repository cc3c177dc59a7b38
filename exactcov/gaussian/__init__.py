"""The engine: the geometry of covariances, and the likelihood of covariance models."""

from exactcov.gaussian.composition import compose
from exactcov.gaussian.contours import mahalanobis
from exactcov.gaussian.decomposition import Decomposition, decompose
from exactcov.gaussian.description import Line, to_markdown
from exactcov.gaussian.likelihood import (
    Comparison,
    Fit,
    Fits,
    Groups,
    Likelihood,
    Mixture,
    compare,
    fit,
    fit_all,
    loglik,
)
from exactcov.gaussian.models import MODELS, cov_params, is_nested
from exactcov.gaussian.sharing import Shared, shared

__all__ = [
    "MODELS",
    "Comparison",
    "Decomposition",
    "Fit",
    "Fits",
    "Groups",
    "Likelihood",
    "Line",
    "Mixture",
    "Shared",
    "compare",
    "compose",
    "cov_params",
    "decompose",
    "fit",
    "fit_all",
    "is_nested",
    "loglik",
    "mahalanobis",
    "shared",
    "to_markdown",
]

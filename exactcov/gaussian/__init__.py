"""The engine: the geometry of covariances, and the likelihood of covariance models."""

from exactcov.gaussian.composition import compose
from exactcov.gaussian.contours import mahalanobis
from exactcov.gaussian.decomposition import Decomposition, decompose
from exactcov.gaussian.description import Line, to_markdown
from exactcov.gaussian.sharing import Shared, shared

__all__ = [
    "Decomposition",
    "Line",
    "Shared",
    "compose",
    "decompose",
    "mahalanobis",
    "shared",
    "to_markdown",
]

"""Maximum likelihood for the covariance models.

`groups`, `samples` and `groups_file` hold the data. `maxima` sends a model through `existence` to
its estimate: `closed_forms`, `own_axes`, or an iteration (`shared_shape`, `shared_axes`) that
`newton` certifies. `fits`, `fit_table` and `comparison` present the result, and `densities` and
`mixtures` evaluate parameters that are given.
"""

from exactcov.gaussian.likelihood.comparison import Comparison, compare
from exactcov.gaussian.likelihood.densities import loglik
from exactcov.gaussian.likelihood.fit_table import Fits, fit_all
from exactcov.gaussian.likelihood.fits import Fit, fit
from exactcov.gaussian.likelihood.groups import Groups
from exactcov.gaussian.likelihood.groups_file import read_groups
from exactcov.gaussian.likelihood.mixtures import Likelihood, Mixture

__all__ = [
    "Comparison",
    "Fit",
    "Fits",
    "Groups",
    "Likelihood",
    "Mixture",
    "compare",
    "fit",
    "fit_all",
    "loglik",
    "read_groups",
]

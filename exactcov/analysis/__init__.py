"""The engine as users call it: arguments in any form, and results that show themselves.

Each result wraps one of `gaussian`, its `exact`. A field becomes SymPy when it is first asked for.
"""

from exactcov.analysis.comparison_report import Comparison, compare
from exactcov.analysis.composition import compose, exact_compose
from exactcov.analysis.decomposition_report import Decomposition, decompose
from exactcov.analysis.distances import exact_loglik, exact_mahalanobis, loglik, mahalanobis
from exactcov.analysis.fit_report import Fit, fit
from exactcov.analysis.fit_table import Fits, fit_all
from exactcov.analysis.given_groups import Groups
from exactcov.analysis.groups_file import read_groups
from exactcov.analysis.mixtures import Likelihood, Mixture
from exactcov.analysis.plots import Plot, plot
from exactcov.analysis.sharing_report import Shared, shared

__all__ = [
    "Comparison",
    "Decomposition",
    "Fit",
    "Fits",
    "Groups",
    "Likelihood",
    "Mixture",
    "Plot",
    "Shared",
    "compare",
    "compose",
    "decompose",
    "exact_compose",
    "exact_loglik",
    "exact_mahalanobis",
    "fit",
    "fit_all",
    "loglik",
    "mahalanobis",
    "plot",
    "read_groups",
    "shared",
]

"""The engine as a family calls it: the public functions, with exact values in place of SymPy's."""

from typing import Any

from exactcov import analysis
from exactcov.analysis import Groups, Mixture, fit_all, shared
from exactcov.analysis import exact_compose as compose
from exactcov.analysis import exact_loglik as loglik
from exactcov.analysis import exact_mahalanobis as mahalanobis
from exactcov.gaussian import MODELS, Comparison, Decomposition, Fit, cov_params, is_nested

__all__ = [
    "MODELS",
    "Groups",
    "Mixture",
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
]


def decompose(matrix: object) -> Decomposition:
    return analysis.decompose(matrix).exact


def fit(groups: Groups, model: str) -> Fit:
    return analysis.fit(groups, model).exact


def compare(groups: Groups | Fit, restricted: str | Fit, full: str | None = None) -> Comparison:
    """Of two models on some groups, or of two fits."""
    given: list[Any] = [analysis.Fit(x) if isinstance(x, Fit) else x for x in (groups, restricted)]
    comparison: analysis.Comparison = analysis.compare(*given, *[full] * (full is not None))
    return comparison.exact

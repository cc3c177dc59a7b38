"""An exact-arithmetic tutor for Gaussian covariance structures.

`decompose` finds a covariance's volume, shape and orientation; `Groups`, `fit` and `compare` weigh
covariance models; `check` marks an answer; `generate` and `generate_set` write verified problems.
Bad input raises an `ExactcovError`.

>>> import exactcov as ec
>>> ec.decompose("[[5/2, 3/2], [3/2, 5/2]]").volume
2
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactcov.analysis import Comparison as Comparison
    from exactcov.analysis import Decomposition as Decomposition
    from exactcov.analysis import Fit as Fit
    from exactcov.analysis import Groups as Groups
    from exactcov.analysis import Mixture as Mixture
    from exactcov.analysis import compare as compare
    from exactcov.analysis import compose as compose
    from exactcov.analysis import decompose as decompose
    from exactcov.analysis import fit as fit
    from exactcov.analysis import fit_all as fit_all
    from exactcov.analysis import loglik as loglik
    from exactcov.analysis import mahalanobis as mahalanobis
    from exactcov.analysis import plot as plot
    from exactcov.analysis import shared as shared
    from exactcov.bank import extend_set as extend_set
    from exactcov.bank import families as families
    from exactcov.bank import generate as generate
    from exactcov.bank import generate_set as generate_set
    from exactcov.bank import read_set as read_set
    from exactcov.bank import textbook_set as textbook_set
    from exactcov.bank import write_set as write_set
    from exactcov.calculator import as_set as as_set
    from exactcov.calculator import worked as worked
    from exactcov.classroom import Credit as Credit
    from exactcov.classroom import grade as grade
    from exactcov.classroom import read_roster as read_roster
    from exactcov.classroom import write_results as write_results
    from exactcov.errors import ExactcovError as ExactcovError
    from exactcov.errors import NoMaximum as NoMaximum
    from exactcov.errors import Undecided as Undecided
    from exactcov.gaussian.models import MODELS as MODELS
    from exactcov.gaussian.models import cov_params as cov_params
    from exactcov.gaussian.models import is_nested as is_nested
    from exactcov.interop import decimal as decimal
    from exactcov.interop.symbolic import to_stock as to_stock
    from exactcov.lms import export_bank as export_bank
    from exactcov.problems import Problem as Problem
    from exactcov.problems import ProblemSet as ProblemSet
    from exactcov.tutor import Verdict as Verdict
    from exactcov.tutor import check as check

__version__ = "0.1.0"

# Names load on first use, so that checking an answer does not wait for SymPy.
_HOMES = {
    "bank": [
        "extend_set",
        "families",
        "generate",
        "generate_set",
        "read_set",
        "textbook_set",
        "write_set",
    ],
    "calculator": ["as_set", "worked"],
    "lms": ["export_bank"],
    "classroom": ["Credit", "grade", "read_roster", "write_results"],
    "errors": ["ExactcovError", "NoMaximum", "Undecided"],
    "problems": ["Problem", "ProblemSet"],
    "tutor": ["Verdict", "check"],
    "analysis": [
        "Decomposition",
        "compose",
        "decompose",
        "mahalanobis",
        "shared",
        "Comparison",
        "Fit",
        "Groups",
        "Mixture",
        "compare",
        "fit",
        "fit_all",
        "loglik",
        "plot",
    ],
    "gaussian.models": ["MODELS", "cov_params", "is_nested"],
    "interop": ["decimal"],
    "interop.symbolic": ["to_stock"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'exactcov' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"exactcov.{_HOME_OF[name]}"), name)
        return value

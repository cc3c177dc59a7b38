"""An exact-arithmetic tutor for Gaussian covariance structures."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactcov.bank import extend_set as extend_set
    from exactcov.bank import families as families
    from exactcov.bank import generate as generate
    from exactcov.bank import generate_set as generate_set
    from exactcov.bank import read_set as read_set
    from exactcov.bank import textbook_set as textbook_set
    from exactcov.bank import write_set as write_set
    from exactcov.errors import ExactcovError as ExactcovError
    from exactcov.gaussian import Decomposition as Decomposition
    from exactcov.gaussian import compose as compose
    from exactcov.gaussian import decompose as decompose
    from exactcov.gaussian import mahalanobis as mahalanobis
    from exactcov.gaussian import shared as shared
    from exactcov.lms import export_bank as export_bank
    from exactcov.render.picture import plot as plot
    from exactcov.symbolic import decimal as decimal
    from exactcov.symbolic import to_stock as to_stock
    from exactcov.tutor import Problem as Problem
    from exactcov.tutor import ProblemSet as ProblemSet
    from exactcov.tutor import Verdict as Verdict
    from exactcov.tutor import check as check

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
    "lms": ["export_bank"],
    "errors": ["ExactcovError"],
    "gaussian": ["Decomposition", "compose", "decompose", "mahalanobis", "shared"],
    "tutor": ["Problem", "ProblemSet", "Verdict", "check"],
    "symbolic": ["decimal", "to_stock"],
    "render.picture": ["plot"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'exactcov' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"exactcov.{_HOME_OF[name]}"), name)
        return value

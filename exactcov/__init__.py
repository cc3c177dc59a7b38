"""An exact-arithmetic tutor for Gaussian covariance structures."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactcov.errors import ExactcovError as ExactcovError
    from exactcov.gaussian import Decomposition as Decomposition
    from exactcov.gaussian import compose as compose
    from exactcov.gaussian import decompose as decompose
    from exactcov.gaussian import mahalanobis as mahalanobis
    from exactcov.gaussian import shared as shared
    from exactcov.render.picture import plot as plot
    from exactcov.symbolic import decimal as decimal
    from exactcov.symbolic import to_stock as to_stock

# Names load on first use, so that checking an answer does not wait for SymPy.
_HOMES = {
    "errors": ["ExactcovError"],
    "gaussian": ["Decomposition", "compose", "decompose", "mahalanobis", "shared"],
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

"""The covariance models: their names, parameter counts and nesting.

A name's letters give volume, shape and orientation: E shared, V free per group, I the identity.
"""

import re
from numbers import Integral

from exactcov.errors import InputError, unknown_name

# The last two letters, each with the structures that it contains.
_CONTAINS = {
    "II": {"II"},
    "EI": {"II", "EI"},
    "VI": {"II", "EI", "VI"},
    "EE": {"II", "EI", "EE"},
    "VE": {"II", "EI", "VI", "EE", "VE"},
    "EV": {"II", "EI", "EE", "EV"},
    "VV": {"II", "EI", "VI", "EE", "VE", "EV", "VV"},
}
MODELS = tuple(volume + structure for structure in _CONTAINS for volume in "EV")
UNIVARIATE_MODELS = ("E", "V")

_ALIASES = {
    "shared": "EEE",
    "separate": "VVV",
    "shared-spherical": "EII",
    "separate-spherical": "VII",
    "shared-diagonal": "EEI",
    "separate-diagonal": "VVI",
    "shared-full": "EEE",
    "separate-full": "VVV",
}
_STRUCTURES = ("spherical", "diagonal", "full")
_SYNONYMS = {
    **dict.fromkeys(["common", "pooled", "tied", "equal"], "shared"),
    "unequal": "separate",
    "isotropic": "spherical",
    "diag": "diagonal",
    "unrestricted": "full",
}


def model_names(p: int) -> tuple[str, ...]:
    """The models in `p` dimensions, each after all those that it contains.

    >>> model_names(1), len(model_names(2))
    (('E', 'V'), 14)
    """
    return UNIVARIATE_MODELS if p == 1 else MODELS


def model_name(model: str, p: int, K: int) -> str:
    """mclust's name for a model or an alias, given `K` groups in `p` dimensions.

    >>> model_name("Shared diagonal", p=2, K=2), model_name("full", p=2, K=1)
    ('EEI', 'VVV')
    """
    if not isinstance(model, str):
        raise InputError(f"A model is named by text, such as 'VVV', not by {type(model).__name__}.")
    name = model.strip().upper()
    if name in MODELS or (name in UNIVARIATE_MODELS and p == 1):
        return name
    if name in UNIVARIATE_MODELS:
        raise InputError(
            f"Model {name} is for one variable, and there are {p}. Perhaps you mean {name * 3}."
        )
    name = _resolve_alias(model, K)
    return name[0] if p == 1 else name


def _resolve_alias(model: str, K: int) -> str:
    words = [_SYNONYMS.get(word, word) for word in re.split(r"[\s_-]+", model.strip().lower())]
    alias = "-".join(sorted(words, key=_STRUCTURES.__contains__))
    if alias in _ALIASES:
        return _ALIASES[alias]
    if alias not in _STRUCTURES:
        raise unknown_name("model", model, [*MODELS, *_STRUCTURES, *_ALIASES])
    shared, separate = f"shared-{alias}", f"separate-{alias}"
    if K > 1:
        raise InputError(
            f"With {K} groups, {model!r} is ambiguous: choose {shared} ({_ALIASES[shared]}) "
            f"or {separate} ({_ALIASES[separate]})."
        )
    return _ALIASES[separate]


def simplest_equivalent(model: str, p: int, K: int) -> str:
    """The first of the 14 models that allows the same covariances.

    With one variable only the volume is left, and with one group nothing is left to share.

    >>> simplest_equivalent("VEV", p=2, K=1), simplest_equivalent("V", p=1, K=2)
    ('EEE', 'VII')
    """
    _require_counts(p, K)
    name = model_name(model, p, K)
    if p == 1:
        name = name[0] + "II"
    return name.replace("V", "E") if K == 1 else name


def cov_params(model: str, p: int, K: int = 1) -> int:
    """The number of free covariance parameters for `K` groups in `p` dimensions.

    >>> cov_params("VVV", p=2, K=2) - cov_params("EEE", p=2, K=2)
    3
    """
    volume, shape, orientation = list(simplest_equivalent(model, p, K))
    copies = {"I": 0, "E": 1, "V": K}
    return int(copies[volume] + copies[shape] * (p - 1) + copies[orientation] * p * (p - 1) // 2)


def is_nested(restricted: str, full: str, p: int, K: int = 1) -> bool:
    """Whether `full` allows every set of covariances that `restricted` does.

    >>> is_nested("EEE", "VVV", p=2, K=2), is_nested("EVI", "EEV", p=2, K=2)
    (True, False)
    """
    inner, outer = simplest_equivalent(restricted, p, K), simplest_equivalent(full, p, K)
    return inner[0] in ("E", outer[0]) and inner[1:] in _CONTAINS[outer[1:]]


def _require_counts(p: int, K: int) -> None:
    for what, count in (("dimension p", p), ("number of groups K", K)):
        if not isinstance(count, (int, Integral)) or count < 1:
            raise InputError(f"The {what} must be a whole number of at least 1, not {count!r}.")

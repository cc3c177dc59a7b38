"""The inputs of the reference cases. Each number is exactly a double; the answers are computed.

Within one format, cases may be added, but an id keeps its inputs.
"""

from collections.abc import Iterable
from math import comb
from typing import Any

from exactcov.gaussian import MODELS
from exactcov.reference.case import Case

Rows = list[list[int]]


def _cases(kind: str, trap: str | None, **named: dict[str, Any]) -> list[Case]:
    return [Case(f"{kind}-{n.replace('_', '-')}", kind, trap, x) for n, x in named.items()]


def _fits(
    name: str, trap: str | None, models: Iterable[str], kind: str = "fit", **groups: Any
) -> list[Case]:
    return _cases(kind, trap, **{f"{name}-{m}": {**groups, "model": m} for m in models})


def _known(sizes: list[int], *scatters: Rows) -> dict[str, Any]:
    return {"sizes": sizes, "scatters": list(scatters), "means": "known"}


def _pair(restricted: str, full: str, groups: dict[str, Any]) -> dict[str, Any]:
    return {**groups, "restricted": restricted, "full": full}


def _shifted(rows: Rows, offset: int) -> Rows:
    return [[x + offset for x in row] for row in rows]


def _normal(covariance: Any, points: Rows, offset: int = 0) -> dict[str, Any]:
    mean = [offset] * len(covariance)
    return {"mean": mean, "covariance": covariance, "points": _shifted(points, offset)}


def _two_components(data: Rows, labels: list[int], first: Any) -> dict[str, Any]:
    parameters = {"proportions": [0.25, 0.75], "means": [[0, 0], [4, 1]]}
    return {"data": data, "labels": labels, **parameters, "covariances": [first, _TILTED]}


def _start(data: Rows, third: Rows | None = None, offset: int = 0) -> dict[str, Any]:
    """Three components from which to take a step; `third` moves the last of them."""
    means = [[4, 4, 8], [9, 1, 6], *(third or [[15, -2, 5]])]
    covariances = [[[8 * g, -4, 1], [-4, 16, 2], [1, 2, 32 // g]] for g in (1, 2, 4)]
    return {
        "data": _shifted(data, offset),
        "proportions": [0.25, 0.25, 0.5],
        "means": _shifted(means, offset),
        "covariances": covariances,
    }


# Three groups of 7, 9 and 11 irregular points in three dimensions, each stretched differently.
_LABELS = [1] * 7 + [2] * 9 + [3] * 11
_DATA = [
    [g * (i * i % 11) + i % 3, (i**3 % 13) - g * (i * i % 11) // 2, (4 - g) * (i * i % 7) + i % 5]
    for i, g in enumerate(_LABELS, 1)
]
# Sixteenths: most of each point's weight is in its own group.
_WEIGHTS = [
    [[13 - i % 4 - i % 3, 1 + i % 4, 2 + i % 3][(h - g) % 3] / 16 for h in (1, 2, 3)]
    for i, g in enumerate(_LABELS)
]
_FAINT = [[a, b + c - c / 2**12, c / 2**12] for a, b, c in _WEIGHTS]
_OUTLIER = [*_DATA, [4000, -3000, 500]]
_AVERAGES = ("VII", "VVI", "EEE", "VVV")
_COLLINEAR = [[x * 2**20, x * 2**20 + y] for x, y, _ in _DATA]
_TILTED = [[2, 1], [1, 2]]
_POINTS = [[0, 0], [1, -1], [3, 2]]
_FLAT = [[3 * 2**40, 3 * 2**40 - 1], [3 * 2**40 - 1, 3 * 2**40]]
_PASCAL = [[comb(i + j, i) for j in range(12)] for i in range(12)]  # its determinant is 1
_CLOSE = [[2**40, 1, 0], [1, 2**40, 2], [0, 2, 2**40 + 1]]
_TWO_SPHERES = [[10, 0], [0, 10]], [[40, 0], [0, 40]]
_MILLION = [[5 * 10**5, 0], [0, 5 * 10**5]], [[2 * 10**6, 0], [0, 2 * 10**6]]

CASES = (
    *_fits("three-groups", None, MODELS, data=_DATA, labels=_LABELS),
    *_fits("offset-1e8", "large-offset", _AVERAGES, data=_shifted(_DATA, 10**8), labels=_LABELS),
    *_fits("offset-1e15", "large-offset", _AVERAGES, data=_shifted(_DATA, 10**15), labels=_LABELS),
    *_fits(
        "four-points", "large-offset", "V", data=[[10**15 + k] for k in range(4)], labels=[1] * 4
    ),
    *_fits("collinear", "near-singular", MODELS[6:], data=_COLLINEAR, labels=_LABELS),
    *_fits(
        "nearly-spherical",
        "close-eigenvalues",
        ("VVE", "EEV", "VEV"),
        **_known([9, 12], _CLOSE, [[20, 4, -9], [4, 8, 8], [-9, 8, 19]]),
    ),
    # In these, ascent from the coordinate axes or from the pooled scatter's axes stops short.
    *_fits(
        "two-optima",
        "local-optima",
        ["VVE"],
        **_known([8, 10], [[10, -7], [-7, 5]], [[2, 6], [6, 22]]),
    ),
    *_fits(
        "two-optima",
        "local-optima",
        ["EVE"],
        **_known([6, 12, 10], [[2, 3], [3, 13]], [[4, 2], [2, 14]], [[14, 8], [8, 5]]),
    ),
    *_fits(
        "several-optima",
        "local-optima",
        ["VVE"],
        **_known(
            [6, 6], [[6, 6, -1], [6, 12, -6], [-1, -6, 21]], [[20, 4, -9], [4, 8, 8], [-9, 8, 19]]
        ),
    ),
    *_cases(
        "comparison",
        None,
        two_spheres=_pair("EEE", "VVV", _known([10, 10], *_TWO_SPHERES)),
        diagonal_full=_pair("VVI", "VVV", _known([8], [[16, 8], [8, 16]])),
        two_variances=_pair(
            "E", "V", {"sizes": [10, 10], "scatters": [[[8]], [[32]]], "means": "estimated"}
        ),
    ),
    *_cases(
        "comparison", "overflow", million=_pair("EEE", "VVV", _known([500_000] * 2, *_MILLION))
    ),
    *_cases(
        "comparison",
        "cancellation",
        tiny_correlation=_pair("VVI", "VVV", _known([1000], [[2**30, 1], [1, 2**30]])),
    ),
    *_cases(
        "decomposition",
        None,
        turned={"covariance": [[2.5, 1.5], [1.5, 2.5]]},
        cubic={"covariance": [[4, 1, 2], [1, 3, 0], [2, 0, 5]]},
    ),
    *_cases(
        "decomposition", "near-singular", flat={"covariance": _FLAT}, pascal={"covariance": _PASCAL}
    ),
    *_cases("decomposition", "close-eigenvalues", close={"covariance": _CLOSE}),
    *_cases("density", None, tilted=_normal(_TILTED, _POINTS)),
    *_cases(
        "density",
        "large-offset",
        offset_1e8=_normal(_TILTED, _POINTS, 10**8),
        offset_1e15=_normal(_TILTED, _POINTS, 10**15),
    ),
    *_cases(
        "density",
        "near-singular",
        flat=_normal(_FLAT, _POINTS),
        pascal=_normal(_PASCAL, [[0] * 12, [1] * 12]),
    ),
    *_cases("density", "underflow", far_tail=_normal(_TILTED, [[100, -100]])),
    *_cases("mixture", None, near=_two_components(_POINTS, [1, 1, 2], [[1, 0], [0, 4]])),
    *_cases(
        "mixture", "underflow", far=_two_components([[100, -100], [3, 2]], [1, 2], [[1, 0], [0, 4]])
    ),
    *_cases("e-step", None, three_groups=_start(_DATA)),
    *_cases("e-step", "underflow", outlier=_start(_OUTLIER)),
    *_cases("e-step", "tiny-component", tiny=_start(_DATA, [[90, -2, 5]])),
    *_cases(
        "e-step",
        "large-offset",
        offset_1e8=_start(_DATA, offset=10**8),
        offset_1e15=_start(_DATA, offset=10**15),
    ),
    *_fits("three-groups", None, MODELS, "m-step", data=_DATA, weights=_WEIGHTS),
    *_fits("tiny", "tiny-component", _AVERAGES, "m-step", data=_DATA, weights=_FAINT),
    *_fits(
        "offset-1e8",
        "large-offset",
        _AVERAGES,
        "m-step",
        data=_shifted(_DATA, 10**8),
        weights=_WEIGHTS,
    ),
    *_fits("three-groups", None, MODELS, "em-step", **_start(_DATA)),
    *_fits("outlier", "underflow", _AVERAGES, "em-step", **_start(_OUTLIER)),
    *_fits("tiny", "tiny-component", _AVERAGES, "em-step", **_start(_DATA, [[90, -2, 5]])),
    *_fits("offset-1e8", "large-offset", _AVERAGES, "em-step", **_start(_DATA, offset=10**8)),
)

"""The steps from scatters to the most likely covariances, and to their log-likelihood.

Each step gives its formula. `then` goes on from there, as in `then="= {r}^{m} ≈ {LR:5}"`, and by
default shows the symbol's value; `why` replaces the usual reason.
"""

from collections.abc import Sequence
from typing import Literal

from exactcov.author.sheet import Sheet
from exactcov.claims.arithmetic import matrix, number
from exactcov.exact import Matrix, total

type Structure = Literal["full", "diagonal", "spherical"]
type Names = str | Sequence[str]  # of one sample, or one for each group

_REASONS = {
    "full": "With no restriction, the estimate is the mean scatter.",
    "diagonal": "The likelihood splits by coordinate, so each variance is fitted alone.",
    "spherical": "One variance serves all the squared deviations, so it is their mean.",
}
_POOL = "Pool the scatters, and average over all the points."


def each(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def by_formula(q: Sheet, symbol: str, formula: str, then: str, why: str) -> None:
    q.step(f"{symbol} = {formula} {then or f'= {{{symbol}}}'}", why=why)


def estimate(
    q: Sheet,
    symbol: str,
    structure: Structure,
    *,
    scatter: Names,
    size: Names,
    then: str = "",
    why: str = "",
) -> None:
    """S/n, cut down to the structure. Several groups are pooled."""
    pooled = len(each(scatter)) > 1
    S, n = (
        f"({' + '.join(names)})" if pooled else names[0] for names in map(each, (scatter, size))
    )
    reason = _REASONS[structure]
    if pooled:
        reason = _POOL if structure == "full" else f"{_POOL} {reason}"
    by_formula(q, symbol, f"{kept(q, S, structure)}/{n}", then, why or reason)


def common_volume(
    q: Sheet, symbol: str, structure: Structure, *, scatters: Sequence[str], size: str
) -> None:
    """Where volumes are equal and shapes free, as in EVI and EVV: the sum of |S|^(1/p), over n."""
    source = "scatters" if structure == "full" else "scatters' diagonals"
    why = (
        "Whatever the volume, each group is best fitted by its own shape. The best volume is then "
        f"the sum of the volumes of the {source}, over the total size."
    )
    named = " + ".join(volume_of(q, S, structure) for S in scatters)
    in_numbers = " + ".join(volume_of(q, S, structure, shown=True) for S in scatters)
    by_formula(q, symbol, f"({named})/{size}", f"= ({in_numbers})/{{{size}}} = {{{symbol}}}", why)


def rescaled(q: Sheet, symbol: str, structure: Structure, *, scatter: str, volume: str) -> None:
    """One group's estimate in such a model."""
    source = "scatter" if structure == "full" else "scatter's diagonal"
    why = f"The group keeps the shape of its own {source}, rescaled to the common volume."
    scale = f"{volume}/{volume_of(q, scatter, structure)}"
    by_formula(q, symbol, f"({scale})*{kept(q, scatter, structure)}", "", why)


def volume_of(q: Sheet, scatter: str, structure: Structure, *, shown: bool = False) -> str:
    """The root of a determinant, which may be `shown` by its value."""
    determinant, p = f"det({kept(q, scatter, structure)})", matrix(q.value(scatter)).shape[0]
    return f"{{{determinant}}}^(1/{p})" if shown else f"{determinant}^(1/{p})"


def kept(q: Sheet, scatter: str, structure: Structure) -> str:
    """All that a structure sees of a scatter."""
    if structure == "full":
        return scatter
    p = matrix(q.value(scatter)).shape[0]
    if structure == "spherical":
        return f"tr({scatter.strip('()')})/{p}*I({p})"
    return f"diag({', '.join(f'{scatter}[{i},{i}]' for i in range(1, p + 1))})"


def trace_terms(q: Sheet, *, fit: Names, scatters: Names, why: str) -> None:
    """Those of the groups' log-likelihoods, and their total."""
    halves = [f"tr({S}*{Sigma}^-1)/2" for S, Sigma in zip(each(scatters), each(fit), strict=True)]
    values = Matrix.column([number(q.value(half)) for half in halves])
    shown = " - ".join(f"{{t[{g + 1}]}}" for g in range(len(halves)))
    q.step(
        f"-{' - '.join(halves)} = -{shown} = -{{total}}",
        why=why,
        t=values,
        total=total(values.entries()),
    )

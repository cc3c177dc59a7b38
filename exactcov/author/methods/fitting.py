"""The steps from scatters to the most likely covariances, and to their log-likelihood.

Each step gives its formula. `then` goes on from there, as in `then="= {r}^{m} ≈ {LR:5}"`, and by
default shows the symbol's value; `why` replaces the usual reason.
"""

from collections.abc import Sequence
from typing import Literal

from exactcov.author.sheet import Sheet
from exactcov.claims.arithmetic import matrix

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


def equal_volumes(
    q: Sheet, symbol: str, structure: Structure, *, scatter: str, among: Sequence[str], size: str
) -> None:
    """One group's estimate where the volumes are equal and the shapes free: EVI and EVV."""
    source = "scatter" if structure == "full" else "scatter's diagonal"
    why = (
        f"Each group keeps the shape of its own {source}. For the common volume, add up the "
        "volumes of these, and divide by the total size."
    )
    by_formula(q, symbol, rescaled(q, scatter, among, size, structure), "", why)


def rescaled(q: Sheet, scatter: str, among: Sequence[str], size: str, structure: Structure) -> str:
    volumes = " + ".join(f"volume({kept(q, S, structure)})" for S in among)
    own = kept(q, scatter, structure)
    return f"({volumes})/({size}*volume({own}))*{own}"


def kept(q: Sheet, scatter: str, structure: Structure) -> str:
    """All that a structure sees of a scatter."""
    if structure == "full":
        return scatter
    p = matrix(q.value(scatter)).shape[0]
    if structure == "spherical":
        return f"tr({scatter.strip('()')})/{p}*I({p})"
    return f"diag({', '.join(f'{scatter}[{i},{i}]' for i in range(1, p + 1))})"


def maximum(q: Sheet, symbol: str, *, fit: Names, scatters: Names, sizes: Names, then: str) -> None:
    """The log-likelihood of a fit, whose traces add up to np."""
    groups = list(zip(each(fit), each(scatters), each(sizes), strict=True))
    p, n = matrix(q.value(groups[0][0])).shape[0], " + ".join(each(sizes))
    q.step(
        " + ".join(f"tr({S}*{Sigma}^-1)" for Sigma, S, _ in groups) + " = {np}",
        why="For $m$ points with scatter $S$, the log-likelihood of a covariance $Sigma$ is "
        "$-(m*p/2)*log(2*pi) - (m/2)*log(det(Sigma)) - tr(S*Sigma^-1)/2$. At a maximum the traces "
        "add up to the number of points times the dimension.",
        np=q.value(f"({n})*{p}"),
    )
    logarithms = " - ".join(f"({size}/2)*log(det({Sigma}))" for Sigma, _, size in groups)
    half = f"{{({n})*{p}/2}}"
    why = "Add up the constant, the determinant term of each group, and the trace terms."
    by_formula(q, symbol, f"-{half}*log(2*pi) - {logarithms} - {half}", then, why)

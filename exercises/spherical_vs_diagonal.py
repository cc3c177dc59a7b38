"""Compare one variance for all coordinates with a variance for each."""

from itertools import product as tuples
from math import prod

from exactcov.author import (
    Sheet,
    diag,
    family,
    fraction,
    gaussian,
    matrix,
    product,
    ratio_slips,
    total,
    worked_power,
)

VARIANCES = [  # unequal, with a whole mean
    variances
    for variances in (*tuples(range(1, 10), repeat=2), *tuples(range(1, 7), repeat=3))
    if len(set(variances)) > 1 and sum(variances) % len(variances) == 0
]
CROSS_PRODUCTS = {2: [[0, 3], [3, 0]], 3: [[0, 2, 0], [2, 0, -1], [0, -1, 0]]}  # for S


@family(
    "Spherical against diagonal",
    topic="likelihood",
    level="medium",
    version=1,
    n=[4, 6, 8, 10],
    variances=VARIANCES,
)
def spherical_vs_diagonal(q: Sheet, n: int, variances: tuple[int, ...]) -> None:
    p = len(variances)
    S = n * diag(*variances) + matrix(CROSS_PRODUCTS[p])
    fits = gaussian.compare(gaussian.Groups([n], [S], means="known"), "spherical", "diagonal")
    r = fraction(sum(variances), p) ** p / prod(variances)
    q.let(p=p, S=S, r=r, each=product(variances))
    q.given(
        "A Gaussian sample of $n = {n}$ points in $p = {p}$ dimensions has scatter $S = {S}$ about "
        "its known mean. Compare a spherical covariance $v*I(p)$ with a diagonal one."
    )

    q.ask(
        "Sigma_F",
        "Find the maximum-likelihood estimate $Sigma_F$ of the diagonal covariance.",
        means="is_mle(Sigma_F, S, n, diagonal)",
        key=fits.full.covariances[0],
        style="diag",
        name="diagonal",
    )
    q.hints("A diagonal covariance makes the coordinates independent.", "Fit each variance alone.")
    q.step(
        "Sigma_F = {n*Sigma_F:diag}/n = {Sigma_F:diag}",
        why="Each variance is fitted alone, from its own diagonal entry of $S$.",
    )
    q.slip("unrestricted", "S/n", "That is the unrestricted estimate. This one must be diagonal.")
    q.slip("unbiased", "n*Sigma_F/(n - 1)", "Maximum likelihood divides by $n$, not by $n - 1$.")

    q.ask(
        "v",
        "Find the maximum-likelihood estimate of $v$.",
        means="is_mle(v*I(p), S, n, spherical)",
        key=fits.restricted.covariances[0][0, 0],
        name="variance",
    )
    q.hints("Every coordinate of every point informs $v$.", "Average over all $n*p$ squares.")
    q.step(
        "v = tr(S)/(n*p) = tr(Sigma_F)/p = ({squares})/{p} = {v}",
        why="One variance serves all $n*p$ squared deviations, so it is their mean.",
        squares=total(variances),
    )
    q.slip("no-p", "tr(S)/n", "Divide by the number of coordinates as well.")
    q.slip("unbiased", "tr(S)/((n - 1)*p)", "Maximum likelihood divides by $n$, not by $n - 1$.")

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in favour of the diagonal covariance.",
        means="LR = lik(Sigma_F, S, n)/lik(v*I(p), S, n)",
        key=fits.ratio,
        answer="{r}^{n/2}",
        name="ratio",
        aliases=("L_F/L_R",),
    )
    q.hints("Write down both likelihoods.", "The trace terms cancel, leaving two determinants.")
    q.step(
        "tr(S*Sigma_F^-1) = tr(S)/v = {n*p}",
        why="The trace terms of the two likelihoods agree, so they cancel.",
    )
    q.step(
        "LR = (v^p/det(Sigma_F))^(n/2) = ({v}^{p}/({each}))^{n/2} = " + worked_power(r, n // 2, 5),
        why="Only the determinants remain, and that of $v*I(p)$ is $v^p$.",
    )
    ratio_slips(q, "LR")
    q.conclude(
        "The ratio sets the arithmetic mean of the variances against their geometric mean, so it "
        "grows as they spread apart. Neither model uses the entries of $S$ off the diagonal."
    )

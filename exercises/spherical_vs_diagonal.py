"""Compare one variance for all coordinates with a variance for each."""

from exactcov.author import (
    Sheet,
    diag,
    family,
    fraction,
    gaussian,
    product,
    ratio_slips,
    total,
)

VARIANCES = [
    *[(a, b) for a in range(1, 10) for b in range(1, 10)],
    *[(a, b, c) for a in range(1, 7) for b in range(1, 7) for c in range(1, 7)],
]


@family(
    "Spherical against diagonal",
    topic="likelihood",
    level="medium",
    version=1,
    n=[4, 6, 8, 10],
    variances=VARIANCES,
)
def spherical_vs_diagonal(q: Sheet, n: int, variances: tuple[int, ...]) -> None:
    p, S = len(variances), n * diag(*variances)
    q.require(len(set(variances)) > 1 and sum(variances) % p == 0)
    fits = gaussian.compare(gaussian.Groups([n], [S], means="known"), "spherical", "diagonal")
    q.require(fits.ratio.p < 10**7)
    q.given(
        "A sample of $n = {n}$ points in $p = {p}$ dimensions has scatter $S = {S:diag}$ about its "
        "known mean. Compare a spherical covariance $v*I(p)$ with a diagonal one.",
        p=p,
        S=S,
    )
    q.define(Sigma_F="S/n")

    q.ask(
        "v",
        "Find the maximum-likelihood estimate of $v$.",
        means="is_mle(v*I(p), S, n, spherical)",
        key=fits.restricted.covariances[0][0, 0],
        name="variance",
    )
    q.hints("Every coordinate of every point informs $v$.", "Average over all $n*p$ squares.")
    q.step(
        "v = tr(S)/(n*p) = ({squares})/{n*p} = {v}",
        why="One variance serves all $n*p$ squared deviations, so it is their mean.",
        squares=total(S.diagonal()),
    )
    q.slip("no-p", "tr(S)/n", "Divide by the number of coordinates as well.")
    q.slip("unbiased", "tr(S)/((n - 1)*p)", "Maximum likelihood divides by $n$, not by $n - 1$.")

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in favour of the diagonal covariance.",
        means="all(is_mle(Sigma_F, S, n, diagonal), LR = lik(Sigma_F, S, n)/lik(v*I(p), S, n))",
        key=fits.ratio,
        name="ratio",
        aliases=("L_F/L_R",),
        marks=2,
    )
    q.hints("Fit the diagonal model too.", "The trace terms cancel, leaving two determinants.")
    q.step("Sigma_F = S/n = {Sigma_F:diag}", why="The diagonal model fits each variance alone.")
    q.step(
        "tr(S*Sigma_F^-1) = tr(S)/v = {n*p}",
        why="The trace terms of the two likelihoods agree, so they cancel.",
    )
    q.step(
        "LR = (v^p/det(Sigma_F))^(n/2) = ({v}^{p}/({each}))^{n/2} = {r}^{n/2} = {LR} ≈ {LR:5}",
        why="Only the determinants remain.",
        each=product(variances),
        r=fraction(sum(variances), p) ** p / diag(*variances).det(),
    )
    ratio_slips(q, "LR")
    q.conclude(
        "The ratio sets the arithmetic mean of the variances against their geometric mean, so it "
        "grows as they spread apart."
    )

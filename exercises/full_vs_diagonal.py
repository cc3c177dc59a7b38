"""Fit a full and a diagonal covariance to one sample, and find their likelihood ratio."""

from exactcov.author import (
    Sheet,
    comparing,
    conclude_by_criteria,
    family,
    fitting,
    fraction,
    gaussian,
    matrix,
    pin,
    ratio_slips,
)


@pin("likelihood example 2", n=8, a=2, b=2, c=1)
@family(
    "Full against diagonal",
    topic="likelihood",
    level="medium",
    version=1,
    n=[4, 6, 8, 10],
    a=range(2, 9),
    b=range(2, 9),
    c=[-3, -2, -1, 1, 2, 3],
)
def full_vs_diagonal(q: Sheet, n: int, a: int, b: int, c: int) -> None:
    q.require(a * b > c * c)
    r = fraction(a * b, a * b - c * c)
    q.require(r.p ** (n // 2) < 10**5)
    S = n * matrix([[a, c], [c, b]])
    fits = gaussian.compare(gaussian.Groups([n], [S], means="known"), "diagonal", "full")
    q.let(S=S, r=r)
    q.given(
        "A Gaussian sample of $n = {n}$ points has a known mean, "
        "and its scatter about that mean is $S = {S}$."
    )

    q.ask(
        "Sigma_F",
        "Find $Sigma_F$, the maximum-likelihood estimate of an unrestricted covariance.",
        means="is_mle(Sigma_F, S, n, full)",
        key=fits.full.covariances[0],
        name="full",
    )
    q.hints("The scatter is a sum over the points.", "Average it: divide by the sample size.")
    fitting.estimate(q, "Sigma_F", "full", scatter="S", size="n")
    q.slip("unbiased", "S/(n - 1)", "Maximum likelihood divides by $n$, not by $n - 1$.")

    q.ask(
        "Sigma_R",
        "Find $Sigma_R$, the estimate when the covariance must be diagonal.",
        means="is_mle(Sigma_R, S, n, diagonal)",
        key=fits.restricted.covariances[0],
        name="diagonal",
    )
    q.hints("A diagonal covariance makes the coordinates independent.", "Fit each variance alone.")
    fitting.estimate(
        q,
        "Sigma_R",
        "diagonal",
        scatter="S",
        size="n",
        then="= diag(Sigma_F[1,1], Sigma_F[2,2]) = {Sigma_R}",
    )
    q.slip("not-averaged", "diag(S[1,1], S[2,2])", "Those are sums of squares: divide by $n$.")
    q.slip("unbiased", "diag(S[1,1], S[2,2])/(n - 1)", "Divide by $n$, not by $n - 1$.")

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in favour of the unrestricted covariance.",
        means="LR = lik(Sigma_F, S, n)/lik(Sigma_R, S, n)",
        key=fits.ratio,
        name="ratio",
        aliases=("L_F/L_R",),
    )
    q.hints(
        "Write down both likelihoods, and see what cancels.",
        "The trace terms cancel, which leaves a power of a ratio of determinants.",
    )
    comparing.traces_cancel(q, restricted="Sigma_R", full="Sigma_F", scatters="S")
    comparing.ratio(
        q, "LR", restricted="Sigma_R", full="Sigma_F", sizes="n", then="= {r}^{n/2} = {LR} ≈ {LR:5}"
    )
    q.step(
        "log(LR) = {n/2}*log({r}) ≈ {log(LR):5}", why="Its logarithm is the gain in log-likelihood."
    )
    ratio_slips(q, "LR")
    conclude_by_criteria(
        q,
        "Nesting promises only $LR >= 1$. The ratio exceeds 1 because $S$ is not diagonal, and it "
        "costs 1 added parameter, the off-diagonal entry.",
        gain="log(LR)",
        added=fits.added_params,
        size=n,
    )

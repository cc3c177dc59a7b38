"""Evaluate the Gaussian log-likelihood at a given covariance."""

from exactcov.author import Sheet, family, gaussian, matrix

TRIALS = [  # whose inverses are short decimals
    [[a, c], [c, b]]
    for a in range(1, 7)
    for b in range(1, 7)
    for c in (-2, -1, 1, 2)
    if a * b - c * c in (2, 4, 5)
]
ESTIMATES = [
    *[[[1, 1], [1, 2]], [[2, -1], [-1, 2]], [[3, 1], [1, 4]]],
    *[[[5, 2], [2, 3]], [[4, -2], [-2, 3]], [[2, 0], [0, 5]]],
]


@family(
    "The log-likelihood at a covariance",
    topic="likelihood",
    level="medium",
    version=1,
    n=[4, 6, 8, 10],
    trial=TRIALS,
    estimate=ESTIMATES,
)
def loglik_at_covariance(q: Sheet, n: int, trial: object, estimate: object) -> None:
    S, Sigma = n * matrix(estimate), matrix(trial)
    q.let(S=S, Sigma=Sigma, d=Sigma.det(), adjugate=Sigma.det() * Sigma.inverse())
    q.given(
        "A Gaussian sample of $n = {n}$ points in $p = 2$ dimensions has scatter $S = {S}$ about "
        "its known mean. Try the covariance $Sigma = {Sigma}$."
    )

    q.ask(
        "t",
        "Find $t$, the trace of $S*Sigma^-1$.",
        means="t = tr(S*Sigma^-1)",
        style="decimal",
        name="trace",
    )
    q.hints("Invert $Sigma$ first.", "Only the diagonal of the product is needed.")
    q.step(
        "Sigma^-1 = {adjugate}/{d}",
        why="Swap the diagonal entries, negate the others, and divide by $det(Sigma) = {d}$.",
    )
    q.step(
        "t = ({(S*adjugate)[1,1]} + {(S*adjugate)[2,2]})/{d} = {t:decimal}",
        why="The product is $S*Sigma^-1 = {S*adjugate}/{d}$. Add its diagonal entries.",
    )
    q.slip("not-inverted", "tr(S*Sigma)", "Use the inverse of $Sigma$.")
    q.slip(
        "no-determinant", "t*det(Sigma)", "The inverse is divided by $det(Sigma)$.", optional=True
    )

    q.let(terms="-{n}*log(2*pi) - {n/2}*log({d}) - {tr(S*Sigma^-1)/2:decimal}")
    q.ask(
        "l",
        "Find the log-likelihood $l$ of the sample, including its constant, $-(n*p/2)*log(2*pi)$.",
        means="l = loglik(Sigma, S, n)",
        key=gaussian.loglik(gaussian.Groups([n], [S], means="known"), [Sigma]),
        answer="{terms}",
        name="loglik",
        marks=2,
    )
    q.hints(
        "Add the logarithms of $n$ Gaussian densities.",
        "Besides the constant, there is a term in the determinant and a term in the trace.",
    )
    q.step(
        "l = -(n*p/2)*log(2*pi) - (n/2)*log(det(Sigma)) - t/2 = {terms} ≈ {l:5}",
        why="Add the $n$ log-densities. The points' squared Mahalanobis distances add up to $t$.",
    )
    q.slip("no-constant", "l + n*log(2*pi)", "Include the term in $2*pi$.")
    q.slip("n-for-half-n", "l - (n/2)*log(det(Sigma))", "The determinant's term has $n/2$.")
    q.slip("base-10", "(l + t/2)/log(10) - t/2", "Use natural logarithms, not base {10}.")
    q.slip("sign", "-l", "That is the negative of the log-likelihood.")
    q.conclude(
        "This $Sigma$ was only a guess. The best covariance is $S/n = {S/n}$, where the "
        "log-likelihood rises to about ${loglik(S/n, S, n):5}$."
    )

"""Evaluate the Gaussian log-likelihood at a given covariance."""

from exactcov.author import Sheet, family, gaussian, matrix


@family(
    "The log-likelihood at a covariance",
    topic="likelihood",
    level="medium",
    version=1,
    n=[4, 6, 10],
    a=range(2, 6),
    b=range(2, 5),
    c=[-1, 0, 1],
    spread=[(1, 2, 1), (3, 2, -1), (2, 4, 2), (5, 3, 2)],
)
def loglik_at_covariance(
    q: Sheet, n: int, a: int, b: int, c: int, spread: tuple[int, int, int]
) -> None:
    S = n * matrix([[spread[0], spread[2]], [spread[2], spread[1]]])
    Sigma = matrix([[a, c], [c, b]])
    q.given(
        "A sample of $n = {n}$ points in $p = 2$ dimensions has scatter $S = {S}$ about its known "
        "mean. Try the covariance $Sigma = {M}$.",
        S=S,
        M=Sigma,
    )

    q.ask(
        "t",
        "Find $t$, the trace of $S*Sigma^-1$.",
        means="t = tr(S*Sigma^-1)",
        name="trace",
    )
    q.hints("Invert $Sigma$ first.", "Only the diagonal of the product is needed.")
    q.step(
        "Sigma^-1 = {det(Sigma)*Sigma^-1}/{det(Sigma)}",
        why="Invert, using $det(Sigma) = {det(Sigma)}$.",
    )
    q.step(
        "t = ({S[1,1]}*{b} + 2*{S[1,2]}*{-c} + {S[2,2]}*{a})/{det(Sigma)} = {t}",
        why="For symmetric matrices, multiply entry by entry and add.",
    )
    q.slip("not-inverted", "tr(S*Sigma)", "Use the inverse of $Sigma$.")

    q.ask(
        "l",
        "Find the log-likelihood $l$ of the sample, with all its constants.",
        means="l = loglik(Sigma, S, n)",
        key=gaussian.loglik(gaussian.Groups([n], [S], means="known"), [Sigma]),
        name="loglik",
        marks=2,
    )
    q.hints(
        "Add the logarithms of $n$ Gaussian densities.",
        "There are three terms: one in $2*pi$, one in the determinant and one in the trace.",
    )
    q.step(
        "l = -(n*p/2)*log(2*pi) - (n/2)*log(det(Sigma)) - t/2 "
        "= -{n}*log(2*pi) - {n/2}*log({det(Sigma)}) - {t/2} ≈ {l:5}",
        why="The squared Mahalanobis distances of the points add up to $t$.",
    )
    q.slip("no-constant", "l + n*log(2*pi)", "Include the term in $2*pi$.")
    q.slip(
        "n-for-half-n", "l - (n/2)*log(det(Sigma))", "The determinant's term has $n/2$, not $n$."
    )
    q.slip("base-10", "(l + t/2)/log(10) - t/2", "Use natural logarithms, not base 10.")
    q.slip("sign", "-l", "That is the negative of the log-likelihood.")
    q.conclude(
        "No covariance does better than $S/n$, where the log-likelihood is about "
        "${loglik(S/n, S, n):5}$."
    )

"""Find the first wrong line in someone's comparison of a full and a diagonal covariance."""

from exactcov.author import Sheet, diag, family, find_the_wrong_line, matrix

MISTAKES = [
    "Every line is right.",
    "Maximum likelihood divides the scatter by $n$, not by $n - 1$.",
    "The diagonal model keeps each variance; averaging them gives the spherical model.",
    "The ratio is upside down: the smaller determinant goes with the larger likelihood.",
    "A density has the square root of the determinant, so the factor is $n/2$, not $n$.",
    "The sign is reversed: a gain in log-likelihood lowers AIC.",
]


@family(
    "Find the wrong line: likelihood",
    topic="both",
    level="hard",
    version=1,
    n=[4, 6, 10],
    a=range(2, 6),
    b=range(2, 6),
    c=[1, -1],
    wrong=range(6),
)
def first_wrong_step_likelihood(q: Sheet, n: int, a: int, b: int, c: int, wrong: int) -> None:
    q.require(a != b)
    S = n * matrix([[a, c], [c, b]])
    q.given(
        "A sample of $n = {n}$ has scatter $S = {S}$ about its known mean. A student finds the "
        "unrestricted and diagonal maximum-likelihood estimates $Sigma_F$ and $Sigma_R$, the "
        "likelihood ratio $LR$ in favour of the first, its logarithm $G$, and the change in AIC, "
        "unrestricted minus diagonal.",
        S=S,
    )
    q.define(
        Sigma_F="S/n",
        Sigma_R="diag(S[1,1], S[2,2])/n",
        G="loglik(Sigma_F, S, n) - loglik(Sigma_R, S, n)",
        LR="exp(G)",
        Delta_AIC="2 - 2*G",
    )

    # The student goes on correctly from their own mistake.
    F = S / (n - 1 if wrong == 1 else n)
    R = diag(F.trace() / 2, F.trace() / 2) if wrong == 2 else diag(*F.diagonal())
    quotient = "det(Sigma_F)/det(Sigma_R)" if wrong == 3 else "det(Sigma_R)/det(Sigma_F)"
    r = F.det() / R.det() if wrong == 3 else R.det() / F.det()
    factor = n if wrong == 4 else n // 2
    lines = [
        "Sigma_F = {F}",
        "Sigma_R = {R:diag}",
        "LR = (" + quotient + ")^(n/2) = {r}^{n/2}",
        "G = {factor}*log({r})",
        "Delta_AIC = " + ("{2*factor}*log({r}) - 2" if wrong == 5 else "2 - {2*factor}*log({r})"),
    ]
    find_the_wrong_line(q, lines, F=F, R=R, r=r, factor=factor)
    q.step("Sigma_F = S/n = {Sigma_F}", why="Average the scatter.")
    q.step("Sigma_R = {Sigma_R:diag}", why="Keep its diagonal.")
    q.step(
        "LR = (det(Sigma_R)/det(Sigma_F))^(n/2) = {a*b/(a*b - 1)}^{n/2}",
        why="The trace terms cancel, which leaves the determinants.",
    )
    q.step("G = log(LR) = {n/2}*log({a*b/(a*b - 1)})", why="The exponent comes down in front.")
    q.step("Delta_AIC = 2 - 2*G = 2 - {n}*log({a*b/(a*b - 1)})", why="One parameter is added.")
    q.conclude(MISTAKES[wrong])

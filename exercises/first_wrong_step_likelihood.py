"""Find the first wrong line in someone's comparison of a full and a diagonal covariance."""

from exactcov.author import (
    AIC_AND_BIC,
    Sheet,
    comparing,
    criterion_slips,
    diag,
    family,
    find_the_wrong_line,
    fitting,
    fraction,
    log,
    matrix,
)

MISTAKES = {
    "none": "Every line is right. Checking means working each out, not expecting a slip.",
    "unbiased": "Line {1} divides the scatter by $n - 1$. Maximum likelihood divides it by $n$.",
    "spherical": "Line {2} averages the variances, which is the spherical fit, "
    "not the diagonal one.",
    "inverted": "Line {3} is upside down: the smaller determinant has the larger likelihood.",
    "n-for-half-n": "Line {3} has the power $n$ for $n/2$: a density has "
    "the root of a determinant.",
    "base-10": "Line {4} takes the logarithm to base {10}. Log-likelihoods use the natural one.",
    "no-power": "Line {4} takes the logarithm of the base, and forgets the power.",
    "aic-sign": "Line {5} has its signs reversed: a gain in log-likelihood lowers AIC.",
    "p-squared": "Line {5} charges for two parameters, but the entries off the diagonal are equal.",
}
CHANGES_IN_AIC = {"aic-sign": (-2, 2), "p-squared": (4, -2)}  # the charge, and the multiple of G
ESTIMATES = [
    (a, b, c) for a in range(2, 8) for b in range(1, a) for c in (1, -2) if a * b > 2 * c * c
]


@family(
    "Find the wrong line: likelihood",
    topic="both",
    level="hard",
    version=1,
    n=[4, 6, 8],
    estimate=ESTIMATES,
    slip=[*MISTAKES, "none", "unbiased", "spherical"],  # so each line is wrong equally often
)
def first_wrong_step_likelihood(
    q: Sheet, n: int, estimate: tuple[int, int, int], slip: str
) -> None:
    a, b, c = estimate
    S = n * (n - 1) * matrix([[a, c], [c, b]])  # so that either divisor leaves whole numbers
    q.let(S=S, r=fraction(a * b, a * b - c * c))
    q.given(
        "A Gaussian sample of $n = {n}$ points has scatter $S = {S}$ about its known mean. A "
        "student finds the unrestricted and diagonal maximum-likelihood estimates $Sigma_F$ and "
        "$Sigma_R$, the likelihood ratio $LR$ in favour of the first, the gain $G$ in "
        "log-likelihood, and the change $Delta_AIC$, unrestricted minus diagonal. " + AIC_AND_BIC
    )
    q.define(
        Sigma_F="S/n",
        Sigma_R="diag(S[1,1], S[2,2])/n",
        G="loglik(Sigma_F, S, n) - loglik(Sigma_R, S, n)",
        LR="exp(G)",
        Delta_AIC="2 - 2*G",
    )

    # The student goes on correctly from their own mistake.
    F = S / (n - 1 if slip == "unbiased" else n)
    R = diag(1, 1) * F.trace() / 2 if slip == "spherical" else diag(*F.diagonal())
    base = F.det() / R.det() if slip == "inverted" else R.det() / F.det()
    power = n if slip == "n-for-half-n" else n // 2
    gain = log(base) * {"base-10": power / log(10), "no-power": 1}.get(slip, power)
    charge, weight = CHANGES_IN_AIC.get(slip, (2, -2))
    q.let(F=F, R=R, base=base, power=power, gain=gain, charge=charge, weight=weight)
    find_the_wrong_line(
        q,
        [
            "Sigma_F = {F}",
            "Sigma_R = {R}",
            "LR = {base}^{power}",
            "G ≈ {gain:4}",
            "Delta_AIC = {charge} + {weight}*G ≈ {charge + weight*gain:4}",
        ],
    )
    why = "The unrestricted estimate is the mean scatter."
    fitting.estimate(q, "Sigma_F", "full", scatter="S", size="n", why=why)
    q.step("Sigma_R = {Sigma_R}", why="The diagonal estimate keeps its two variances.")
    comparing.ratio(
        q,
        "LR",
        restricted="Sigma_R",
        full="Sigma_F",
        sizes="n",
        then="= {r}^{n/2}",
        why="The trace terms cancel, which leaves the determinants.",
    )
    q.step("G = log(LR) = {n/2}*log({r}) ≈ {G:4}", why="The gain is the ratio's natural logarithm.")
    why = "One parameter is added, and it costs {2}."
    comparing.aic(q, "Delta_AIC", gain="G", added=1, then="≈ {Delta_AIC:4}", why=why)

    q.ask(
        "Delta_BIC",
        "Finish the work correctly: find the change $Delta_BIC$, unrestricted minus diagonal.",
        means="Delta_BIC = log(n)*(params(VVV, 2, 1) - params(VVI, 2, 1)) - 2*G",
        answer="log({n}) - {n}*log({r})",
        name="bic",
    )
    q.hints("Start from a gain that you have checked.", "Only the charge differs from AIC.")
    comparing.bic(
        q,
        "Delta_BIC",
        gain="G",
        added=1,
        size="n",
        then="= log({n}) - {n}*log({r}) ≈ {Delta_BIC:4}",
        why="BIC charges $log(n)$ for the one added parameter.",
    )
    criterion_slips(q, "Delta_BIC", "G")
    q.conclude(MISTAKES[slip])

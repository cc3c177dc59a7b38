"""Compare one covariance shared by two groups with a covariance for each."""

from exactcov.author import Sheet, diag, family, fraction, gain_slips, gaussian, pin, ratio_slips


@pin("likelihood example 1", m=10, a=1, b=4)
@family(
    "Shared against separate",
    topic="likelihood",
    level="medium",
    version=1,
    m=[4, 5, 6, 8, 10],
    a=range(1, 13),
    b=range(1, 13),
)
def shared_vs_separate(q: Sheet, m: int, a: int, b: int) -> None:
    base = fraction((a + b) ** 2, 4 * a * b)
    q.require(a != b and base.p <= 100 and base**m < 5000)
    scatters = [diag(m * variance, m * variance) for variance in (a, b)]
    fits = gaussian.compare(gaussian.Groups([m, m], scatters, means="known"), "EEE", "VVV")
    q.given(
        "Two groups of $n_1 = n_2 = {m}$ points in $p = 2$ dimensions have known means, and scatters "
        "$S_1 = {m*a}*I(2)$ and $S_2 = {m*b}*I(2)$ about them. Compare one shared unrestricted "
        "covariance with a separate unrestricted covariance for each group."
    )
    q.define(Sigma_1="S_1/n_1", Sigma_2="S_2/n_2")

    q.ask(
        "Sigma_R",
        "Find the maximum-likelihood estimate $Sigma_R$ of the shared covariance.",
        means="is_mle(Sigma_R, S_1 + S_2, n_1 + n_2, full)",
        key=fits.restricted.covariances[0],
        name="pooled",
        style="diag",
    )
    q.hints("All the points inform one matrix.", "Add the scatters, and divide by the total size.")
    q.step(
        "Sigma_R = (S_1 + S_2)/(n_1 + n_2) = {S_1 + S_2:diag}/{2*m} = {Sigma_R:diag}",
        why="Pool the scatters, and average over all the points.",
    )
    q.slip(
        "unbiased", "(S_1 + S_2)/(n_1 + n_2 - 2)", "Maximum likelihood divides by the total size."
    )
    q.slip("one-group-size", "2*Sigma_R", "Divide by the size of both groups together.")

    q.ask(
        "k",
        "How many covariance parameters $k$ does the separate model add?",
        means="k = params(VVV, p, 2) - params(EEE, p, 2)",
        key=fits.added_params,
        name="added",
        exact=True,
    )
    q.hints("Count what the models allow, not what the estimates use.", "There is one more matrix.")
    q.step("k = p*(p + 1)/2 = {k}", why="It has one more symmetric matrix.")
    q.slip("p-squared", "p^2", "A symmetric matrix has fewer than $p^2$ free entries.")
    q.slip("total-for-added", "2*k", "That is the whole count. Subtract the shared model's.")

    q.ask(
        "G",
        "Find the gain $G$ in maximised log-likelihood, separate minus shared.",
        means="G = loglik(Sigma_1, S_1, n_1) + loglik(Sigma_2, S_2, n_2) "
        "- loglik(Sigma_R, S_1 + S_2, n_1 + n_2)",
        key=fits.log_ratio,
        name="gain",
        aliases=("l_F - l_R",),
    )
    q.hints("Fit each group alone, too.", "The trace terms cancel in total, leaving determinants.")
    q.step(
        "tr(S_1*Sigma_1^-1) + tr(S_2*Sigma_2^-1) = {2*m} + {2*m} = {4*m}",
        why="Alone, the groups have $Sigma_1 = S_1/n_1 = {Sigma_1:diag}$ and "
        "$Sigma_2 = S_2/n_2 = {Sigma_2:diag}$. These are their trace terms.",
    )
    q.step(
        "tr(S_1*Sigma_R^-1) + tr(S_2*Sigma_R^-1) = {4*m*a/(a + b)} + {4*m*b/(a + b)} = {4*m}",
        why="Under the shared fit each group's term changes. The total does not, so it cancels.",
    )
    q.step(
        "G = (n_1/2)*log(det(Sigma_R)/det(Sigma_1)) + (n_2/2)*log(det(Sigma_R)/det(Sigma_2)) "
        "= {m/2}*log({det(Sigma_R)/a^2}) + {m/2}*log({det(Sigma_R)/b^2}) = {m}*log({base}) ≈ {G:5}",
        why="Only the determinants remain.",
        base=base,
    )
    gain_slips(q, "G")

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in favour of separate covariances.",
        means="LR = exp(G)",
        key=fits.ratio,
        name="ratio",
        style="power",
        aliases=("L_F/L_R",),
    )
    q.hints("Undo the logarithm.", "Exponentiate the exact gain, not a rounding of it.")
    q.step(
        "LR = exp(G) = {base}^{m} = {LR} ≈ {LR:5}",
        why="Exponentiate the exact gain, and round last.",
        base=base,
    )
    ratio_slips(q, "LR")
    q.conclude(
        "Separate covariances make these data about {LR:3} times as likely, at the price of {k} "
        "more parameters."
    )

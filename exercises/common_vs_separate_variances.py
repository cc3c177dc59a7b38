"""Two univariate groups: a common variance or one each, judged by AIC."""

from exactcov.author import Sheet, criterion_slips, family, fraction, gain_slips, gaussian, pin


@pin("likelihood example 3", m=10, unit=8, u=1, w=2)
@family(
    "Common or separate variances",
    topic="likelihood",
    level="medium",
    version=1,
    m=[4, 5, 6, 8, 10, 12],
    unit=[2, 3, 4, 6, 8],
    u=range(1, 5),
    w=range(1, 6),
)
def common_vs_separate_variances(q: Sheet, m: int, unit: int, u: int, w: int) -> None:
    q.require(u != w and fraction(u, w).q == w)
    sample = gaussian.Groups([m, m], [unit * u * u, unit * w * w], means="estimated")
    fits = gaussian.compare(sample, "E", "V")
    q.given(
        "Two labelled groups have $n_1 = n_2 = {m}$ observations of one variable. Each group's mean "
        "is estimated, and the sums of squares about the means are $S_1 = {unit*u^2}$ and "
        "$S_2 = {unit*w^2}$. Compare a common variance with a variance for each group."
    )
    q.define(v_1="S_1/n_1", v_2="S_2/n_2")

    q.ask(
        "v",
        "Find the maximum-likelihood estimate $v$ of the common variance.",
        means="is_mle(v, S_1 + S_2, n_1 + n_2, full)",
        key=fits.restricted.covariances[0],
        name="common",
    )
    q.hints("All the observations inform one variance.", "Pool the sums, and average.")
    q.step(
        "v = (S_1 + S_2)/(n_1 + n_2) = {S_1 + S_2}/{2*m} = {v}",
        why="Pool the sums of squares, and divide by the total size.",
    )
    q.slip(
        "unbiased", "(S_1 + S_2)/(n_1 + n_2 - 2)", "Maximum likelihood divides by the total size."
    )

    q.ask(
        "G",
        "Find the gain $G$ in maximised log-likelihood, separate minus common.",
        means="G = loglik(v_1, S_1, n_1) + loglik(v_2, S_2, n_2) - loglik(v, S_1 + S_2, n_1 + n_2)",
        key=fits.log_ratio,
        name="gain",
        aliases=("l_F - l_R",),
    )
    q.hints("Fit each group alone, too.", "The residual terms cancel, leaving the logarithms.")
    q.step(
        "S_1/v_1 + S_2/v_2 = (S_1 + S_2)/v = {2*m}",
        why="Alone, the groups have $v_1 = S_1/n_1 = {v_1}$ and $v_2 = S_2/n_2 = {v_2}$. "
        "The residual terms of the two models then agree, and cancel.",
    )
    q.step(
        "G = (n_1/2)*log(v/v_1) + (n_2/2)*log(v/v_2) = {m/2}*log({v/v_1}) + {m/2}*log({v/v_2}) "
        "= {m}*log({r}) ≈ {G:5}",
        why="Only the variances remain. The likelihood ratio is $exp(G) = {r}^{m} ≈ {r^m:5}$.",
        r=fraction(u * u + w * w, 2 * u * w),
    )
    gain_slips(q, "G")

    q.ask(
        "Delta_AIC",
        "AIC is $-2*l + 2*k$ for a model with $k$ parameters. "
        "Find its change $Delta_AIC$, separate minus common.",
        means="Delta_AIC = -2*G + 2*(params(V, 1, 2) - params(E, 1, 2))",
        key=fits.delta_aic,
        name="aic",
    )
    q.hints("The two means are in both models.", "The separate model has one more parameter.")
    q.step(
        "Delta_AIC = 2 - 2*G = {Delta_AIC} ≈ {Delta_AIC:5}",
        why="The one extra variance costs 2, and the gain is worth twice its size.",
    )
    criterion_slips(q, "Delta_AIC", "G")
    if q.holds("Delta_AIC < 0"):
        q.conclude(
            "As $Delta_AIC < 0$, the gain pays for the extra variance: AIC prefers separate."
        )
    else:
        q.conclude(
            "As $Delta_AIC > 0$, AIC prefers the common variance, although it fits less well."
        )

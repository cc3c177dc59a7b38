"""Two univariate groups: a common variance or one each, judged by AIC."""

from exactcov.author import (
    AIC,
    Sheet,
    comparing,
    conclude_by_criteria,
    criterion_slips,
    family,
    fitting,
    fraction,
    gain_slips,
    gaussian,
    pin,
    worked_power,
)


@pin("likelihood example 3", m=10, unit=fraction(4, 5), roots=(1, 2))
@family(
    "Common or separate variances",
    topic="likelihood",
    level="medium",
    version=1,
    m=[4, 5, 6, 7, 8, 9, 10, 12, 15],
    unit=range(1, 6),
    roots=[(1, 2), (3, 1), (2, 3), (4, 1), (3, 4), (5, 2), (3, 5), (5, 4)],
)
def common_vs_separate_variances(q: Sheet, m: int, unit: int, roots: tuple[int, int]) -> None:
    a, b = roots  # the standard deviations are in this ratio, so their geometric mean is rational
    sums = [m * unit * a * a, m * unit * b * b]
    fits = gaussian.compare(gaussian.Groups([m, m], sums, means="estimated"), "E", "V")
    r = fraction(a * a + b * b, 2 * a * b)
    q.let(sums=sums, r=r)
    q.given(
        "Two labelled Gaussian groups have $n_1 = n_2 = {m}$ observations of one variable. Each "
        "group's mean is estimated, and the sums of squares about the means are $S_1 = {sums[1]}$ "
        "and $S_2 = {sums[2]}$. Compare a common variance with a variance for each group. " + AIC
    )
    q.define(v_1="S_1/n_1", v_2="S_2/n_2")

    q.ask(
        "v",
        "Find the maximum-likelihood estimate $v$ of the common variance.",
        means="is_mle(v, S_1 + S_2, n_1 + n_2, full)",
        key=fits.restricted.covariances[0],
        style="decimal",
        name="common",
    )
    q.hints("All the observations inform one variance.", "Pool the sums, and average.")
    fitting.estimate(
        q,
        "v",
        "full",
        scatter=["S_1", "S_2"],
        size=["n_1", "n_2"],
        then="= {S_1 + S_2}/{2*m} = {v:decimal}",
        why="Pool the sums of squares, and divide by the total size.",
    )
    q.slip("unbiased", "(S_1 + S_2)/(n_1 + n_2 - 2)", "Maximum likelihood divides by $n_1 + n_2$.")

    q.ask(
        "G",
        "Find the gain $G$ in maximised log-likelihood, separate minus common.",
        means="G = loglik(v_1, S_1, n_1) + loglik(v_2, S_2, n_2) - loglik(v, S_1 + S_2, n_1 + n_2)",
        key=fits.log_ratio,
        answer="{m}*log({r})",
        name="gain",
        aliases=("l_F - l_R",),
    )
    q.hints("Fit each group alone, too.", "The residual terms cancel, leaving the logarithms.")
    fitting.estimate(
        q,
        "v_1",
        "full",
        scatter="S_1",
        size="n_1",
        then="= {v_1} = {v_1:decimal}",
        why="Fit the first group alone.",
    )
    fitting.estimate(
        q,
        "v_2",
        "full",
        scatter="S_2",
        size="n_2",
        then="= {v_2} = {v_2:decimal}",
        why="Fit the second group alone.",
    )
    q.step(
        "-(S_1/v_1 + S_2/v_2)/2 = -(S_1 + S_2)/(2*v) = {-m}",
        why="The residual terms of the two log-likelihoods agree, so they cancel.",
    )
    comparing.gain(
        q,
        "G",
        restricted=["v", "v"],
        full=["v_1", "v_2"],
        sizes=["n_1", "n_2"],
        then="= {m}*log({v:decimal}/sqrt({v_1:decimal}*{v_2:decimal})) = {m}*log({r}) ≈ {G:5}",
        why="So do the constants, and only the logarithms of the variances remain.",
    )
    gain_slips(q, "G")

    q.ask(
        "Delta_AIC",
        "Find the change $Delta_AIC$, separate minus common.",
        means="Delta_AIC = -2*G + 2*(params(V, 1, 2) - params(E, 1, 2))",
        key=fits.delta_aic,
        answer="2 - {2*m}*log({r})",
        name="aic",
    )
    q.hints("The two means are in both models.", "Set the added charge against twice the gain.")
    comparing.aic(
        q,
        "Delta_AIC",
        gain="G",
        added=1,
        then="= 2 - {2*m}*log({r}) ≈ {Delta_AIC:5}",
        why="Both models have two means. The added variance costs {2}, and the gain counts twice.",
    )
    criterion_slips(q, "Delta_AIC", "G")
    conclude_by_criteria(
        q,
        "Given these labels, the likelihood ratio is $exp(G) = " + worked_power(r, m) + "$, at the "
        "cost of 1 added parameter.",
        gain="G",
        added=fits.added_params,
        size=2 * m,
    )

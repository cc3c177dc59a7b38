"""Compare one covariance shared by two groups with a covariance for each."""

from exactcov.author import (
    Matrix,
    Sheet,
    comparing,
    conclude_by_criteria,
    diag,
    family,
    fitting,
    fraction,
    gain_slips,
    gaussian,
    matrix,
    pin,
    ratio_slips,
    worked_power,
)

PATTERNS = [  # both groups' estimates are multiples of one of these, which keeps the ratio simple
    *[diag(1, 1), diag(1, 2), diag(3, 1), diag(1, 1, 1), diag(2, 1, 1)],
    *[matrix([[2, 1], [1, 1]]), matrix([[1, -1], [-1, 2]]), matrix([[2, 1], [1, 2]])],
]
SCALES = [(1, 2), (3, 1), (1, 4), (5, 1), (2, 3), (4, 2), (2, 6), (5, 3), (3, 6), (6, 4), (8, 2)]


@pin("likelihood example 1", m=10, scales=(1, 4), pattern=diag(1, 1), digits=14)
@family(
    "Shared against separate",
    topic="likelihood",
    level="medium",
    version=1,
    m=[4, 6, 8, 10],
    scales=SCALES,
    pattern=PATTERNS,
)
def shared_vs_separate(
    q: Sheet, m: int, scales: tuple[int, int], pattern: Matrix, digits: int = 5
) -> None:
    (a, b), p = scales, pattern.shape[0]
    r, power = fraction((a + b) ** 2, 4 * a * b), m * p // 2
    q.require(r**power < 1000)
    first, second = m * a * pattern, m * b * pattern
    fits = gaussian.compare(gaussian.Groups([m, m], [first, second], means="known"), "EEE", "VVV")
    q.let(p=p, first=first, second=second, r=r, power=power)
    q.given(
        "Two Gaussian groups of $n_1 = n_2 = {m}$ points in $p = {p}$ dimensions have known means, "
        "and scatters $S_1 = {first:diag}$ and $S_2 = {second:diag}$ about them. Compare one "
        "shared unrestricted covariance with a separate unrestricted covariance for each group."
    )
    q.define(Sigma_1="S_1/n_1", Sigma_2="S_2/n_2")
    scatters, sizes = ["S_1", "S_2"], ["n_1", "n_2"]
    shared, separate = ["Sigma_R", "Sigma_R"], ["Sigma_1", "Sigma_2"]

    q.ask(
        "Sigma_R",
        "Find the maximum-likelihood estimate $Sigma_R$ of the shared covariance.",
        means="is_mle(Sigma_R, S_1 + S_2, n_1 + n_2, full)",
        key=fits.restricted.covariances[0],
        name="pooled",
        style="diag",
    )
    q.hints("All the points inform one matrix.", "Add the scatters, and divide by the total size.")
    fitting.estimate(
        q,
        "Sigma_R",
        "full",
        scatter=scatters,
        size=sizes,
        then="= {S_1 + S_2:diag}/{2*m} = {Sigma_R:diag}",
    )
    q.slip("unbiased", "(S_1 + S_2)/(n_1 + n_2 - 2)", "Maximum likelihood divides by $n_1 + n_2$.")
    q.slip("one-group-size", "2*Sigma_R", "Divide by the size of both groups together.")

    q.ask(
        "d",
        "How many covariance parameters $d$ does the separate model add?",
        means="d = params(VVV, p, 2) - params(EEE, p, 2)",
        key=fits.added_params,
        name="added",
        exact=True,
    )
    q.hints("Count what the models allow, not what the estimates use.", "A matrix is symmetric.")
    q.step(
        "d = 2*{d} - {d} = {d}",
        why="It has two matrices in place of one, each with $p*(p + 1)/2 = {d}$ parameters.",
    )
    q.slip("p-squared", "p^2", "A symmetric matrix has fewer than $p^2$ free entries.")
    q.slip("total-for-added", "2*d", "That is the whole count. Subtract the shared model's.")

    q.ask(
        "G",
        "Find the gain $G$ in maximised log-likelihood, separate minus shared.",
        means="G = loglik(Sigma_1, S_1, n_1) + loglik(Sigma_2, S_2, n_2) "
        "- loglik(Sigma_R, S_1 + S_2, n_1 + n_2)",
        key=fits.log_ratio,
        answer="{power}*log({r})",
        name="gain",
        aliases=("l_F - l_R",),
    )
    q.hints("Fit each group alone, too.", "The trace terms cancel in total, leaving determinants.")
    fitting.estimate(
        q,
        "Sigma_1",
        "full",
        scatter="S_1",
        size="n_1",
        then="= {Sigma_1:diag}",
        why="Fit the first group alone.",
    )
    fitting.estimate(
        q,
        "Sigma_2",
        "full",
        scatter="S_2",
        size="n_2",
        then="= {Sigma_2:diag}",
        why="Fit the second group alone.",
    )
    comparing.traces_cancel(
        q, restricted=shared, full=separate, scatters=scatters, called=("shared", "separate")
    )
    comparing.gain(
        q,
        "G",
        restricted=shared,
        full=separate,
        sizes=sizes,
        then="= {m}*log({det(Sigma_R)}/sqrt({det(Sigma_1)}*{det(Sigma_2)})) "
        "= {power}*log({r}) ≈ {G:5}",
    )
    gain_slips(q, "G")

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in favour of separate covariances.",
        means="LR = exp(G)",
        key=fits.ratio,
        answer="{r}^{power}",
        name="ratio",
        aliases=("L_F/L_R",),
    )
    q.hints("Undo the logarithm.", "Exponentiate the exact gain, not a rounding of it.")
    q.step(
        "LR = exp(G) = " + worked_power(r, power, digits), why="Exponentiate first, and round last."
    )
    ratio_slips(q, "LR")
    conclude_by_criteria(
        q,
        "Separate covariances multiply the likelihood by about {LR:3}, at the cost of {d} "
        "added parameters.",
        gain="G",
        added=fits.added_params,
        size=2 * m,
    )

"""Judge one gain in likelihood by AIC and by BIC, which need not agree."""

from exactcov.author import AIC_AND_BIC, Sheet, comparing, criterion_slips, family, fraction, log

NEAREST_LOG = {20: 3, 25: 3, 50: 4, 60: 4, 150: 5, 200: 5, 400: 6, 500: 6}
VERDICTS = [
    ("Both favour the restricted model.", "all(Delta_AIC > 0, Delta_BIC > 0)"),
    ("Only AIC favours the larger model.", "Delta_AIC < 0 < Delta_BIC"),
    ("Both favour the larger model.", "all(Delta_AIC < 0, Delta_BIC < 0)"),
    ("Only BIC favours the larger model.", "Delta_BIC < 0 < Delta_AIC"),
]


@family(
    "AIC against BIC",
    topic="likelihood",
    level="medium",
    version=1,
    n=list(NEAREST_LOG),
    added=[2, 3, 4, 5, 6],
    band=range(3),
    fifths=range(1, 5),
)
def aic_and_bic(q: Sheet, n: int, added: int, band: int, fifths: int) -> None:
    # The gain for each parameter falls below AIC's price, between the two prices, or above BIC's.
    prices = [fraction(twice, 2) for twice in (0, 2, NEAREST_LOG[n], 2 * NEAREST_LOG[n])]
    gain = added * (prices[band] + (prices[band + 1] - prices[band]) * fraction(fifths, 5))
    q.let(low=-3 * n - 7 * added - 50, gain=gain)
    q.given(
        "On $n = {n}$ observations a restricted model has maximised log-likelihood $l_R = {low}$. "
        "A larger model that contains it has $d = {added}$ more parameters, and reaches "
        "$l_F = {low + gain:decimal}$. " + AIC_AND_BIC
    )

    q.ask(
        "Delta_AIC",
        "Find the change $Delta_AIC$, larger model minus restricted.",
        means="Delta_AIC = (-2*l_F + 2*d) - (-2*l_R)",
        key=2 * added - 2 * gain,
        style="decimal",
        name="aic",
    )
    q.hints("The parameters that both models have cancel.", "Start from the gain, $l_F - l_R$.")
    q.step("G = l_F - l_R = {gain:decimal}", why="First find the gain in log-likelihood.")
    comparing.aic(
        q,
        "Delta_AIC",
        gain="G",
        added="d",
        then="= {2*added} - {2*G:decimal} = {Delta_AIC:decimal}",
    )
    criterion_slips(q, "Delta_AIC", "l_F - l_R")

    q.ask(
        "Delta_BIC",
        "Find the change $Delta_BIC$, larger model minus restricted.",
        means="Delta_BIC = (-2*l_F + d*log(n)) - (-2*l_R)",
        key=added * log(n) - 2 * gain,
        answer="{added}*log({n}) - {2*gain:decimal}",
        name="bic",
    )
    q.hints("Only the charge differs from AIC.", "The logarithm is the natural one.")
    comparing.bic(
        q,
        "Delta_BIC",
        gain="G",
        added="d",
        size="n",
        then="= {added}*log({n}) - {2*G:decimal} ≈ {Delta_BIC:4}",
    )
    criterion_slips(q, "Delta_BIC", "l_F - l_R")
    q.slip(
        "base-10",
        "d*log(n, 10) - 2*(l_F - l_R)",
        "BIC uses the natural logarithm, not base {10}.",
        optional=True,
    )

    favoured = q.ask_choice("favoured", "What do the two criteria say?")
    signs = [
        change + (" < 0" if q.holds(change + " < 0") else " > 0")
        for change in ("Delta_AIC", "Delta_BIC")
    ]
    for verdict, claim in VERDICTS:
        favoured.option(verdict, claim, why="Here ${aic}$ and ${bic}$.", aic=signs[0], bic=signs[1])
    q.hints("Is a larger or a smaller criterion better?", "Look at the sign of each change.")
    q.explain("Smaller is better, so a negative change favours the larger model.")
    q.conclude(
        "AIC asks for a gain above {added}, and BIC for one above about {added*log(n)/2:3}. They "
        "disagree just when the gain, here {G:decimal}, lies between the two."
    )

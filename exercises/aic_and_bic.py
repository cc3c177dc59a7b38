"""Judge one gain in likelihood by AIC and by BIC, which need not agree."""

from exactcov.author import Sheet, criterion_slips, family, fraction, log


@family(
    "AIC against BIC",
    topic="likelihood",
    level="medium",
    version=1,
    n=[20, 30, 50, 80, 100, 200],
    added=[2, 3, 4, 6, 10],
    gain_each=[fraction(k, 4) for k in (1, 2, 3, 5, 6, 7, 8, 11, 12, 14, 16)],
)
def aic_and_bic(q: Sheet, n: int, added: int, gain_each: fraction) -> None:
    gain = (2 * added * gain_each).ceil() / fraction(2)
    q.require(gain != added)
    q.given(
        "On $n = {n}$ observations a restricted model has maximised log-likelihood $l_R = {low}$. "
        "A model that contains it has $k = {added}$ more parameters, and reaches $l_F = {high:4}$. "
        "AIC charges 2 for each parameter and BIC charges $log(n)$, both on top of $-2*l$.",
        low=-3 * n - 7 * added - 50,
        high=-3 * n - 7 * added - 50 + gain,
    )

    q.ask(
        "Delta_AIC",
        "Find the change in AIC, larger model minus restricted.",
        means="Delta_AIC = (-2*l_F + 2*k) - (-2*l_R)",
        key=2 * added - 2 * gain,
        name="aic",
    )
    q.hints("Find the gain in log-likelihood.", "Subtract twice the gain from the extra charge.")
    q.step("G = l_F - l_R = {l_F - l_R}", why="Find the gain in log-likelihood.")
    q.step("Delta_AIC = 2*k - 2*G = {2*k} - {2*G} = {Delta_AIC}", why="Set the charge against it.")
    criterion_slips(q, "Delta_AIC", "l_F - l_R")

    q.ask(
        "Delta_BIC",
        "Find the change in BIC, larger model minus restricted.",
        means="Delta_BIC = (-2*l_F + k*log(n)) - (-2*l_R)",
        key=added * log(n) - 2 * gain,
        name="bic",
    )
    q.hints("Only the charge differs from AIC.", "The logarithm is the natural one.")
    q.step(
        "Delta_BIC = k*log(n) - 2*G = {k}*log({n}) - {2*G} ≈ {Delta_BIC:4}",
        why="BIC charges more for the same gain, since $log(n) > 2$.",
    )
    criterion_slips(q, "Delta_BIC", "l_F - l_R")
    q.slip(
        "base-10", "k*log(n, 10) - 2*(l_F - l_R)", "BIC uses the natural logarithm.", optional=True
    )

    favoured = q.ask_choice("favoured", "Which model does each criterion favour?")
    for by_aic, aic_sign in (("larger", "<"), ("restricted", ">")):
        for by_bic, bic_sign in (("larger", "<"), ("restricted", ">")):
            favoured.option(
                "AIC the {a} model, and BIC the {b} model.",
                "all(Delta_AIC " + aic_sign + " 0, Delta_BIC " + bic_sign + " 0)",
                a=by_aic,
                b=by_bic,
            )
    q.hints("Smaller is better, for both.", "A negative change favours the larger model.")
    q.explain("Smaller is better, so a negative change favours the larger model.")
    if q.holds("Delta_AIC < 0 < Delta_BIC"):
        q.conclude("They disagree: the gain covers AIC's charge and falls short of BIC's.")
    else:
        q.conclude(
            "They agree here. They would not if $G$ lay between {k} and about {k*log(n)/2:3}."
        )

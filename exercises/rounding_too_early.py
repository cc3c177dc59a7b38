"""Measure the harm done by rounding a log-likelihood gain before exponentiating it."""

from exactcov.author import Sheet, family, fraction, ratio_slips

BASES = sorted(
    {fraction(top, bottom) for bottom in range(2, 13) for top in range(bottom + 1, 2 * bottom)}
)


@family(
    "Rounding too early",
    topic="likelihood",
    level="easy",
    version=1,
    base=BASES,
    m=range(4, 16),
)
def rounding_too_early(q: Sheet, base: fraction, m: int) -> None:
    q.given("A larger model gains $G = {m}*log({base})$ in maximised log-likelihood.")
    q.require(q.holds("all(1 < G < 7, abs(G - round(G, 1)) > 1/100)"))

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ exactly.",
        means="log(LR) = G",
        key=base**m,
        name="ratio",
        style="power",
        aliases=("L_F/L_R",),
        exact=True,
    )
    q.hints("Undo the logarithm.", "A multiple of a logarithm is the logarithm of a power.")
    q.step("LR = exp(G) = {base}^{m} ≈ {LR:5}", why="The exponential undoes the logarithm.")
    ratio_slips(q, "LR")

    q.ask(
        "W",
        "Someone rounds $G$ to one decimal place and then exponentiates. Find their result $W$.",
        means="log(W) = round(G, 1)",
        name="early",
    )
    q.hints("Work out $G$ on a calculator.", "Round it to one decimal place, then exponentiate.")
    q.step("G ≈ {G:5}", why="To one decimal place, this is {round(G, 1):2}.")
    q.step("W = exp({round(G, 1):2}) ≈ {W:5}", why="Exponentiate the rounded value.")
    q.slip("not-rounded", "LR", "That is the true ratio. Round $G$ first.")
    q.conclude(
        "The result is off by about {100*abs(W/LR - 1):2} per cent: a small error in a logarithm is "
        "a relative error in the ratio. Keep the gain exact, and round last."
    )

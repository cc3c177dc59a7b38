"""Measure the harm done by rounding a log-likelihood gain before exponentiating it."""

from exactcov.author import Sheet, family, fraction, ratio_slips

BASES = sorted(
    {
        fraction(top, bottom)
        for bottom in (*range(2, 11), 16)
        for top in range(bottom + 1, 2 * bottom)
    }
)


@family(
    "Rounding too early",
    topic="likelihood",
    level="easy",
    version=1,
    r=BASES,
    m=range(4, 20),
)
def rounding_too_early(q: Sheet, r: fraction, m: int) -> None:
    q.require(3 < r**m < 10**4)
    q.given("A larger model gains $G = {m}*log({r})$ in maximised log-likelihood.")
    q.require(q.holds("abs(G - round(G, 1)) > 1/100"))  # or the early result would pass as rounded

    q.ask(
        "LR",
        "Find the likelihood ratio $LR$ in its favour.",
        means="log(LR) = G",
        key=r**m,
        answer="{r}^{m}",
        name="ratio",
        aliases=("L_F/L_R",),
        exact=True,
    )
    q.hints("Undo the logarithm.", "A multiple of a logarithm is the logarithm of a power.")
    q.step(
        "LR = exp(G) = exp(log({r}^{m})) = {r}^{m} ≈ {LR:5}",
        why="The gain is the ratio's logarithm. Move its factor inside, and undo the logarithm.",
    )
    ratio_slips(q, "LR")

    q.ask(
        "W",
        "Someone rounds $G$ to one decimal place and then exponentiates. Find their result $W$.",
        means="log(W) = round(G, 1)",
        answer="exp({round(G, 1):decimal})",
        name="early",
    )
    q.hints("Work out $G$ on a calculator.", "The logarithm is the natural one.")
    q.step("G ≈ {G:5}", why="Evaluate the gain.")
    q.step(
        "W = exp({round(G, 1):decimal}) ≈ {W:5}",
        why="To one decimal place it is {round(G, 1):2}. Exponentiate that.",
    )
    q.slip("not-rounded", "LR", "That is the true ratio. Round $G$ first.")
    q.slip("base-10", "10^round(G, 1)", "The natural logarithm is undone by a power of $e$.")
    q.conclude(
        "The result is off by about {100*abs(W/LR - 1):2} per cent: a small error in a logarithm "
        "becomes a relative error in the ratio. Keep the gain exact, and round last."
    )

"""Form a likelihood-ratio statistic, and decide whether chi-square may calibrate it."""

from exactcov.author import MODEL_NAMES, Sheet, family, gaussian

NESTED = [("EEE", "VVV"), ("EEI", "EEE"), ("VVI", "VVV"), ("EII", "VII")]
CROSSED = [("VII", "EEE"), ("VEI", "EEE"), ("VII", "EVI"), ("EVI", "VEE")]
LABELLED = "The labels were fixed in advance, and each group has {size} Gaussian observations."
CLUSTERED = "The labels come from clustering these same data, and each group has {size} points."


@family(
    "Does chi-square apply?",
    topic="likelihood",
    level="hard",
    version=1,
    flaw=["none", "nesting", "labels", "size"],
    pair=range(4),
    p=[3, 4],
    K=[2, 3],
    gain=range(4, 10),
)
def chi_square_applies(q: Sheet, flaw: str, pair: int, p: int, K: int, gain: int) -> None:
    R, F = (CROSSED if flaw == "nesting" else NESTED)[pair]
    added = gaussian.cov_params(F, p, K) - gaussian.cov_params(R, p, K)
    size = p + 1 if flaw == "size" else 100 * gain
    q.require(added > 0)
    q.given(MODEL_NAMES)
    q.given(
        "For $K = {K}$ groups in $p = {p}$ dimensions, {R} reaches the log-likelihood $l_R = {low}$ "
        "and {F} reaches $l_F = {low + gain}$. " + (CLUSTERED if flaw == "labels" else LABELLED),
        R=R,
        F=F,
        low=-2 * K * p * size,
        size=size,
    )

    q.ask(
        "X",
        "Find the likelihood-ratio statistic $X$, twice the logarithm of the likelihood ratio.",
        means="exp(X/2) = exp(l_F)/exp(l_R)",
        key=2 * gain,
        name="statistic",
    )
    q.hints("The logarithm of a ratio is a difference.", "Double the gain in log-likelihood.")
    q.step("X = 2*(l_F - l_R) = 2*{gain} = {X}", why="Double the gain in log-likelihood.")
    q.slip("gain-not-doubled", "X/2", "That is the gain. The statistic is twice as large.")
    q.slip("inverted", "-X", "Subtract $l_R$ from $l_F$.")

    verdict = q.ask_choice(
        "applies",
        "{F} has {added} more parameters. May $X$ be referred to chi-square on {added} degrees of "
        "freedom, to test {R}?",
        F=F,
        R=R,
        added=added,
    )
    verdict.option(
        "No: the first model is not nested in the second.",
        "not(nested({R}, {F}, p, K))",
        why="Nesting needs each letter of {F} to be as free as that of {R}, in the order I, E, V.",
        R=R,
        F=F,
    )
    for this, text, why in (
        (
            "none",
            "Yes: the conditions of the approximation are met.",
            "It needs all three of them.",
        ),
        (
            "labels",
            "No: the labels depend on the data being tested.",
            "They must be set beforehand.",
        ),
        (
            "size",
            "No: the groups are too small for the approximation.",
            "It is a large-sample limit.",
        ),
    ):
        verdict.explained(text, right=this == flaw, why=why)
    q.hints("Nesting is one condition among three.", "Look at the labels, and at the sizes.")
    q.explain("The approximation needs nested models, labels fixed in advance, and large groups.")
    q.conclude(
        "Nesting fixes only the sign of $X$. Its distribution is a separate matter, and in mixtures, "
        "where labels are latent, the chi-square limit can fail."
    )

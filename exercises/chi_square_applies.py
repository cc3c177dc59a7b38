"""Form a likelihood-ratio statistic, and decide whether chi-square may calibrate it."""

from exactcov.author import (
    FREE_NUMBERS,
    MODEL_NAMES,
    Sheet,
    comparing,
    family,
    fraction,
    gaussian,
)

NESTED = [("EEE", "VVV"), ("EEI", "EEE"), ("VVI", "VVV"), ("EII", "VII")]
PAIRS = {
    "none": NESTED,
    "labels": NESTED,
    "size": NESTED,
    "nesting": [("VII", "EEE"), ("VEI", "EEE"), ("VII", "EVI"), ("EVI", "VEE")],
    "boundary": [("EII", "EEI"), ("EII", "EEE"), ("EEI", "EEE")],  # whose likelihoods are bounded
}
FAILURES = {
    "labels": "the labels were not fixed in advance",
    "size": "the groups are tiny",
    "nesting": "the models are not nested",
    "boundary": "the restriction puts a proportion at 0, the edge of its range",
}
SETTINGS = {
    "fixed": "A study fixes $K = {K}$ groups in advance, and takes {size} Gaussian observations in "
    "$p = {p}$ dimensions from each. The model {R} reaches $l_R = {low}$, and {F} reaches",
    "labels": "A clustering program splits a sample in $p = {p}$ dimensions into $K = {K}$ groups "
    "of {size} points. Given those labels, the model {R} reaches $l_R = {low}$, and {F} reaches",
    "boundary": "Gaussian mixtures are fitted to {K*size} unlabelled points in $p = {p}$ "
    "dimensions. The model {R} with $K = {K}$ components reaches $l_R = {low}$, and {F} with one "
    "more component reaches",
}
VERDICTS = {  # the option, why it is right where it is, and why it is wrong elsewhere
    "none": (
        "Yes: every condition of the approximation is met here.",
        "The models are nested and regular, the labels are fixed, and the groups are large.",
        "Here {failure}.",
    ),
    "labels": (
        "No: labels chosen from the data are treated as known.",
        "The groups were cut to suit these points, so they are not Gaussian samples.",
        "Neither likelihood uses labels that were chosen from the data.",
    ),
    "size": (
        "No: there are too few points for the approximation.",
        "Chi-square is a large-sample limit, and each group has only {size} points.",
        "There are {K*size} points, which is plenty for so few parameters.",
    ),
    "boundary": (
        "No: the first model lies on the boundary of the second.",
        "The extra component vanishes at proportion 0, where its mean has no effect at all.",
        "The number of groups is the same in both models, so no proportion is set to 0.",
    ),
}


@family(
    "Does chi-square apply?",
    topic="likelihood",
    level="hard",
    version=1,
    flaw=list(PAIRS),
    pair=range(4),
    p=[3, 4],
    K=[2, 3],
    twice_gain=range(7, 19),
)
def chi_square_applies(q: Sheet, flaw: str, pair: int, p: int, K: int, twice_gain: int) -> None:
    R, F = PAIRS[flaw][pair % len(PAIRS[flaw])]
    added = gaussian.cov_params(F, p, K) - gaussian.cov_params(R, p, K)
    size = p + 1 if flaw == "size" else 50 * twice_gain
    q.let(R=R, F=F, size=size, low=-2 * K * p * size, gain=fraction(twice_gain, 2))
    q.let(failure=FAILURES.get(flaw, ""))
    q.tie("{size} = {p} + 1" if flaw == "size" else "{size} > 100")
    q.given(MODEL_NAMES)
    q.given(
        SETTINGS.get(flaw, SETTINGS["fixed"])
        + " $l_F = {low + gain:decimal}$. Both are maximised log-likelihoods."
    )

    q.ask(
        "X",
        "Find the statistic $X$: twice the logarithm of the likelihood ratio in favour of {F}.",
        means="exp(X/2) = exp(l_F)/exp(l_R)",
        key=twice_gain,
        name="statistic",
    )
    q.hints("The logarithm of a ratio is a difference.", "Start from the gain in log-likelihood.")
    q.step(
        "X = 2*(l_F - l_R) = 2*{gain:decimal} = {X}",
        why="The logarithm of the ratio is the gain in log-likelihood. Double it.",
    )
    q.slip("gain-not-doubled", "X/2", "That is the gain. The statistic is twice as large.")
    q.slip("inverted", "-X", "Subtract $l_R$ from $l_F$.")

    q.ask(
        "d",
        "How many more covariance parameters $d$ does {F} have than {R}?",
        means="d = params({F}, p, K) - params({R}, p, K)",
        key=added,
        name="added",
        exact=True,
    )
    q.hints("Count for each model, letter by letter.", FREE_NUMBERS)
    comparing.added_parameters(q, "d", restricted=R, full=F, p=p, K=K)
    q.slip("total-for-added", "params({F}, p, K)", "That is the whole count of {F}.")

    verdict = q.ask_choice("applies", "May {R} be tested by the usual chi-square law for $X$?")
    verdict.option(
        "No: the first covariance model is not within the second.",
        "not(nested({R}, {F}, p, K))",
        why="In the order I, E, V, {some} letter of {R} is freer than the same letter of {F}.",
        some="some" if flaw == "nesting" else "no",
    )
    for this, (text, if_right, if_wrong) in VERDICTS.items():
        verdict.explained(text, right=this == flaw, why=if_right if this == flaw else if_wrong)
    q.hints("Nesting is only one of the conditions.", "Look at the labels, the sizes and $K$.")
    q.explain(
        "The usual chi-square law needs nested models, no labels chosen from the data, large "
        "groups, and a restriction that lies away from the larger model's boundary. Its degrees "
        "of freedom are then the added parameters."
    )
    q.conclude(
        "Where models are nested, that guarantees only that $X$ is not negative. Its distribution "
        "is a separate matter: if the conditions fail, it may be found by simulation."
    )

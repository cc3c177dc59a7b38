"""The classified and the observed-data likelihood differ, even at the very same parameters."""

from exactcov.author import Sheet, exp, family, fraction, pin


@pin("likelihood question 4", d=2, x_1=0, x_2=2, w=fraction(1, 2))
@family(
    "Is the comparison valid?",
    topic="likelihood",
    level="hard",
    version=1,
    d=[1, 2, 3],
    x_1=range(-2, 3),
    x_2=range(6),
    w=[
        fraction(1, 2),
        fraction(1, 3),
        fraction(2, 3),
        fraction(1, 4),
        fraction(3, 4),
        fraction(1, 5),
    ],
)
def valid_comparison(q: Sheet, d: int, x_1: int, x_2: int, w: fraction) -> None:
    lead = [fraction(d * (d - 2 * x_1), 2), fraction(d * (2 * x_2 - d), 2)]
    q.require(x_1 < x_2 and all(-2 <= gap <= 5 for gap in lead))
    q.given(
        "A mixture has two components of variance 1, with means 0 and $d = {d}$ and proportions "
        "$w = {w}$ and $1 - w$. The data are $x_1 = {x_1}$ and $x_2 = {x_2}$. The classified "
        "likelihood $L_C$ puts $x_1$ in the first component and $x_2$ in the second, and includes "
        "their proportions. The observed-data likelihood $L_O$ does not know the labels."
    )
    q.define(
        L_C="w*density(x_1, 0, 1)*(1 - w)*density(x_2, d, 1)",
        L_O="(w*density(x_1, 0, 1) + (1 - w)*density(x_1, d, 1))"
        "*(w*density(x_2, 0, 1) + (1 - w)*density(x_2, d, 1))",
    )

    q.ask(
        "R",
        "Find $R$, the ratio of $L_O$ to $L_C$.",
        means="R*L_C = L_O",
        key=(1 + (1 - w) / w * exp(-lead[0])) * (1 + w / (1 - w) * exp(-lead[1])),
        name="ratio",
        aliases=("L_O/L_C",),
        marks=2,
    )
    q.hints(
        "Each point contributes one term to $L_C$, and a sum of two terms to $L_O$.",
        "Divide each point's sum by its own term; the constants cancel.",
    )
    q.step(
        "r_1 = ((1 - w)/w)*exp((x_1^2 - (x_1 - d)^2)/2) = {(1 - w)/w*exp(-lead[1])}",
        why="For $x_1$, divide the other component's term by the term of its own.",
        lead=lead,
    )
    q.step(
        "r_2 = (w/(1 - w))*exp(((x_2 - d)^2 - x_2^2)/2) = {w/(1 - w)*exp(-lead[2])}",
        why="Do the same for $x_2$.",
        lead=lead,
    )
    q.step(
        "R = (1 + r_1)*(1 + r_2) ≈ {R:5}",
        why="Each point's mixture density is its own term plus the other.",
    )
    q.slip("inverted", "1/R", "Put the observed-data likelihood on top.")
    q.slip("left-as-log", "log(R)", "That is the difference of the log-likelihoods.")

    valid = q.ask_choice("valid", "Which statements are right?", several=True, pick=4)
    valid.option("$L_O$ is the larger here, although the parameters are the same.", "L_O > L_C")
    valid.option(
        "At the same parameters the two likelihoods agree.", "L_O = L_C", why="Here $R > 1$."
    )
    valid.option(
        "Knowing the labels has made the likelihood larger.", "L_C > L_O", why="Here $R > 1$."
    )
    for text, right, why in (
        (
            "One model's $L_O$ may be compared with another's $L_C$.",
            False,
            "Even a model and itself would differ.",
        ),
        (
            "Two models' $L_O$ on these points may be compared.",
            True,
            "The objective and the data agree.",
        ),
        (
            "Two models' $L_C$, with these labels, may be compared.",
            True,
            "The objective and the data agree.",
        ),
        (
            "$L_O$ here may be compared with $L_O$ on $x_1$ alone.",
            False,
            "The data must be the same.",
        ),
    ):
        valid.explained(text, right=right, why=why)
    q.hints(
        "Nothing about the model changed between $L_C$ and $L_O$.", "What does $R$ measure, then?"
    )
    q.conclude(
        "$L_O$ adds up every way to label the points, and $L_C$ is just one of those terms. They "
        "answer different questions, so a gap between them says nothing about covariance structure."
    )

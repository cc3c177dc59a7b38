"""What a likelihood ratio above one does and does not show."""

from exactcov.author import AIC, Sheet, comparing, criterion_slips, family, fraction, log, pin

UNPROVED = [
    (
        "The true correlation is not zero.",
        "Independent variables almost always show some correlation in a sample.",
    ),
    (
        "The unrestricted covariance predicts new points better.",
        "The gain was measured on the points that were fitted, and may be noise.",
    ),
    (
        "The unrestricted model is the more probable one.",
        "The ratio compares densities of the data, and not probabilities of the models.",
    ),
]


@pin("likelihood question 5", n=10, a=3, b=3, c=1)
@family(
    "A ratio above one",
    topic="likelihood",
    level="easy",
    version=1,
    n=[6, 10, 16, 20, 30],
    a=range(2, 8),
    b=range(4, 8),
    c=[-2, -1, 1, 2],
)
def ratio_above_one(q: Sheet, n: int, a: int, b: int, c: int) -> None:
    q.require(a * b >= 3 * c * c)
    r = fraction(a * b, a * b - c * c)
    q.let(r=r, T=[[a, c], [c, b]])
    q.given(
        "On $n = {n}$ Gaussian points with a known mean, the unrestricted estimate of a covariance "
        "is $T = {T}$. Its likelihood ratio against the best diagonal covariance is "
        "$LR = {r}^{n/2}$."
    )
    q.for_any(U="covariance(2)")

    shown = q.ask_choice(
        "shown",
        "The models are nested, and the ratio is above one. What follows from those facts alone?",
        several=True,
        pick=6,
        marks=2,
    )
    shown.option(
        "The unrestricted covariance fits these points better.",
        "LR = lik(T, n*T, n)/lik(diag(T[1,1], T[2,2]), n*T, n) > 1",
        why="That is just what $LR > 1$ says.",
    )
    shown.option(
        "The estimated correlation of the variables is not zero.",
        "T[1,2] != 0",
        why="The two fits differ only because $T[1,2] = {c}$ is not zero.",
    )
    shown.option(
        "No sample could have given a ratio below one.",
        "U[1,1]*U[2,2] >= det(U)",
        why="Whatever the estimate $U$, the base is at least 1, as $U[1,1]*U[2,2] >= det(U)$.",
    )
    shown.option(
        "Every sample gives a ratio strictly above one.",
        "U[1,1]*U[2,2] > det(U)",
        why="If the estimate $U$ happens to be diagonal, the two fits coincide.",
        against={"U": "I(2)"},
    )
    shown.option(
        "Any ratio above one makes AIC favour the larger model.",
        "U[1,1]*U[2,2]/det(U) > exp(2/n)",
        why="To pay for one parameter the ratio must exceed $e$, so its base must exceed "
        "$exp(2/n)$.",
        against={"U": "[[5, 1], [1, 5]]"},
    )
    for text, why in UNPROVED:
        shown.explained(text, right=False, why=why)
    q.hints(
        "Separate what is about these points from what is about the population.",
        "What ratio would you expect if the variables were really independent?",
    )
    q.step(
        "LR = (T[1,1]*T[2,2]/det(T))^(n/2) = ({a*b}/{det(T)})^{n/2} > 1",
        why="The ratio depends on the sample alone. Another sample, with another unrestricted "
        "estimate $U$, would have the same formula with $U$ for $T$.",
    )

    q.ask(
        "Delta_AIC",
        AIC + " Find the change $Delta_AIC$, unrestricted minus diagonal.",
        means="Delta_AIC = 2*(params(VVV, 2, 1) - params(VVI, 2, 1)) - 2*log(LR)",
        key=2 - n * log(r),
        answer="2 - {n}*log({r})",
        name="aic",
    )
    q.hints("How many parameters are added?", "The gain in log-likelihood is $log(LR)$.")
    comparing.aic(
        q,
        "Delta_AIC",
        gain="log(LR)",
        added=1,
        then="= 2 - {n}*log({r}) ≈ {Delta_AIC:4}",
        why="The one added parameter costs {2}, and the gain $log(LR)$ counts twice.",
    )
    criterion_slips(q, "Delta_AIC", "log(LR)")
    q.conclude(
        "A ratio above one shows a better fit to these data, which nesting all but promised. By "
        "itself it does not show that the extra parameter is real, or worth its cost. That takes "
        "a further judgement, such as AIC's, which here favours the {model} covariance.",
        model="unrestricted" if q.holds("Delta_AIC < 0") else "diagonal",
    )

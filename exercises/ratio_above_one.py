"""What a likelihood ratio above one does and does not show."""

from exactcov.author import Sheet, family, matrix, pin


@pin("likelihood question 5", n=10, a=3, b=3, c=1)
@family(
    "A ratio above one",
    topic="likelihood",
    level="easy",
    version=1,
    n=[6, 10, 16, 20, 30],
    a=range(2, 7),
    b=range(3, 7),
    c=[-2, -1, 1, 2],
)
def ratio_above_one(q: Sheet, n: int, a: int, b: int, c: int) -> None:
    q.require(a * b >= 2 * c * c)
    q.given(
        "On $n = {n}$ points with a known mean, the unrestricted estimate of a covariance is "
        "$T = {T}$. Its likelihood ratio against the best diagonal covariance is "
        "$LR = {r}^{n/2} ≈ {r^(n/2):4}$. AIC charges 2 for a parameter and BIC charges $log(n)$, "
        "both on top of $-2*l$.",
        T=matrix([[a, c], [c, b]]),
        r=matrix([[a, 0], [0, b]]).det() / (a * b - c * c),
    )
    q.for_any(U="covariance(2)")

    shown = q.ask_choice("shown", "Which statements are justified?", several=True, pick=5, marks=2)
    shown.option(
        "The unrestricted covariance fits these points better.",
        "LR = lik(T, n*T, n)/lik(diag(T[1,1], T[2,2]), n*T, n) > 1",
        why="That is what $LR > 1$ says.",
    )
    shown.option(
        "No sample could have given a ratio below one.",
        "U[1,1]*U[2,2] >= det(U)",
        why="For any estimate $U$, the ratio is a power of $U[1,1]*U[2,2]/det(U)$.",
    )
    shown.option(
        "Every sample gives a ratio strictly above one.",
        "U[1,1]*U[2,2] > det(U)",
        why="If the unrestricted estimate $U$ happens to be diagonal, the two fits coincide.",
        against={"U": "I(2)"},
    )
    for criterion, charge in (("AIC", "2"), ("BIC", "log(n)")):
        for model, sign in (("unrestricted", "<"), ("diagonal", ">")):
            shown.option(
                "{criterion} prefers the {model} covariance here.",
                "{charge} - 2*log(LR) " + sign + " 0",
                why="It changes by ${charge} - 2*log(LR) ≈ {" + charge + " - 2*log(LR):3}$.",
                criterion=criterion,
                model=model,
                charge=charge,
            )
    shown.explained(
        "The two variables are correlated in the population.",
        right=False,
        why="Independent variables almost always have some correlation in a sample.",
    )
    shown.explained(
        "The unrestricted covariance will predict new points better.",
        right=False,
        why="The gain was measured on the points that were fitted, and may be noise.",
    )
    q.hints(
        "Separate what is about these points from what is about the population.",
        "For AIC and BIC, compare $2*log(LR)$ with the charge for one parameter.",
    )
    q.conclude(
        "A ratio above one shows a better fit to these data, which nesting all but promised. "
        "It does not show that the extra parameter is real, or worth its cost."
    )

"""The classified and the observed-data likelihood differ, even at the very same parameters."""

from itertools import product

from exactcov.author import Sheet, exp, family, fraction, pin

SAMPLES = [  # the second mean and two points, each fairly near its own component
    (d, x_1, x_2)
    for d in (1, 2, 3)
    for x_1 in range(-2, 3)
    for x_2 in range(x_1 + 1, 6)
    if all(0 < abs(lead) <= 9 and lead > -4 for lead in (d * (d - 2 * x_1), d * (2 * x_2 - d)))
]
LIKELIHOODS = {  # by convention and by the points used; f_ig is the term of point i in component g
    "observed-data": {"both points": "L_O", "$x_1$ alone": "f_11 + f_12"},
    "classified": {"both points": "L_C", "$x_1$ alone": "f_11"},
}
OUTCOMES = [
    ("If both models were the mixture above, they would come out equal.", "L_1 = L_2"),
    ("If both models were the mixture above, the first would win.", "L_1 > L_2"),
    ("If both models were the mixture above, the second would win.", "L_1 < L_2"),
]


@pin(
    "likelihood question 4",
    sample=(2, 0, 3),
    w=fraction(1, 2),
    first="observed-data",
    second="classified",
    used=("both points", "both points"),
)
@family(
    "Is the comparison valid?",
    topic="likelihood",
    level="hard",
    version=1,
    sample=SAMPLES,
    w=[fraction(1, 2), fraction(1, 3), fraction(3, 4)],
    first=list(LIKELIHOODS),
    second=list(LIKELIHOODS),
    used=list(product(["both points", "$x_1$ alone"], repeat=2)),
)
def valid_comparison(
    q: Sheet, sample: tuple[int, ...], w: fraction, first: str, second: str, used: tuple[str, str]
) -> None:
    d, x_1, x_2 = sample
    odds = (1 - w) / w
    r_1 = odds * exp(fraction(d * (2 * x_1 - d), 2))
    r_2 = exp(fraction(d * (d - 2 * x_2), 2)) / odds
    q.let(d=d, x_1=x_1, x_2=x_2, r_1=r_1, r_2=r_2, v=1, mu=0)
    q.given(
        "A mixture has two Gaussian components of variance {v}, with means {mu} and "
        "$d = {d}$ and proportions $w = {w}$ and $1 - w$. The data are $x_1 = {x_1}$ and "
        "$x_2 = {x_2}$. The classified likelihood $L_C$ puts $x_1$ in the first component and "
        "$x_2$ in the second, and includes their proportions. The observed-data likelihood $L_O$ "
        "has no labels."
    )
    q.define(f_11="w*density(x_1, {mu}, {v})", f_12="(1 - w)*density(x_1, d, {v})")
    q.define(f_21="w*density(x_2, {mu}, {v})", f_22="(1 - w)*density(x_2, d, {v})")
    q.define(L_C="f_11*f_22", L_O="(f_11 + f_12)*(f_21 + f_22)")

    q.ask(
        "R",
        "Find $R$, the ratio of $L_O$ to $L_C$.",
        means="R*L_C = L_O",
        key=(1 + r_1) * (1 + r_2),
        answer="(1 + {r_1})*(1 + {r_2})",
        name="ratio",
        aliases=("L_O/L_C",),
        marks=2,
    )
    q.hints(
        "Each point contributes one term to $L_C$, and a sum of two terms to $L_O$.",
        "Divide each point's sum by its own term; the constants cancel.",
    )
    q.explain(
        "Write $f_ig$ for component $g$'s proportion times its density at point $i$. Then "
        "$L_C = f_11*f_22$, while $L_O = (f_11 + f_12)*(f_21 + f_22)$."
    )
    q.step(
        "f_12/f_11 = ((1 - w)/w)*exp((x_1^2 - (x_1 - d)^2)/2) = {r_1}",
        why="For $x_1$, divide the other component's term by its own. The constants cancel.",
    )
    q.step(
        "f_21/f_22 = (w/(1 - w))*exp(((x_2 - d)^2 - x_2^2)/2) = {r_2}", why="Do the same for $x_2$."
    )
    q.step(
        "R = (1 + f_12/f_11)*(1 + f_21/f_22) = (1 + {r_1})*(1 + {r_2}) ≈ {R:5}",
        why="Divide $L_O$ by $L_C$, point by point.",
    )
    q.slip("inverted", "1/R", "Put the observed-data likelihood on top.")
    q.slip("left-as-log", "log(R)", "That is the difference of the log-likelihoods.")

    # A fair comparison must at least let a model tie with itself, so try it on this mixture.
    q.define(L_1=LIKELIHOODS[first][used[0]], L_2=LIKELIHOODS[second][used[1]])
    q.let(data_1=used[0], data_2=used[1], mixed=LIKELIHOODS[second][used[0]])
    valid = q.ask_choice(
        "valid",
        "Two covariance models are to be compared. A report gives the first one's {first} "
        "likelihood of {data_1}, and the second one's {second} likelihood of {data_2}. "
        "Which statements about that comparison are right?",
        several=True,
        marks=2,
    )
    valid.option(
        "It is unfair: one number sums over the labels, and one does not.",
        "L_1 != {mixed}",
        why="Both are {first}." if first == second else "One is {first}, and one {second}.",
    )
    valid.option(
        "It is unfair: the two numbers describe different observations.",
        "L_2 != {mixed}",
        why="The first uses {data_1}, and the second uses {data_2}.",
    )
    for text, claim in OUTCOMES:
        valid.option(text, claim, why="That needs $?" + claim + "$.")
    q.hints("Check the convention, and then the data.", "What if the two models were the same?")
    q.explain(
        "A fair comparison lets a model tie with itself. With the mixture above as both models, "
        "the report's numbers would be $L_1 ≈ {L_1:4}$ and $L_2 ≈ {L_2:4}$."
    )
    q.conclude(
        "$L_O$ adds up every way to label the points, and $L_C$ is one of those terms, so they "
        "differ even for one model. A gap says something about covariance structure only if both "
        "numbers are the same likelihood of the same observations."
    )

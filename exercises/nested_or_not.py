"""Decide whether one covariance model contains another, and what follows for their likelihoods."""

from exactcov.author import MODEL_NAMES, Sheet, family, gaussian, pin

SETTINGS = {  # by p and K: the data, and what the letters then mean
    (2, 2): ("$K = 2$ labelled groups in $p = 2$ dimensions", "Here all three letters matter."),
    (2, 3): ("$K = 3$ labelled groups in $p = 2$ dimensions", "Here all three letters matter."),
    (2, 1): ("a single group ($K = 1$) in $p = 2$ dimensions", "With one group, V equals E."),
    (1, 2): ("$K = 2$ groups of a single variable ($p = 1$)", "On a line, only volume matters."),
}
TYPICAL = {  # two covariances of equal volume, with all the freedom that the last two letters give
    "II": ("I(2)", "I(2)"),
    "EI": ("diag(4, 1)", "diag(4, 1)"),
    "VI": ("diag(6, 1)", "diag(3, 2)"),
    "EE": ("[[2, 1], [1, 2]]", "[[2, 1], [1, 2]]"),
    "VE": ("[[5, 4], [4, 5]]", "diag(3, 3)"),
    "EV": ("[[2, 1], [1, 2]]", "diag(3, 1)"),
    "VV": ("[[3, 1], [1, 3]]", "diag(8, 1)"),
}
ESCAPES = "all(in_model({model}, {listed}), not(in_model({other}, {listed})))"
AS_FREE = "Each letter that matters is at least as free in {other} as in {model}."
ALLOWS = "{model} allows {shown}; {other} does not."
RELATIONS = [  # with whether the first lies within the second, and the second within the first
    ("They allow exactly the same covariances.", True, True),
    ("{second} allows all that {first} does, and more.", True, False),
    ("{first} allows all that {second} does, and more.", False, True),
    ("Each allows something that the other does not.", False, False),
]


def escape(model: str, other: str, p: int, K: int) -> tuple[str, str]:
    """The claim that `model` allows something that `other` does not, and the finding in words."""
    if gaussian.is_nested(model, other, p, K):
        return f"not(nested({model}, {other}, p, K))", AS_FREE.format(model=model, other=other)
    first, rest = TYPICAL[model[1:]] if p == 2 else ("3", "3")
    scale = {"E": "", "V": "2*"}[model[0]]
    covariances = ["{" + first + ":diag}", *["{" + scale + rest + ":diag}"] * (K - 1)]
    claim = ESCAPES.format(model=model, other=other, listed=", ".join(covariances))
    shown = ", ".join(map("$?Sigma_{} = {}$".format, range(1, K + 1), covariances))
    return claim, ALLOWS.format(model=model, other=other, shown=shown)


@pin("likelihood question 1", first="EEE", second="VVV", setting=(2, 2))
@family(
    "Nested or not",
    topic="likelihood",
    level="medium",
    version=1,
    first=gaussian.MODELS,
    second=gaussian.MODELS,
    setting=list(SETTINGS),
)
def nested_or_not(q: Sheet, first: str, second: str, setting: tuple[int, int]) -> None:
    q.require(first != second)
    data, letters = SETTINGS[setting]
    q.given(MODEL_NAMES)
    q.given("Fit {first} and {second} to the same data: " + data + ". Both maxima exist.")
    first_escapes, about_first = escape(first, second, *setting)
    second_escapes, about_second = escape(second, first, *setting)
    inside, outside = "nested({first}, {second}, p, K)", "nested({second}, {first}, p, K)"
    findings = [(q.holds(inside), about_first), (q.holds(outside), about_second)]

    relation = q.ask_choice("relation", "How are the two models related, for such data?")
    for text, *within in RELATIONS:
        claims = inside if within[0] else first_escapes, outside if within[1] else second_escapes
        failing = [why for said, (true, why) in zip(within, findings, strict=True) if said != true]
        why = " ".join(failing or [about_first, about_second])
        relation.option(text, "all(" + ", ".join(claims) + ")", why=why)
    q.hints(
        "Compare the names letter by letter.", "I is stricter than E, and E is stricter than V."
    )
    q.explain(
        "One model contains another when each of its letters is at least as free, in the order "
        "I, E, V. " + letters
    )

    promise = q.ask_choice(
        "guarantee", "Can {second} have a lower maximised likelihood than {first}, and why?"
    )
    promise.option("No: each fit of {first} is open to {second} too.", inside, why=about_first)
    promise.option(
        "Yes: {first} has fits that {second} cannot copy.", first_escapes, why=about_first
    )
    promise.option(
        "No: extra parameters always fit better.",
        "any(params(EEE, 2, 2) <= params(VII, 2, 2), in_model(EEE, I(2), 4*I(2)))",
        why="For two groups in the plane, EEE has {params(EEE, 2, 2)} parameters and VII has "
        "{params(VII, 2, 2)}. Yet only VII can fit the sample covariances "
        "$I(2)$ and $4*I(2)$ exactly.",
    )
    promise.option(
        "Yes: {first} fits any data strictly better.",
        "not(in_model({second}, I(p), I(p)))",
        why="If every sample covariance is the identity, both models fit it exactly, and they tie.",
    )
    q.hints("Compare the sets over which the two maximise.", "Take the best fit of {first}.")
    q.explain(
        "The sample covariances are the best fit of all. So a model wins outright on data whose "
        "sample covariances it alone allows."
    )
    q.conclude(
        "A model that contains another can always choose the other's best fit, so its maximum is "
        "never lower. That is all that nesting says: it may be a tie, and it is no reason to "
        "prefer the larger model. If neither contains the other, either can come out ahead."
    )

"""Decide whether one covariance model contains another, and what follows for their likelihoods."""

from exactcov.author import MODEL_NAMES, Matrix, Sheet, family, gaussian, matrix, pin


def typical_pair(model: str) -> list[Matrix]:
    """Two covariances that use all the freedom that a model gives, and so obey no smaller one."""
    volumes = {"E": (6, 6), "V": (6, 12)}[model[0]]
    stretches = {"I": (1, 1), "E": (2, 2), "V": (2, 3)}[model[1]]
    angles = {"I": (0, 0), "E": (45, 45), "V": (45, 0)}[model[2]]
    return [
        matrix(gaussian.compose(volume, axis_ratio=stretch, angle=angle))
        for volume, stretch, angle in zip(volumes, stretches, angles, strict=True)
    ]


@pin("likelihood question 1", first="EEE", second="VVV")
@family(
    "Nested or not",
    topic="likelihood",
    level="medium",
    version=1,
    first=gaussian.MODELS,
    second=gaussian.MODELS,
)
def nested_or_not(q: Sheet, first: str, second: str) -> None:
    q.require(first != second)
    q.given(
        MODEL_NAMES + " Fit {first} and {second} to the same $K = 2$ labelled groups in $p = 2$ "
        "dimensions, and suppose that both maxima exist."
    )
    (U_1, U_2), (W_1, W_2) = typical_pair(first), typical_pair(second)
    q.define(U_1=U_1, U_2=U_2, W_1=W_1, W_2=W_2)
    inside, outside = "nested({first}, {second}, p, K)", "nested({second}, {first}, p, K)"
    escapes = "in_model({first}, U_1, U_2), not(in_model({second}, U_1, U_2))"
    is_escaped = "in_model({second}, W_1, W_2), not(in_model({first}, W_1, W_2))"
    cases = [(inside, is_escaped), (outside, escapes), (escapes, is_escaped)]
    smaller, larger, neither = ("all(" + ", ".join(case) + ")" for case in cases)

    relation = q.ask_choice("relation", "How are the two models related?")
    relation.option("{second} allows all that {first} does.", smaller)
    relation.option("{first} allows all that {second} does.", larger)
    relation.option("Each allows more in some way.", neither)
    q.hints(
        "Compare the names letter by letter.", "I is stricter than E, and E is stricter than V."
    )
    q.explain(
        "One model contains another when each of its letters is as free, in the order I, E, V."
    )
    for model, other, contained, pair in (
        (first, second, inside, "$U_1 = {U_1}$ and $U_2 = {U_2}$"),
        (second, first, outside, "$W_1 = {W_1}$ and $W_2 = {W_2}$"),
    ):
        if not q.holds(contained):
            q.explain("The pair " + pair + " obeys {one} and not {other}.", one=model, other=other)

    promise = q.ask_choice("guarantee", "What is certain about their maxima, whatever the data?")
    promise.option("That of {second} is never lower.", smaller)
    promise.option("That of {first} is never lower.", larger)
    promise.option("Either can be the higher.", neither)
    promise.option(
        "The two are never equal.",
        "not(all(in_model({first}, I(2), I(2)), in_model({second}, I(2), I(2))))",
        why="If both groups have sample covariance $I(2)$, both models fit it, and they tie.",
    )
    q.hints("A maximum over a larger set is at least as high.", "Could the two ever tie?")
    q.explain("A model wins outright on data whose sample covariances it alone allows.")
    q.conclude(
        "A model that contains another can always choose the other's best fit, so its maximum is "
        "never lower. That is all that nesting says: it may be a tie, and it is no reason to prefer "
        "the larger model."
    )

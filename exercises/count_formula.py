"""Give the parameter count of a model as a formula in the dimension and the number of groups."""

from exactcov.author import MODEL_NAMES, Sheet, family, gaussian

TERMS = [  # what volume, shape and orientation cost, by their letter
    {"E": "1", "V": "K"},
    {"E": "(p - 1)", "V": "K*(p - 1)"},
    {"E": "p*(p - 1)/2", "V": "K*p*(p - 1)/2"},
]


@family(
    "The count as a formula", topic="likelihood", level="hard", version=1, model=gaussian.MODELS
)
def count_formula(q: Sheet, model: str) -> None:
    q.require(model[1] != "I")
    q.for_any(p="positive", K="positive")
    q.given(MODEL_NAMES + " Take the model {model}, with $K$ groups in $p$ dimensions.")

    q.ask(
        "k",
        "Give its number of covariance parameters $k$, as a formula in $p$ and $K$.",
        means="k = params({model}, p, K)",
        name="formula",
        marks=2,
    )
    q.hints(
        "Count for volume, shape and orientation in turn.",
        "A shape has determinant 1, and an orientation has one angle for each pair of axes.",
    )
    costs = [term[letter] for term, letter in zip(TERMS, model, strict=True) if letter != "I"]
    q.step(
        "k = " + " + ".join(costs),
        why="A volume has 1 free number, a shape $p - 1$ and an orientation $p*(p - 1)/2$. "
        "An E needs one copy, a V needs $K$, and an I none.",
    )
    q.slip("means-counted", "k + K*p", "That includes the means. Count the covariances alone.")
    q.conclude("Orientation is the expensive part: it alone grows with the square of $p$.")

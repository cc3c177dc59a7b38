"""Give a model's parameter count, and what it adds to a smaller model, as formulas in p and K."""

from exactcov.author import FREE_NUMBERS, MODEL_NAMES, Sheet, family, gaussian

COUNTS = {  # as the tables print them
    "EII": "1",
    "VII": "K",
    "EEI": "p",
    "VEI": "K + p - 1",
    "EVI": "1 + K*(p - 1)",
    "VVI": "K*p",
    "EEE": "p*(p + 1)/2",
    "VEE": "K - 1 + p*(p + 1)/2",
    "EVE": "1 + K*(p - 1) + p*(p - 1)/2",
    "VVE": "K*p + p*(p - 1)/2",
    "EEV": "p + K*p*(p - 1)/2",
    "VEV": "K + p - 1 + K*p*(p - 1)/2",
    "EVV": "1 - K + K*p*(p + 1)/2",
    "VVV": "K*p*(p + 1)/2",
}
FACTORED = {("EEE", "VVV"): "(K - 1)*p*(p + 1)/2", ("EEI", "VVI"): "(K - 1)*p"}
FREED = [  # what volume, shape and orientation add when one letter is freed to another
    {"IE": "1", "IV": "K", "EV": "K - 1"},
    {"IE": "p - 1", "IV": "K*(p - 1)", "EV": "(K - 1)*(p - 1)"},
    {"IE": "p*(p - 1)/2", "IV": "K*p*(p - 1)/2", "EV": "(K - 1)*p*(p - 1)/2"},
]
NESTED = [(R, F) for F in COUNTS for R in COUNTS if R != F and gaussian.is_nested(R, F, 2, 2)]


def cost(restricted: str, full: str) -> str:
    changes = zip(FREED, restricted, full, strict=True)
    return " + ".join(terms[old + new] for terms, old, new in changes if old != new)


@family("The count as a formula", topic="likelihood", level="hard", version=1, pair=NESTED)
def count_formula(q: Sheet, pair: tuple[str, str]) -> None:
    R, F = pair
    q.let(R=R, F=F, by_letter=cost("III", F), count=COUNTS[F], smaller=COUNTS[R])
    q.let(added=FACTORED.get(pair) or cost(R, F))
    q.for_any(p="positive", K="positive")
    q.given(MODEL_NAMES + " There are $K$ groups in $p$ dimensions.")

    q.ask(
        "k",
        "Give the number $k$ of covariance parameters of {F}, as a formula.",
        means="k = params({F}, p, K)",
        answer="{count}",
        name="formula",
        marks=2,
    )
    q.hints("Count for volume, shape and orientation in turn.", FREE_NUMBERS)
    q.step(
        "k = {by_letter} = {count}",
        why=FREE_NUMBERS + " An E needs one copy, a V needs $K$, and an I none.",
    )
    q.slip("means-counted", "k + K*p", "That includes the means. Count the covariances alone.")

    q.ask(
        "d",
        "How many more covariance parameters $d$ does it have than {R}? Give a formula.",
        means="d = params({F}, p, K) - params({R}, p, K)",
        answer="{added}",
        name="added",
    )
    q.hints("Count for {R} in the same way.", "Only the letters that differ contribute.")
    q.step(
        "d = k - ({smaller}) = {added}",
        why="Counted in the same way, {R} has ${smaller}$. Subtract that letter by letter: only "
        "those that differ leave a term.",
    )
    q.slip("total-for-added", "k", "That is the whole count. Subtract the smaller model's.")
    q.slip("inverted", "-d", "Subtract the smaller model's count from the larger's.")
    q.conclude(
        "Of the three parts, orientation alone has a cost that grows with the square of $p$, so it "
        "is the dearest to set free in many dimensions."
    )

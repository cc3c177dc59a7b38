"""Count the parameters of any of the 14 models, from its three letters."""

from exactcov.author import FREE_NUMBERS, MODEL_NAMES, Sheet, by_letter, family, gaussian

PIECES = [  # with the count for one copy, and for K copies
    ("k_1", "volume", "1", "K"),
    ("k_2", "shape", "p - 1", "K*(p - 1)"),
    ("k_3", "orientation", "p*(p - 1)/2", "K*p*(p - 1)/2"),
]
COSTS = {  # of a piece, by its letter
    "I": ("{symbol} = 0", "The {piece} is the identity, which leaves nothing to estimate."),
    "E": ("{symbol} = {one} = {each}", "One {piece} serves all the groups."),
    "V": ("{symbol} = {many} = {K*each}", "Each group has its own {piece}."),
}


@family(
    "The count for a named model",
    topic="likelihood",
    level="medium",
    version=1,
    model=gaussian.MODELS,
    p=range(2, 9),
    K=range(2, 7),
)
def model_count(q: Sheet, model: str, p: int, K: int) -> None:
    count = gaussian.cov_params(model, p, K)
    q.given(MODEL_NAMES + " Take the model {model}, with $K = {K}$ groups in $p = {p}$ dimensions.")

    q.ask(
        "k",
        "How many covariance parameters $k$ does it have?",
        means="k = params({model}, p, K)",
        key=count,
        name="count",
        exact=True,
    )
    q.hints("Count for volume, shape and orientation in turn.", FREE_NUMBERS)
    q.explain(FREE_NUMBERS)
    sizes = by_letter("EEE", p, K)
    for letter, (symbol, piece, one, many), each in zip(model, PIECES, sizes, strict=True):
        cost, why = COSTS[letter]
        q.step(cost, why=why, symbol=symbol, piece=piece, one=one, many=many, each=each)
    q.step("k = k_1 + k_2 + k_3 = {k_1} + {k_2} + {k_3} = {k}", why="Add the three.")
    q.slip("means-counted", "k + K*p", "That includes the means. Count the covariances alone.")
    q.slip(
        "shape-has-p",
        "k + {shapes}",
        "A shape has determinant 1, so one of its $p$ entries is not free.",
        optional=True,
        shapes=by_letter(model, p, K)[1] // (p - 1),
    )

    q.ask(
        "N",
        "The groups are fixed, so no proportions are fitted, but each group's mean is. "
        "How many parameters $N$ are fitted in all?",
        means="N = params({model}, p, K) + K*p",
        key=count + K * p,
        name="total",
        exact=True,
    )
    q.hints("Add the means to the covariance parameters.", "Each group's mean is a vector.")
    q.step("N = k + K*p = {k} + {K}*{p} = {N}", why="Each of the $K$ means has $p$ coordinates.")
    q.slip("one-number-means", "k + K", "Each mean has $p$ coordinates.")
    q.slip("one-mean", "k + p", "Each of the $K$ groups has its own mean.", optional=True)
    q.conclude(
        "The means cost the same in every model, so they cancel from a comparison. The covariance "
        "count is what varies: here from 1 for EII to {params(VVV, p, K)} for VVV."
    )

"""Count the covariance parameters of any of the 14 models, from its three letters."""

from exactcov.author import MODEL_NAMES, Sheet, family, gaussian

STATE = {"I": "is fixed, and costs nothing", "E": "is shared", "V": "varies by group"}


@family(
    "The count for a named model",
    topic="likelihood",
    level="medium",
    version=1,
    model=gaussian.MODELS,
    p=range(2, 8),
    K=range(2, 7),
)
def model_count(q: Sheet, model: str, p: int, K: int) -> None:
    q.given(MODEL_NAMES + " Take the model {model}, with $K = {K}$ groups in $p = {p}$ dimensions.")

    q.ask(
        "k",
        "How many covariance parameters $k$ does it have?",
        means="k = params({model}, p, K)",
        key=gaussian.cov_params(model, p, K),
        name="count",
        exact=True,
    )
    q.hints(
        "Count for volume, shape and orientation in turn.",
        "One of each has 1, $p - 1$ and $p*(p - 1)/2$ free numbers; a V needs $K$ copies.",
    )
    for symbol, letter, each, why in (
        ("k_1", model[0], 1, "A volume is one number. Here it {state}."),
        ("k_2", model[1], p - 1, "A shape has $p - 1$, its determinant being 1. Here it {state}."),
        ("k_3", model[2], p * (p - 1) // 2, "An orientation has $p*(p - 1)/2$. Here it {state}."),
    ):
        count = {"I": "0", "E": "{each}", "V": "{K}*{each} = {K*each}"}[letter]
        q.step(symbol + " = " + count, why=why, state=STATE[letter], each=each)
    q.step("k = k_1 + k_2 + k_3 = {k_1} + {k_2} + {k_3} = {k}", why="Add the three.")
    q.slip("means-counted", "k + K*p", "That includes the means. Count the covariances alone.")
    q.slip(
        "shape-has-p",
        "k + {k_2/(p - 1)}",
        "A shape has determinant 1, so one of its $p$ entries is not free.",
        optional=True,
        k_2=(p - 1) * {"I": 0, "E": 1, "V": K}[model[1]],
    )
    q.conclude("For comparison, separate unrestricted covariances have {params(VVV, p, K)}.")

"""Count what it costs to give each of K groups its own covariance."""

from exactcov.author import Sheet, family, gaussian, pin

MODELS = {"unrestricted": ("EEE", "VVV"), "diagonal": ("EEI", "VVI")}  # shared, and separate
ONE_MATRIX = {
    "unrestricted": (
        "q = p*(p + 1)/2 = {p}*{p + 1}/2 = {q}",
        "It has one symmetric matrix: count the diagonal and the entries above it.",
    ),
    "diagonal": ("q = p = {q}", "It has one diagonal matrix: a variance for each variable."),
}


@pin("likelihood question 3", p=2, K=3, structure="unrestricted")
@family(
    "The cost of separate covariances",
    topic="likelihood",
    level="easy",
    version=1,
    p=range(2, 17),
    K=range(3, 15),
    structure=list(MODELS),
)
def added_parameters(q: Sheet, p: int, K: int, structure: str) -> None:
    shared, separate = MODELS[structure]
    q.let(shared=shared, separate=separate)
    q.given(
        "There are $K = {K}$ groups in $p = {p}$ dimensions. The shared model has one {structure} "
        "covariance for them all, and the separate model has one for each group."
    )

    q.ask(
        "q",
        "How many covariance parameters $q$ does the shared model have?",
        means="q = params({shared}, p, K)",
        key=gaussian.cov_params(shared, p, K),
        name="shared",
        exact=True,
    )
    q.hints("The number of groups plays no part yet.", "Which entries can be chosen freely?")
    count, why = ONE_MATRIX[structure]
    q.step(count, why=why)
    q.slip("p-squared", "p^2", "A covariance matrix does not have $p^2$ free entries.")

    q.ask(
        "d",
        "How many covariance parameters $d$ does the separate model add to those?",
        means="d = params({separate}, p, K) - params({shared}, p, K)",
        key=gaussian.cov_params(separate, p, K) - gaussian.cov_params(shared, p, K),
        name="added",
        exact=True,
    )
    q.hints("Count the separate model's matrices.", "One of them replaces the shared matrix.")
    q.step(
        "d = K*q - q = {K*q} - {q} = {d}",
        why="The separate model has $K$ matrices in place of one.",
    )
    q.slip("total-for-added", "K*q", "That is the whole count. Subtract the shared model's.")
    q.slip(
        "p-squared",
        "(K - 1)*p^2",
        "A covariance matrix does not have $p^2$ free entries.",
        optional=True,
    )
    q.conclude(
        "Each group after the first costs a whole matrix. Any gain in likelihood has to be weighed "
        "against these {d} parameters."
    )

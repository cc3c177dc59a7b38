"""Count the free entries of an unrestricted covariance."""

from exactcov.author import Sheet, family, gaussian, pin


@pin("likelihood question 2", p=4, K=2)
@family(
    "Counting covariance parameters",
    topic="likelihood",
    level="easy",
    version=1,
    p=range(3, 31),
    K=range(2, 13),
)
def count_parameters(q: Sheet, p: int, K: int) -> None:
    q.given("The data have $p = {p}$ variables, and fall into $K = {K}$ groups.")

    q.ask(
        "q",
        "How many free parameters $q$ has one unrestricted covariance matrix?",
        means="q = params(VVV, p, 1)",
        key=gaussian.cov_params("VVV", p, 1),
        name="count",
        exact=True,
    )
    q.hints("The matrix is symmetric.", "Count the diagonal and the entries above it.")
    q.step(
        "q = p + p*(p - 1)/2 = {p} + {p*(p - 1)/2} = {q}",
        why="There is a variance for each variable, and a covariance for each pair of them.",
    )
    q.slip("p-squared", "p^2", "That counts each covariance twice: the matrix is symmetric.")
    q.slip("no-variances", "p*(p - 1)/2", "That counts the covariances. Add the variances.")

    q.ask(
        "Q",
        "How many covariance parameters $Q$ are there in all, if each group has its own matrix?",
        means="Q = params(VVV, p, K)",
        key=gaussian.cov_params("VVV", p, K),
        name="total",
        exact=True,
    )
    q.hints("Nothing is shared between the groups.", "Multiply by the number of groups.")
    q.step("Q = K*q = {K}*{q} = {Q}", why="Each group brings a matrix of its own.")
    q.slip("p-squared", "K*p^2", "That counts each covariance twice: the matrices are symmetric.")
    q.slip("means-counted", "Q + K*p", "That includes the means. Count the covariances alone.")
    q.conclude("The count grows with the square of $p$, which is why constraints are worth having.")

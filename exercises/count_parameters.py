"""Count the free entries of an unrestricted covariance, and find a dimension from the count."""

from exactcov.author import Sheet, family, gaussian, pin


@pin("likelihood question 2", p=4, other=6)
@family(
    "Counting covariance parameters",
    topic="likelihood",
    level="easy",
    version=1,
    p=range(2, 25),
    other=range(3, 18),
)
def count_parameters(q: Sheet, p: int, other: int) -> None:
    q.require(p != other)
    q.given("A Gaussian model for $p = {p}$ variables has an unrestricted covariance matrix.")

    q.ask(
        "q",
        "How many free parameters $q$ does that matrix have?",
        means="q = params(VVV, p, 1)",
        key=gaussian.cov_params("VVV", p, 1),
        name="count",
        exact=True,
    )
    q.hints("The matrix is symmetric.", "Count the diagonal and the entries above it.")
    q.step(
        "q = p + p*(p - 1)/2 = p*(p + 1)/2 = {p}*{p + 1}/2 = {q}",
        why="There is a variance for each variable, and a covariance for each pair of them.",
    )
    q.slip("p-squared", "p^2", "That counts each covariance twice: the matrix is symmetric.")
    q.slip("no-variances", "p*(p - 1)/2", "That counts the covariances. Add the variances.")

    q.ask(
        "m",
        "Another such matrix has $Q = {count}$ free parameters. Find its dimension $m$.",
        means="all(m > 0, params(VVV, m, 1) = Q)",
        key=other,
        name="dimension",
        exact=True,
        count=gaussian.cov_params("VVV", other, 1),
    )
    q.hints("Use the same count, backwards.", "Write $2*Q$ as a product of consecutive numbers.")
    q.step(
        "2*Q = {2*Q} = {m}*{m + 1}",
        why="We need $?m*(m + 1)/2 = Q$, so look for consecutive numbers whose product is $2*Q$.",
    )
    q.step("m = {m}", why="The dimension is the smaller of the two.")
    q.slip("no-variances", "m + 1", "There the covariances alone number $Q$. Add the variances.")
    q.slip("p-squared", "sqrt(Q)", "That counts each covariance twice: the matrix is symmetric.")
    q.conclude(
        "Symmetry leaves only {q} of the first matrix's {p^2} entries free. The count still grows "
        "with the square of the dimension, which is why constraints are worth having."
    )

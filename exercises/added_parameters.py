"""Count what it costs to give each of K groups its own covariance."""

from exactcov.author import Sheet, family, gaussian, pin

STRUCTURES = {  # the shared model, the separate model, and the count for one matrix
    "unrestricted": ("EEE", "VVV", "p*(p + 1)/2 = {p}*{p + 1}/2"),
    "diagonal": ("EEI", "VVI", "p"),
}


@pin("likelihood question 3", p=2, K=3, structure="unrestricted")
@family(
    "The cost of separate covariances",
    topic="likelihood",
    level="easy",
    version=1,
    p=range(2, 17),
    K=range(2, 13),
    structure=list(STRUCTURES),
)
def added_parameters(q: Sheet, p: int, K: int, structure: str) -> None:
    shared, separate, one_matrix = STRUCTURES[structure]
    q.given(
        "There are $K = {K}$ groups in $p = {p}$ dimensions. One model gives them a single shared "
        "{structure} covariance; another gives each group its own {structure} covariance."
    )

    q.ask(
        "k",
        "How many covariance parameters $k$ does the second model add?",
        means="k = params({F}, p, K) - params({R}, p, K)",
        key=gaussian.cov_params(separate, p, K) - gaussian.cov_params(shared, p, K),
        name="added",
        exact=True,
        R=shared,
        F=separate,
    )
    q.hints("Count the parameters of one matrix.", "The second model has $K - 1$ more matrices.")
    q.step(
        "q = " + one_matrix + " = {params(" + shared + ", p, 1)}",
        why="Count the free entries of one {structure} matrix.",
    )
    q.step("k = K*q - q = {K - 1}*{q} = {k}", why="The models have $K$ matrices and one matrix.")
    q.slip(
        "total-for-added", "k*K/(K - 1)", "That is the whole count. Subtract the shared model's."
    )
    q.slip("p-squared", "(K - 1)*p^2", "A covariance matrix does not have $p^2$ free entries.")
    q.conclude("Any gain in likelihood has to be weighed against these {k} parameters.")

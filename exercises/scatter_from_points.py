"""From a few raw points to their mean, their scatter and the maximum-likelihood covariance."""

from exactcov.author import Sheet, family, gaussian, matrix, total

STEPS = [(1, 0), (2, 1), (1, 2), (-1, 1), (0, 2), (3, 1), (-2, 1), (1, 1)]


@family(
    "Scatter from raw points",
    topic="likelihood",
    level="easy",
    version=1,
    u=STEPS,
    v=STEPS,
    w=[(-1, -2), (2, -1), (-2, 0)],
    centre=[(3, 4), (5, 2), (2, 6), (4, 4)],
)
def scatter_from_points(
    q: Sheet, u: tuple[int, int], v: tuple[int, int], w: tuple[int, int], centre: tuple[int, int]
) -> None:
    q.require(u < v and u[0] * v[1] != u[1] * v[0])
    deviations = [u, w, v, (-u[0] - v[0] - w[0], -u[1] - v[1] - w[1])]
    points = [[centre[0] + x, centre[1] + y] for x, y in deviations]
    sample = gaussian.Groups(data=points)
    q.given("Each row of $X = {X}$ is one of $n = 4$ points. Their mean is unknown.", X=points)

    q.ask("mu", "Estimate the mean $mu$.", means="mu = mean(X)", key=centre, name="mean")
    q.hints("Take each coordinate on its own.", "Average each column.")
    q.step(
        "mu = [({xs})/4, ({ys})/4] = {mu}",
        why="Average each column.",
        xs=total(x for x, _ in points),
        ys=total(y for _, y in points),
    )
    q.slip("not-averaged", "n*mu", "Those are the column sums. Divide by $n$.")

    q.ask(
        "S",
        "Find the scatter matrix $S$ about that mean.",
        means="S = scatter(X, mu)",
        key=sample.scatters[0],
        name="scatter",
    )
    q.hints("Subtract the mean from each point.", "Add up squares and products; do not average.")
    q.step("Z = X - [1, 1, 1, 1]*mu^T = {Z}", why="Centre the points.", Z=matrix(deviations))
    q.step(
        "S = Z^T*Z = {S}", why="Add the squares for the diagonal, and the products for the rest."
    )
    q.slip("not-centred", "X^T*X", "Subtract the mean first.")
    q.slip("averaged", "S/n", "A scatter is a sum, not an average.")

    q.ask(
        "Sigma",
        "Find the maximum-likelihood estimate $Sigma$ of the covariance.",
        means="is_mle(Sigma, S, n, full)",
        key=gaussian.fit(sample, "full").covariances[0],
        name="estimate",
    )
    q.hints("Average the scatter.", "The divisor does not change when the mean is estimated.")
    q.step("Sigma = S/n = {Sigma}", why="The divisor is $n$, even though the mean was estimated.")
    q.slip(
        "unbiased", "S/(n - 1)", "That is the unbiased estimate. Maximum likelihood divides by $n$."
    )
    q.conclude("Once the mean is fitted, the likelihood depends on the points only through $S$.")

"""From a few raw points to their mean, their scatter and the maximum-likelihood covariance."""

from itertools import combinations

from exactcov.author import Sheet, family, fitting, gaussian, matrix, total

Point = tuple[int, int]

# No two are parallel, so the scatter is positive definite.
OFFSETS = [(1, 0), (2, 1), (1, 2), (-1, 1), (0, 2), (3, 1), (-2, 1), (1, 1)]


@family(
    "Scatter from raw points",
    topic="likelihood",
    level="easy",
    version=1,
    pair=list(combinations(OFFSETS, 2)),
    third=[(-1, -2), (2, -1), (-2, 0)],
    centre=[(3, 4), (5, 2), (2, 6), (4, 4), (6, 3)],
)
def scatter_from_points(q: Sheet, pair: tuple[Point, Point], third: Point, centre: Point) -> None:
    offsets = [pair[0], third, pair[1]]
    offsets.append((-sum(x for x, _ in offsets), -sum(y for _, y in offsets)))
    points = [[centre[0] + x, centre[1] + y] for x, y in offsets]
    sample = gaussian.Groups(data=points)
    q.given(
        "Each row of $X = {X}$ is one of $n = 4$ points from a Gaussian whose mean is unknown.",
        X=points,
    )

    q.ask("mu", "Estimate the mean $mu$.", means="mu = mean(X)", key=centre, name="mean")
    q.hints("Take each coordinate on its own.", "Average each column.")
    q.step(
        "mu = [({xs})/4, ({ys})/4] = {mu}",
        why="The most likely mean is the average of the points, column by column.",
        xs=total(x for x, _ in points),
        ys=total(y for _, y in points),
    )
    q.slip("not-averaged", "n*mu", "Those are the column sums. Divide by $n$.")

    q.ask(
        "S",
        "Find the scatter matrix $S$ about that mean.",
        means="S = scatter(X, mu)",
        key=sample.matrices[0],
        name="scatter",
    )
    q.hints("Subtract the mean from each point.", "Add up squares and products; do not average.")
    q.step(
        "Z = X - [1, 1, 1, 1]*mu^T = {Z}", why="Subtract the mean from each row.", Z=matrix(offsets)
    )
    q.step(
        "S = Z^T*Z = [[{xx}, {xy}], [{xy}, {yy}]] = {S}",
        why="Add each column's squares for the diagonal, and the columns' products for the rest.",
        xx=total(x * x for x, _ in offsets),
        xy=total(x * y for x, y in offsets),
        yy=total(y * y for _, y in offsets),
    )
    q.slip("not-centred", "X^T*X", "Subtract the mean first.")
    q.slip("averaged", "S/n", "A scatter is a sum, not an average.")

    q.ask(
        "Sigma",
        "Find the maximum-likelihood estimate $Sigma$ of an unrestricted covariance.",
        means="is_mle(Sigma, S, n, full)",
        key=gaussian.fit(sample, "full").covariances[0],
        name="estimate",
    )
    q.hints("Average the scatter.", "Is the most likely covariance also the unbiased one?")
    why = "The divisor is $n$, even though the mean was estimated."
    fitting.estimate(q, "Sigma", "full", scatter="S", size="n", why=why)
    q.slip("unbiased", "S/(n - 1)", "Maximum likelihood divides by $n$, not by $n - 1$.")
    q.conclude(
        "Once the mean is fitted, the likelihood depends on the points only through $S$. With a "
        "known mean, the scatter is taken about that instead, and the divisor is still $n$."
    )

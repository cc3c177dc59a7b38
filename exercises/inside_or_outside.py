"""Place a point inside, on or outside a contour by its Mahalanobis distance."""

from math import ceil

from exactcov.author import Sheet, family, gaussian, matrix


@family(
    "Inside, on or outside",
    topic="geometry",
    level="medium",
    version=1,
    a=range(1, 5),
    b=range(2, 6),
    cov=[-2, -1, 1, 2],
    offset=[(1, 2), (2, -1), (-1, 3), (3, 1), (-2, -2), (2, -3)],
    nudge=[-1, 0, 1],
)
def inside_or_outside(
    q: Sheet, a: int, b: int, cov: int, offset: tuple[int, int], nudge: int
) -> None:
    q.require(a * b > cov * cov)
    Sigma, mu = matrix([[a, cov], [cov, b]]), matrix([b - 3, a - 2])
    x = mu + matrix(offset)
    distance = gaussian.mahalanobis(x, Sigma, mu, squared=True)
    q.require(1 < distance <= 15 and (nudge < 1 or distance.is_integer))
    q.given(
        "A component has mean $mu = {mu}$ and covariance $Sigma = {M}$. "
        "Take the point $x = {x}$ and the contour at level $c = {level}$.",
        mu=mu,
        M=Sigma,
        x=x,
        level=ceil(distance) + nudge,
    )

    q.ask(
        "m",
        "Find the squared Mahalanobis distance $m$ of $x$ from the mean.",
        means="m = mahalanobis(x, mu, Sigma)",
        key=distance,
        name="distance",
    )
    q.hints("Subtract the mean, and invert $Sigma$.", "Work out $(x - mu)^T*Sigma^-1*(x - mu)$.")
    q.step("z = x - mu = {x - mu}", why="Measure from the mean.")
    q.step(
        "Sigma^-1 = {det(Sigma)*Sigma^-1}/{det(Sigma)}",
        why="Swap the variances, change the sign of the covariance, and divide by the determinant.",
    )
    q.step(
        "m = z^T*Sigma^-1*z "
        "= ({b}*{z[1]}^2 - {2*cov}*{z[1]}*{z[2]} + {a}*{z[2]}^2)/{det(Sigma)} = {m}",
        why="Multiply out the quadratic form.",
    )
    q.slip("not-inverted", "(x - mu)^T*Sigma*(x - mu)", "Use the inverse of $Sigma$.")
    q.slip("euclidean", "(x - mu)^T*(x - mu)", "That ignores the covariance.", optional=True)
    q.slip("root-taken", "sqrt(m)", "That is the distance. Its square is asked for.")

    side = q.ask_choice("side", "Where does the point lie?", shuffle=False)
    side.option("Inside the contour.", "m < c", why="This is the case when $?m < c$.")
    side.option("On the contour.", "m = c", why="This is the case when $?m = c$.")
    side.option("Outside the contour.", "m > c", why="This is the case when $?m > c$.")
    q.hints(
        "The contour is the set of points whose squared distance is $c$.", "Compare $m$ with $c$."
    )
    q.step("m - c = {m} - {c} = {m - c}", why="Compare the squared distance with the level.")
    q.picture("Sigma", level="c", points=("z",))
    q.conclude("The contour through $x$ is the one at level ${m}$. The picture is centred on $mu$.")

"""Place a point inside, on or outside a contour by its Mahalanobis distance."""

from exactcov.author import Sheet, decomposing, family, gaussian, matrix, number


@family(
    "Inside, on or outside",
    topic="geometry",
    level="medium",
    version=1,
    a=range(2, 7),
    b=range(2, 7),
    cov=[-2, -1, 1, 2],
    normal=[(1, 1), (-1, 1), (-1, -1), (1, -1)],
    side=[-1, 0, 1],
)
def inside_or_outside(
    q: Sheet, a: int, b: int, cov: int, normal: tuple[int, int], side: int
) -> None:
    q.require(a * b > cov * cov)
    Sigma, mu = matrix([[a, cov], [cov, b]]), matrix([2 * b - 7, 2 * a - 9])
    # A whole distance, so that a whole level does not rule out "on".
    x = mu + Sigma * matrix(normal)
    distance = number(gaussian.mahalanobis(x, Sigma, mu, squared=True))
    q.require(distance not in (1, 2) and all(z != 0 for z in (x - mu).entries()))
    q.given(
        "A component has mean $mu = {mu}$ and covariance $Sigma = {M}$. Take the point $x = {x}$, "
        "and the contour on which the squared Mahalanobis distance is $c = {c}$.",
        mu=mu,
        M=Sigma,
        x=x,
        c=distance + side * (1 + (a + b) % 2),
    )

    q.ask(
        "P",
        "Find the inverse $P$ of the covariance.",
        means="P*Sigma = I(2)",
        key=Sigma.inverse(),
        name="inverse",
    )
    q.hints("Start from the determinant.", "Two entries change places, and two change sign.")
    decomposing.determinant(q, "Sigma")
    q.step(
        "P = {det(Sigma)*P}/{det(Sigma)} = {P}",
        why="Exchange the variances, change the sign of the covariance, and divide by the "
        "determinant.",
    )
    q.slip("not-divided", "det(Sigma)*P", "Divide by the determinant.")
    q.slip("sign", "diag(1, -1)*P*diag(1, -1)", "The covariance changes its sign.")

    q.ask(
        "m",
        "Find the squared Mahalanobis distance $m$ of $x$ from the mean.",
        means="m = mahalanobis(x, mu, Sigma)",
        key=distance,
        name="distance",
    )
    q.hints("Measure from the mean.", "Work out $(x - mu)^T*P*(x - mu)$.")
    q.step("z = x - mu = {x - mu}", why="The distance depends on the offset $z$ from the mean.")
    q.step("w = P*z = {P*z}", why="The squared distance is $z^T*P*z$. First multiply $z$ by $P$.")
    q.step(
        "m = z^T*w = {z[1]}*{w[1]} + {z[2]}*{w[2]} = {m}",
        why="Then multiply the entries of $z$ and $w$ in pairs, and add.",
    )
    for name, wrong, feedback in (
        ("not-inverted", "(x - mu)^T*Sigma*(x - mu)", "Use the inverse of $Sigma$."),
        ("root-taken", "sqrt(m)", "That is the distance. Its square is asked for."),
        ("euclidean", "(x - mu)^T*(x - mu)", "That ignores the covariance."),
        ("not-centred", "x^T*P*x", "Subtract the mean first."),
    ):
        q.slip(name, wrong, feedback, optional=True)

    where = q.ask_choice("side", "Where does the point lie?", shuffle=False)
    for text, claim in (("Inside", "m < c"), ("On", "m = c"), ("Outside", "m > c")):
        why = "That needs $?" + claim + "$, and here $m = {m}$ and $c = {c}$."
        where.option(text + " the contour.", claim, why=why)
    q.hints("Which squared distance do the points of the contour have?", "Compare $m$ with $c$.")
    q.step(
        "m - c = {m} - {c} = {m - c}",
        why="The squared distance grows outwards from the mean, so compare it with the level.",
    )
    q.picture("Sigma", level="c", points=("z",))
    q.conclude(
        "The contour through $x$ has the level {m}. What counts is the offset $z$, measured "
        "against the spread in that direction. The picture is centred on the mean."
    )

"""Read a covariance off the equation of one of its contours."""

from exactcov.author import Sheet, decomposing, family, fraction, matrix, sqrt


@family(
    "From a contour to its covariance",
    topic="geometry",
    level="hard",
    version=1,
    a=range(1, 8),
    b=range(2, 8),
    cross=[-3, -2, -1, 1, 2, 3],
    level_and_scale=[(1, 3), (2, 1), (3, 2), (4, fraction(1, 2))],
)
def contour_to_covariance(
    q: Sheet, a: int, b: int, cross: int, level_and_scale: tuple[int, int | fraction]
) -> None:
    (c, scale), d = level_and_scale, a * b - cross * cross
    q.require(d > 2)
    Sigma = scale * matrix([[b, -cross], [-cross, a]])
    q.for_any(x="real", y="real")
    q.let(c=c, k=c * scale * d, Q="{a}*x^2 + {2*cross}*x*y + {b}*y^2")
    q.given(
        "A component has mean zero. The points $[x, y]$ whose squared Mahalanobis distance is "
        "$c = {c}$ form the contour $?{Q} = {k}$."
    )

    q.ask(
        "Sigma",
        "Find its covariance matrix $Sigma$.",
        means="all(is_covariance(Sigma), {k}*mahalanobis([x, y], [0, 0], Sigma) = c*({Q}))",
        key=Sigma,
        name="covariance",
        marks=2,
    )
    q.hints(
        "The equation of a contour shows $Sigma^-1$, not $Sigma$.",
        "Rescale the equation until its right side is $c$.",
        "The coefficient of $x*y$ is shared equally between two entries of the matrix.",
    )
    q.step(
        "B = [[{a}, {cross}], [{cross}, {b}]]",
        why="The left side is a quadratic form. Its matrix $B$ has the coefficients of the squares "
        "on the diagonal, and half that of $x*y$ on each side of it.",
    )
    q.step(
        "Sigma^-1 = ({c}/{k})*B = {Sigma^-1}",
        why="A point $z$ is on the contour when $?z^T*Sigma^-1*z = c$, so rescale the equation "
        "until its right side is {c}.",
    )
    q.step(
        "Sigma = {k/c}*B^-1 = ({k/c}/{det(B)})*{det(B)*B^-1} = {Sigma}",
        why="To invert $B$, exchange its diagonal entries, change the sign of the other two, and "
        "divide by $det(B) = {det(B)}$.",
    )
    q.slip("not-inverted", "Sigma^-1", "That is the inverse of the covariance.")
    q.slip("no-level", "c*Sigma", "The right side must be $c$, not 1.", optional=True)
    q.slip("not-rescaled", "Sigma/{k/c}", "First rescale the equation to have $c$ on the right.")
    q.slip(
        "sign",
        "diag(1, -1)*Sigma*diag(1, -1)",
        "Inverting changes the sign of the entries off the diagonal.",
    )

    decomposing.ask_volume(q, "lambda", of="Sigma", key=scale * sqrt(d))
    q.picture("Sigma", level="c")
    q.conclude(
        "The equation shows the inverse of $Sigma$. That is why its term in $x*y$ and the "
        "covariance, ${Sigma[1,2]}$, have opposite signs."
    )

"""Read a covariance off the equation of one of its contours."""

from exactcov.author import Sheet, family, gaussian, matrix


@family(
    "From a contour to its covariance",
    topic="geometry",
    level="hard",
    version=1,
    a=range(1, 8),
    b=range(1, 8),
    cov=[-3, -2, -1, 1, 2, 3],
    c=[1, 2, 4],
)
def contour_to_covariance(q: Sheet, a: int, b: int, cov: int, c: int) -> None:
    q.require(a * b > cov * cov + 1)
    Sigma = matrix([[a, cov], [cov, b]])
    q.for_any(x="real", y="real")
    q.given(
        "A component has mean zero. Its contour at squared Mahalanobis distance $c = {c}$ is the "
        "curve $?Q = k$, where $Q = {b}*x^2 - {2*cov}*x*y + {a}*y^2$ and $k = {c*(a*b - cov^2)}$."
    )

    q.ask(
        "Sigma",
        "Find its covariance matrix $Sigma$.",
        means="all(is_covariance(Sigma), mahalanobis([x, y], [0, 0], Sigma) = c*Q/k)",
        key=Sigma,
        name="covariance",
        marks=2,
    )
    q.hints(
        "The equation of a contour shows $Sigma^-1$, not $Sigma$.",
        "Rescale the equation until its right side is $c$, and halve the coefficient of $x*y$.",
    )
    q.step(
        "B = {B}", why="Write $Q$ as a matrix, halving the cross term.", B=[[b, -cov], [-cov, a]]
    )
    q.step("Q = [x, y]^T*B*[x, y]", why="Multiplying out gives $Q$ back.")
    q.step(
        "P = (c/k)*B = B/{k/c}", why="Rescale so that the right side is $c$: $P$ is the inverse."
    )
    q.step("Sigma = P^-1 = {k/c}*B^-1 = {Sigma}", why="Invert, using $det(B) = {det(B)}$.")
    q.slip("not-inverted", "Sigma^-1", "That is the inverse of the covariance.")
    q.slip("no-level", "c*Sigma", "The right side must be $c$, not 1.", optional=True)

    q.ask(
        "lambda",
        "Find its volume $lambda$.",
        means="lambda = volume(Sigma)",
        key=gaussian.decompose(Sigma).volume,
        name="volume",
    )
    q.hints("Start from the determinant of $Sigma$.", "Take its square root.")
    q.step(
        "lambda = sqrt(det(Sigma)) = sqrt({a}*{b} - {cov}^2) = {lambda}",
        why="In two dimensions the volume is the square root of the determinant.",
    )
    q.slip("no-root", "det(Sigma)", "That is the determinant. Take its square root.")
    q.picture("Sigma", level="c")
    q.conclude("The cross term of the equation and the covariance have opposite signs.")

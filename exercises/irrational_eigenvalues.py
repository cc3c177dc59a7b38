"""Find the volume, shape and long axis of a covariance whose eigenvalues are surds."""

from math import isqrt

from exactcov.author import (
    Sheet,
    decomposing,
    family,
    gaussian,
    matrix,
    sqrt,
)


def is_square(n: int) -> bool:
    return n > 1 and isqrt(n) ** 2 == n


# A whole volume keeps the shape to one square root.
ENTRIES = [
    (a, b, cov)
    for a in range(1, 21)
    for b in range(1, 21)
    for cov in range(1, 11)
    if is_square(a * b - cov * cov) and not is_square((a - b) ** 2 + 4 * cov * cov)
]


@family(
    "Irrational eigenvalues",
    topic="geometry",
    level="hard",
    version=1,
    entries=ENTRIES,
    sign=[1, -1],
)
def irrational_eigenvalues(q: Sheet, entries: tuple[int, int, int], sign: int) -> None:
    a, b, cov = entries
    Sigma = matrix([[a, sign * cov], [sign * cov, b]])
    parts = gaussian.decompose(Sigma)
    q.given("A component has covariance $Sigma = {M}$, to be read as $lambda*D*A*D^T$.", M=Sigma)

    decomposing.ask_volume(q, "lambda", of="Sigma", key=parts.volume)

    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=parts.shape)
    decomposing.eigenvalues(q, "Sigma")
    decomposing.shape(q, "A", eigenvalues=parts.eigenvalues, volume="lambda")

    q.ask(
        "m",
        "The long axis of its contours points along $[1, m]$. Find the slope $m$.",
        means="Sigma*[1, m] = eigenvalues(Sigma)[1]*[1, m]",
        key=(b - a + sqrt((a - b) ** 2 + 4 * cov * cov)) / (2 * sign * cov),
        name="slope",
    )
    q.hints(
        "The long axis is an eigenvector for the larger eigenvalue.",
        "The first row of the eigenvector equation is a linear equation in $m$.",
    )
    q.step("t = lambda*A[1,1] = {lambda*A[1,1]}", why="The long axis has the larger eigenvalue.")
    q.step(
        "m = (t - {a})/{Sigma[1,2]} = {m}",
        why="The first row of the eigenvector equation for $[1, m]$ is ${a} + {Sigma[1,2]}*m = t$.",
        a=a,
    )
    q.slip("short-axis", "-1/m", "That is the short axis. Use the larger eigenvalue.")
    q.slip("inverted", "1/m", "A slope is the second coordinate over the first.")
    q.slip("sign", "-m", "Check the sign: the axis rises if the covariance is positive.")
    q.picture("Sigma")
    q.conclude(
        "Whole entries need not give rational axes. Here the contours are about "
        "${A[1,1]:3}$ times as long as they are wide, and the long axis has slope $m ≈ {m:3}$."
    )

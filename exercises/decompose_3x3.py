"""Decompose a 3 x 3 covariance in which one variable is uncorrelated with the other two."""

from exactcov.author import (
    Sheet,
    asking_orientation,
    asking_shape,
    asking_volume,
    family,
    gaussian,
    matrix,
)


@family(
    "Decompose a 3 × 3 covariance",
    topic="geometry",
    level="hard",
    version=1,
    a=range(2, 13),
    b=[*range(-8, 0), *range(1, 9)],
    lone=range(1, 19),
    place=[0, 1, 2],
)
def decompose_3x3(q: Sheet, a: int, b: int, lone: int, place: int) -> None:
    determinant = (a * a - b * b) * lone
    q.require(a > abs(b) and any(determinant == k**3 * m for k in range(2, 13) for m in (1, 2, 3)))
    i, j = (index for index in range(3) if index != place)
    rows = [[0] * 3 for _ in range(3)]
    rows[place][place], rows[i][i], rows[j][j], rows[i][j], rows[j][i] = lone, a, a, b, b
    alone = [int(k == place) for k in range(3)]
    together, apart = ([{i: 1, j: sign}.get(k, 0) for k in range(3)] for sign in (1, -1))
    parts = gaussian.decompose(matrix(rows))
    q.given("Write $Sigma = {M}$, in $p = 3$ dimensions, as $lambda*D*A*D^T$.", M=rows)

    with asking_volume(q, parts):
        q.step(
            "det(Sigma) = {lone}*({a}^2 - {b}^2) = {det(Sigma)}",
            why="Expand along row {place + 1}, which has a single entry that is not zero.",
        )
    with asking_shape(q, parts):
        for vector, value, why in (
            (alone, lone, "Variable {place + 1} is uncorrelated with the rest, so it is an axis."),
            (together, a + b, "The other two have equal variances, so their sum is an axis."),
            (apart, a - b, "So is their difference."),
        ):
            q.step("Sigma*{v} = {t*v}", why=why + " Its eigenvalue is {t}.", v=vector, t=value)
    with asking_orientation(q, parts):
        q.step("D = {D}", why="Scale the axes to length 1, and order them as in $A$.")
    if lone in (a + b, a - b):
        q.conclude("Two eigenvalues are equal, so any perpendicular pair in their plane will do.")
    else:
        q.conclude("The contours are ellipsoids, turned by $45°$ about coordinate {place + 1}.")

"""Split a 2 x 2 covariance with tilted axes into its volume, shape and orientation."""

from exactcov.author import (
    Sheet,
    asking_orientation,
    asking_shape,
    asking_volume,
    family,
    gaussian,
    matrix,
)

DIRECTIONS = [
    (x, sign * y) for x, y in [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3)] for sign in (1, -1)
]


@family(
    "Decompose a 2 × 2 covariance",
    topic="geometry",
    level="medium",
    version=1,
    small=range(1, 10),
    stretch=range(1, 9),
    direction=DIRECTIONS,
)
def decompose_2x2(q: Sheet, small: int, stretch: int, direction: tuple[int, int]) -> None:
    v, w = matrix(direction), matrix([-direction[1], direction[0]])
    Sigma = small * matrix([[1, 0], [0, 1]]) + stretch * v * v.T
    parts = gaussian.decompose(Sigma)
    q.require(parts.eigenvalues[0] <= 30)
    q.given("Write $Sigma = {M}$, in $p = 2$ dimensions, as $lambda*D*A*D^T$.", M=Sigma)

    with asking_volume(q, parts):
        q.step(
            "det(Sigma) = {Sigma[1,1]}*{Sigma[2,2]} - {Sigma[1,2]}^2 = {det(Sigma)}",
            why="Expand the determinant.",
        )
    with asking_shape(q, parts):
        q.step(
            "[{large} + {small}, {large}*{small}] = [tr(Sigma), det(Sigma)]",
            why="The eigenvalues solve $?t^2 - {tr(Sigma)}*t + {det(Sigma)} = 0$. They are {large} "
            "and {small}, which add up to the trace and multiply to the determinant.",
            large=parts.eigenvalues[0],
        )
    with asking_orientation(q, parts):
        q.step(
            "(Sigma - {large}*I(2))*{v} = {Sigma - large*I(2)}*{v} = [0, 0]",
            why="The long axis is the direction that $Sigma - {large}*I(2)$ sends to zero.",
            large=parts.eigenvalues[0],
            v=v,
        )
        q.step(
            "D = {D*sqrt(v^T*v)}/sqrt({v^T*v}) = {D}",
            why="The short axis is perpendicular to it, along ${w}$. Scale both to length 1.",
            v=v,
            w=w,
        )
    q.picture("Sigma")
    q.conclude(
        "The contours are ellipses with axis ratio ${axis_ratio(Sigma)}$, longest along ${v}$.", v=v
    )

"""Separate the statements about a scaled or turned covariance that always hold from the rest."""

from exactcov.author import Sheet, family


@family(
    "Which statements always hold",
    topic="geometry",
    level="hard",
    version=1,
    p=[2, 3],
    k=range(2, 10),
    cos=[(3, 4, 5), (4, 3, 5), (5, 12, 13), (12, 5, 13)],
)
def geometry_always_holds(q: Sheet, p: int, k: int, cos: tuple[int, int, int]) -> None:
    x, y, length = cos
    turn = [row[:p] for row in [[x, -y, 0], [y, x, 0], [0, 0, length]][:p]]
    q.for_any(U="covariance({p})")
    q.given(
        "Let $U$ be any covariance in $p = {p}$ dimensions, and let $R = {turn}/{length}$, a "
        "rotation. Scale $U$ to $V = {k}*U$, or turn it to $W = R*U*R^T$.",
        turn=turn,
        length=length,
    )

    holds = q.ask_choice(
        "always", "Which statements hold for every $U$?", several=True, pick=5, marks=2
    )
    ball = {"U": "I({p})"}
    oval = {"U": "diag(4, 1)" if p == 2 else "diag(4, 2, 1)"}
    holds.statement("det(V) = {k^p}*det(U)", why="Each of the $p$ rows gains the factor {k}.")
    holds.statement("det(V) = {k}*det(U)", why="That would scale only one row.", against=ball)
    holds.statement(
        "volume(V) = ({k^p}*det(U))^(1/p) = {k}*volume(U)", why="The root undoes the power."
    )
    holds.statement(
        "volume(V) = {k^p}*volume(U)", why="That is the determinant's factor.", against=ball
    )
    holds.statement("det(W) = det(R)^2*det(U) = det(U)", why="A rotation has determinant 1.")
    holds.statement("tr(W) = tr(R^T*R*U) = tr(U)", why="The trace is the sum of the eigenvalues.")
    holds.statement("W[1,1] = U[1,1]", why="A turn mixes the variances.", against=oval)
    holds.statement(
        "semiaxes(V) = {k}*semiaxes(U)", why="Lengths are roots of variances.", against=ball
    )
    for first, feature, claim, why, against in (
        ("V", "shape", "same_shape", "Scaling keeps the ratios of the eigenvalues.", None),
        ("W", "shape", "same_shape", "Turning keeps the eigenvalues.", None),
        ("V", "axes", "same_axes", "Scaling keeps every eigenvector.", None),
        ("W", "axes", "same_axes", "Turning moves the eigenvectors.", oval),
    ):
        holds.option(
            "${X}$ has the same {feature} as $U$.",
            claim + "(" + first + ", U)",
            why=why,
            against=against,
            X=first,
            feature=feature,
        )
    holds.option(
        "$W$ is the same matrix as $U$.",
        "W = U",
        why="Their determinants are equal, but that fixes only the volume.",
        against=oval,
    )
    q.hints(
        "Try each statement on a small diagonal matrix: one failure settles it.",
        "Scaling changes only $lambda$, and turning changes only $D$.",
    )
    q.conclude("Scaling acts on the volume alone, and turning on the orientation alone.")

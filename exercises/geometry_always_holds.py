"""Separate the statements about a scaled or turned covariance that always hold from the rest."""

from exactcov.author import Sheet, family, matrix

# What U ranges over, in words and as a domain, and a case with unequal axes.
PREMISES = {
    2: ("covariance", "covariance(2)", "diag(4, 1)"),
    3: ("diagonal covariance", "diagonal(3)", "diag(4, 2, 1)"),
}


@family(
    "Which statements always hold",
    topic="geometry",
    level="hard",
    version=1,
    p=[2, 3],
    k=range(2, 11),
    triangle=[(3, 4, 5), (4, 3, 5), (3, -4, 5), (4, -3, 5), (5, 12, 13), (12, 5, 13)],
)
def geometry_always_holds(q: Sheet, p: int, k: int, triangle: tuple[int, int, int]) -> None:
    (x, y, length), (kind, domain, unequal) = triangle, PREMISES[p]
    turn = matrix([row[:p] for row in [[x, -y, 0], [y, x, 0], [0, 0, length]][:p]])
    q.for_any(U=domain)
    q.given(
        "Let $U$ be any {kind} in $p = {p}$ dimensions, and let $R = {turn}/{length}$, a "
        "rotation. Scale $U$ to $V = {k}*U$, or turn it to $W = R*U*R^T$. Below, a volume is the "
        "parameter $lambda$, and semiaxes are taken at level {1}.",
        kind=kind,
        turn=turn,
        length=length,
    )

    pool = q.ask_choice(
        "always", "Which statements hold for every such $U$?", several=True, pick=5, marks=2
    )
    for claim, why in (
        ("det(V) = {k^p}*det(U)", "Each of the $p$ rows gains the factor {k}."),
        ("volume(V) = {k}*volume(U)", "The determinant gains ${k}^p$. Take its $p$-th root."),
        ("det(W) = det(R)^2*det(U) = det(U)", "A rotation has determinant 1."),
        ("tr(W) = tr(R^T*R*U) = tr(U)", "A turn keeps the eigenvalues, and so their sum."),
    ):
        pool.statement(claim, why=why)
    oval = {"U": unequal}
    for claim, why in (
        ("det(V) = {k}*det(U)", "That would scale only one row."),
        ("volume(V) = {k^p}*volume(U)", "That is the factor for the determinant."),
        ("semiaxes(V) = {k}*semiaxes(U)", "Lengths are the square roots of variances."),
        ("W[1,1] = U[1,1]", "A turn mixes the variances."),
        ("W = U", "Their determinants are equal, but that fixes only the volume."),
    ):
        pool.statement(claim, why=why, against=oval)
    pool.option("$V$ has the shape of $U$.", "same_shape(V, U)", why="All eigenvalues scale alike.")
    pool.option("$W$ has the shape of $U$.", "same_shape(W, U)", why="A turn keeps eigenvalues.")
    pool.option("$V$ is oriented as $U$ is.", "same_axes(V, U)", why="Scaling keeps eigenvectors.")
    pool.option(
        "$W$ is oriented as $U$ is.",
        "W*U = U*W",
        why="The eigenvectors turn with $R$. If the axes were aligned, the matrices would commute.",
        against=oval,
    )
    q.hints(
        "Write $U$ as $lambda*D*A*D^T$. Which part does each operation change?",
        "Try each statement on a small diagonal matrix: one failure settles it.",
    )
    q.step(
        "det({k}*I({p})) = {k}^{p} = {k^p}",
        why="Write $U$ as $lambda*D*A*D^T$. Then $V$ has ${k}*lambda$ in place of $lambda$, with "
        "the same $A$ and $D$, and its determinant gains this factor.",
    )
    q.step(
        "R^T*R = I({p})",
        why="$W$ has $R*D$ in place of $D$, with the same $lambda$ and $A$. That is again an "
        "orientation, because $R$ is orthogonal.",
    )
    q.conclude("Scaling acts on the volume alone, and turning on the orientation alone.")

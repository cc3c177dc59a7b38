"""Recover the volume of a covariance from its determinant, in two to four dimensions."""

from exactcov.author import Sheet, family, fraction, pin

FRACTIONS = [(1, 2), (3, 2), (5, 2), (7, 2), (2, 3), (4, 3), (5, 3), (3, 4), (5, 4)]


@pin("geometry question 2", p=3, volume=fraction(3), excess=3)
@family(
    "Volume from a determinant",
    topic="geometry",
    level="easy",
    version=1,
    p=[2, 3, 4],
    volume=[*map(fraction, range(2, 13)), *(fraction(a, b) for a, b in FRACTIONS)],
    excess=range(2, 18),
)
def volume_from_determinant(q: Sheet, p: int, volume: fraction, excess: int) -> None:
    q.require(volume.p**p <= 12**3)
    t = int(volume.floor()) + excess
    q.given(
        "A covariance $?Sigma = lambda*D*A*D^T$ in $p = {p}$ dimensions has determinant $d = {d}$.",
        d=volume**p,
    )

    q.ask(
        "lambda",
        "Find its volume parameter $lambda$.",
        means="all(lambda > 0, det(lambda*I(p)) = d)",
        key=volume,
        name="volume",
    )
    q.hints(
        "Do $D$ and $A$ change the determinant?",
        "They do not, and $lambda$ multiplies each of the $p$ rows.",
    )
    q.step(
        "d = lambda^p",
        why="$D$ is orthogonal and $A$ is a shape, so $D*A*D^T$ has determinant 1. Then $lambda$ "
        "multiplies each of its $p$ rows.",
    )
    q.step("lambda = d^(1/p) = {d}^(1/{p}) = {lambda}", why="Take the positive $p$-th root.")
    q.slip("no-root", "d", "That is the determinant itself. The volume parameter is a root of it.")
    q.slip("square-root", "sqrt(d)", "Take the $p$-th root, not the square root.", optional=True)
    q.slip("divided", "d/p", "Undo a power with a root, not with a division.", optional=True)

    q.ask(
        "a",
        "Its largest eigenvalue is $t = {t}$. Find the largest entry $a$ of its shape $A$.",
        means="d^(1/p)*a = t",
        key=t / volume,
        name="entry",
        t=t,
    )
    q.hints("Where in $lambda*D*A*D^T$ are the eigenvalues?", "They are the entries of $lambda*A$.")
    q.step("a = t/lambda = {t}/{lambda} = {a}", why="The entries of $lambda*A$ are eigenvalues.")
    q.slip("inverted", "1/a", "Divide the eigenvalue by the volume parameter.")
    q.slip("no-root", "t/d", "Divide by the volume parameter, not by the determinant.")
    q.conclude(
        "The volume parameter is the geometric mean of the eigenvalues. The contours enclose as "
        "much as those of ${lambda}*I({p})$, and $A$ says how that is spread over the axes."
    )

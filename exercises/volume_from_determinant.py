"""Recover the volume of a covariance from its determinant, in two to four dimensions."""

from exactcov.author import Sheet, family, fraction, pin


@pin("geometry question 2", p=3, top=3, bottom=1)
@family(
    "Volume from a determinant",
    topic="geometry",
    level="easy",
    version=1,
    p=[2, 3, 4],
    top=range(1, 26),
    bottom=range(1, 11),
)
def volume_from_determinant(q: Sheet, p: int, top: int, bottom: int) -> None:
    volume = fraction(top, bottom)
    q.require(volume.q == bottom and volume != 1 and top**p <= 15_000)
    q.given("A covariance $Sigma$ in $p = {p}$ dimensions has determinant $d = {d}$.", d=volume**p)

    q.ask(
        "lambda",
        "Find its volume parameter $lambda$.",
        means="all(lambda > 0, det(lambda*I(p)) = d)",
        key=volume,
        name="volume",
    )
    q.hints(
        "In $?Sigma = lambda*D*A*D^T$, neither $D$ nor $A$ changes the determinant.",
        "So the determinant is $lambda^p$.",
    )
    q.step(
        "d = lambda^p",
        why="An orthogonal $D$ and a shape $A$ of determinant 1 leave the determinant to $lambda$, "
        "which scales each of the $p$ rows.",
    )
    q.step("lambda = d^(1/p) = {d}^(1/{p}) = {lambda}", why="Take the positive $p$-th root.")
    q.slip("no-root", "d", "That is the determinant itself. The volume is a root of it.")
    q.slip("square-root", "sqrt(d)", "Take the $p$-th root, not the square root.", optional=True)
    q.slip("divided", "d/p", "Undo a power with a root, not with a division.")
    q.conclude("The contours enclose as much space as those of the sphere ${lambda}*I({p})$.")

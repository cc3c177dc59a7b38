"""What multiplying the volume parameter does to lengths and to the space inside a contour."""

from exactcov.author import Sheet, family, fraction, pin, sqrt

FACTORS = sorted({fraction(a, b) for a in range(1, 21) for b in range(1, 11)} - {fraction(1)})


@pin("geometry question 4", p=2, k=4)
@family("Scaling the volume", topic="geometry", level="easy", version=1, p=[2, 3, 4], k=FACTORS)
def scaling_the_volume(q: Sheet, p: int, k: fraction) -> None:
    q.for_any(lambda_0="positive", c="positive", a="positive")
    q.given(
        "In $p = {p}$ dimensions, a component's volume parameter $lambda_0$ is multiplied by "
        "$k = {k}$. Its shape $A$, its orientation $D$ and the level $c$ of a contour stay fixed."
    )

    q.ask(
        "f",
        "By what factor $f$ is each semiaxis multiplied?",
        means="semiaxes(k*lambda_0*a, c) = f*semiaxes(lambda_0*a, c)",
        key=sqrt(k),
        name="lengths",
    )
    q.hints("Write a semiaxis in terms of the volume.", "The volume sits under a square root.")
    q.step(
        "f = sqrt(c*k*lambda_0*a)/sqrt(c*lambda_0*a) = sqrt(k) = {f}",
        why="The semiaxis that goes with an entry $a$ of $A$ is $sqrt(c*lambda_0*a)$.",
    )
    q.slip("variance-for-length", "k", "That is the factor for variances, or squared lengths.")
    q.slip("pth-root", "k^(1/p)", "A length is a square root in any dimension.", optional=True)

    q.ask(
        "F",
        "By what factor $F$ is the {measure} inside the contour multiplied?",
        means="ellipsoid_volume(k*lambda_0*I(p), c) = F*ellipsoid_volume(lambda_0*I(p), c)",
        key=sqrt(k**p),
        name="content",
        measure="area" if p == 2 else "geometric volume",
    )
    q.hints("It is proportional to the product of the semiaxes.", "There are $p$ of them.")
    q.step("F = f^p = {f}^{p} = {F}", why="All $p$ semiaxes change by the same factor.")
    q.slip("determinant-for-volume", "k^p", "That is the factor for the determinant.")
    q.conclude("The contour is a scaled copy: its axis ratios and directions do not change.")

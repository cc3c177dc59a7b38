"""What multiplying the volume parameter does to lengths and to the space inside a contour."""

from exactcov.author import Sheet, family, fraction, pin, sqrt

SQUARES = [(1, 4), (1, 9), (4, 9), (9, 4), (16, 9), (25, 4)]


@pin("geometry question 4", p=2, k=fraction(4), length=3)
@family(
    "Scaling the volume",
    topic="geometry",
    level="easy",
    version=1,
    p=[2, 3, 4],
    k=[*map(fraction, (2, 3, 4, 5, 6, 8, 9, 16, 25)), *(fraction(a, b) for a, b in SQUARES)],
    length=range(2, 10),
)
def scaling_the_volume(q: Sheet, p: int, k: fraction, length: int) -> None:
    q.for_any(**{"lambda": "positive"}, c="positive", a="positive")
    q.let(content="area" if p == 2 else "geometric volume")
    q.given(
        "In $p = {p}$ dimensions, a component's volume parameter $lambda$ is multiplied by "
        "$k = {k}$. Its shape $A$, its orientation $D$ and the level $c$ of a contour stay fixed."
    )

    q.ask(
        "f",
        "By what factor $f$ is every semiaxis multiplied?",
        means="semiaxes(k*lambda*a, c) = f*semiaxes(lambda*a, c)",
        key=sqrt(k),
        name="lengths",
    )
    q.hints("Write a semiaxis in terms of $lambda$.", "$lambda$ scales variances, not lengths.")
    q.step(
        "f = sqrt(c*k*lambda*a)/sqrt(c*lambda*a) = sqrt(k) = {f}",
        why="The semiaxis that goes with an entry $a$ of $A$ is $sqrt(c*lambda*a)$. Divide its new "
        "length by the old, and everything but $k$ cancels.",
    )
    q.slip("variance-for-length", "k", "That is the factor for variances, or squared lengths.")
    q.slip("pth-root", "k^(1/p)", "A length is a square root in any dimension.", optional=True)
    q.slip("inverted", "1/f", "Put the new length on top.")

    q.ask(
        "s",
        "One semiaxis had the length $s_0 = {length}$. Find its new length $s$.",
        means="all(s > 0, s^2 = k*s_0^2)",
        key=sqrt(k * length**2),
        name="semiaxis",
    )
    q.hints("Is this semiaxis any different from the others?", "Scale it by their common factor.")
    q.step("s = s_0*f = {s_0}*{f} = {s}", why="The factor is the same for every semiaxis.")
    q.slip("variance-for-length", "k*s_0", "$k$ scales the squared length.")

    q.ask(
        "F",
        "By what factor $F$ is the {content} inside the contour multiplied?",
        means="ellipsoid_volume(k*lambda*I(p), c) = F*ellipsoid_volume(lambda*I(p), c)",
        key=sqrt(k**p),
        name="content",
    )
    q.hints("It is proportional to the product of the semiaxes.", "There are $p$ of them.")
    q.step(
        "F = f^p = {f}^{p} = {F}",
        why="The {content} is proportional to the product of the $p$ semiaxes.",
    )
    q.slip("determinant-for-volume", "k^p", "That is the factor for the determinant.")
    q.slip("parameter-for-volume", "k", "That is the factor for $lambda$ itself.", optional=True)
    q.conclude(
        "Every semiaxis is multiplied by $sqrt(k) = {f}$, not by $k$. The contour is a scaled copy "
        "of the old one, with the same axis ratios and directions."
    )

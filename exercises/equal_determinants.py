"""Two diagonal covariances with one determinant: equal volume is not equal shape."""

from itertools import permutations

from exactcov.author import Sheet, decomposing, diag, family, fraction, pin

STRETCHES = [fraction(3, 2), fraction(5, 2), *map(fraction, range(2, 7))]


@pin("geometry example 2", volume=2, stretches=(fraction(2), fraction(3)))
@family(
    "Equal determinants",
    topic="geometry",
    level="easy",
    version=1,
    volume=[2, 3, 4, 5, 6, 8, 9, 10, 12, 15],
    stretches=list(permutations(STRETCHES, 2)),
)
def equal_determinants(q: Sheet, volume: int, stretches: tuple[fraction, fraction]) -> None:
    shapes = {g: diag(r, 1 / r) for g, r in zip(("_1", "_2"), stretches, strict=True)}
    q.given(
        "Two components have $Sigma_1 = {volume*M:diag}$ and $Sigma_2 = {volume*N:diag}$. "
        "A student notices that the determinants agree, and concludes that the contours are the "
        "same.",
        M=shapes["_1"],
        N=shapes["_2"],
    )

    q.ask(
        "lambda",
        "Confirm that the volumes are equal by finding their common volume parameter $lambda$.",
        means="lambda = volume(Sigma_1) = volume(Sigma_2)",
        key=volume,
        name="volume",
    )
    q.hints("Start from the determinants.", "In $p$ dimensions, take the $p$-th root.")
    decomposing.determinant(q, "Sigma_1")
    decomposing.determinant(q, "Sigma_2")
    q.step(
        "lambda = sqrt({det(Sigma_1)}) = {lambda}",
        why="In two dimensions the volume parameter is the square root of the determinant.",
    )
    q.slip("no-root", "det(Sigma_1)", "That is the determinant. Take its square root.")

    for g, shape in shapes.items():
        q.let(A="A" + g, S="Sigma" + g, M=shape)
        q.ask(
            "A" + g,
            "Find the shape matrix ${A}$ of ${S}$, with the larger entry first.",
            means="{A} = shape({S})",
            key=shape,
            name="shape" + g[1:],
            style="diag",
        )
        q.hints("A shape has determinant 1.", "Divide the variances by the volume parameter.")
        q.step(
            "{A} = {S}/lambda = {M:diag}",
            why="${S}$ is diagonal, so its orientation is $I(2)$ and ${S} = lambda*{A}$.",
        )
        q.slip("not-normalised", "{S}", "Divide the variances by the volume parameter.")

    q.ask(
        "r",
        "Find their axis ratios, long over short, as a list $r$ with that of $Sigma_1$ first.",
        means="r = [axis_ratio(Sigma_1), axis_ratio(Sigma_2)]",
        key=stretches,
        name="ratios",
    )
    q.hints("The shape alone decides this.", "Lengths go with the square roots of its entries.")
    q.step(
        "r = [axis_ratio(A_1), axis_ratio(A_2)] = [sqrt({r[1]^2}), sqrt({r[2]^2})] = {r}",
        why="In each shape divide the larger entry by the smaller. That compares variances, so "
        "take the square root to compare lengths.",
    )
    q.slip("variance-for-length", "[r[1]^2, r[2]^2]", "Those compare variances. Take square roots.")
    q.slip("inverted", "[1/r[1], 1/r[2]]", "Put the long axis on top.")
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "The student is wrong. The contours enclose equal areas and have the same axes, yet "
        "$A_1 != A_2$, so one is more elongated. Equal determinants fix the volume and nothing "
        "else: compare the three parts separately."
    )

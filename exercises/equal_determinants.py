"""Two diagonal covariances with one determinant: equal volume is not equal shape."""

from exactcov.author import Sheet, diag, family, fraction, gaussian, pin

STRETCHES = [fraction(3, 2), fraction(5, 2), *map(fraction, range(2, 7))]


@pin("geometry example 2", volume=2, r=fraction(2), s=fraction(3))
@family(
    "Equal determinants",
    topic="geometry",
    level="easy",
    version=1,
    volume=range(2, 13),
    r=STRETCHES,
    s=STRETCHES,
)
def equal_determinants(q: Sheet, volume: int, r: fraction, s: fraction) -> None:
    q.require(r != s)
    covariances = [volume * diag(stretch, 1 / stretch) for stretch in (r, s)]
    first, second = map(gaussian.decompose, covariances)
    q.given(
        "Two components have $Sigma_1 = {M:diag}$ and $Sigma_2 = {N:diag}$.",
        M=covariances[0],
        N=covariances[1],
    )

    q.ask(
        "lambda",
        "They have the same volume $lambda$. Find it.",
        means="lambda = volume(Sigma_1) = volume(Sigma_2)",
        key=first.volume,
        name="volume",
    )
    q.hints("Start from the determinants.", "Take the square root.")
    q.step("det(Sigma_1) = det(Sigma_2) = {det(Sigma_1)}", why="Multiply each pair of variances.")
    q.step("lambda = sqrt({det(Sigma_1)}) = {lambda}", why="The volume is the square root.")
    q.slip("no-root", "det(Sigma_1)", "That is the determinant. Take its square root.")

    for g, parts in (("1", first), ("2", second)):
        A, Sigma = "A_" + g, "Sigma_" + g
        q.ask(
            A,
            "Find the shape matrix ${A}$ of ${S}$, with the larger entry first.",
            means="{A} = shape({S})",
            key=parts.shape,
            name="shape" + g,
            style="diag",
            A=A,
            S=Sigma,
        )
        q.hints("A shape has determinant 1.", "Divide the variances by the volume.")
        q.step(
            "{A} = {S}/lambda = {M:diag}", why="Divide by the volume.", A=A, S=Sigma, M=parts.shape
        )
        q.slip("not-normalised", Sigma, "Divide the variances by the volume.")

    q.ask(
        "r",
        "Find their axis ratios, long over short, as the list $[r_1, r_2]$.",
        means="r = [axis_ratio(Sigma_1), axis_ratio(Sigma_2)]",
        key=[first.axis_ratio, second.axis_ratio],
        name="ratios",
    )
    q.hints("The shape alone decides this.", "Lengths go with the square roots of its entries.")
    q.step(
        "r = [sqrt(A_1[1,1]/A_1[2,2]), sqrt(A_2[1,1]/A_2[2,2])] "
        "= [sqrt({r[1]^2}), sqrt({s^2})] = {r}",
        why="Lengths go with the square roots of variances.",
    )
    q.slip("variance-for-length", "[r[1]^2, r[2]^2]", "Those compare variances. Take square roots.")
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "The contours enclose equal areas along the same axes, yet $A_1 != A_2$. "
        "Equal determinants fix the volume and nothing else."
    )

"""Compare the sizes of two spherical components: volumes, radii and the space enclosed."""

from exactcov.author import Sheet, diag, family, fraction, gaussian, pin, sqrt


@pin("geometry example 1", p=2, a=1, b=4)
@family(
    "Area and volume ratios",
    topic="geometry",
    level="easy",
    version=1,
    p=[2, 3],
    a=range(1, 13),
    b=range(1, 21),
)
def area_and_volume_ratios(q: Sheet, p: int, a: int, b: int) -> None:
    q.require(a != b)
    first, second = (gaussian.decompose(diag(*[variance] * p)) for variance in (a, b))
    q.given(
        "Two components in $p = {p}$ dimensions have $Sigma_1 = {a}*I({p})$ and "
        "$Sigma_2 = {b}*I({p})$. Take their contours at one level $c$."
    )

    q.ask(
        "lambda",
        "Find their volume parameters, as the list $[lambda_1, lambda_2]$.",
        means="lambda = [volume(Sigma_1), volume(Sigma_2)]",
        key=[first.volume, second.volume],
        name="volumes",
    )
    q.hints("Start from the determinants.", "Take the $p$-th root of each.")
    q.step(
        "lambda = [{det(Sigma_1)}^(1/{p}), {det(Sigma_2)}^(1/{p})] = {lambda}",
        why="A volume is the $p$-th root of a determinant. That leaves the shape $I({p})$ for both.",
    )
    q.slip("no-root", "[det(Sigma_1), det(Sigma_2)]", "Those are the determinants. Take roots.")

    q.ask(
        "r",
        "Find $r$, the radius of the second contour over that of the first.",
        means="r*semiaxes(Sigma_1) = semiaxes(Sigma_2)",
        key=sqrt(fraction(b, a)),
        name="radii",
    )
    q.hints("Write down the equation of each contour.", "A squared radius is $c$ times a volume.")
    q.step(
        "r = sqrt(lambda[2]/lambda[1]) = sqrt({b}/{a}) = {r}",
        why="Each squared radius is $c$ times the volume parameter, and $c$ cancels.",
    )
    q.slip("variance-for-length", "r^2", "That compares squared radii.")
    q.slip("inverted", "1/r", "Put the second contour on top.")

    q.ask(
        "R",
        "Find $R$, the {measure} inside the second contour over that inside the first.",
        means="R = ellipsoid_volume(Sigma_2, 1)/ellipsoid_volume(Sigma_1, 1)",
        key=sqrt(fraction(b, a) ** p),
        name="content",
        measure="area" if p == 2 else "geometric volume",
    )
    q.hints("How does it grow with the radius?", "It goes with the $p$-th power of the radius.")
    q.step("R = r^p = {r}^{p} = {R}", why="Each of the $p$ directions is scaled by $r$.")
    q.slip("determinant-for-volume", "R^2", "That compares determinants. Take the square root.")
    q.slip("inverted", "1/R", "Put the second contour on top.")
    if p == 2:
        q.picture("Sigma_1", "Sigma_2")
    q.conclude("The components share a shape, and any orientation fits both. Only volume varies.")

"""Compare the sizes of two spherical components: volumes, radii and the space enclosed."""

from exactcov.author import (
    Sheet,
    decomposing,
    family,
    fraction,
    pin,
    spectra,
    sqrt,
)

PAIRS = [pair for pair in spectra(30, radicands=(1, 2, 3, 5, 6)) if fraction(*pair).p <= 9]


@pin("geometry example 1", p=2, variances=(1, 4))
@family(
    "Area and volume ratios",
    topic="geometry",
    level="easy",
    version=1,
    p=[2, 3],
    variances=[*PAIRS, *(pair[::-1] for pair in PAIRS)],
)
def area_and_volume_ratios(q: Sheet, p: int, variances: tuple[int, int]) -> None:
    a, b = variances
    q.let(a=a, b=b, content="area" if p == 2 else "geometric volume")
    q.for_any(c="positive")
    q.given(
        "Two components in $p = {p}$ dimensions have $Sigma_1 = {a}*I({p})$ and "
        "$Sigma_2 = {b}*I({p})$. Take their contours at one level $c$."
    )

    decomposing.ask_volume(q, "lambda_1", of="Sigma_1", key=a, name="volume1")
    decomposing.ask_volume(q, "lambda_2", of="Sigma_2", key=b, name="volume2")

    q.ask(
        "f",
        "Find $f$, the radius of the second contour over that of the first.",
        means="f*semiaxes(Sigma_1) = semiaxes(Sigma_2)",
        key=sqrt(fraction(b, a)),
        name="radii",
    )
    q.hints(
        "Write down the equation of each contour.",
        "A squared radius is $c$ times the volume parameter.",
    )
    q.step(
        "A = Sigma_1/lambda_1 = Sigma_2/lambda_2 = I({p})",
        why="Both shapes are the identity, so the contours are round. Every direction is then "
        "a principal axis, and $I({p})$ serves as the orientation of both.",
    )
    q.step(
        "r_1 = sqrt(c*lambda_1) = {sqrt(a)}*sqrt(c)",
        why="A point at the distance $r_1$ from the mean is on the first contour when "
        "$?r_1^2/lambda_1 = c$.",
    )
    q.step("r_2 = sqrt(c*lambda_2) = {sqrt(b)}*sqrt(c)", why="The second radius is found likewise.")
    q.step("f = r_2/r_1 = {f}", why="The level cancels.")
    q.slip("variance-for-length", "f^2", "That compares squared radii.")
    q.slip("inverted", "1/f", "Put the second contour on top.")

    q.ask(
        "F",
        "Find $F$, the {content} inside the second contour over that inside the first.",
        means="F = ellipsoid_volume(Sigma_2, 1)/ellipsoid_volume(Sigma_1, 1)",
        key=sqrt(fraction(b, a) ** p),
        name="content",
    )
    q.hints("How does it grow with the radius?", "Count the directions that are stretched.")
    q.step("F = f^p = {f}^{p} = {F}", why="Each of the $p$ directions is scaled by $f$.")
    q.slip("determinant-for-volume", "F^2", "That compares determinants. Take the square root.")
    q.slip("parameter-for-volume", "f^2", "That compares the parameters $lambda$.", optional=True)
    q.slip("inverted", "1/F", "Put the second contour on top.")
    if p == 2:
        q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "Shape and orientation are shared, and only the volume varies: at every level the second "
        "contour is a copy of the first, scaled by ${f}$."
    )

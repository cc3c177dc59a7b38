"""Find how elongated the contours of a covariance are."""

from exactcov.author import Sheet, family, fraction, gaussian, matrix


@family(
    "Axis ratio",
    topic="geometry",
    level="easy",
    version=1,
    long=range(2, 10),
    short=range(1, 6),
    scale=range(1, 7),
    tilt=[-1, 0, 1, 2],
)
def axis_ratio(q: Sheet, long: int, short: int, scale: int, tilt: int) -> None:
    large, small = scale * long**2, scale * short**2
    q.require(long > short and fraction(long, short).q == short and large <= 250)
    middle, half_gap = fraction(large + small, 2), fraction(large - small, 2)
    Sigma = {0: [[large, 0], [0, small]], 2: [[small, 0], [0, large]]}.get(tilt) or [
        [middle, tilt * half_gap],
        [tilt * half_gap, middle],
    ]
    q.given("A component has covariance $Sigma = {M}$.", M=Sigma)

    q.ask(
        "r",
        "Find the ratio $r$ of the long axis of its contours to the short axis.",
        means="r = axis_ratio(Sigma)",
        key=gaussian.decompose(matrix(Sigma)).axis_ratio,
        name="ratio",
    )
    q.hints("Find the eigenvalues.", "They are variances; lengths go with their square roots.")
    if abs(tilt) == 1:
        q.step(
            "eigenvalues(Sigma) = [{middle} + {gap}, {middle} - {gap}] = [{large}, {small}]",
            why="With equal variances, the eigenvalues are the variance plus and minus the "
            "size of the covariance.",
            middle=middle,
            gap=half_gap,
            large=large,
            small=small,
        )
    else:
        q.step(
            "eigenvalues(Sigma) = {eigenvalues(Sigma)}",
            why="The eigenvalues of a diagonal matrix are its entries.",
        )
    q.step(
        "r = sqrt({large}/{small}) = {r}",
        why="An axis is as long as the square root of its eigenvalue, times a common factor.",
        large=large,
        small=small,
    )
    q.slip("variance-for-length", "r^2", "That compares variances. Lengths are their square roots.")
    q.slip("inverted", "1/r", "Put the long axis on top.")
    q.picture("Sigma")
    q.conclude("Every contour is ${r}$ times as long as it is wide, whatever its level.")

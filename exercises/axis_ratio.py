"""Find how elongated the contours of a covariance are, and use that to get a length."""

from exactcov.author import Ellipse, Sheet, decomposing, family, gaussian, spectra

DIRECTIONS = [(1, 0), (1, 1), (0, 1), (1, -1)]


@family(
    "Axis ratio",
    topic="geometry",
    level="easy",
    version=1,
    spectrum=spectra(32, radicands=(1, 2, 3)),
    short=range(2, 13),
)
def axis_ratio(q: Sheet, spectrum: tuple[int, int], short: int) -> None:
    Sigma = Ellipse(*spectrum, DIRECTIONS[(spectrum[0] + short) % 4]).covariance
    ratio = gaussian.decompose(Sigma).axis_ratio
    q.given("A component has covariance $Sigma = {M}$.", M=Sigma)

    q.ask(
        "r",
        "Find the axis ratio $r$ of its contours: the long axis over the short axis.",
        means="r = axis_ratio(Sigma)",
        key=ratio,
        name="ratio",
    )
    q.hints("Find the eigenvalues.", "They are variances, and lengths go with their square roots.")
    decomposing.eigenvalues(q, "Sigma")
    decomposing.axis_ratio(q, "r", of="Sigma")
    q.slip("variance-for-length", "r^2", "That compares variances. Lengths are their square roots.")
    q.slip("inverted", "1/r", "Put the long axis on top.")

    q.ask(
        "a",
        "One of its contours has the short semiaxis $b = {short}$. Find the long semiaxis $a$.",
        means="[a, b] = semiaxes(Sigma, b^2/eigenvalues(Sigma)[2])",
        key=ratio * short,
        name="semiaxis",
    )
    q.hints("Does the axis ratio depend on the level?", "It does not, so scale $b$ by it.")
    q.step("a = b*r = {b}*{r} = {a}", why="Every contour has the same axis ratio.")
    q.slip("variance-for-length", "r^2*b", "Scale by the ratio of lengths, not of variances.")
    q.slip("inverted", "b/r", "The long semiaxis must be longer than $b$.")
    q.picture("Sigma", level="b^2/eigenvalues(Sigma)[2]")
    q.conclude("Every contour is ${r}$ times as long as it is wide: the level sets only its size.")

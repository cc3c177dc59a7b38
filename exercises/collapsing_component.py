"""A mixture component that shrinks onto one point drives the likelihood without bound."""

from exactcov.author import Sheet, family, fraction, sqrt


@family(
    "The collapsing component",
    topic="likelihood",
    level="hard",
    version=1,
    p=[2, 3, 4],
    w=[fraction(1, 2), fraction(1, 3), fraction(1, 4), fraction(1, 5), fraction(1, 10)],
    root=[2, 3, 4, 5, 10],
    k=[4, 9, 25, 100],
)
def collapsing_component(q: Sheet, p: int, w: fraction, root: int, k: int) -> None:
    q.given(
        "In $p = {p}$ dimensions, a mixture's first component has proportion $w = {w}$ and covariance "
        "$v*I(p)$, with $v = {1/root^2}$. It is centred exactly on one observation. The second "
        "component is fixed."
    )
    q.define(x=[0] * p)

    q.ask(
        "h",
        "Find $h$, the first component's term of the mixture density at that observation.",
        means="h = w*density(x, x, v*I(p))",
        name="height",
    )
    q.hints("At its centre a Gaussian's exponential is 1.", "Multiply by the proportion.")
    q.step(
        "h = w/(2*pi*v)^(p/2) = {h} ≈ {h:4}",
        why="At the centre the exponential is 1, which leaves the normalising constant.",
    )
    q.slip("no-proportion", "h/w", "Weight the density by its proportion.")
    q.slip("no-root", "w/(2*pi*v)^p", "The density has the square root of the determinant.")

    q.ask(
        "F",
        "By what factor $F$ does that term grow if $v$ is divided by $k = {k}$?",
        means="F = density(x, x, v*I(p)/k)/density(x, x, v*I(p))",
        key=sqrt(k**p),
        name="factor",
    )
    q.hints("See how $h$ depends on $v$.", "Each of the $p$ directions contributes a square root.")
    q.step("F = k^(p/2) = {k}^{p/2} = {F}", why="The term is proportional to $v^(-p/2)$.")
    q.slip("no-root", "k^p", "The density has the square root of the determinant.")
    q.slip("one-dimension", "sqrt(k)", "All $p$ directions shrink.")

    limit = q.ask_choice("limit", "Let $v$ shrink towards 0. What happens to the likelihood?")
    limit.explained(
        "It grows beyond every bound, and has no maximum.",
        right=True,
        why="One factor grows like $v^(-p/2)$, and the second component keeps the rest from 0.",
    )
    limit.explained(
        "It falls to 0, as the other points are left unexplained.",
        right=False,
        why="The fixed component still gives each of them a positive density.",
    )
    limit.option(
        "It levels off, as a density cannot exceed 1.",
        "density(x, x, I(p)/100) <= 1",
        why="At $?v = 1/100$ the height is already $(50/pi)^(p/2) ≈ {(50/pi)^(p/2):3}$.",
    )
    limit.explained(
        "It peaks where $v$ matches the spread of the nearest points.",
        right=False,
        why="There may be a local peak, but the growth in part b never stops.",
    )
    q.hints("The likelihood has one factor for each point.", "What keeps the other factors up?")
    q.conclude(
        "With free volumes the observed-data likelihood has no maximum, so a comparison needs a "
        "constraint, such as a floor under the variances, to mean anything."
    )

"""A mixture component whose volume shrinks onto one point drives the likelihood without bound."""

from exactcov.author import Sheet, diag, family, fraction, sqrt

POWERS = [  # of v along the diagonal: the determinant shrinks, stays, or grows as v shrinks
    *[(1, 1), (1, 1, 1), (1, 0), (1, 1, 0), (2, -1)],
    *[(1, -1), (1, 1, -2), (1, 0, -1)],
    *[(1, -2), (1, -1, -1), (1, 0, -2)],
]
ENTRIES = {3: "v^3", 2: "v^2", 1: "v", 0: "1", -1: "1/v", -2: "1/v^2"}
ROOT = "The density has the square root of the determinant."
LIMITS = [
    ("It grows without bound, since $h$ does.", "F > 1"),
    ("It stays bounded, since $h$ never changes.", "F = 1"),
    ("It stays bounded, since $h$ fades to {0}.", "F < 1"),
]


@family(
    "The collapsing component",
    topic="likelihood",
    level="hard",
    version=1,
    powers=POWERS,
    w=[fraction(1, 2), fraction(1, 3), fraction(2, 3), fraction(1, 4), fraction(1, 5)],
    root=[2, 3, 5, 10],
    k=[4, 9, 25],
)
def collapsing_component(q: Sheet, powers: tuple[int, ...], w: fraction, root: int, k: int) -> None:
    p, m = len(powers), sum(powers)
    q.let(m=m, path="diag(" + ", ".join(ENTRIES[power] for power in powers) + ")")
    q.given(
        "A mixture of two Gaussians is fitted in $p = {p}$ dimensions. The first component has "
        "proportion $w = {w}$ and is centred exactly on one observation. Its covariance depends on "
        "a number, at present $v = {1/root^2}$, through $Sigma = {path}$. The second component "
        "never changes.",
        p=p,
    )
    q.define(origin=[0] * p)
    q.let(height="{w/sqrt(det(Sigma))}*(2*pi)^{-p/2}")

    q.ask(
        "h",
        "Find $h$, the first component's term of the mixture density at that observation.",
        means="h = w*density(origin, origin, Sigma)",
        answer="{height}",
        name="height",
    )
    q.hints("At its centre a Gaussian's exponential is 1.", "Weight the density by its proportion.")
    q.step("det(Sigma) = {volume} = {det(Sigma)}", why="Multiply the variances.", volume=ENTRIES[m])
    q.step(
        "h = w*det(Sigma)^(-1/2)*(2*pi)^(-p/2) = {height} ≈ {h:4}",
        why="At the centre the exponential is 1, which leaves the proportion and the constant.",
    )
    q.slip("no-proportion", "h/w", "Weight the density by its proportion.")
    q.slip("no-root", "h/sqrt(det(Sigma))", ROOT, optional=True)

    q.ask(
        "F",
        "By what factor $F$ is that term multiplied if $v$ is divided by $k = {k}$?",
        means="F*h = w*density(origin, origin, Sigma*{change:diag})",
        key=sqrt(fraction(k) ** m),
        name="factor",
        change=diag(*(fraction(k) ** -power for power in powers)),
    )
    q.hints("See how the determinant depends on $v$.", "See how $h$ depends on the determinant.")
    if m:
        q.step(
            "F = k^{m/2} = {k}^{m/2} = {F}",
            why="The only part of $h$ that changes is $det(Sigma)^(-1/2) = v^{-m/2}$.",
        )
    else:
        q.step("F = 1", why="The determinant does not depend on $v$, so neither does $h$.")
    q.slip("no-root", "F^2", ROOT, optional=True)
    q.slip("inverted", "1/F", "A smaller determinant gives a taller peak.", optional=True)

    limit = q.ask_choice("limit", "Let $v$ shrink towards {0}. What happens to the likelihood?")
    for text, claim in LIMITS:
        limit.option(text, claim, why="Each division by $k$ multiplies $h$ by $F = {F}$.")
    q.hints("The likelihood has one factor for each point.", "What keeps the other factors from 0?")
    q.explain(
        "Each point's density lies between the second component's fixed term and that term plus "
        "$h$, which the central point attains. So the likelihood is bounded exactly when $h$ is."
    )
    q.conclude(
        "The volume decides. If it can shrink to 0, the observed-data likelihood has no "
        "maximum, so a comparison needs a constraint, such as a floor under the variances."
    )

"""Find the semiaxes of a contour at a given level, and the direction of its long axis."""

from itertools import combinations

from exactcov.author import (
    Ellipse,
    Sheet,
    decomposing,
    family,
    gaussian,
    whole_ellipses,
)

SPECTRA = list(combinations([18, 16, 12, 9, 8, 7, 6, 5, 4, 3, 2, 1], 2))


@family(
    "Semiaxes and their directions",
    topic="geometry",
    level="medium",
    version=1,
    ellipse=whole_ellipses(SPECTRA, [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3)]),
    c=[2, 3, 4, 9],
)
def semiaxes_and_directions(q: Sheet, ellipse: Ellipse, c: int) -> None:
    Sigma = ellipse.covariance
    q.let(large=ellipse.large)
    q.given(
        "Take the contour $?(x - mu)^T*Sigma^-1*(x - mu) = c$ with $Sigma = {M}$ and $c = {c}$.",
        M=Sigma,
    )

    q.ask(
        "s",
        "Find its two semiaxis lengths, as a list $s$ with the longer first.",
        means="s = semiaxes(Sigma, c)",
        key=gaussian.decompose(Sigma).semiaxes(c),
        name="semiaxes",
    )
    q.hints(
        "Start from the eigenvalues of $Sigma$.",
        "Along an axis with eigenvalue $t$, the contour reaches the $y$ at which $?y^2/t = c$.",
    )
    decomposing.eigenvalues(q, "Sigma")
    decomposing.semiaxes(q, "s", of="Sigma", level="c")
    q.slip("variance-for-length", "c*eigenvalues(Sigma)", "Those are squared lengths. Take roots.")
    q.slip("no-level", "s/sqrt(c)", "Those belong to the level 1. Bring in $c$.")
    q.slip("level-outside-root", "s*sqrt(c)", "The level goes under the square root too.")
    q.slip("whole-axes", "2*s", "A semiaxis is half of an axis.", optional=True)
    q.slip("increasing", "[s[2], s[1]]", "Put the longer semiaxis first.")

    q.ask_example(
        "v",
        "Give a vector $v$ that points along the long axis.",
        key=ellipse.axes[0],
        name="direction",
    )
    q.must("v != [0, 0]", "The zero vector has no direction.", miss="[0, 0]")
    q.must(
        "Sigma*v = {large}*v",
        "It must be an eigenvector of $Sigma$ for the larger eigenvalue.",
        miss="[-v[2], v[1]]",
    )
    q.hints("The axes are eigenvectors.", "Solve $?Sigma*v = t*v$ for the larger eigenvalue $t$.")
    decomposing.slope(q, "m", of="Sigma")
    q.step("v = {v[1]}*[1, m] = {v}", why="Any nonzero vector with that slope will do.")
    q.picture("Sigma", level="c")
    q.conclude("The level sets the size of the contour, but $Sigma$ alone says where it points.")

"""Find the semiaxes of a contour at a given level, and the direction of its long axis."""

from exactcov.author import Sheet, family, gaussian, matrix

DIRECTIONS = [(x, sign * y) for x, y in [(1, 1), (2, 1), (1, 2)] for sign in (1, -1)]


@family(
    "Semiaxes and their directions",
    topic="geometry",
    level="medium",
    version=1,
    small=range(1, 7),
    stretch=range(1, 7),
    direction=DIRECTIONS,
    c=[2, 3, 4, 9],
)
def semiaxes_and_directions(
    q: Sheet, small: int, stretch: int, direction: tuple[int, int], c: int
) -> None:
    v = matrix(direction)
    Sigma = small * matrix([[1, 0], [0, 1]]) + stretch * v * v.T
    parts = gaussian.decompose(Sigma)
    large = parts.eigenvalues[0]
    q.require(large <= 25)
    q.given(
        "Take the contour $?(x - mu)^T*Sigma^-1*(x - mu) = c$ with $Sigma = {M}$ and $c = {c}$.",
        M=Sigma,
    )

    q.ask(
        "s",
        "Find its two semiaxis lengths, as a list with the longer first.",
        means="s = semiaxes(Sigma, c)",
        key=parts.semiaxes(c),
        name="semiaxes",
    )
    q.hints("Find the eigenvalues.", "A semiaxis is the square root of $c$ times an eigenvalue.")
    q.step(
        "eigenvalues(Sigma) = [{large}, {small}]",
        why="The eigenvalues add up to $tr(Sigma) = {tr(Sigma)}$ and multiply to "
        "$det(Sigma) = {det(Sigma)}$.",
        large=large,
    )
    q.step(
        "s = [sqrt({c}*{large}), sqrt({c}*{small})] = {s}",
        why="Along an axis with eigenvalue $t$ the contour reads $?y^2/t = c$.",
        large=large,
    )
    q.slip(
        "variance-for-length",
        "c*eigenvalues(Sigma)",
        "Those are squared lengths. Take their roots.",
    )
    q.slip("no-level", "s/sqrt(c)", "Those belong to the level 1. Bring in $c$.")
    q.slip("level-outside-root", "s*sqrt(c)", "The level goes under the square root too.")
    q.slip("whole-axes", "2*s", "A semiaxis is half of an axis.", optional=True)
    q.slip("shorter-first", "[s[2], s[1]]", "Put the longer semiaxis first.")

    q.ask_example(
        "v", "Give a vector $v$ that points along the long axis.", key=v, name="direction"
    )
    q.must("v != [0, 0]", "The zero vector has no direction.", miss="[0, 0]")
    q.must(
        "Sigma*v = {large}*v",
        "It must be an eigenvector of the larger eigenvalue.",
        miss="[-v[2], v[1]]",
        large=large,
    )
    q.hints("The axes are eigenvectors.", "Solve $?Sigma*v = t*v$ for the larger eigenvalue $t$.")
    q.step(
        "(Sigma - {large}*I(2))*{v} = {Sigma - large*I(2)}*{v} = [0, 0]",
        why="The long axis is the direction that $Sigma - {large}*I(2)$ sends to zero.",
        large=large,
    )
    q.step("v = {v}", why="Any multiple of it but zero will do.")
    q.picture("Sigma", level="c")
    q.conclude("The level sets the size of the contour; $Sigma$ alone sets its axes' directions.")

"""Find the entry that gives two covariances the same volume."""

from exactcov.author import Sheet, family, fraction


@family(
    "The missing entry",
    topic="geometry",
    level="medium",
    version=1,
    a=range(2, 7),
    b=range(1, 6),
    u=range(2, 7),
    v=[-3, -2, -1, 1, 2, 4],
)
def missing_entry(q: Sheet, a: int, b: int, u: int, v: int) -> None:
    entry = fraction(a * b - 1 + v * v, u)
    q.require(entry.q <= 3 and u != a)
    q.given(
        "Two components have $Sigma_1 = [[{a}, 1], [1, {b}]]$ and "
        "$?Sigma_2 = [[{u}, {v}], [{v}, x]]$."
    )

    q.ask(
        "x",
        "Find the $x$ that gives them equal volumes.",
        means="volume([[{u}, {v}], [{v}, x]]) = volume(Sigma_1)",
        key=entry,
        name="entry",
    )
    q.hints("Equal volumes mean equal determinants.", "That is a linear equation in $x$.")
    q.step("det(Sigma_1) = {a}*{b} - 1^2 = {det(Sigma_1)}", why="Find the first determinant.")
    q.step("{u}*x - {v}^2 = {det(Sigma_1)}", why="The second must equal it.")
    q.step("x = ({det(Sigma_1)} + {v^2})/{u} = {x}", why="Solve for the missing variance.")
    q.slip("equal-traces", "tr(Sigma_1) - {u}", "That equates traces, not determinants.")
    q.slip("no-covariance", "det(Sigma_1)/{u}", "The covariance enters the determinant too.")
    q.slip(
        "sign",
        "(det(Sigma_1) - {v^2})/{u}",
        "The squared covariance is subtracted in a determinant.",
    )
    q.step(
        "Sigma_2 = [[{u}, {v}], [{v}, {x}]]",
        why="Its determinant is positive, so it is a covariance.",
    )
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "Both contours now enclose the same area, with $volume(Sigma_2) = {volume(Sigma_1)}$."
    )

"""Find the entry that gives two covariances the same volume."""

from exactcov.author import Sheet, decomposing, family, matrix, sqrt


@family(
    "The missing entry",
    topic="geometry",
    level="medium",
    version=1,
    variance=range(2, 10),
    entry=range(2, 15),
    cov=[-5, -3, -1, 2, 4],
)
def missing_entry(q: Sheet, variance: int, entry: int, cov: int) -> None:
    d = variance * entry - cov * cov
    others = [
        [[a, c], [c, (d + c * c) // a]]
        for a in range(12, 1, -1)
        for c in (1, -2, 3, -4, 5, 6)
        if (d + c * c) % a == 0 and abs(c) != abs(cov) and d + c * c <= 16 * a
    ]
    q.require(d > 1 and others)
    Sigma_1 = matrix(others[entry % len(others)])
    q.given(
        "Two components have $Sigma_1 = {M}$ and $?Sigma_2 = [[{variance}, {cov}], [{cov}, x]]$.",
        M=Sigma_1,
    )

    decomposing.ask_volume(q, "lambda_1", of="Sigma_1", key=sqrt(d), name="volume1")

    q.ask(
        "x",
        "Find the $x$ that gives $Sigma_2$ the same volume.",
        means="volume([[{variance}, {cov}], [{cov}, x]]) = volume(Sigma_1)",
        key=entry,
        name="entry",
    )
    q.hints("Equal volumes mean equal determinants.", "That is a linear equation in $x$.")
    q.step(
        "{variance}*x - {cov^2} = lambda_1^2",
        why="Equal volumes mean equal determinants, and the left side is that of $Sigma_2$.",
    )
    q.step(
        "x = (lambda_1^2 + {cov^2})/{variance} = {lambda_1^2 + cov^2}/{variance} = {x}",
        why="Solve for the missing variance.",
    )
    q.step(
        "Sigma_2 = [[{variance}, {cov}], [{cov}, {x}]]",
        why="Its variances and its determinant are positive, so it is a covariance.",
    )
    for name, wrong, feedback in (
        ("no-covariance", "lambda_1^2/{variance}", "The covariance enters the determinant too."),
        ("sign", "(lambda_1^2 - {cov^2})/{variance}", "Check the sign in the determinant."),
        ("equal-traces", "tr(Sigma_1) - {variance}", "That equates traces, not determinants."),
    ):
        q.slip(name, wrong, feedback, optional=True)
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "With $det(Sigma_2) = det(Sigma_1)$ the contours enclose equal areas, although the "
        "matrices differ. Equal volume is one condition, so it fixes one entry."
    )

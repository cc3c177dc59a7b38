"""Recognise the changes to D that leave a covariance as it was."""

from exactcov.author import Sheet, diag, family, matrix, number

PLANES = [(1, 2), (2, 3), (1, 3)]


def acting(block: list[list[object]], i: int, j: int) -> object:
    """The 3 x 3 matrix that acts on columns i and j as the 2 x 2 block does."""
    rows: list[list[object]] = [[int(r == c) for c in range(3)] for r in range(3)]
    for r, row in zip((i - 1, j - 1), block, strict=True):
        rows[r][i - 1], rows[r][j - 1] = row
    return matrix(rows)


@family(
    "When the orientation is not unique",
    topic="geometry",
    level="hard",
    version=1,
    large=range(3, 13),
    middle=range(2, 12),
    small=range(1, 11),
    pattern=[(0, 1, 2), (0, 0, 2), (0, 2, 2)],
)
def orientation_not_unique(
    q: Sheet, large: int, middle: int, small: int, pattern: tuple[int, ...]
) -> None:
    q.require(large > middle > small)
    q.given(
        "The covariance $Sigma = {M:diag}$ is $lambda*D*A*D^T$ with $D = I(3)$.",
        M=diag(*[(large, middle, small)[place] for place in pattern]),
    )
    half = number("1/sqrt(2)")

    changes = q.ask_choice(
        "changes",
        "Keep $lambda$ and $A$ as they are. Which changes to $D$ leave $Sigma$ unchanged?",
        several=True,
        pick=4,
        marks=2,
    )
    unchanged = "{R}*Sigma*{R}^T = Sigma"
    for i, j in PLANES:
        why = "Their eigenvalues are ${Sigma[i,i]}$ and ${Sigma[j,j]}$, and must be equal for this."
        for text, block in (
            ("Exchange columns {i} and {j}.", [[0, 1], [1, 0]]),
            ("Turn columns {i} and {j} by $45°$.", [[half, -half], [half, half]]),
        ):
            changes.option(text, unchanged, why=why, R=acting(block, i, j), i=i, j=j)
    for text, factor, why in (
        (
            "Reverse the sign of column {i}.",
            -1,
            "The sign appears twice in $D*A*D^T$, and cancels.",
        ),
        ("Multiply column {i} by two.", 2, "The factor appears twice, and quadruples a variance."),
    ):
        for i, j in [(1, 2), (3, 1)]:
            changes.option(text, unchanged, why=why, R=acting([[factor, 0], [0, 1]], i, j), i=i)
    q.hints(
        "Each column of $D$ is paired with one eigenvalue.",
        "Within the plane of two equal eigenvalues, every direction is an axis.",
    )
    q.conclude(
        "Signs are always free, and so are turns among equal eigenvalues. "
        "Two different matrices $D$ therefore need not mean two different sets of axes."
    )

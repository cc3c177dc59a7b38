"""Recognise the changes to D that leave a covariance as it was."""

from itertools import combinations

from exactcov.author import Matrix, Sheet, diag, family, matrix, sqrt

EXCHANGE = matrix([[0, 1], [1, 0]])
TURN = matrix([[1, -1], [1, 1]]) / sqrt(2)
PAIRS = list(combinations(range(15, 0, -1), 2))
SPECTRA = [
    *combinations(range(10, 0, -1), 3),
    *[(a, a, b) for a, b in PAIRS],
    *[(a, b, b) for a, b in PAIRS],
    *[(a, a, a) for a in range(2, 16)],
]


def acting(block: Matrix, *columns: int) -> Matrix:
    """The identity in three dimensions, after the block has acted on these of its columns."""
    chosen = matrix([[int(i == j) for j in columns] for i in (1, 2, 3)])
    return diag(1, 1, 1) + chosen * (block - Matrix.identity(len(columns))) * chosen.T


CHANGES = [
    *[
        (text, acting(block, i, j), i, j, why)
        for i, j in combinations((1, 2, 3), 2)
        for text, block, why in (
            ("Exchange columns {i} and {j}.", EXCHANGE, "This swaps the eigenvalues {s} and {t}."),
            ("Turn columns {i} and {j} by $45°$ in their plane.", TURN, "This mixes {s} with {t}."),
        )
    ],
    *[
        (text, acting(diag(factor), i), i, i, why)
        for i in (1, 3)
        for text, factor, why in (
            ("Reverse the sign of column {i}.", -1, "The sign appears twice, and cancels."),
            ("Double the length of column {i}.", 2, "This multiplies the eigenvalue {s} by {4}."),
        )
    ],
]


@family(
    "When the orientation is not unique",
    topic="geometry",
    level="hard",
    version=1,
    spectrum=SPECTRA,
)
def orientation_not_unique(q: Sheet, spectrum: tuple[int, int, int]) -> None:
    Sigma = diag(*spectrum)
    q.given("The covariance $Sigma = {M:diag}$ is $lambda*D*A*D^T$ with $D = I(3)$.", M=Sigma)
    q.define(d_1="D*[1, 0, 0]", d_2="D*[0, 1, 0]", d_3="D*[0, 0, 1]")

    changes = q.ask_choice(
        "changes",
        "Keep $lambda$ and $A$ as they are. Which of these changes to $D$, each made on its own, "
        "leave the product $lambda*D*A*D^T$ equal to $Sigma$?",
        several=True,
        pick=5,
        marks=2,
    )
    for text, changed, i, j, why in CHANGES:
        q.let(R=changed, i=i, j=j, s="{Sigma[i,i]}", t="{Sigma[j,j]}")
        q.tie("({R} - I(3))[{i},{j}] != 0")  # R acts on the columns that the option names
        why += " The product is then ${R*Sigma*R^T:diag}$."
        changes.option(text, "{R}*Sigma*{R}^T = Sigma", why=why)
    q.hints(
        "Each column of $D$ is paired with one eigenvalue, and appears twice in the product.",
        "What does a contour look like in the plane of two equal eigenvalues?",
    )
    q.step(
        "Sigma = {Sigma[1,1]}*d_1*d_1^T + {Sigma[2,2]}*d_2*d_2^T + {Sigma[3,3]}*d_3*d_3^T",
        why="Call the columns $d_1$, $d_2$ and $d_3$. Each enters the product twice, weighted by "
        "its eigenvalue.",
    )
    q.explain(
        "Exchanging or turning two columns keeps the sum of their terms just when their weights "
        "are equal. The contour is then a circle in their plane."
    )
    q.conclude(
        "Signs are always free, and so are turns among equal eigenvalues. Two different matrices "
        "$D$ therefore need not mean different contours."
    )

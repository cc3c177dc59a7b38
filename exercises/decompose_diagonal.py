"""Split a diagonal covariance into its volume, shape and orientation."""

from itertools import permutations

from exactcov.author import (
    Sheet,
    asking_orientation,
    asking_shape,
    asking_volume,
    diag,
    family,
    fraction,
    gaussian,
    product,
)

SHAPES = [
    *[(r, 1 / r) for r in map(fraction, range(2, 8))],
    *[(r, 1 / r) for r in (fraction(3, 2), fraction(4, 3), fraction(5, 2))],
    *[(r, fraction(1), 1 / r) for r in map(fraction, (2, 3, 4))],
    (fraction(3), fraction(2), fraction(1, 6)),
    (fraction(3), fraction(2, 3), fraction(1, 2)),
    (fraction(2), fraction(3, 2), fraction(1, 3)),
]
ARRANGED = [order for shape in SHAPES for order in permutations(shape)]


@family(
    "Decompose a diagonal covariance",
    topic="geometry",
    level="easy",
    version=1,
    volume=range(2, 11),
    shape=ARRANGED,
)
def decompose_diagonal(q: Sheet, volume: int, shape: tuple[fraction, ...]) -> None:
    Sigma = volume * diag(*shape)
    parts = gaussian.decompose(Sigma)
    q.given(
        "Write $Sigma = {M:diag}$, in $p = {p}$ dimensions, as $lambda*D*A*D^T$.",
        M=Sigma,
        p=len(shape),
    )

    with asking_volume(q, parts):
        q.step(
            "det(Sigma) = {product} = {det(Sigma)}",
            why="The determinant of a diagonal matrix is the product of its entries.",
            product=product(Sigma.diagonal()),
        )
    with asking_shape(q, parts):
        q.explain("The eigenvalues of a diagonal matrix are its entries; put the largest first.")
    with asking_orientation(q, parts):
        q.step(
            "D = {D}",
            why="The axes are the coordinate axes: column $j$ picks the $j$-th largest variance.",
        )
    q.conclude("The contours line up with the coordinates, with axis ratio ${axis_ratio(Sigma)}$.")

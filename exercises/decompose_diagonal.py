"""Split a diagonal covariance into its volume, shape and orientation."""

from itertools import permutations

from exactcov.author import (
    Sheet,
    decomposing,
    diag,
    family,
    fraction,
    gaussian,
    matrix,
)

SHAPES = [
    *[(r, 1 / r) for r in map(fraction, range(2, 8))],
    *[(r, 1 / r) for r in (fraction(3, 2), fraction(4, 3), fraction(5, 2))],
    *[(r, fraction(1), 1 / r) for r in map(fraction, (2, 3, 4))],
    (fraction(3), fraction(2), fraction(1, 6)),
    (fraction(3), fraction(2, 3), fraction(1, 2)),
    (fraction(2), fraction(3, 2), fraction(1, 3)),
]


@family(
    "Decompose a diagonal covariance",
    topic="geometry",
    level="easy",
    version=1,
    volume=[2, 3, 4, 5, 6, 8, 9, 10, 12],
    shape=[order for shape in SHAPES for order in permutations(shape)],
)
def decompose_diagonal(q: Sheet, volume: int, shape: tuple[fraction, ...]) -> None:
    p, Sigma = len(shape), volume * diag(*shape)
    parts = gaussian.decompose(Sigma)
    q.given("Write $Sigma = {M:diag}$ as $lambda*D*A*D^T$.", M=Sigma)

    decomposing.ask_volume(q, "lambda", of="Sigma", key=parts.volume)

    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=parts.shape)
    decomposing.eigenvalues(q, "Sigma")
    decomposing.shape(q, "A", eigenvalues=parts.eigenvalues, volume="lambda")

    ranking = sorted(range(p), key=lambda j: -shape[j])
    axes = [matrix([int(i == j) for i in range(p)]) for j in ranking]
    D = decomposing.unit_columns(axes)
    decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=D)
    q.let(first=ranking[0] + 1, last=ranking[-1] + 1)
    q.tie("Sigma[{first},{first}] = eigenvalues(Sigma)[1]")
    q.tie("Sigma[{last},{last}] = eigenvalues(Sigma)[{p}]", p=p)
    q.explain(
        "A diagonal covariance has the coordinate axes as its principal axes. The largest "
        "variance is that of variable {first}, so its axis comes first."
    )
    decomposing.orientation(q, "D", axes=axes, of="Sigma", volume="lambda", shape="A")
    q.conclude(
        "The contours line up with the coordinates. They are longest along variable {first}, "
        "where they reach ${axis_ratio(Sigma)}$ times as far as along variable {last}."
    )

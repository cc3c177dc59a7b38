"""Decide which of volume, shape and orientation two covariances have in common."""

from exactcov.author import Ellipse, Sheet, decomposing, family, fraction

# Each is 45 degrees on from the one before.
DIRECTIONS = [(1, 0), (1, 1), (0, 1), (1, -1)]
STRETCHES = [fraction(3, 2), fraction(2), fraction(3), fraction(6)]


@family(
    "What two components share",
    topic="geometry",
    level="medium",
    version=1,
    volumes=[(6, 6), (12, 12), (18, 18), (6, 12), (12, 6), (18, 6)],
    stretches=[(STRETCHES[i], STRETCHES[i - step]) for i in range(4) for step in (0, 1)],
    start=range(4),
    turn=[0, 1],
)
def what_is_shared(
    q: Sheet, volumes: tuple[int, int], stretches: tuple[fraction, fraction], start: int, turn: int
) -> None:
    directions = DIRECTIONS[start], DIRECTIONS[start - turn]
    first, second = (
        Ellipse(volume * r, volume / r, direction)
        for volume, r, direction in zip(volumes, stretches, directions, strict=True)
    )
    q.require(first != second)
    q.let(M=first.covariance, N=second.covariance, v=first.axes[0], w=second.axes[0])
    q.given("Two components have $Sigma_1 = {M}$ and $Sigma_2 = {N}$.")
    q.tie("Sigma_1*{v} = eigenvalues(Sigma_1)[1]*{v}")
    q.tie("Sigma_2*{w} = eigenvalues(Sigma_2)[1]*{w}")

    shared = q.ask_choice("shared", "Which parts do they share?", several=True, marks=2)
    shared.option(
        "Volume: their contours at one level enclose equal areas.",
        "det(Sigma_1) = det(Sigma_2)",
        why="The products of the eigenvalues give $volume(Sigma_1) = {volume(M)}$ and "
        "$volume(Sigma_2) = {volume(N)}$.",
    )
    shared.option(
        "Shape: their contours are elongated to the same degree.",
        "same_shape(Sigma_1, Sigma_2)",
        why="The roots of the eigenvalues' ratios give the axis ratios ${axis_ratio(M)}$ and "
        "${axis_ratio(N)}$.",
    )
    shared.option(
        "Orientation: their contours have the same principal axes.",
        "same_axes(Sigma_1, Sigma_2)",
        why="The long axis of $Sigma_1$ lies along ${v}$, and that of $Sigma_2$ along ${w}$.",
    )
    q.hints(
        "Test the three parts one at a time.",
        "Find both pairs of eigenvalues. Compare their products, and then their ratios.",
        "A diagonal matrix has the coordinate axes, and equal variances put the axes at $45°$.",
    )
    for Sigma, ellipse in (("Sigma_1", first), ("Sigma_2", second)):
        decomposing.eigenvalues(q, Sigma)
        why = "Its long axis is the eigenvector of the larger eigenvalue."
        decomposing.eigenvector(q, Sigma, ellipse.axes[0], ellipse.large, why=why)
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "The entries alone do not show what is shared. The product of the eigenvalues decides the "
        "volume, their ratio the shape, and the eigenvectors the orientation."
    )

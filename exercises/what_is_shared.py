"""Decide which of volume, shape and orientation two covariances have in common."""

from exactcov.author import Sheet, family, gaussian, pin


@pin("geometry question 1", volumes=(2, 2), stretches=(2, 3), angle=0, turn=45)
@family(
    "What two components share",
    topic="geometry",
    level="medium",
    version=1,
    volumes=[(2, 2), (4, 4), (6, 6), (12, 12), (2, 6), (4, 2), (6, 12), (12, 4)],
    stretches=[(2, 2), (3, 3), (4, 4), (2, 3), (3, 2), (4, 2)],
    angle=[0, 45, 90, 135],
    turn=[0, 45],
)
def what_is_shared(
    q: Sheet, volumes: tuple[int, int], stretches: tuple[int, int], angle: int, turn: int
) -> None:
    q.require(turn or len({*volumes}) + len({*stretches}) > 2)
    q.given(
        "Two components have $Sigma_1 = {M}$ and $Sigma_2 = {N}$.",
        M=gaussian.compose(volumes[0], axis_ratio=stretches[0], angle=angle),
        N=gaussian.compose(volumes[1], axis_ratio=stretches[1], angle=angle + turn),
    )

    shared = q.ask_choice("shared", "What do they have in common?", several=True, marks=2)
    shared.option(
        "Volume: their contours enclose equal areas.",
        "det(Sigma_1) = det(Sigma_2)",
        why="The volumes are ${volume(Sigma_1)}$ and ${volume(Sigma_2)}$.",
    )
    shared.option(
        "Shape: their contours are equally elongated.",
        "same_shape(Sigma_1, Sigma_2)",
        why="The axis ratios are ${axis_ratio(Sigma_1)}$ and ${axis_ratio(Sigma_2)}$.",
    )
    shared.option(
        "Orientation: their contours have the same axes.",
        "same_axes(Sigma_1, Sigma_2)",
        why="The long axes lie at ${angle}°$ and ${angle + turn}°$.",
    )
    q.hints(
        "Test the three parts one at a time.",
        "Find both pairs of eigenvalues: compare their products, then their ratios.",
        "A diagonal matrix has the coordinate axes; equal variances put the axes at $45°$.",
    )
    for Sigma in ("Sigma_1", "Sigma_2"):
        q.step(
            "eigenvalues({S}) = {spectrum}",
            why="The eigenvalues of ${S}$ add up to its trace and multiply to its determinant.",
            S=Sigma,
            spectrum="{eigenvalues(" + Sigma + ")}",
        )
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "The three parts are separate. Equal volumes, for instance, give contours of equal area "
        "and leave both their elongation and their directions free."
    )

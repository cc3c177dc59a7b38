"""Name the constraint that a picture of two contours shows."""

from itertools import product

from exactcov.author import Sheet, family, gaussian

FEATURES = {
    "volume": "det(Sigma_1) = det(Sigma_2)",
    "shape": "same_shape(Sigma_1, Sigma_2)",
    "orientation": "same_axes(Sigma_1, Sigma_2)",
}


@family(
    "Match the picture",
    topic="geometry",
    level="easy",
    version=1,
    volumes=[(2, 2), (3, 3), (4, 4), (1, 4), (6, 2), (2, 8)],
    stretches=[(2, 2), (3, 3), (2, 5), (4, 2)],
    angle=[0, 30, 45, 60, 90, 120, 135, 150],
    turn=[0, 60],
)
def match_the_picture(
    q: Sheet, volumes: tuple[int, int], stretches: tuple[int, int], angle: int, turn: int
) -> None:
    q.given(
        "The picture shows one contour each of $Sigma_1$ and $Sigma_2$, at the same level and "
        "to scale. What looks equal is equal."
    )
    q.define(
        Sigma_1=gaussian.compose(volumes[0], axis_ratio=stretches[0], angle=angle),
        Sigma_2=gaussian.compose(volumes[1], axis_ratio=stretches[1], angle=angle + turn),
    )
    q.picture("Sigma_1", "Sigma_2")

    constraint = q.ask_choice("constraint", "Which description fits?", pick=4)
    for pattern in product([True, False], repeat=3):
        verdicts = list(zip(FEATURES, pattern, strict=True))
        words = [("equal " if equal else "different ") + name for name, equal in verdicts]
        claims = [("{}" if equal else "not({})").format(FEATURES[name]) for name, equal in verdicts]
        constraint.option(", ".join(words).capitalize() + ".", "all(" + ", ".join(claims) + ")")
    q.hints(
        "Judge area, elongation and direction one at a time.",
        "Area goes with the product of the semiaxes, and shape with their ratio.",
    )
    q.step(
        "[volume(Sigma_1), volume(Sigma_2)] = {[volume(Sigma_1), volume(Sigma_2)]}",
        why="The product of the two semiaxes gives each volume.",
    )
    q.step(
        "[axis_ratio(Sigma_1), axis_ratio(Sigma_2)] = {stretches}",
        why="Their ratio gives each shape.",
        stretches=stretches,
    )
    q.explain("The long axes make an angle of ${turn}°$ with each other.")
    q.conclude("Size, elongation and direction are read separately, and each can be shared alone.")

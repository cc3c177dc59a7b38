"""Name the constraint that a picture of two contours shows."""

from itertools import product

from exactcov.author import Ellipse, Sheet, family

FEATURES = {
    "volume": (
        "det(Sigma_1) = det(Sigma_2)",
        "The volume parameters are ${volume(Sigma_1)}$ and ${volume(Sigma_2)}$.",
    ),
    "shape": (
        "same_shape(Sigma_1, Sigma_2)",
        "The axis ratios are ${axis_ratio(Sigma_1)}$ and ${axis_ratio(Sigma_2)}$.",
    ),
    "orientation": ("same_axes(Sigma_1, Sigma_2)", "The long axes lie along ${v}$ and ${w}$."),
}
# Whole semiaxes can be read off the ticks, and what differs does so by a factor of 2 or more.
SEMIAXES = [
    *[(2, 1, 2, 1), (3, 1, 3, 1), (4, 1, 4, 1), (4, 2, 4, 2), (5, 2, 5, 2), (6, 2, 6, 2)],
    *[(6, 1, 3, 2), (8, 1, 4, 2), (9, 2, 6, 3), (3, 2, 6, 1), (4, 2, 8, 1), (6, 3, 9, 2)],
    *[(2, 1, 4, 2), (3, 1, 6, 2), (3, 2, 6, 4), (4, 2, 2, 1), (6, 2, 3, 1), (6, 3, 2, 1)],
    *[(3, 2, 8, 2), (2, 1, 6, 1), (4, 1, 5, 3), (6, 4, 3, 1), (5, 1, 2, 1), (6, 3, 4, 1)],
]
# Each is paired with the direction 45 degrees on: a right angle would give the same axes again.
DIRECTIONS = [
    *[((1, 0), (1, 1)), ((1, 1), (0, 1)), ((0, 1), (1, -1)), ((1, -1), (1, 0))],
    *[((2, 1), (1, 3)), ((1, 2), (1, -3)), ((1, -2), (3, -1)), ((2, -1), (3, 1))],
]


@family(
    "Match the picture",
    topic="geometry",
    level="easy",
    version=1,
    semiaxes=SEMIAXES,
    directions=DIRECTIONS,
    turned=[0, 1],
)
def match_the_picture(
    q: Sheet, semiaxes: tuple[int, ...], directions: tuple[tuple[int, int], ...], turned: int
) -> None:
    a, b, c, d = semiaxes
    first, second = Ellipse(a**2, b**2, directions[0]), Ellipse(c**2, d**2, directions[turned])
    q.let(a=a, b=b, c=c, d=d, v=first.direction, w=second.direction)
    q.given(
        "The picture shows the contours of $Sigma_1$ and $Sigma_2$ at level {1}, which may "
        "overlap or coincide. Each semiaxis has a whole length."
    )
    q.define(Sigma_1=first.covariance, Sigma_2=second.covariance)
    q.picture("Sigma_1", "Sigma_2")

    constraint = q.ask_choice("constraint", "Which description fits?", pick=4)
    truth = {name: q.holds(claim) for name, (claim, _) in FEATURES.items()}
    for pattern in product([True, False], repeat=3):
        said = dict(zip(FEATURES, pattern, strict=True))
        words = [("equal " if said[name] else "different ") + name for name in said]
        claims = [("{}" if said[name] else "not({})").format(FEATURES[name][0]) for name in said]
        wrong = [FEATURES[name][1] for name in said if said[name] != truth[name]]
        constraint.option(
            ", ".join(words).capitalize() + ".",
            "all(" + ", ".join(claims) + ")",
            why=wrong[0] if wrong else "All three parts are as the picture shows.",
        )
    q.hints(
        "Judge area, elongation and direction one at a time.",
        "Read off the semiaxes. Area goes with their product, and shape with their ratio.",
    )
    q.step(
        "[volume(Sigma_1), volume(Sigma_2)] = [{a}*{b}, {c}*{d}] = [{a*b}, {c*d}]",
        why="The semiaxes are {a} and {b} for $Sigma_1$, and {c} and {d} for $Sigma_2$. At level 1 "
        "their product is the volume parameter.",
    )
    q.step(
        "[axis_ratio(Sigma_1), axis_ratio(Sigma_2)] = [{a/b}, {c/d}]",
        why="Their ratio, long over short, gives the shape.",
    )
    q.step("Sigma_1*{v} = {a^2}*{v}", why="The long axis of the first lies along ${v}$.")
    q.step("Sigma_2*{w} = {c^2}*{w}", why="That of the second lies along ${w}$.")
    q.conclude("Size, elongation and direction are read separately, and each can be shared alone.")

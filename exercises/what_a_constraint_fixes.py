"""Say what sharing a volume, a shape or an orientation guarantees, and what it leaves free."""

from collections.abc import Sequence
from itertools import combinations

from exactcov.author import Sheet, family, pin

# A part's letter, the values that it may take, and two different ones for counterexamples.
PARTS = {
    "volume": ("lambda", "positive", "2", "6"),
    "shape": ("A", "shape(2)", "diag(2, 1/2)", "diag(3, 1/3)"),
    "orientation": ("D", "orthogonal(2)", "I(2)", "[[1, -1], [1, 1]]/sqrt(2)"),
}
EFFECTS = {"volume": "area", "shape": "axis ratio", "orientation": "axis directions"}
CAVEAT = " Even so, the axes need not differ: $D_2$ might be $D_1$ with a column's sign reversed."
# A feature of the contours, the claim that both have it alike, the parts that it needs, and why.
FEATURES = {
    "area": (
        "They enclose the same area.",
        "det(Sigma_1) = det(Sigma_2)",
        {"volume"},
        "The area depends on the volume parameter alone.",
    ),
    "ratio": (
        "They have the same axis ratio.",
        "tr(Sigma_1)^2/det(Sigma_1) = tr(Sigma_2)^2/det(Sigma_2)",
        {"shape"},
        "The axis ratio depends on the shape alone, and the squared trace over the determinant "
        "measures it.",
    ),
    "axes": (
        "Their principal axes are aligned.",
        "Sigma_1*Sigma_2 = Sigma_2*Sigma_1",
        {"orientation"},
        "The axes are the columns of the orientation. Covariances with common axes commute.",
    ),
    "lengths": (
        "Their semiaxes have the same lengths.",
        "[tr(Sigma_1), det(Sigma_1)] = [tr(Sigma_2), det(Sigma_2)]",
        {"volume", "shape"},
        "Equal lengths need equal eigenvalues, so equal traces and determinants. That takes "
        "volume and shape together.",
    ),
    "copies": (
        "They differ at most in size and in position.",
        "Sigma_1/tr(Sigma_1) = Sigma_2/tr(Sigma_2)",
        {"shape", "orientation"},
        "That needs proportional covariances, so a common shape and a common orientation.",
    ),
    "coincide": (
        "They coincide, once moved to one centre.",
        "Sigma_1 = Sigma_2",
        {"volume", "shape", "orientation"},
        "Equal covariances need all three parts to agree.",
    ),
    "centre": (
        "They have the same centre.",
        "mu_1 = mu_2",
        {"means"},
        "A constraint on covariances says nothing of where the contours lie.",
    ),
}


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


@pin("geometry question 1", shared=("volume",), extras=("lengths", "coincide"))
@family(
    "What a constraint fixes",
    topic="geometry",
    level="medium",
    version=1,
    shared=[parts for count in (1, 2, 3) for parts in combinations(PARTS, count)],
    extras=list(combinations(["lengths", "copies", "coincide", "centre"], 2)),
)
def what_a_constraint_fixes(q: Sheet, shared: tuple[str, ...], extras: tuple[str, ...]) -> None:
    example: dict[str, str] = {}
    for part, (letter, domain, *values) in PARTS.items():
        names = [letter] * 2 if part in shared else [letter + "_1", letter + "_2"]
        q.for_any(**dict.fromkeys(names, domain))
        q.let(**{part + "1": names[0], part + "2": names[1]})
        example |= {name: values[names.index(name)] for name in names}
    q.for_any(mu_1="vector(2)", mu_2="vector(2)")
    q.let(shared=listed(shared))
    q.given(
        "Two components in the plane, with means $mu_1$ and $mu_2$, share their {shared}: "
        "$Sigma_1 = {volume1}*{orientation1}*{shape1}*{orientation1}^T$ and "
        "$Sigma_2 = {volume2}*{orientation2}*{shape2}*{orientation2}^T$. {rest}Take their "
        "contours at one level.",
        rest="" if "orientation" in shared else "The matrices $D_1$ and $D_2$ are different. ",
    )

    fixed = q.ask_choice(
        "fixed", "Which statements about the contours must be true?", several=True, marks=2
    )
    for feature in ("area", "ratio", "axes", *extras):
        text, claim, needs, why = FEATURES[feature]
        if free := sorted(needs - set(shared)):
            against = {"mu_1": "[0, 0]", "mu_2": "[1, 2]"} if "means" in needs else example
            why += " Here the {free} may differ."
            fixed.option(text, claim, why=why, against=against, free=listed(free))
        else:
            fixed.option(text, claim, why=why + " Here they share the {shared}.")
    q.hints(
        "Which feature of a contour does each of the three parts control?",
        "To refute a statement, change a part that is not shared and keep the rest.",
    )
    q.step(
        "det(Sigma_1) = {volume1}^2",
        why="Orientation and shape leave the determinant alone, so the volume parameter sets the "
        "area.",
    )
    q.step(
        "Sigma_1*{orientation1} = {volume1}*{orientation1}*{shape1}",
        why="The columns of the orientation are eigenvectors, so they are the axes. The "
        "eigenvalues are the entries of ${volume1}*{shape1}$, so the shape sets their ratio. The "
        "same goes for $Sigma_2$.",
    )
    q.conclude(
        "The contours have the same {same}. They may differ in {free}.{caveat}",
        caveat="" if "orientation" in shared else CAVEAT,
        same=listed([EFFECTS[part] for part in shared]),
        free=listed([*(EFFECTS[part] for part in PARTS if part not in shared), "position"]),
    )

"""Say why two covariances with the same principal axes differ, and give a third."""

from exactcov.author import Ellipse, Sheet, family, fraction, must_be_covariance, pin

# What multiplies the two eigenvalues: another volume, another shape, or both.
CHANGES = [(2, 2), (2, fraction(1, 2)), (2, 1)]
REASONS = {
    "They differ in volume, though their shapes agree.": "all(not({volumes}), {shapes})",
    "They differ in shape, though their volumes agree.": "all({volumes}, not({shapes}))",
    "They differ in their volumes and in their shapes.": "all(not({volumes}), not({shapes}))",
    "They differ only in the signs of the eigenvectors.": "all({volumes}, {shapes})",
}


@pin("geometry question 5", spectrum=(3, 2), direction=(1, 1), change=CHANGES[2])
@family(
    "The same axes, another matrix",
    topic="geometry",
    level="medium",
    version=1,
    spectrum=[(large, small) for small in (2, 4, 6) for large in range(small + 1, 11)],
    direction=[(1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2)],
    change=CHANGES,
)
def same_axes_other_matrix(
    q: Sheet, spectrum: tuple[int, int], direction: tuple[int, int], change: tuple[int, fraction]
) -> None:
    large, small = (t * (direction[0] ** 2 + direction[1] ** 2) for t in spectrum)
    first = Ellipse(large, small, direction)
    second = Ellipse(change[0] * large, change[1] * small, direction)
    q.given(
        "Two components have $Sigma_1 = {M}$ and $Sigma_2 = {N}$. They have equal orientations: "
        "the principal axes of both lie along $v = {v}$ and $w = {w}$.",
        M=first.covariance,
        N=second.covariance,
        v=first.axes[0],
        w=first.axes[1],
    )

    reason = q.ask_choice("reason", "Why does that not make the covariance matrices equal?")
    q.let(volumes="det(Sigma_1) = det(Sigma_2)", shapes="same_shape(Sigma_1, Sigma_2)")
    q.let(s=[first.large, first.small], t=[second.large, second.small])
    volumes = "agree" if change[0] * change[1] == 1 else "differ"
    shapes = "agree" if change[0] == change[1] else "differ"
    for text, claim in REASONS.items():
        reason.option(
            text, claim, why="The volumes " + volumes + ", and the shapes " + shapes + "."
        )
    q.hints(
        "Orientation is one part of three. Compare the other two.",
        "Multiply $v$ and $w$ by each matrix to find its eigenvalues.",
    )
    q.step(
        "eigenvalues(Sigma_1) = {s}",
        why="The axes are eigenvectors: $Sigma_1*v = {s[1]}*v$ and $Sigma_1*w = {s[2]}*w$.",
    )
    q.step(
        "eigenvalues(Sigma_2) = {t}",
        why="Likewise $Sigma_2*v = {t[1]}*v$ and $Sigma_2*w = {t[2]}*w$.",
    )
    q.explain(
        "The products of the eigenvalues, ${s[1]*s[2]}$ and ${t[1]*t[2]}$, decide the volumes. "
        "Their ratios, ${s[1]/s[2]}$ and ${t[1]/t[2]}$, decide the shapes."
    )

    q.ask_example(
        "Sigma_3",
        "Give a covariance $Sigma_3$, not a multiple of $I(2)$, with the same principal axes and "
        "a shape that neither of them has.",
        name="example",
        marks=2,
    )
    must_be_covariance(q, "Sigma_3")
    q.must("not(is_spherical(Sigma_3))", "That is a multiple of $I(2)$.", miss="I(2)")
    q.must(
        "same_axes(Sigma_3, Sigma_1)",
        "$v$ and $w$ are not eigenvectors of your matrix.",
        miss="diag(2, 1)",
    )
    q.must(
        "not(any(same_shape(Sigma_3, Sigma_1), same_shape(Sigma_3, Sigma_2)))",
        "Its eigenvalues are in the same ratio as those of $Sigma_1$ or $Sigma_2$.",
        miss="3*Sigma_2",
    )
    q.hints(
        "Keep the eigenvectors, and change the ratio of the eigenvalues.",
        "What does adding a multiple of $I(2)$ do to each of them?",
    )
    q.step(
        "Sigma_3 = Sigma_1 + I(2) = {Sigma_3}",
        why="Adding $I(2)$ keeps every eigenvector, and raises each eigenvalue by 1.",
    )
    q.step(
        "axis_ratio(Sigma_3)^2 = {(s[1] + 1)/(s[2] + 1)} < {s[1]/s[2]} = axis_ratio(Sigma_1)^2",
        why="So it is rounder than $Sigma_1$, and $Sigma_2$ is no rounder than $Sigma_1$.",
    )
    q.picture("Sigma_1", "Sigma_2", "Sigma_3")
    q.conclude(
        "Orientation says only where the axes point. How long they are is set by the volume and "
        "the shape, and the matrices differ as soon as either of those does."
    )

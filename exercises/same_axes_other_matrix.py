"""Give a different covariance with the same principal axes, and say why one exists."""

from exactcov.author import Sheet, family, matrix, pin


@pin("geometry question 5", a=3, b=3, c=1)
@family(
    "The same axes, another matrix",
    topic="geometry",
    level="medium",
    version=1,
    a=range(1, 10),
    b=range(1, 10),
    c=[-3, -2, -1, 1, 2, 3],
)
def same_axes_other_matrix(q: Sheet, a: int, b: int, c: int) -> None:
    q.require(a * b > c * c)
    q.given("A component has covariance $Sigma_1 = {M}$.", M=matrix([[a, c], [c, b]]))

    q.ask_example(
        "Sigma_2",
        "Give a different covariance matrix $Sigma_2$, not a multiple of $I(2)$, "
        "with the same principal axes.",
        name="example",
    )
    q.must(
        "is_covariance(Sigma_2)",
        "A covariance must be symmetric and positive definite.",
        miss="-Sigma_1",
    )
    q.must("not(is_spherical(Sigma_2))", "A circle has no axes of its own.", miss="I(2)")
    q.must(
        "same_axes(Sigma_2, Sigma_1)",
        "Its eigenvectors are not those of $Sigma_1$.",
        miss="diag(2, 1)",
    )
    q.must("Sigma_2 != Sigma_1", "That is $Sigma_1$ itself.", miss="Sigma_1")
    q.hints("Keep $D$, and change $lambda$ or $A$.", "What happens to eigenvectors if you scale?")
    q.step(
        "Sigma_2 = Sigma_1 + I(2) = {Sigma_2}",
        why="Adding $I(2)$ raises each eigenvalue by 1 and keeps every eigenvector. "
        "A positive multiple of $Sigma_1$ would also do.",
    )
    q.step(
        "Sigma_1*Sigma_2 = Sigma_2*Sigma_1 = {Sigma_1*Sigma_2}",
        why="The two commute, as covariances do exactly when they share their axes.",
    )
    q.picture("Sigma_1", "Sigma_2")

    reason = q.ask_choice("reason", "Why does equal orientation not force equal covariances?")
    reason.option(
        "The variances along the axes can still differ.",
        "eigenvalues(Sigma_2) != eigenvalues(Sigma_1)",
        why="The example has the same $D$, with other eigenvalues.",
    )
    reason.option(
        "It does force them, once they are rescaled.",
        "proportional(Sigma_1, Sigma_2)",
        why="The example is no multiple of $Sigma_1$: the shape can differ too.",
    )
    reason.option(
        "It fixes the determinant and nothing more.",
        "det(Sigma_1) = det(Sigma_2)",
        why="The example has $det(Sigma_2) != det(Sigma_1)$.",
    )
    reason.option(
        "It fixes the ratios of the axes and nothing more.",
        "same_shape(Sigma_1, Sigma_2)",
        why="The example is rounder than $Sigma_1$.",
    )
    q.hints("Name the three parts of a covariance.", "Which of them does orientation leave free?")
    q.conclude(
        "Orientation says only where the axes point. How long they are is set by the volume and "
        "the shape, and either may differ."
    )

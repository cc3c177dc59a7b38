"""Give a covariance with the volume of another but a different shape."""

from exactcov.author import Sheet, family, matrix, pin


@pin("geometry question 3", a=4, b=1, c=0)
@family(
    "Equal volume, another shape",
    topic="geometry",
    level="medium",
    version=1,
    a=range(1, 11),
    b=range(1, 11),
    c=range(-2, 3),
)
def equal_volume_other_shape(q: Sheet, a: int, b: int, c: int) -> None:
    determinant = a * b - c * c
    q.require(determinant > 1)
    # Another trace with the same determinant is another shape.
    t = next(t for t in (1, 2, 3) if t * t + determinant != t * (a + b) and t * t != determinant)
    q.given("A component has covariance $Sigma_1 = {M}$.", M=matrix([[a, c], [c, b]]))

    q.ask_example(
        "Sigma_2",
        "Give a covariance matrix $Sigma_2$ with the same volume and a different shape.",
        name="example",
        style="diag",
        marks=2,
    )
    q.must(
        "is_covariance(Sigma_2)",
        "A covariance must be symmetric and positive definite.",
        miss="-Sigma_1",
    )
    q.must(
        "det(Sigma_2) = det(Sigma_1)",
        "Equal volumes need equal determinants, and yours is ${det(Sigma_2)}$.",
        miss="I(2)",
    )
    q.must(
        "not(same_shape(Sigma_2, Sigma_1))",
        "That has the same eigenvalues, and so the same shape: at most the axes have turned.",
        miss="[[Sigma_1[2,2], -Sigma_1[1,2]], [-Sigma_1[1,2], Sigma_1[1,1]]]",
    )
    q.hints(
        "Which number must stay the same?",
        "Try a diagonal matrix with the same determinant and another trace.",
    )
    q.step(
        "det(Sigma_1) = {a}*{b} - {c}^2 = {det(Sigma_1)}",
        why="Equal volume means an equal determinant.",
    )
    q.step(
        "Sigma_2 = diag({det(Sigma_1)/t}, {t})",
        why="Choose two positive variances with that product.",
        t=t,
    )
    q.step(
        "tr(Sigma_2) = {tr(Sigma_2)} != {tr(Sigma_1)} = tr(Sigma_1)",
        why="The eigenvalues have another sum, so the shape differs.",
    )
    q.picture("Sigma_1", "Sigma_2")
    q.conclude("Volume fixes the product of the eigenvalues, and leaves their ratio free.")

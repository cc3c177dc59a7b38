"""Give a covariance with the volume of another but a different shape."""

from exactcov.author import (
    Sheet,
    decomposing,
    family,
    matrix,
    must_be_covariance,
    pin,
    sqrt,
)


@pin("geometry question 3", a=4, b=1, cov=0)
@family(
    "Equal volume, another shape",
    topic="geometry",
    level="medium",
    version=1,
    a=range(2, 10),
    b=range(2, 10),
    cov=range(-3, 4),
)
def equal_volume_other_shape(q: Sheet, a: int, b: int, cov: int) -> None:
    q.require(a * b > cov * cov + 1)
    Sigma_1 = matrix([[a, cov], [cov, b]])
    q.given("A component has covariance $Sigma_1 = {M}$.", M=Sigma_1)

    decomposing.ask_volume(q, "lambda_1", of="Sigma_1", key=sqrt(a * b - cov * cov), name="volume1")

    q.ask_example(
        "Sigma_2",
        "Can a covariance have the same volume but a different shape? Settle the question with a "
        "{2} × {2} example $Sigma_2$.",
        name="example",
        marks=2,
    )
    must_be_covariance(q, "Sigma_2")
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
        "Keep the product of the eigenvalues, and change their sum, which is the trace.",
    )
    stretched = "[[2*{a}, {cov}], [{cov}, {b}/2]]" if a >= b else "[[{a}/2, {cov}], [{cov}, 2*{b}]]"
    q.step(
        "Sigma_2 = " + stretched + " = {Sigma_2}",
        why="Double one variance and halve the other. Their product stays, so "
        "$det(Sigma_2) = det(Sigma_1)$ and the volume is the same.",
    )
    q.step(
        "tr(Sigma_2) = {tr(Sigma_2)} > {tr(Sigma_1)} = tr(Sigma_1)",
        why="The eigenvalues have the same product but a larger sum, so they lie further apart.",
    )
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "Yes. Volume fixes the product of the eigenvalues and leaves their ratio free, so a longer "
        "and thinner contour can enclose the same area."
    )

"""Build a covariance from a volume, a shape and an angle."""

from exactcov.author import (
    Sheet,
    decomposing,
    diag,
    family,
    gaussian,
    pin,
    spectra,
    sqrt,
)


@pin("geometry example 3", spectrum=(4, 1), angle=45)
@family(
    "Compose a covariance",
    topic="geometry",
    level="medium",
    version=1,
    spectrum=spectra(64),
    angle=[30, 45, 60, 120, 135, 150],
)
def compose_covariance(q: Sheet, spectrum: tuple[int, int], angle: int) -> None:
    Sigma_1, volume = diag(*spectrum), sqrt(spectrum[0] * spectrum[1])
    q.given(
        "One component has $Sigma_1 = {M:diag}$. A second has the same volume and shape, but its "
        "axes are turned anticlockwise through $theta = {angle}°$.",
        M=Sigma_1,
    )

    decomposing.ask_volume(q, "lambda_1", of="Sigma_1", key=volume, name="volume1")

    q.ask(
        "A",
        "Find the shape matrix $A$ that they share, with the larger entry first.",
        means="A = shape(Sigma_1)",
        key=Sigma_1 / volume,
        name="shape",
        style="diag",
    )
    q.hints("A shape has determinant 1.", "Divide the variances by the volume parameter.")
    q.step(
        "A = Sigma_1/lambda_1 = {A:diag}",
        why="$Sigma_1$ is diagonal, so its orientation is $I(2)$ and $Sigma_1 = lambda_1*A$.",
    )
    q.slip("not-normalised", "Sigma_1", "Divide the variances by the volume parameter.")

    q.ask(
        "Sigma_2",
        "Find the covariance matrix $Sigma_2$ of the second component.",
        means="Sigma_2*rotation(theta) = rotation(theta)*Sigma_1",
        key=gaussian.compose(volume, Sigma_1 / volume, angle=angle),
        name="covariance",
        marks=2,
    )
    q.hints(
        "Only the orientation is new. Where does the turn take each coordinate axis?",
        "Put the turned axes in the columns of $D$, and multiply out $lambda_1*D*A*D^T$.",
    )
    q.step(
        "D = [[cos(theta), -sin(theta)], [sin(theta), cos(theta)]] = {rotation(theta)}",
        why="The columns of the second orientation $D$ are the turned coordinate axes.",
    )
    q.step(
        "Sigma_2 = lambda_1*D*A*D^T = {D*Sigma_1}*{D^T} = {Sigma_2}",
        why="Scale the columns of $D$ by the eigenvalues in $lambda_1*A$, then multiply by $D^T$.",
    )
    q.step(
        "det(Sigma_2) = {Sigma_2[1,1]*Sigma_2[2,2]} - {Sigma_2[1,2]^2} = {det(Sigma_1)}",
        why="As a check, the turn has kept the determinant, and so the volume.",
    )
    q.slip(
        "clockwise",
        "rotation(theta)^T*Sigma_1*rotation(theta)",
        "That turns the axes clockwise: the transpose belongs on the right.",
    )
    q.slip("no-volume", "Sigma_2/lambda_1", "That is $D*A*D^T$. Multiply by the volume parameter.")
    q.slip("one-sided", "rotation(theta)*Sigma_1", "Multiply by $D^T$ on the right as well.")
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "Every entry has changed, yet both ellipses are equally long and wide, and enclose the "
        "same area. Only the orientation varies."
    )

"""Build a covariance from a volume, a shape and an angle."""

from exactcov.author import Sheet, diag, family, fraction, gaussian, pin


@pin("geometry example 3", volume=2, stretch=fraction(2), angle=45)
@family(
    "Compose a covariance",
    topic="geometry",
    level="medium",
    version=1,
    volume=range(2, 13),
    stretch=[fraction(3, 2), *map(fraction, range(2, 7))],
    angle=[30, 45, 60, 120, 135, 150],
)
def compose_covariance(q: Sheet, volume: int, stretch: fraction, angle: int) -> None:
    A = diag(stretch, 1 / stretch)
    q.given(
        "One component has $Sigma_1 = {M:diag}$. A second has the same volume and shape, but its "
        "axes are turned anticlockwise through $theta = {angle}°$.",
        M=volume * A,
    )

    q.ask(
        "lambda",
        "Find the volume $lambda$ of the second component.",
        means="lambda = volume(rotation(theta)*Sigma_1*rotation(theta)^T)",
        key=volume,
        name="volume",
    )
    q.hints("Does turning an ellipse change its area?", "Use the determinant of $Sigma_1$.")
    q.step(
        "lambda = sqrt(det(Sigma_1)) = sqrt({Sigma_1[1,1]}*{Sigma_1[2,2]}) = {lambda}",
        why="A rotation keeps the eigenvalues, so the volume is that of $Sigma_1$.",
    )
    q.slip("no-root", "det(Sigma_1)", "That is the determinant. Take its square root.")

    q.ask(
        "Sigma_2",
        "Find its covariance matrix $Sigma_2$.",
        means="Sigma_2*rotation(theta) = rotation(theta)*Sigma_1",
        key=gaussian.compose(volume, A, angle=angle),
        name="covariance",
        marks=2,
    )
    q.hints(
        "The columns of $D$ are the turned axes.",
        "Multiply out $lambda*D*A*D^T$, where $lambda*A$ is $Sigma_1$.",
    )
    q.step("A = Sigma_1/lambda = {A:diag}", why="The shape is shared too.", A=A)
    q.step(
        "D = [[cos(theta), -sin(theta)], [sin(theta), cos(theta)]] = {rotation(theta)}",
        why="The columns of the orientation are the turned axes.",
    )
    q.step(
        "Sigma_2 = lambda*D*A*D^T = {D*Sigma_1}*{D^T} = {Sigma_2}",
        why="Scale the columns of $D$ by the eigenvalues, then multiply by $D^T$.",
    )
    q.slip(
        "clockwise",
        "rotation(theta)^T*Sigma_1*rotation(theta)",
        "That turns the axes clockwise: the transpose belongs on the right.",
    )
    q.slip("no-volume", "Sigma_2/lambda", "That is $D*A*D^T$. Multiply by the volume.")
    q.picture("Sigma_1", "Sigma_2")
    q.conclude(
        "The entries differ, yet $det(Sigma_2) = det(Sigma_1)$ and the axes are as long as before. "
        "Only the orientation varies."
    )

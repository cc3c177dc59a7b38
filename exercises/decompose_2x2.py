"""Split a 2 x 2 covariance with tilted axes into its volume, shape and orientation."""

from exactcov.author import (
    Ellipse,
    Sheet,
    decomposing,
    family,
    gaussian,
    spectra,
    sqrt,
    whole_ellipses,
)

# The last two lie at 30 and 60 degrees.
DIRECTIONS = [(1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (sqrt(3), 1), (1, sqrt(3))]


@family(
    "Decompose a 2 × 2 covariance",
    topic="geometry",
    level="medium",
    version=1,
    ellipse=whole_ellipses(spectra(36, radicands=(1, 2, 3, 5)), DIRECTIONS),
)
def decompose_2x2(q: Sheet, ellipse: Ellipse) -> None:
    Sigma, axes = ellipse.covariance, ellipse.axes
    parts = gaussian.decompose(Sigma)
    q.given("Write $Sigma = {M}$ as $lambda*D*A*D^T$.", M=Sigma)

    decomposing.ask_volume(q, "lambda", of="Sigma", key=parts.volume)

    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=parts.shape)
    decomposing.eigenvalues(q, "Sigma")
    decomposing.shape(q, "A", eigenvalues=parts.eigenvalues, volume="lambda")

    D = decomposing.unit_columns(axes)
    decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=D)
    decomposing.slope(q, "m", of="Sigma")
    decomposing.short_axis(q, "Sigma", axes)
    decomposing.orientation(q, "D", axes=axes, of="Sigma", volume="lambda", shape="A")
    q.picture("Sigma")
    q.conclude(
        "The contours are ellipses, ${axis_ratio(Sigma)}$ times as long as they are wide, whose "
        "long axis makes an angle of about ${atan(m)*180/pi:2}°$ with the first coordinate axis."
    )

"""Split a 2 x 2 covariance with tilted axes into its volume, shape and orientation."""

from exactcov.author import (
    Ellipse,
    Sheet,
    ask_volume,
    asking_orientation,
    asking_shape,
    family,
    gaussian,
    show_eigenvalues,
    show_slope,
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
    Sigma, (v, w) = ellipse.covariance, ellipse.axes
    parts = gaussian.decompose(Sigma)
    q.given("Write $Sigma = {M}$ as $lambda*D*A*D^T$.", M=Sigma)

    ask_volume(q, Sigma, parts.volume)
    with asking_shape(q, parts.eigenvalues, parts.shape):
        show_eigenvalues(q, Sigma)
    with asking_orientation(q, [v, w]):
        show_slope(q, ellipse)
        q.step(
            "Sigma*{w} = {t}*{w}",
            why="So the long axis lies along ${v}$. The short axis is perpendicular to it, and "
            "belongs to the other eigenvalue.",
            v=v,
            w=w,
            t=ellipse.small,
        )
    q.picture("Sigma")
    q.conclude(
        "The contours are ellipses, ${axis_ratio(Sigma)}$ times as long as they are wide, whose "
        "long axis makes an angle of about ${atan(m)*180/pi:2}°$ with the first coordinate axis."
    )

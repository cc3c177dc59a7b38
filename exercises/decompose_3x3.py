"""Decompose a 3 x 3 covariance, given the direction of one of its axes."""

from itertools import permutations
from math import lcm

from exactcov.author import (
    Sheet,
    along,
    decomposing,
    family,
    fraction,
    gaussian,
    matrix,
)

FRAMES = [
    [(1, 1, 0), (1, -1, 0), (0, 0, 1)],
    [(2, 1, 0), (-1, 2, 0), (0, 0, 1)],
    [(1, 1, 1), (1, -1, 0), (1, 1, -2)],
    [(1, 1, -1), (1, -1, 0), (1, 1, 2)],
    [(1, 2, 2), (2, 1, -2), (2, -2, 1)],
]
# Each has a whole cube root of its product.
SPECTRA = [(4, 2, 1), (9, 3, 1), (8, 1, 1), (8, 8, 1), (9, 6, 4), (9, 8, 3), (12, 9, 2), (16, 4, 1)]


@family(
    "Decompose a 3 × 3 covariance",
    topic="geometry",
    level="hard",
    version=1,
    frame=[order for frame in FRAMES for order in permutations(frame)],
    spectrum=SPECTRA,
    shift=range(3),
)
def decompose_3x3(
    q: Sheet, frame: tuple[tuple[int, ...], ...], spectrum: tuple[int, ...], shift: int
) -> None:
    axes = [matrix(v[shift:] + v[:shift]) for v in frame]
    scale = lcm(*(int(x.q) for x in along(axes, spectrum).entries() if isinstance(x, fraction)))
    t = [scale * eigenvalue for eigenvalue in spectrum]
    Sigma = along(axes, t)
    q.require(t[0] <= 36 and any(Sigma[i, j] != 0 for i, j in [(0, 1), (0, 2), (1, 2)]))
    parts = gaussian.decompose(Sigma)
    i, j = (place for place in range(3) if place != shift)
    q.let(v=axes[i], t_u=t[shift], t_v=t[i], t_w=t[j])
    q.given(
        "Write $Sigma = {M}$ as $lambda*D*A*D^T$. One of its principal axes lies along $u = {u}$.",
        M=Sigma,
        u=axes[shift],
    )

    decomposing.ask_volume(q, "lambda", of="Sigma", key=parts.volume)

    decomposing.ask_shape(q, "A", of="Sigma", volume="lambda", key=parts.shape)
    q.step("Sigma*u = {Sigma*u} = {t_u}*u", why="The given axis yields one eigenvalue, {t_u}.")
    q.step(
        "eigenvalues(Sigma) = {eigenvalues(Sigma)}",
        why="The other two add up to $tr(Sigma) - {t_u} = {t_v + t_w}$ and multiply to "
        "$det(Sigma)/{t_u} = {t_v*t_w}$, so they are {t_v} and {t_w}.",
    )
    decomposing.shape(q, "A", eigenvalues=parts.eigenvalues, volume="lambda")

    D = decomposing.unit_columns(axes)
    decomposing.ask_orientation(q, "D", of="Sigma", volume="lambda", shape="A", key=D)
    q.step(
        "(Sigma - {t_v}*I(3))*{v} = {Sigma - t_v*I(3)}*{v} = [0, 0, 0]",
        why="For the eigenvalue {t_v}, find a vector perpendicular to $u$ that "
        "$Sigma - {t_v}*I(3)$ sends to zero.",
    )
    why = "The third axis is perpendicular to the other two."
    decomposing.eigenvector(q, "Sigma", axes[j], t[j], why=why)
    decomposing.orientation(q, "D", axes=axes, of="Sigma", volume="lambda", shape="A")
    if len(set(spectrum)) < 3:
        q.conclude(
            "Two eigenvalues are equal, so the contours are round in the plane of their axes, and "
            "any perpendicular pair in that plane would serve in $D$."
        )
    else:
        q.let(long=axes[0], short=axes[2])
        q.tie("Sigma*{long} = eigenvalues(Sigma)[1]*{long}")
        q.tie("Sigma*{short} = eigenvalues(Sigma)[3]*{short}")
        q.conclude(
            "The contours are ellipsoids, longest along ${long}$ and shortest along ${short}$, "
            "with lengths in the ratio ${axis_ratio(Sigma)}$ to 1."
        )

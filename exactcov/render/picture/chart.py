"""Groups at their means, under one model or several: what is drawn, and the same in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import fmpq

from exactcov import exact
from exactcov.errors import TooLarge
from exactcov.exact import Matrix, Real
from exactcov.render.picture.rulers import Ruler
from exactcov.render.picture.scene import LARGEST, about

type Position = tuple[fmpq, ...]  # in the one or two variables that are drawn

MOST_CLUSTERS = 24
_MOST_DETAILED = 2  # panels whose every contour is put into words


@dataclass(frozen=True, slots=True)
class Cluster:
    name: str
    size: str  # such as "n = 50"
    mean: Position
    points: Sequence[Position]


@dataclass(frozen=True, slots=True)
class Panel:
    contours: Sequence[Matrix]  # level times covariance, for each cluster; none if no fit exists
    title: str = ""
    subtitle: str = ""
    score: str = ""
    is_best: bool = False
    family: str = ""  # where there are many panels, each family starts a row


@dataclass(frozen=True, slots=True)
class Chart:
    variables: Sequence[str]
    clusters: Sequence[Cluster]
    panels: Sequence[Panel]
    caption: Sequence[str]

    def extent(self, axis: int) -> tuple[fmpq, fmpq]:
        """The middle and the width of all that any panel shows of a variable."""
        values = [x[axis] for cluster in self.clusters for x in (cluster.mean, *cluster.points)]
        for panel in self.panels:
            for cluster, contour in zip(self.clusters, panel.contours, strict=False):
                values += (cluster.mean[axis] + side * reach(contour, axis) for side in (-1, 1))
        low, high = min(values), max(values)
        if not 1 / fmpq(int(LARGEST)) < high - low < int(LARGEST):
            raise TooLarge(
                f"The values of {self.variables[axis]} must span between {1 / LARGEST:g} and "
                f"{LARGEST:g} to be drawn."
            )
        return (low + high) / 2, high - low

    def sentences(self, rulers: Sequence[Ruler]) -> Iterator[str]:
        """For a reader who cannot see the panels."""
        yield f"{' against '.join(reversed(self.variables))}, by group."
        for cluster in self.clusters:
            mean = ", ".join(map(Ruler.numeral, rulers, cluster.mean))
            yield f"Group {cluster.name} ({cluster.size}) is centred near ({mean})."
        for panel in self.panels:
            if panel.title:
                yield f"{panel.title}: {'; '.join(filter(None, [panel.subtitle, panel.score]))}."
            if len(self.panels) <= _MOST_DETAILED:
                for cluster, contour in zip(self.clusters, panel.contours, strict=False):
                    yield f"The contour of group {cluster.name} {_outline(contour)}."


def _outline(contour: Matrix) -> str:
    """Semiaxes and angles would mix the units of two variables."""
    across = reach(contour, 0)
    if contour.shape == (1, 1):
        return f"reaches about {about(float(across))} to each side"
    up = reach(contour, 1)
    correlation = f"{float(rational(contour[0, 1]) / across / up):z.2f}".replace("-", "−")
    return (
        f"reaches about {about(float(across))} to each side and {about(float(up))} up and down, "
        f"with a correlation of about {correlation}"
    )


def reach(contour: Matrix, axis: int) -> fmpq:
    """From a contour's centre to its furthest point in one variable."""
    with exact.precision(64):
        return exact.enclose(contour[axis, axis], 64).sqrt().mid().fmpq()


def rational(x: Real) -> fmpq:
    """The number itself, or one that no picture can tell from it."""
    return x if isinstance(x, fmpq) else exact.accurate(x, 192).mid().fmpq()

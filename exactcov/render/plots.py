"""`plot`: the contours of any covariances, for a notebook or a file."""

from dataclasses import dataclass
from os import PathLike

from exactcov.errors import InputError
from exactcov.files import as_path, save_files
from exactcov.interop import as_number, as_symmetric
from exactcov.notation import to_text
from exactcov.render.picture import contours_svg, describe
from exactcov.stamps import stamped
from exactcov.tutor import Picture
from exactcov.writing import express


@dataclass(frozen=True, slots=True, repr=False)
class Plot:
    svg: str
    description: str

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """An earlier plot is replaced, and any other file only with `force`."""
        if as_path(path).suffix.lower() != ".svg":
            raise InputError(f"A plot is saved as SVG: give a name ending in .svg, not {path}.")
        save_files({as_path(path): self.svg}, force=force)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.description


def plot(*covariances: object, level: object = 1) -> Plot:
    """The contour x' Σ⁻¹ x = level of each 2 x 2 covariance, to scale.

    >>> plot([[1, 0], [0, 1]], level=4)
    Drawn to scale and centred at the origin. The contour of Σ is a circle of radius about 2.
    """
    formulas = {
        "Sigma" if len(covariances) == 1 else f"Sigma_{g}": to_text(
            express(as_symmetric(covariance))
        )
        for g, covariance in enumerate(covariances, 1)
    }
    picture = Picture(formulas, to_text(express(as_number(level))))
    return Plot(stamped(contours_svg(picture).encode(), ".svg", "plot").decode(), describe(picture))

"""The contour explorer: sliders in, and the engine's matrices and verdict on what is shared out."""

from dataclasses import dataclass
from math import degrees

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from exactcov import analysis, gaussian
from exactcov.exact import Matrix
from exactcov.notation import Chain, Name, to_text
from exactcov.render.picture import describe, scene_of
from exactcov.tutor import Picture
from exactcov.web.site import fragment, page
from exactcov.writing import express


@dataclass(frozen=True, slots=True)
class Slider:
    label: str
    stops: tuple[str, ...]  # evenly spaced, and such that every matrix has a short exact form
    starts: tuple[str, str]  # for each component
    unit: str = ""


SLIDERS = {
    "volume": Slider("Volume λ", ("0.5", "1", "1.5", "2", "2.5", "3", "3.5", "4"), ("2", "2")),
    "ratio": Slider("Shape: axis ratio", ("1", "1.5", "2", "2.5", "3", "3.5", "4"), ("2", "2")),
    "angle": Slider("Angle", tuple(map(str, range(-90, 91, 15))), ("0", "45"), "°"),
}
COMPONENTS = (1, 2)


def explorer(request: Request) -> Response:
    settings = _settings(request)
    return page("explorer", sliders=SLIDERS, settings=settings, pieces=_pieces(settings))


def view(request: Request) -> Response:
    return JSONResponse(_pieces(_settings(request)))


def _settings(request: Request) -> dict[str, str]:
    """The position of each slider, under names such as `angle2`."""
    settings = {}
    for name, slider in SLIDERS.items():
        for g, start in zip(COMPONENTS, slider.starts, strict=True):
            settings[f"{name}{g}"] = stop = request.query_params.get(f"{name}{g}", start)
            if stop not in slider.stops:
                raise HTTPException(400, f"{name}{g} must be one of {', '.join(slider.stops)}.")
    return settings


def _pieces(settings: dict[str, str]) -> dict[str, str]:
    """What changes when a slider moves, by the id of its place on the page."""
    covariances = [
        analysis.exact_compose(
            settings[f"volume{g}"], axis_ratio=settings[f"ratio{g}"], angle=settings[f"angle{g}"]
        )
        for g in COMPONENTS
    ]
    numbered = list(zip(COMPONENTS, covariances, strict=True))
    picture = Picture({f"Sigma_{g}": to_text(express(sigma)) for g, sigma in numbered})
    ellipses = [(c.major, c.minor, degrees(c.angle or 0)) for c in scene_of(picture).contours]
    return {
        "contours": fragment("contours", ellipses=ellipses, description=describe(picture)),
        "shared": fragment("shared", shared=analysis.shared(covariances)),
        **{f"matrices{g}": _matrices(g, sigma) for g, sigma in numbered},
    }


def _matrices(g: int, covariance: Matrix) -> str:
    parts = gaussian.decompose(covariance)
    values = {"Sigma": covariance, "A": parts.shape, "D": parts.orientation}
    formulas = [Chain((Name(f"{name}_{g}"), express(m)), ("=",)) for name, m in values.items()]
    return fragment("formulas", formulas=formulas)

"""Where the contours of a picture lie, in floats, and the same in words.

Exact arithmetic decides what kind of contour each is; floats only place it on the page.
"""

import math
import re
from dataclasses import dataclass

from exactcov.claims import value_of
from exactcov.errors import InputError, TooLarge
from exactcov.exact import Matrix, Real, decimal, is_zero, sign
from exactcov.notation import Name, to_unicode
from exactcov.render.blocks import Words, clean
from exactcov.tutor import Picture

MOST_CONTOURS = 6
MOST_POINTS = 100
LARGEST = 1e100

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Contour:
    name: str
    major: float
    minor: float
    angle: float | None  # of the major axis, in radians from the first axis; a circle has none

    def at(self, t: float) -> Point:
        """The point at eccentric anomaly `t`: 0 ends the major axis, and pi/2 the minor."""
        along, across = self.major * math.cos(t), self.minor * math.sin(t)
        cos, sin = math.cos(self.angle or 0), math.sin(self.angle or 0)
        return along * cos - across * sin, along * sin + across * cos

    def reach(self) -> Point:
        """Half the width and half the height of the box around the contour."""
        (x, y), (u, v) = self.at(0), self.at(math.pi / 2)
        return math.hypot(x, u), math.hypot(y, v)


@dataclass(frozen=True, slots=True)
class Scene:
    contours: tuple[Contour, ...]
    points: dict[str, Point]

    def window(self) -> Point:
        """Half the width and height of a view around the origin that holds everything."""
        corners = [*(contour.reach() for contour in self.contours), *self.points.values()]
        x, y = (1.12 * max(map(abs, coordinates)) for coordinates in zip(*corners, strict=True))
        return max(x, 0.9 * y), max(y, 0.5 * x)

    def tick(self) -> float:
        """The step that gives at most five a side."""
        return round_step(max(self.window()) / 5.5)

    def ticks(self, reach: float) -> list[tuple[float, str]]:
        """The ticks between `-reach` and `reach`, each with its numeral."""
        step = self.tick()
        last = math.floor(reach / step)
        return [(k * step, f"{k * step:g}".replace("-", "−")) for k in range(-last, last + 1)]


def round_step(least: float) -> float:
    """The next step of 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** math.floor(math.log10(least))
    return next(step * unit for step in (1, 2, 5, 10) if step * unit >= least)


def scene_of(picture: Picture) -> Scene:
    if not picture.covariances:
        raise InputError("A picture needs at least one covariance matrix.")
    if len(picture.covariances) > MOST_CONTOURS or len(picture.points) > MOST_POINTS:
        raise TooLarge(
            f"A picture holds at most {MOST_CONTOURS} contours and {MOST_POINTS} points."
        )
    level = value_of(picture.level)
    if isinstance(level, Matrix) or sign(level) <= 0:
        raise InputError("The level of a contour must be a positive number.")
    return Scene(
        tuple(_contour(clean(name), text, level) for name, text in picture.covariances.items()),
        {clean(name): _point(clean(name), text) for name, text in picture.points.items()},
    )


def _contour(name: str, formula: str, level: Real) -> Contour:
    sigma = value_of(formula)
    if not isinstance(sigma, Matrix) or sigma.shape != (2, 2):
        raise InputError(f"Only 2 x 2 covariances can be drawn, and {name} is not 2 x 2.")
    if not (sigma.is_symmetric() and sigma.is_positive_definite()):
        raise InputError(f"{name} has no contour: it is not symmetric and positive definite.")
    return unit_contour(name, sigma * level)


def unit_contour(name: str, sigma: Matrix) -> Contour:
    """The contour at level 1 of a positive definite matrix."""
    spread, lean = (sigma[0, 0] - sigma[1, 1]) / 2, sigma[0, 1]
    x, y, mean = _float(spread), _float(lean), _float(sigma.trace() / 2)
    larger = mean + math.hypot(x, y)
    if larger < 1 / LARGEST:
        raise TooLarge(f"The contour of {name} is too small to draw.")
    # The smaller eigenvalue comes from the exact determinant, where nothing cancels.
    smaller = _float(sigma.det() / sigma.trace()) * 2 * mean / larger
    angle = None if is_zero(spread) and is_zero(lean) else math.atan2(y, x) / 2
    return Contour(name, math.sqrt(larger), math.sqrt(smaller), angle)


def _point(name: str, formula: str) -> Point:
    point = value_of(formula)
    if not isinstance(point, Matrix) or point.shape not in ((2, 1), (1, 2)):
        raise InputError(f"The point {name} needs two coordinates.")
    x, y = (_float(entry) for row in point.rows for entry in row)
    return x, y


def _float(value: Real) -> float:
    rough = float(decimal(value, 15))
    if abs(rough) > LARGEST:
        raise TooLarge(f"A value above {LARGEST:g} is too large to draw.")
    return rough


def label(name: str) -> Words | Name:
    """A name such as `Sigma_1` is a symbol; anything else is words."""
    return Name(name) if re.fullmatch(r"[A-Za-z]+(_[A-Za-z0-9]+)?", name) else Words(name)


def plain(span: Words | Name) -> str:
    return span.text if isinstance(span, Words) else to_unicode(span)


def caption(picture: Picture) -> tuple[Words | Name, ...]:
    """What a reader could measure in the picture, and nothing that follows from it."""
    scene = scene_of(picture)
    spans: list[Words | Name] = [Words("Drawn to scale and centred at the origin.")]
    for contour in scene.contours:
        spans += Words(" The contour of "), label(contour.name), Words(f" is {_figure(contour)}.")
    for name, (x, y) in scene.points.items():
        spans += Words(" The point "), label(name), Words(f" is near ({about(x)}, {about(y)}).")
    return tuple(spans)


def describe(picture: Picture) -> str:
    """The text alternative of a picture.

    >>> print(describe(Picture({"A": "[[5/2, 3/2], [3/2, 5/2]]"})))  # doctest: +ELLIPSIS
    Drawn ... semiaxes of about 2 and 1, the longer one rising to the right at about 45 degrees.
    """
    return "".join(map(plain, caption(picture)))


def _figure(contour: Contour) -> str:
    if contour.angle is None:
        return f"a circle of radius about {about(contour.major)}"
    degrees = round(math.degrees(contour.angle))
    if degrees % 90 == 0:
        direction = "vertical" if degrees else "horizontal"
    else:
        slope = "rising" if degrees > 0 else "falling"
        direction = f"{slope} to the right at about {abs(degrees)} degrees"
    return (
        f"an ellipse with semiaxes of about {about(contour.major)} and {about(contour.minor)},"
        f" the longer one {direction}"
    )


def about(length: float) -> str:
    """Two digits: what a ruler gives, and too few to be marked as a rounded answer."""
    return f"{float(f'{length:.2g}'):g}"

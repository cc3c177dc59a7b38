"""A scene laid out as strokes and labels, in pixels from the top left, for SVG and TikZ alike."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from exactcov.notation import Name
from exactcov.render.blocks import Words
from exactcov.render.picture.scene import Contour, Point, Scene, label, plain


@dataclass(frozen=True, slots=True)
class Pen:
    colour: str | None  # six hex digits, or None for the ink of the page
    width: float
    dashes: tuple[float, ...] = ()
    opacity: float = 1


# Okabe and Ito's colours that show on white and on black; the dashes tell them apart in grey.
PENS = (
    Pen("0072B2", 2.2),
    Pen("D55E00", 2.2, (8, 4)),
    Pen("009E73", 2.2, (2, 3)),
    Pen("CC79A7", 2.2, (9, 3, 2, 3)),
    Pen("E69F00", 2.2, (15, 4)),
    Pen("56B4E9", 2.2, (4, 6)),
)
GRID, AXIS = Pen(None, 0.6, opacity=0.16), Pen(None, 0.8, opacity=0.55)


@dataclass(frozen=True, slots=True)
class Segment:
    start: Point
    end: Point
    pen: Pen


@dataclass(frozen=True, slots=True)
class Oval:
    centre: Point
    radii: Point
    degrees: float  # anticlockwise, as the reader sees it
    pen: Pen


@dataclass(frozen=True, slots=True)
class Dot:
    centre: Point


@dataclass(frozen=True, slots=True)
class Label:
    baseline: Point
    text: Words | Name
    anchor: Literal["start", "middle", "end"] = "start"


@dataclass(frozen=True, slots=True)
class SideLabel:
    """Words that read upwards."""

    middle: Point
    text: Words


@dataclass(frozen=True, slots=True)
class Markers:
    centres: Sequence[Point]
    corners: Sequence[Point]  # of one marker, from its centre
    colour: str | None
    opacity: float
    outlined: bool = False


type Stroke = Segment | Oval | Dot | Label
type ChartStroke = Stroke | SideLabel | Markers  # handouts have no data, so TikZ needs neither
type Graduation = tuple[float, str]  # a position in pixels, and its numeral if it has one

PLOT_WIDTH, PLOT_HEIGHT, MARGIN, LETTER = 340, 260, 12, 7.5


@dataclass(frozen=True, slots=True)
class Drawing[Mark]:
    width: int
    height: int
    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class _Frame:
    """One scale serves both axes, so a circle is drawn as a circle."""

    origin: Point
    scale: float

    def place(self, x: float, y: float) -> Point:
        return self.origin[0] + self.scale * x, self.origin[1] - self.scale * y


def drawing_of(scene: Scene) -> Drawing[Stroke]:
    x, y = scene.window()
    scale = min(PLOT_WIDTH / (2 * x), PLOT_HEIGHT / (2 * y))
    gutter = MARGIN + LETTER * max(len(text) for _, text in scene.ticks(y))
    frame = _Frame((gutter + scale * x, MARGIN + scale * y), scale)
    right, bottom = frame.place(x, -y)
    marks = [*_grid(scene, frame)]
    for row, (contour, pen) in enumerate(zip(scene.contours, PENS, strict=False)):
        left, top = right + 16, MARGIN + 10 + 22 * row
        marks += _contour(contour, pen, frame)
        marks.append(Segment((left, top), (left + 32, top), pen))
        marks.append(Label((left + 38, top + 4), label(contour.name)))
    for name, point in scene.points.items():
        u, v = frame.place(*point)
        marks += Dot((u, v)), Label((u + 6, v - 6), label(name))
    legend = 54 + LETTER * max(len(plain(label(contour.name))) for contour in scene.contours)
    return Drawing(round(right + legend + MARGIN), round(bottom + 26), tuple(marks))


def _grid(scene: Scene, frame: _Frame) -> Iterator[Stroke]:
    x, y = scene.window()
    ticks = scene.ticks(x)
    crowded = LETTER * max(len(text) for _, text in ticks) > scene.tick() * frame.scale
    across = [
        (frame.place(value, 0)[0], "" if crowded and position % 2 else text)
        for position, (value, text) in enumerate(ticks, -(len(ticks) // 2))
    ]
    up = [(frame.place(0, value)[1], text) for value, text in scene.ticks(y)]
    return grid(frame.place(-x, y), frame.place(x, -y), across, up)


def grid(
    top_left: Point, bottom_right: Point, across: Sequence[Graduation], up: Sequence[Graduation]
) -> Iterator[Stroke]:
    (left, top), (right, bottom) = top_left, bottom_right
    for u, text in across:
        yield Segment((u, top), (u, bottom + 3), AXIS if text == "0" else GRID)
        if text:
            yield Label((u, bottom + 17), Words(text, "quiet"), "middle")
    for v, text in up:
        yield Segment((left - 3, v), (right, v), AXIS if text == "0" else GRID)
        yield Label((left - 6, v + 4), Words(text, "quiet"), "end")


def _contour(contour: Contour, pen: Pen, frame: _Frame) -> Iterator[Stroke]:
    radii = frame.scale * contour.major, frame.scale * contour.minor
    yield Oval(frame.origin, radii, math.degrees(contour.angle or 0), pen)
    if contour.angle is not None:  # every diameter of a circle is a principal axis
        for t in (0, math.pi / 2):
            ends = frame.place(*contour.at(t)), frame.place(*contour.at(t + math.pi))
            yield Segment(*ends, replace(pen, width=0.9))

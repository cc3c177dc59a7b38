"""A chart laid out as strokes: panels on common scales, then a legend and a caption."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched, groupby
from textwrap import wrap

from flint import fmpq
from rich.cells import cell_len, set_cell_size

from exactcov.exact import Matrix
from exactcov.render.blocks import Style, Words, clean
from exactcov.render.picture.chart import Chart, Cluster, Panel, rational, reach
from exactcov.render.picture.drawing import (
    AXIS,
    LETTER,
    MARGIN,
    PENS,
    ChartStroke,
    Drawing,
    Label,
    Markers,
    Oval,
    Pen,
    Segment,
    SideLabel,
    grid,
)
from exactcov.render.picture.rulers import Ruler
from exactcov.render.picture.scene import Point, unit_contour
from exactcov.render.picture.svg import svg_of

_COLUMNS, _WIDE, _NARROW = 4, 400, 210
_LINE, _STRIP = 18, 34  # the height of a line of text, and of a group when there is one variable
_MOST_STRETCH = 4  # variables whose spans differ by more are taken to be in different units
_PADDING = fmpq(11, 10)


def _polygon(corners: int, degrees: float, *radii: float) -> list[Point]:
    angles = (math.radians(degrees + 360 * k / corners) for k in range(corners))
    return [
        (radii[k % len(radii)] * math.sin(angle), -radii[k % len(radii)] * math.cos(angle))
        for k, angle in enumerate(angles)
    ]


# Seven shapes and six colours, so no two groups have the same pair.
_SHAPES = (
    _polygon(8, 22.5, 1.05),
    _polygon(3, 0, 1.45),
    _polygon(4, 45, 1.2),
    _polygon(4, 0, 1.6, 1),
    _polygon(3, 180, 1.45),
    _polygon(8, 45, 1.7, 0.6),
    _polygon(10, 0, 1.6, 0.7),
)


def chart_svg(chart: Chart) -> tuple[str, str]:
    """The picture, and its text alternative."""
    rulers = _rulers(chart)
    caption = list(chart.caption)
    if len(rulers) == 2:
        is_true_to_shape = rulers[0].scale == rulers[1].scale
        caption.append(
            "Both axes have the same scale."
            if is_true_to_shape
            else "The axes have different scales, so a circle would not look round."
        )
    description = clean(" ".join([*chart.sentences(rulers), *caption]))
    return svg_of(_Layout(chart, rulers).drawing(" ".join(caption)), description), description


def _rulers(chart: Chart) -> list[Ruler]:
    width = _WIDE if len(chart.panels) <= 2 else _NARROW
    middles, spans = zip(*map(chart.extent, range(len(chart.variables))), strict=True)
    ratio = spans[-1] / spans[0]
    lengths = [width, round(width * float(min(max(ratio, fmpq(3, 5)), 1)))]
    scales = [length / (span * _PADDING) for length, span in zip(lengths, spans, strict=False)]
    if max(ratio, 1 / ratio) <= _MOST_STRETCH:
        scales = [min(scales)] * len(scales)
    names = [_shortened(name, 20 if width == _NARROW else 32) for name in chart.variables]
    across, *up = map(Ruler, names, middles, scales, lengths, [width / 10 + 6] * 2, strict=False)
    while across.numeral_width + 6 > across.spacing:
        across = replace(across, spacing=across.numeral_width + 6)
    return [across, *up]


@dataclass(frozen=True)
class _Layout:
    chart: Chart
    rulers: Sequence[Ruler]

    @property
    def size(self) -> Point:
        """Of a panel. With one variable, each group has a strip of its own."""
        across, *up = self.rulers
        return across.length, up[0].length if up else _STRIP * len(self.chart.clusters)

    def drawing(self, caption: str) -> Drawing[ChartStroke]:
        (width, height), (across, *up) = self.size, self.rulers
        gutter = 14 + max([across.numeral_width / 2, *(ruler.numeral_width for ruler in up)])
        head = 2 * _LINE + 4 if self.chart.panels[0].title else 0
        marks: list[ChartStroke] = []
        top, right = float(MARGIN), 0.0
        for row in self._rows():
            left, bottom = float(MARGIN + _LINE * len(up)), top + head + height
            marks += (SideLabel((MARGIN + 10, bottom - height / 2), Words(r.heading)) for r in up)
            for panel in row:
                marks += self._panel(panel, (left + gutter, top + head))
                left += gutter + width
            right, bottom = max(right, left), bottom + 2 * _LINE + 16
            if top == MARGIN:
                legend = self._legend((left + gutter, top + head + 10))
                marks += legend.marks
                right, bottom = max(right, legend.width), max(bottom, legend.height)
            top = bottom
        lines = wrap(clean(caption), int((right - MARGIN) / (0.88 * LETTER)))
        marks += (
            Label((MARGIN, top + _LINE * k + 8), Words(line, "quiet"))
            for k, line in enumerate(lines)
        )
        return Drawing(round(right + 2 * MARGIN), round(top + _LINE * len(lines) + 6), tuple(marks))

    def _rows(self) -> Iterator[Sequence[Panel]]:
        panels = self.chart.panels
        families = [list(family) for _, family in groupby(panels, lambda panel: panel.family)]
        for family in families if len(panels) > 2 * _COLUMNS else [panels]:
            yield from batched(family, _COLUMNS, strict=False)

    def _legend(self, corner: Point) -> Drawing[ChartStroke]:
        left, top = corner
        marks: list[ChartStroke] = []
        texts = [f"{_shortened(c.name, 32)} ({c.size})" for c in self.chart.clusters]
        for g, text in enumerate(texts):
            y = top + 22 * g
            marks += Segment((left, y), (left + 48, y), _pen(g)), _mean(g, (left + 24, y))
            marks.append(Label((left + 56, y + 4), Words(text)))
        right = left + 56 + max(map(_width, texts))
        return Drawing(round(right), round(top + 22 * len(texts)), tuple(marks))

    def _panel(self, panel: Panel, corner: Point) -> Iterator[ChartStroke]:
        (left, top), (width, height), (across, *up) = corner, self.size, self.rulers
        right, bottom = left + width, top + height
        if panel.title:
            style: Style = "strong" if panel.is_best else "quiet"
            yield Label((left, top - _LINE - 6), Words(panel.title, "strong"))
            yield Label((right, top - _LINE - 6), Words(panel.score, style), "end")
            yield Label((left, top - 7), Words(panel.subtitle, "quiet"))
        yield from grid(
            corner,
            (right, bottom),
            [(left + u, text) for u, text in across.graduations()],
            [(bottom - v, text) for ruler in up for v, text in ruler.graduations()],
        )
        yield Segment(corner, (left, bottom), AXIS)
        yield Segment((left, bottom), (right, bottom), AXIS)
        yield Label((left + width / 2, bottom + 2 * _LINE), Words(across.heading), "middle")
        yield from self._clusters(panel, (left, bottom))

    def _clusters(self, panel: Panel, origin: Point) -> Iterator[ChartStroke]:
        """Points lie under every contour, and means above them."""
        (left, bottom), (across, *up), clusters = origin, self.rulers, self.chart.clusters

        def place(x: Sequence[fmpq], g: int, lift: float) -> Point:
            height = up[0].place(x[1]) if up else _STRIP * (len(clusters) - g - lift)
            return left + across.place(x[0]), bottom - height

        count = sum(len(cluster.points) for cluster in clusters)
        crowding = min(count / across.length / 4, 1)  # a crowd fades, or it would hide the contours
        radius = (2.6 if across.length == _WIDE else 1.8) * (1 - crowding / 3)
        for g, cluster in enumerate(clusters):
            if centres := list(dict.fromkeys(place(x, g, 0.3) for x in cluster.points)):
                yield _markers(g, centres, radius, round(0.65 - 0.2 * crowding, 2))
        means = [place(cluster.mean, g, 0.65) for g, cluster in enumerate(clusters)]
        for g, contour in enumerate(panel.contours):
            yield from self._contour(clusters[g], contour, means[g], replace(_pen(g), width=1.8))
        yield from map(_mean, range(len(means)), means)

    def _contour(
        self, cluster: Cluster, contour: Matrix, centre: Point, pen: Pen
    ) -> Iterator[ChartStroke]:
        if len(self.rulers) == 1:
            (x, y), half = centre, float(reach(contour, 0) * self.rulers[0].scale)
            yield Segment((x - half, y), (x + half, y), pen)
            for end in (x - half, x + half):
                yield Segment((end, y - 5), (end, y + 5), replace(pen, dashes=()))
            return
        stretch = Matrix.diag(ruler.scale for ruler in self.rulers)
        hair = Matrix.identity(2) / 10**4  # so that no rounding leaves the thinnest without a width
        shape = unit_contour(cluster.name, stretch * contour.map(rational) * stretch + hair)
        yield Oval(centre, (shape.major, shape.minor), math.degrees(shape.angle or 0), pen)


def _pen(g: int) -> Pen:
    return PENS[g % len(PENS)]


def _markers(g: int, centres: Sequence[Point], radius: float, opacity: float) -> Markers:
    corners = [(round(radius * x, 1), round(radius * y, 1)) for x, y in _SHAPES[g % len(_SHAPES)]]
    return Markers(centres, corners, _pen(g).colour, opacity)


def _mean(g: int, centre: Point) -> Markers:
    return replace(_markers(g, [centre], 3.8, 1), outlined=True)


def _width(text: str) -> float:
    """A guess on the generous side, since the reader's browser chooses the font."""
    return LETTER * (cell_len(text) + sum(map(str.isupper, text)) / 2)


def _shortened(name: str, most: int) -> str:
    """Names that are alike often differ at their ends, so the middle goes."""
    name = clean(name)
    return name if cell_len(name) <= most else f"{set_cell_size(name, most - 9)}…{name[-8:]}"

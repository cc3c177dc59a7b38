"""A picture in characters: braille dots, or plain ASCII. A cell is twice as tall as it is wide."""

import math
from dataclasses import dataclass, field

from anyascii import anyascii
from rich.text import Text

from exactcov.render.picture.drawing import PENS
from exactcov.render.picture.scene import Point, Scene, label, plain

MOST_COLUMNS, MOST_ROWS = 49, 17
_SYMBOLS = "*o#x%&"  # one for each contour, since colour may be missing
_BRAILLE_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


@dataclass
class _Canvas:
    """Cells by column and row from the origin; `scale` is in columns per unit."""

    scale: float
    cells: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)

    def locate(self, point: Point) -> tuple[tuple[int, int], int]:
        """The cell that holds a point, and the braille dot within it."""
        column, across = divmod(math.floor(2 * self.scale * point[0] + 1), 2)
        row, down = divmod(math.floor(2 - 2 * self.scale * point[1]), 4)
        return (column, row), _BRAILLE_BITS[across][down]

    def put(self, point: Point, text: str, style: str) -> None:
        (column, row), _ = self.locate(point)
        for offset, character in enumerate(text):
            self.cells[column + offset, row] = character, style

    def dot(self, point: Point, style: str) -> None:
        cell, bit = self.locate(point)
        old = self.cells.get(cell, (" ", ""))[0]
        dots = ord(old) if "\u2800" <= old <= "\u28ff" else 0x2800
        self.cells[cell] = chr(dots | bit), style


def contours_text(scene: Scene, width: int, *, ascii: bool) -> list[Text]:
    x, y = scene.window()
    most = min((min(width - 2, MOST_COLUMNS) - 1) / (2 * x), (MOST_ROWS - 1) / y)
    canvas = _Canvas(max(math.floor(most * scene.tick()), 1) / scene.tick())  # even ticks
    columns, rows = round(canvas.scale * x), round(canvas.scale * y / 2)
    _draw_axes(canvas, scene, columns, rows, "-|+" if ascii else "─│┼")
    legend = Text()
    for contour, pen, symbol in zip(scene.contours, PENS, _SYMBOLS, strict=False):
        colour = f"#{pen.colour}"
        for step in range(360):
            point = contour.at(math.radians(step))
            if ascii or step % 45 == 20:
                canvas.put(point, symbol, colour)
            elif canvas.cells.get(canvas.locate(point)[0], " ")[0] not in _SYMBOLS:
                canvas.dot(point, colour)
        legend.append(symbol, colour).append(f" {_name(contour.name, ascii)}   ")
    for name, point in scene.points.items():
        canvas.put(point, ("@" if ascii else "•") + _name(name, ascii), "bold")
    legend.append(f"ticks every {scene.tick():g}", "dim")
    last = max(column for column, _ in canvas.cells)
    lines = [
        Text.assemble(*(canvas.cells.get((i, j), " ") for i in range(-columns, last + 1)))
        for j in range(-rows, rows + 1)
    ]
    return [*lines, legend]


def _name(name: str, ascii: bool) -> str:
    return anyascii(name) if ascii else plain(label(name))


def _draw_axes(canvas: _Canvas, scene: Scene, columns: int, rows: int, rules: str) -> None:
    horizontal, vertical, cross = list(rules)
    canvas.cells |= {(i, 0): (horizontal, "dim") for i in range(-columns, columns + 1)}
    canvas.cells |= {(0, j): (vertical, "dim") for j in range(-rows, rows + 1)}
    x, y = scene.window()
    for point in [*((u, 0.0) for u, _ in scene.ticks(x)), *((0.0, v) for v, _ in scene.ticks(y))]:
        canvas.put(point, cross, "dim")

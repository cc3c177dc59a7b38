"""A block of terminal text that can be set beside or above another."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Box:
    """Lines of equal length. The one at index `baseline` lines up with the text around it."""

    lines: tuple[str, ...]
    baseline: int = 0

    @property
    def width(self) -> int:
        return len(self.lines[0])

    @property
    def height(self) -> int:
        return len(self.lines)

    def padded(self, width: int, align: str) -> Box:
        """The box widened; `align` is `<`, `^` or `>`, as in a format."""
        return Box(tuple(f"{line:{align}{width}}" for line in self.lines), self.baseline)

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)


def line(text: str) -> Box:
    return Box((text,))


def beside(boxes: Sequence[Box]) -> Box:
    above = max(box.baseline for box in boxes)
    below = max(box.height - box.baseline for box in boxes)
    columns = []
    for box in boxes:
        blank = (" " * box.width,)
        under = below - (box.height - box.baseline)
        columns.append(blank * (above - box.baseline) + box.lines + blank * under)
    return Box(tuple(map("".join, zip(*columns, strict=True))), above)


def stack(boxes: Sequence[Box], align: str, baseline: int) -> Box:
    width = max(box.width for box in boxes)
    return Box(tuple(text for box in boxes for text in box.padded(width, align).lines), baseline)

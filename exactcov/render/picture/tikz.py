"""A picture as TikZ, so that a LaTeX handout needs no other file."""

from collections.abc import Callable

from exactcov.render.blocks import Span
from exactcov.render.picture.drawing import Dot, Label, Oval, Pen, Segment, Stroke, drawing_of
from exactcov.render.picture.scene import Point, scene_of
from exactcov.tutor import Picture

POINTS_PER_PIXEL = 0.6
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def contours_tikz(picture: Picture, lettering: Callable[[Span], str]) -> str:
    """The same drawing as the SVG; `lettering` writes a label as LaTeX."""
    marks = (_mark(mark, lettering) for mark in drawing_of(scene_of(picture)).marks)
    opening = r"\begin{tikzpicture}[x=1pt, y=1pt, inner sep=0pt, font=\footnotesize]"
    return "\n".join([opening, *marks, r"\end{tikzpicture}"])


def _mark(mark: Stroke, lettering: Callable[[Span], str]) -> str:
    match mark:
        case Segment(start, end, pen):
            return rf"\draw[{_stroke(pen)}] {_at(start)} -- {_at(end)};"
        case Oval(centre, (a, b), degrees, pen):
            return (
                rf"\draw[{_stroke(pen)}, shift={{{_at(centre)}}}, rotate={degrees:.1f}] (0, 0)"
                f" ellipse [x radius={_length(a)}, y radius={_length(b)}];"
            )
        case Dot(centre):
            return rf"\fill {_at(centre)} circle [radius=2pt];"
        case Label(baseline, text, anchor):
            return rf"\node[anchor={_ANCHORS[anchor]}] at {_at(baseline)} {{{lettering(text)}}};"


def _length(pixels: float) -> str:
    return f"{POINTS_PER_PIXEL * pixels:.2f}pt"


def _at(point: Point) -> str:
    return f"({_length(point[0])}, {_length(-point[1])})"


def _stroke(pen: Pen) -> str:
    red, green, blue = bytes.fromhex(pen.colour or "000000")
    options = [
        f"draw={{rgb,255:red,{red};green,{green};blue,{blue}}}",
        f"line width={_length(pen.width)}",
        f"opacity={pen.opacity}",
    ]
    if pen.dashes:
        runs = (f"{'off' if i % 2 else 'on'} {_length(run)}" for i, run in enumerate(pen.dashes))
        options.append(f"dash pattern={' '.join(runs)}")
    return ", ".join(options)

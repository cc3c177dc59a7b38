"""A picture as SVG, with no ids, scripts or style sheet, so that any page can hold several."""

from itertools import pairwise

from markupsafe import Markup

from exactcov.notation import Name
from exactcov.render.blocks import Words
from exactcov.render.picture.drawing import (
    ChartStroke,
    Dot,
    Drawing,
    Label,
    Markers,
    Oval,
    Pen,
    Segment,
    SideLabel,
    drawing_of,
)
from exactcov.render.picture.scene import describe, plain, scene_of
from exactcov.tutor import Picture

# The picture brings its own paper, so it is legible as an image on a dark page too.
# A page that holds it inline can restyle the classes `contours` and `paper`.
_SVG = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" class="contours" role="img" aria-label="{words}"'
    ' width="{width}" height="{height}" viewBox="0 0 {width} {height}" color="#222"'
    ' font-family="New Computer Modern, Georgia, serif" font-size="14"><desc>{words}</desc>'
    '<rect class="paper" width="{width}" height="{height}" rx="6" fill="#fff"/>{marks}</svg>'
)
_FONTS = {"quiet": ' font-size="12"', "strong": ' font-weight="bold"'}


def contours_svg(picture: Picture) -> str:
    """The contours to scale, with their principal axes, a legend and a text alternative.

    >>> contours_svg(Picture({"Sigma": "diag(4, 1)"})).count("<ellipse")
    1
    """
    return svg_of(drawing_of(scene_of(picture)), describe(picture))


def svg_of(drawing: Drawing[ChartStroke], description: str) -> str:
    marks = Markup("".join(map(_mark, drawing.marks)))
    return str(
        _SVG.format(words=description, width=drawing.width, height=drawing.height, marks=marks)
    )


def _mark(mark: ChartStroke) -> str:
    match mark:
        case Segment((x, y), (u, v), pen):
            return f'<path d="M{x:.1f} {y:.1f}L{u:.1f} {v:.1f}" {_stroke(pen)}/>'
        case Oval((x, y), (a, b), degrees, pen):
            # A radius of zero would hide the contour altogether.
            return (
                f'<ellipse rx="{max(a, 0.1):.1f}" ry="{max(b, 0.1):.1f}" fill="none" {_stroke(pen)}'
                f' transform="translate({x:.1f} {y:.1f}) rotate({-degrees:.1f})"/>'
            )
        case Dot((x, y)):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.2" fill="currentColor"/>'
        case Label((x, y), text, anchor):
            font = _FONTS.get(text.style, "") if isinstance(text, Words) else ""
            return (
                f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor"{font}>'
                f"{_lettering(text)}</text>"
            )
        case SideLabel((x, y), text):
            label = _mark(Label((0, 0), text, "middle"))
            return f'<g transform="translate({x:.1f} {y:.1f}) rotate(-90)">{label}</g>'
        case Markers():
            return _markers(mark)


def _markers(markers: Markers) -> str:
    """One path for them all, which is far shorter than an element for each."""
    across, down = markers.corners[0]
    sides = " ".join(f"{u - x:.1f} {v - y:.1f}" for (x, y), (u, v) in pairwise(markers.corners))
    path = "".join(f"M{x + across:.1f} {y + down:.1f}l{sides}z" for x, y in markers.centres)
    outline = ' stroke="currentColor" stroke-width="1.3"' if markers.outlined else ""
    return f'<path d="{path}" fill="#{markers.colour}" opacity="{markers.opacity}"{outline}/>'


def _stroke(pen: Pen) -> str:
    colour = f"#{pen.colour}" if pen.colour else "currentColor"
    dashes = f' stroke-dasharray="{" ".join(map(str, pen.dashes))}"' if pen.dashes else ""
    faint = f' stroke-opacity="{pen.opacity}"' if pen.opacity < 1 else ""
    return f'stroke="{colour}" stroke-width="{pen.width}"{dashes}{faint}'


def _lettering(text: Words | Name) -> Markup:
    if isinstance(text, Name) and "_" in text.text:
        stem, subscript = text.text.split("_")
        lowered = Markup('{}<tspan dy="3" font-size="10">{}</tspan>')
        return lowered.format(plain(Name(stem)), subscript)
    return Markup.escape(plain(text))

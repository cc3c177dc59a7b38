"""HTML with MathML: fragments for other pages, and a handout that needs no other file."""

import re
from collections.abc import Iterable
from html import unescape

from markupsafe import Markup

from exactcov.notation import to_mathml
from exactcov.render import maths_font, outline
from exactcov.render.blocks import (
    Block,
    Display,
    Handout,
    Heading,
    Item,
    Note,
    Paragraph,
    Span,
    Spans,
    Tick,
    Words,
    prose,
)
from exactcov.render.direction import has_right_to_left
from exactcov.render.picture import caption, contours_svg
from exactcov.render.templates import template
from exactcov.tutor import Picture, ProblemText

STYLE = template("blocks.css")  # for whatever is inside an element of class "exactcov"

_TICK = Markup('<span class="tick" role="img" aria-label="checked" title="checked">✓</span>')
_WORDS = {
    "plain": Markup("{}"),
    "strong": Markup("<strong>{}</strong>"),
    "quiet": Markup('<span class="quiet">{}</span>'),
    "typed": Markup("<code>{}</code>"),
}
_FORMULA = re.compile(r"<math>.*?</math>(?P<tail>[^\s<]*)")
_MATH = re.compile(r"<math\b.*?</math>")
_FIGURE = Markup('<figure>{}<figcaption aria-hidden="true">{}</figcaption></figure>')
_SHEET = Markup(
    '<section class="sheet">\n<header><h1>{}</h1>'
    "<p><span>{}</span><span>{}</span></p></header>\n{}\n</section>\n"
)


def page(title: str, handouts: Iterable[Handout]) -> bytes:
    sheets, characters = [], set[str]()
    for sheet in map(sheet_html, handouts):
        sheets.append(sheet.encode())
        characters.update(unescape("".join(_MATH.findall(sheet))))
    style = Markup(template("page.css") + STYLE + maths_font.embedded(frozenset(characters)))
    head = Markup(template("head.html")).format(title=title, style=style)
    return b"".join([head.encode(), *sheets, b"</main>\n</body>\n</html>\n"])


def sheet_html(handout: Handout) -> Markup:
    title, reader = _apart(handout.title), Markup().join(map(_apart, handout.reader))
    return _SHEET.format(title, reader, handout.summary, blocks_html(handout.blocks))


def _apart(text: str) -> str:
    return Markup("<bdi>{}</bdi>").format(text) if has_right_to_left(text) else text


def solution_html(problem: ProblemText) -> Markup:
    """The steps and answers of a verified problem, with the legend, without the prompt."""
    return blocks_html((*outline.solution(problem), outline.LEGEND))


def prose_html(text: str) -> Markup:
    """Words with formulas. One paragraph comes without a tag, so that it fits in a label.

    >>> print(prose_html("a < b"))
    a &lt; b
    """
    match prose(text):
        case [Paragraph(lines)]:
            return _lines(lines)
        case blocks:
            return blocks_html(blocks)


def picture_html(picture: Picture) -> Markup:
    return _FIGURE.format(Markup(contours_svg(picture)), _line(caption(picture)))


def blocks_html(blocks: Iterable[Block]) -> Markup:
    return Markup("\n".join(map(_block, blocks)))


def _block(block: Block) -> Markup:
    match block:
        case Heading(text, aside):
            return Markup('<h2>{} <span class="quiet">{}</span></h2>').format(text, aside)
        case Paragraph(lines):
            return Markup("<p>{}</p>").format(_lines(lines))
        case Note(line):
            return Markup('<p class="note">{}</p>').format(_line(line))
        case Display(checked=checked):
            # Browsers do not break MathML, so each link of a chain is an element of its own.
            pieces = Markup("".join(to_mathml(piece, display=True) for piece in block.pieces()))
            display = Markup('<div class="display"><div class="links">{}</div>{}</div>')
            return display.format(pieces, _TICK if checked else "")
        case Item(label, blocks):
            item = Markup('<div class="item"><span class="label">{}</span> <div>{}</div></div>')
            return item.format(label, blocks_html(blocks))
        case Picture():
            return picture_html(block)


def _lines(lines: Iterable[Spans]) -> Markup:
    return Markup("<br>".join(map(_line, lines)))


def _line(line: Spans) -> Markup:
    """A browser may break after any formula, so one is tied to the punctuation that follows."""
    return Markup(_FORMULA.sub(_tied, "".join(map(_span, line))))


def _tied(formula: re.Match[str]) -> str:
    return f'<span class="tied">{formula[0]}</span>' if formula["tail"] else formula[0]


def _span(span: Span) -> Markup:
    match span:
        case Words(text, style):
            return _WORDS[style].format(text)
        case Tick():
            return _TICK
        case _:
            return Markup(to_mathml(span))

"""HTML for an LMS: it has no style sheet of ours, and it sets LaTeX itself with MathJax."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from markupsafe import Markup, escape

from exactcov.notation import Node, read, to_latex
from exactcov.render.blocks import (
    Block,
    Display,
    Heading,
    Item,
    Note,
    Paragraph,
    Span,
    Spans,
    Tick,
    Words,
)
from exactcov.render.picture import contours_svg, describe
from exactcov.tutor import Part, Picture

TAGS = {"strong": "strong", "quiet": "em", "typed": "code"}
# What an LMS reads as a gap, a formula or a file; a word joiner makes it plain text again.
MARKUP_IN_WORDS = re.compile(r"\{(?=[0-9]*:|#)|\\(?=[()\[\]]|begin)|\$(?=\$)|\[|@(?=@)")


@dataclass
class Writer:
    """Writes blocks, and collects the files of the pictures that they refer to."""

    folder: str  # how the LMS's HTML names the place where those files go
    pictures: dict[str, bytes] = field(default_factory=dict)

    def blocks(self, blocks: Iterable[Block]) -> Markup:
        return Markup("\n").join(map(self._block, blocks))

    def _block(self, block: Block) -> Markup:
        match block:
            case Heading(text):
                return Markup("<h4>{}</h4>").format(_line((Words(text),)))
            case Paragraph(lines):
                return Markup("<p>{}</p>").format(Markup("<br>").join(map(_line, lines)))
            case Note(line):
                return Markup("<p><small>{}</small></p>").format(_line(line))
            case Display(checked=checked):
                links = Markup(" ").join(_math(link, r"\displaystyle ") for link in block.pieces())
                return indented(Markup("<p>{}{}</p>").format(links, " ✓" if checked else ""))
            case Item(label, [Paragraph([first, *lines]), *rest]):
                opening = Paragraph(((Words(label, "strong"), Words(" "), *first), *lines))
                return self._block(opening) + indented(self.blocks(rest))
            case Item(label, blocks):
                return self._block(Item(label, (Paragraph(((),)), *blocks)))
            case Picture():
                svg = contours_svg(block).encode()
                self.pictures[name := f"{sha256(svg).hexdigest()[:16]}.svg"] = svg
                image = Markup('<p><img src="{}/{}" alt="{}" style="max-width: 100%"></p>')
                return image.format(self.folder, name, describe(block))


def indented(html: Markup) -> Markup:
    return Markup('<div style="margin-left: 2em">{}</div>').format(html) if html else html


def answer_grid(part: Part, gaps: Sequence[str], columns: int) -> Markup:
    """`Sigma =` and the gaps, laid out as the matrix that they fill."""
    name = _math(read(part.symbol)) + " =" if part.symbol else Markup("")
    if len(gaps) == 1:
        return indented(Markup("<p>{} {}</p>").format(name, gaps[0]))
    cells = [Markup('<td style="padding: 0.2em">{}</td>').format(gap) for gap in gaps]
    rows = [Markup("").join(cells[i : i + columns]) for i in range(0, len(cells), columns)]
    rows[0] = Markup('<td rowspan="{}" style="vertical-align: middle">{}</td>{}').format(
        len(rows), name, rows[0]
    )
    body = Markup("").join(Markup("<tr>{}</tr>").format(row) for row in rows)
    return indented(Markup('<table role="presentation"><tbody>{}</tbody></table>').format(body))


def _line(line: Spans) -> Markup:
    return Markup("").join(map(_span, line))


def _span(span: Span) -> Markup:
    match span:
        case Words(text, style):
            plain = escape(MARKUP_IN_WORDS.sub("\\g<0>\N{WORD JOINER}", text))
            return Markup("<{0}>{1}</{0}>").format(TAGS[style], plain) if style in TAGS else plain
        case Tick():
            return Markup("✓")
        case _:
            return _math(span)


def _math(node: Node, style: str = "") -> Markup:
    """LaTeX without its optional arguments, whose square brackets Canvas takes for blanks."""
    latex = re.sub(r"(?<=\\\\)\[[^]]*\]", "", to_latex(node))
    latex = re.sub(r"\\sqrt\[([^][]*)\]", r"\\root \1 \\of ", latex)
    return escape(rf"\({style}{latex}\)")

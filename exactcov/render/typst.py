"""Typst source for a handout. All words enter it as string literals, never as markup."""

from collections.abc import Sequence
from itertools import zip_longest

from exactcov.notation import to_typst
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
)
from exactcov.render.direction import direction, has_right_to_left
from exactcov.render.picture import caption, contours_svg, describe
from exactcov.render.templates import template
from exactcov.tutor import Picture

_SURE_TO_FIT = 70  # characters of source; the widest use of them, all digits, just fills a line
_WORDS = {
    "plain": "#{};",
    "strong": "#strong({});",
    "quiet": "#box(quiet({}));",
    "typed": "#raw({});",
}


def preamble(title: str) -> str:
    return f"#set document(title: {literal(title)}, date: none)\n{template('preamble.typ')}"


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def sheet_source(handout: Handout) -> str:
    reader = " + ".join(map(_apart, handout.reader or [""]))
    heading = f"{_apart(handout.title)}, {reader}, {literal(handout.summary)}"
    return f"#sheet({heading})[\n{_blocks(handout.blocks)}\n]\n"


def _apart(text: str) -> str:
    """A box is a paragraph to itself, whose direction does not reach its neighbours."""
    if not has_right_to_left(text):
        return literal(text)
    return f"box(text(dir: {direction(text)}, {literal(text)}))"


def _blocks(blocks: Sequence[Block], label: str = "") -> str:
    """Words stay on the page of what they introduce. A label hangs from the first line."""
    sources = []
    for block, following in zip_longest(blocks, blocks[1:]):
        source = label + _block(block)
        introduces = isinstance(following, Display | Item | Picture) or (label and following)
        sticky = isinstance(block, Paragraph) and introduces
        sources.append(f"#block(sticky: true)[{source}]" if sticky else source)
        label = ""
    return "\n\n".join(sources)


def _block(block: Block) -> str:
    match block:
        case Heading(text, aside):
            return f"#problem({_apart(text)}, {literal(aside)})"
        case Paragraph(lines):
            return "#linebreak();".join(map(_line, lines))
        case Note(line):
            return f"#note[{_line(line)}]"
        case Display(checked=checked):
            first, *others = (to_typst(piece).strip() for piece in block.pieces())
            # An empty left operand gives the sign that opens a link its usual spacing.
            links = ", ".join(map(_link, [first, *(f"operand {link}" for link in others)]))
            return f"#formula({'tick' if checked else 'none'}, {links})"
        case Item(label, blocks):
            return f"#hanging[{_blocks(blocks, f'#margin-label({literal(label)});')}]"
        case Picture():
            drawing = f"{literal(contours_svg(block))}, {literal(describe(block))}"
            return f"#contours({drawing})[{_line(caption(block))}]"


def _link(source: str) -> str:
    """Measuring a link sets it twice, which a short one is spared."""
    return f"fitted(${source}$)" if len(source) > _SURE_TO_FIT else _whole(source)


def _whole(source: str) -> str:
    return f"${source}$" if source.isalnum() else f"whole(${source}$)"


def _line(line: Spans) -> str:
    return "".join(map(_span, line))


def _span(span: Span) -> str:
    match span:
        case Words(text, style):
            return _WORDS[style].format(literal(text))
        case Tick():
            return "#tick;"
        case _:
            return f"#{_whole(to_typst(span).strip())};"

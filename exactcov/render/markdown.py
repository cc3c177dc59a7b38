"""Markdown with LaTeX between dollar signs, as Jupyter, Pandoc and most editors read it."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator

from exactcov.notation import Chain, to_latex, to_unicode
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
    opened_by,
)
from exactcov.render.direction import isolated
from exactcov.render.picture import caption, contours_svg, describe
from exactcov.tutor import Picture

LONGEST_ROW = 65

# What is markup anywhere, and what would become a link by itself.
_MARKUP = re.compile(r"[\\`*_\[\]{}<>&$#|~^@]|:(?=//)|(?<=www)\.")
# Where a backslash stops a line from becoming a list, a rule or an underline.
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=:]))")
_WORDS = {"plain": "{}", "strong": "**{}**", "quiet": "*{}*"}


def page(title: str, handouts: Iterable[Handout]) -> bytes:
    return b"\n---\n\n".join(_sheet(handout).encode() for handout in handouts)


def _sheet(handout: Handout) -> str:
    byline = " · ".join(filter(None, ("".join(map(isolated, handout.reader)), handout.summary)))
    opening = f"# {_escape(isolated(handout.title))}", _line((Words(byline),))
    return "\n\n".join((*opening, *_blocks(handout.blocks))) + "\n"


def blocks_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_blocks(blocks))


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text, aside):
                yield f"## {_escape(isolated(text))} ({_escape(aside)})"
            case Paragraph(lines):
                yield "  \n".join(map(_line, lines))
            case Note(line):
                yield f"> {_line(line)}"
            case Display(checked=checked):
                yield f"$$\n{_chain(block)}" + (r" \quad \checkmark" if checked else "") + "\n$$"
            case Item(label, [Display(formula, checked=False)]):
                yield f"- {_line((Words(f'{label}: '), formula))}"
            case Item(label, inner):
                yield from _blocks(opened_by((Words(label, "strong"),), inner))
            case Picture():
                image = b64encode(contours_svg(block).encode()).decode()
                yield f"![{_escape(describe(block))}](data:image/svg+xml;base64,{image})"
                yield f"> {_line(caption(block))}"


def _chain(display: Display) -> str:
    """Viewers do not break a formula, so a long one is set in aligned rows."""
    first, *others = display.pieces()
    rows, used = [""], 0
    for piece in others:
        width = len(to_unicode(piece))
        if used and used + width > LONGEST_ROW:
            rows.append("" if isinstance(piece, Chain) else r"\qquad {}")
            used = 0
        rows[-1] += to_latex(piece)
        used += width
    if len(rows) == 1:
        return to_latex(display.node)
    aligned = " \\\\\n".join(f"&{row}" for row in rows)
    return f"\\begin{{aligned}}\n{to_latex(first)} {aligned}\n\\end{{aligned}}"


def _line(line: Spans) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", "".join(map(_span, line)).strip())


def _span(span: Span) -> str:
    match span:
        case Words(text, "typed") if "`" not in text:
            return f"`{text}`"
        case Words(text, style):
            return _WORDS.get(style, "{}").format(_escape(text))
        case Tick():
            return "✓"
        case _:
            return f"${to_latex(span).strip()}$"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)

"""One LaTeX file that pdflatex compiles with a basic TeX installation and TikZ."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from exactcov.notation import to_latex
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
from exactcov.render.fonts import INVISIBLE, Repertoire, beyond_ascii
from exactcov.render.picture import caption, contours_tikz
from exactcov.render.templates import template
from exactcov.tutor import Picture

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau"
    " upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_SYMBOLS = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split(), strict=True))
_SYMBOLS |= {"≈": "approx", "≠": "ne", "≤": "le", "≥": "ge", "→": "to", "∞": "infty"}
_ESCAPES = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    | {bracket: "{" + bracket + "}" for bracket in "[]*"}  # never the option of a command
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"`": r"\textasciigrave{}", "−": "$-$", "ʻ": "‘", "ʼ": "’"}
    | {symbol: f"$\\{command}$" for symbol, command in _SYMBOLS.items()}
)
_LIGATURE = re.compile(r"([-<>,'])(?=\1)")
# Combining accents and their commands, in the order in which TeX can stack them.
_ACCENTS = {
    "\u0302": "^",
    "\u0306": "u",
    "\u0308": '"',
    "\u0300": "`",
    "\u0301": "'",
    "\u0303": "~",
    "\u0304": "=",
    "\u0307": ".",
    "\u030c": "v",
    "\u0309": "hook",
    "\u0323": "d",
    "\u031b": "horn",
}
_WORDS = {
    "plain": "%s",
    "strong": r"\textbf{%s}",
    "quiet": r"\quiet{%s}",
    "typed": r"\typed{%s}",
    "tick": r"\tick{}",
}
_PORTABLE = _WORDS | {"quiet": r"\emph{%s}", "typed": r"\texttt{%s}", "tick": r"\(\checkmark\)"}


def _in_latin_modern(character: str) -> bool:
    """Whether LaTeX reads the character from UTF-8 in the T1 encoding."""
    return (
        "\xa0" <= character <= "ž" and character not in "ĦħĸĿŀŉŦŧ"
    ) or character in "ȘșȚț–—‘’‚“”„†•…€"


def _spelt(character: str) -> str:
    """A letter that LaTeX has no name for, such as ễ, built from its accents where it can be."""
    parts = unicodedata.normalize("NFD", character)
    letter, accents = parts[0], parts[1:]
    commands = [command for accent, command in _ACCENTS.items() if accent in accents]
    if _in_latin_modern(character) or not letter.isalpha() or len(commands) < len(accents):
        return character
    for command in commands:
        letter = f"\\{command}{{{letter}}}"
    return letter


def _escape(text: str) -> str:
    text = _LIGATURE.sub(r"\1{}", INVISIBLE.sub("", text).translate(_ESCAPES))
    return text if text.isascii() else "".join(map(_spelt, text))


def _can_set(character: str) -> bool:
    return all(c.isascii() or _in_latin_modern(c) for c in _escape(character))


_PDFLATEX = Repertoire(
    lambda text: [character for character in beyond_ascii(text) if not _can_set(character)],
    "PDF and HTML handouts can draw more scripts than pdflatex.",
)


def page(title: str, handouts: Iterable[Handout]) -> bytes:
    sheets = (_sheet(_PDFLATEX.with_legible_name(handout)).encode() for handout in handouts)
    return b"".join([template("preamble.tex").encode(), *sheets, b"\\end{document}\n"])


def fragment(blocks: Iterable[Block]) -> str:
    """For another's document, such as a notebook's, which has amssymb but none of our commands."""
    return _PDFLATEX.legible("\n\n".join(map(_portable, blocks)))


def _portable(block: Block) -> str:
    match block:
        case Heading(text, aside):
            return rf"\textbf{{{_escape(text)}}} ({_escape(aside)})"
        case Paragraph(lines):
            return "\\newline\n".join(_line(line, _PORTABLE) for line in lines)
        case Note(line):
            return _line(line, _PORTABLE)
        case Display(checked=checked):
            return rf"\[ {to_latex(block.node)}" + r" \quad \checkmark" * checked + r" \]"
        case Item(label, inner):
            return rf"\textbf{{{_escape(label)}}} " + "\n\n".join(map(_portable, inner))
        case Picture():
            return _line(caption(block), _PORTABLE)


def _sheet(handout: Handout) -> str:
    fields = handout.title, "".join(handout.reader), handout.summary
    heading = "".join(f"{{{_escape(field)}}}" for field in fields)
    return _PDFLATEX.legible(f"\n\\sheet{heading}\n\n{_blocks(handout.blocks)}\n\n")


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text, aside):
            return rf"\problem{{{_escape(text)}}}{{{_escape(aside)}}}"
        case Paragraph(lines):
            return "\\newline\n".join(map(_line, lines))
        case Note(line):
            return rf"\note{{{_line(line)}}}"
        case Display(checked=checked):
            first, *others = map(to_latex, block.pieces())
            links = "%\n  ".join([rf"\link{{{first}}}", *(rf"\link{{{{}}{x}}}" for x in others)])
            return f"\\formula{{{links}}}" + (r"{\tick}" if checked else "{}")
        case Item(label, blocks):
            return f"\\begin{{hanging}}{{{_escape(label)}}}\n{_blocks(blocks)}\n\\end{{hanging}}"
        case Picture():
            return f"\\contours{{{contours_tikz(block, _span)}}}\n{{{_line(caption(block))}}}"


def _line(line: Spans, commands: Mapping[str, str] = _WORDS) -> str:
    return "".join(_span(span, commands) for span in line)


def _span(span: Span, commands: Mapping[str, str] = _WORDS) -> str:
    match span:
        case Words(text, style):
            return commands[style] % _escape(text)
        case Tick():
            return commands["tick"]
        case _:
            latex = to_latex(span)
            return rf"\(\displaystyle {latex}\)" if r"\frac" in latex else rf"\({latex}\)"

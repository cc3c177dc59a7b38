"""Problems in a terminal, as Rich renderables that suit its width and its encoding."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from anyascii import anyascii
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.text import Text

from exactcov.notation import Grid, Node, to_terminal, to_text, to_unicode, walk
from exactcov.render import outline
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
from exactcov.render.flow import Tile, fill, word_tiles
from exactcov.render.handouts import handouts
from exactcov.render.picture import caption, scene_of
from exactcov.render.picture.braille import contours_text
from exactcov.tutor import Part, Picture, ProblemText, SetText

WIDEST, NARROWEST, INDENT = 100, 12, 4
_STYLES = {"plain": "", "strong": "bold", "quiet": "dim", "typed": "cyan"}


@dataclass(frozen=True, slots=True)
class Shown:
    """Handouts and blocks, laid out only when a console prints them."""

    contents: tuple[Handout | Block, ...]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        layout = _Layout(min(options.max_width, WIDEST), options.ascii_only)
        for row in layout.stack(self.contents):
            row.rstrip()
            yield row


def show_set(problem_set: SetText, content: outline.Content = "questions") -> Shown:
    """A set. A sheet that is nobody's shows the ids that `exactcov check --problem` takes."""
    return Shown(tuple(handouts(problem_set, content, ids=True)))


def show_statement(problem: ProblemText) -> Shown:
    return Shown(outline.statement(problem))


def show_part(part: Part) -> Shown:
    return Shown((outline.asked(part),))


def show_solution(problem: ProblemText) -> Shown:
    """The steps and answers of a verified problem, with the legend, without the prompt."""
    return Shown((*outline.solution(problem), outline.LEGEND))


def show_prose(text: str) -> Shown:
    return Shown(prose(text))


@dataclass(frozen=True, slots=True)
class _Layout:
    width: int
    ascii: bool

    @property
    def tick(self) -> str:
        return "[ok]" if self.ascii else "✓"

    def stack(self, contents: Iterable[Handout | Block]) -> list[Text]:
        """Blocks one below another. A blank row parts them, except items of one row each."""
        rows: list[Text] = []
        listing = False
        for content in contents:
            new = list(self.rows(content))
            short_item = isinstance(content, Item) and len(new) == 1
            if rows and not (listing and short_item):
                rows.append(Text())
            rows += new
            listing = short_item
        return rows

    def rows(self, content: Handout | Block) -> Iterator[Text]:
        match content:
            case Handout():
                yield from self.ruled(content.title, content.summary, "=" if self.ascii else "═")
                yield from self.stack([_reader(content), *content.blocks])
            case Heading(text, aside):
                yield from self.ruled(text, aside, "-" if self.ascii else "─")
            case Paragraph(lines):
                yield from self.lines(lines)
            case Note(line):
                yield from self.lines([line], "dim")
            case Display():
                yield from _hanging("", INDENT, self.narrowed(INDENT).display(content))
            case Item(label, blocks):
                indent = max(cell_len(label := self.spelt(label)) + 1, INDENT)
                yield from _hanging(label, indent, self.narrowed(indent).stack(blocks))
            case Picture():
                plot = contours_text(scene_of(content), self.width - INDENT, ascii=self.ascii)
                yield from _hanging("", INDENT, plot)
                yield from self.lines([caption(content)], "dim")

    def narrowed(self, indent: int) -> _Layout:
        return replace(self, width=max(self.width - indent, NARROWEST))

    def spelt(self, text: str) -> str:
        return anyascii(text) if self.ascii else text

    def ruled(self, text: str, aside: str, rule: str) -> Iterator[Text]:
        if has_right_to_left(self.spelt(text)):
            yield from self.lines([(Words(text, "strong"),)])
            text = ""
        gap = self.width - cell_len(self.spelt(f"{text}  {aside}" if text else f" {aside}"))
        rest = f"{rule * gap} {aside}" if gap > 0 else f"({aside})"
        yield from self.lines([(Words(text, "strong"), Words(" "), Words(rest, "quiet"))])

    def lines(self, lines: Iterable[Spans], style: str = "") -> Iterator[Text]:
        tiled = ([tile for span in line for tile in self.tiles(span, style)] for line in lines)
        return fill(tiled, self.width)

    def tiles(self, span: Span, style: str) -> Iterable[Tile]:
        match span:
            case Words(text, "quiet" | "typed" as kind) if cell_len(text) < NARROWEST:
                return [Tile((self.spelt(text),), style=_STYLES[kind])]  # "(2 marks)" stays whole
            case Words(text, kind):
                return word_tiles(self.spelt(text), _STYLES[kind] or style, self.width)
            case Tick():
                return [Tile((self.tick,), style="green")]
            case _ if any(isinstance(node, Grid) for node in walk(span)):
                return self.typeset(span)
            case _:
                return self.flat(span, style)

    def flat(self, node: Node, style: str = "") -> Iterable[Tile]:
        """A formula on one row, broken only if no line could hold it."""
        text = (
            to_text(node).replace("≈", "~=").replace(".(", "(") if self.ascii else to_unicode(node)
        )
        if cell_len(text) < self.width:
            return [Tile((text.strip(),), style=style)]
        return word_tiles(text, style, self.width - 1)

    def typeset(self, node: Node) -> Iterable[Tile]:
        """A formula in two dimensions, but flat if a term is too wide for that."""
        box = to_terminal(node, ascii=self.ascii, width=self.width - 1)
        return [Tile(box.lines, box.baseline)] if box.width < self.width else self.flat(node)

    def display(self, display: Display) -> list[Text]:
        """The mark stands in the right margin, where it cannot be read as part of the formula."""
        tick = Text(self.tick if display.checked else "", "green")
        tiles = list(self.narrowed(len(tick) + 1).typeset(display.node))
        rows = list(fill([tiles], self.width - len(tick) - 1))
        if display.checked:
            marked = rows[tiles[0].baseline]
            marked.pad_right(self.width - marked.cell_len - len(tick))
            marked.append(tick)
        return rows


def _reader(handout: Handout) -> Paragraph:
    """Few terminals obey marks of direction, so right-to-left words get a row of their own."""
    rows = ["".join(handout.reader)]
    if handout.student and has_right_to_left(rows[0]):
        rows = list(filter(None, (handout.student.name, handout.student.id)))
    return Paragraph(tuple((Words(row),) for row in rows))


def _hanging(label: str, indent: int, rows: list[Text]) -> Iterator[Text]:
    for position, row in enumerate(rows):
        start = "" if position else label
        yield Text.assemble((start, "bold"), " " * (indent - cell_len(start)), row)

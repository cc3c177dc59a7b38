"""The few kinds of block that every format can write, and how prose becomes them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from exactcov.notation import Chain, Node, Number, Sum, split_prose
from exactcov.tutor import Picture, Student

LONGEST_UNBROKEN_SUM = 3
_NOTHING = Number("")

type Style = Literal["plain", "strong", "quiet", "typed"]


@dataclass(frozen=True, slots=True)
class Words:
    """Text with no control characters. A writer escapes it; it is never markup."""

    text: str
    style: Style = "plain"


@dataclass(frozen=True, slots=True)
class Tick:
    """The mark of a checked formula, where the legend quotes it."""


type Span = Words | Tick | Node
type Spans = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: tuple[Spans, ...]


@dataclass(frozen=True, slots=True)
class Note:
    """Small print: instructions, or the legend."""

    line: Spans


@dataclass(frozen=True, slots=True)
class Display:
    """A formula on a line of its own."""

    node: Node
    checked: bool = False

    def pieces(self) -> list[Node]:
        """`a = b ≈ c` as `a`, `= b` and `≈ c`: a line may break between them."""
        if not isinstance(self.node, Chain):
            return _summands(self.node)
        pieces = _summands(self.node.terms[0])
        for _, relation, term in self.node.links():
            first, *others = _summands(term)
            pieces += Chain((_NOTHING, first), (relation,)), *others
        return pieces


def _summands(node: Node) -> list[Node]:
    """A long sum may also break before any term after its second."""
    if not isinstance(node, Sum) or len(node.terms) <= LONGEST_UNBROKEN_SUM:
        return [node]
    return [Sum(node.terms[:2]), *(Sum((_NOTHING, term)) for term in node.terms[2:])]


@dataclass(frozen=True, slots=True)
class Item:
    """A part or an option: blocks that hang from a label."""

    label: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    aside: str = ""


type Block = Heading | Paragraph | Note | Display | Item | Picture


@dataclass(frozen=True, slots=True)
class Handout:
    """What one reader is given. It starts a new page."""

    title: str
    student: Student | None
    summary: str
    blocks: tuple[Block, ...]

    @property
    def reader(self) -> tuple[str, ...]:
        """Whose it is, in pieces. A writer keeps each from changing the direction of the next."""
        if self.student is None:
            return ()
        name, id = self.student.name, self.student.id
        return (name, " (", id, ")") if name else (id,)


# Controls, and what UTF-8 or XML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_REORDERING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def clean(text: str) -> str:
    r"""One line of text that cannot steer a terminal.

    >>> clean("Ine\u0301s\x1b[2J")
    'Inés [2J'
    """
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", _REORDERING.sub("", text)))


def words(text: str, style: Style = "plain") -> Words:
    return Words(clean(text), style)


@lru_cache(maxsize=4096)  # a class's sheets repeat most of their sentences
def prose(text: str) -> tuple[Block, ...]:
    """Paragraphs split at blank lines; a later one that is a lone statement is displayed."""
    lines: list[list[Span]] = [[]]
    for piece in split_prose(text):
        if not isinstance(piece, str):
            lines[-1].append(piece.node)
            continue
        for position, run in enumerate(piece.replace("\r\n", "\n").split("\n")):
            if position:
                lines.append([])
            if run:
                lines[-1].append(words(run))
    paragraphs = [
        Paragraph(tuple(map(tuple, group))) for blank, group in groupby(lines, _blank) if not blank
    ]
    return *paragraphs[:1], *map(_displayed, paragraphs[1:])


def _blank(line: list[Span]) -> bool:
    return all(isinstance(span, Words) and span.text.isspace() for span in line)


def _displayed(paragraph: Paragraph) -> Block:
    match paragraph.lines:
        case [[formula]] if isinstance(formula, Chain):
            return Display(formula)
    return paragraph


def opened_by(opening: Spans, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """Run `opening` into the first paragraph."""
    match blocks:
        case [Paragraph([first, *others]), *rest]:
            return Paragraph(((*opening, Words(" "), *first), *others)), *rest
    return Paragraph((opening,)), *blocks


def closed_by(closing: Spans, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """Run `closing` on from the last paragraph."""
    match blocks:
        case [*rest, Paragraph([*others, last])]:
            return *rest, Paragraph((*others, (*last, Words(" "), *closing)))
    return *blocks, Paragraph((closing,))

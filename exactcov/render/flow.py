"""Filling the lines of a terminal with words and with formulas several rows tall."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len, chop_cells
from rich.text import Text


@dataclass(frozen=True, slots=True)
class Tile:
    """Rows of one style, of which `baseline` is level with the words beside it."""

    rows: Sequence[str]
    baseline: int = 0
    style: str = ""

    @property
    def width(self) -> int:
        return max(map(cell_len, self.rows))


SPACE = Tile((" ",))


def word_tiles(text: str, style: str, width: int) -> Iterator[Tile]:
    """Words and the spaces between them. A word wider than the page is cut."""
    for position, word in enumerate(text.split(" ")):
        if position:
            yield SPACE
        for cut, piece in enumerate(chop_cells(word, width) if word else ()):
            yield from [SPACE] * bool(cut)
            yield Tile((piece,), style=style)


def fill(lines: Iterable[Iterable[Tile]], width: int) -> Iterator[Text]:
    """Rows of text. A blank one parts two tall lines, whose brackets would otherwise merge."""
    was_tall = False
    for line in lines:
        for rows in map(_side_by_side, _broken(line, width)):
            if was_tall and len(rows) > 1:
                yield Text()
            yield from rows
            was_tall = len(rows) > 1


def _broken(tiles: Iterable[Tile], width: int) -> Iterator[list[Tile]]:
    line: list[Tile] = []
    used = 0
    for spaced, group in groupby(tiles, lambda tile: tile is SPACE):
        if spaced:
            continue
        word = list(group)
        needed = sum(tile.width for tile in word)
        if line and used + 1 + needed > width:
            yield line
            line, used = [], 0
        elif line:
            line.append(SPACE)
            used += 1
        line += word
        used += needed
    if line:
        yield line


def _side_by_side(tiles: Sequence[Tile]) -> list[Text]:
    above = max(tile.baseline for tile in tiles)
    below = max(len(tile.rows) - tile.baseline for tile in tiles)
    rows = [Text() for _ in range(above + below)]
    for tile in tiles:
        for level, row in enumerate(rows, tile.baseline - above):
            text = tile.rows[level] if 0 <= level < len(tile.rows) else ""
            row.append(text + " " * (tile.width - cell_len(text)), tile.style)
    return rows

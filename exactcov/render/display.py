"""How a problem or a set shows itself in a notebook and under print()."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from markupsafe import Markup
from rich.console import Console

from exactcov.render import html, latex, markdown, outline
from exactcov.render.blocks import Block, Handout, Heading, Note, Words
from exactcov.render.handouts import handouts, require_verified
from exactcov.render.terminal import Shown
from exactcov.tutor import ProblemText, SetText, StudentSheet

MOST_SHEETS = 3


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """Sheets, then loose blocks."""

    sheets: tuple[Handout, ...] = ()
    blocks: tuple[Block, ...] = ()

    def _repr_html_(self) -> str:
        body = Markup().join([*map(html.sheet_html, self.sheets), html.blocks_html(self.blocks)])
        return f'<style>{html.STYLE}</style><div class="exactcov">{body}</div>'

    def _repr_markdown_(self) -> str:
        return markdown.blocks_markdown(self._all_blocks())

    def _repr_latex_(self) -> str:
        return latex.fragment(self._all_blocks())

    def _all_blocks(self) -> Iterator[Block]:
        for sheet in self.sheets:
            yield Heading(sheet.title, "".join((*sheet.reader, " ", sheet.summary)).strip())
            yield from sheet.blocks
        yield from self.blocks

    def __repr__(self) -> str:
        console = Console(width=80, color_system=None, force_jupyter=False)
        with console.capture() as captured:
            console.print(Shown((*self.sheets, *self.blocks)))
        return captured.get().rstrip()


def view(shown: ProblemText | SetText, *, solved: bool) -> View:
    if isinstance(shown, ProblemText):
        if not solved:
            return View(blocks=outline.question(shown))
        require_verified(SetText(sheets=(StudentSheet(None, (shown,)),)))
        return View(blocks=(*outline.worked(shown), outline.LEGEND))
    first = replace(shown, sheets=shown.sheets[:MOST_SHEETS])
    sheets = tuple(handouts(first, "solutions" if solved else "questions"))
    if len(shown.sheets) > MOST_SHEETS:
        rest = f"These are the first {MOST_SHEETS} of {len(shown.sheets)} sheets."
        return View(sheets, (Note((Words(rest),)),))
    return View(sheets)

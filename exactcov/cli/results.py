"""How the engine's commands print a result: for a terminal, as Markdown or as JSON."""

from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import console

if TYPE_CHECKING:
    from exactcov.gaussian import Line

JSON_DIGITS = 30

ShownDigits = Annotated[
    int | None,
    typer.Option(min=1, max=10_000, help="Significant digits: a few, or 30 in JSON, if not given."),
]


def show_lines(lines: list[Line], title: str = "", *, markdown: bool = False) -> None:
    """The formulas, each beside its label, and then the sentences."""
    from exactcov.gaussian import to_markdown
    from exactcov.notation import to_text
    from exactcov.render.blocks import Block, Display, Item, Paragraph, Words
    from exactcov.render.terminal import Shown

    if markdown:
        print(f"## {title}\n\n" if title else "", to_markdown(lines), sep="")
        return
    width = max((len(words) for words, formula in lines if formula), default=0)
    blocks: list[Block] = [Paragraph(((Words(title, "strong"),),))] if title else []
    for words, node in lines:
        if node:
            indent = to_text(node).startswith(" ")  # a bare "≈ 74.8" brings a space of its own
            blocks.append(Item(words.ljust(width + 1 - indent), (Display(node),)))
    blocks.append(Paragraph(tuple((Words(words),) for words, node in lines if not node)))
    console().print(Shown(tuple(blocks)))

"""How the engine's commands print a result: for a terminal, as Markdown or as JSON."""

from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import console

if TYPE_CHECKING:
    from exactcov.render.blocks import Block

JSON_DIGITS = 30

ShownDigits = Annotated[
    int | None,
    typer.Option(min=1, max=10_000, help="Significant digits: a few, or 30 in JSON, if not given."),
]
Where = Annotated[
    str | None,
    typer.Option(metavar="ASSUMPTIONS", help="About the symbols, such as '0 < rho < 1, a > b'."),
]


def show_blocks(blocks: list[Block], title: str = "", *, markdown: bool = False) -> None:
    """The formulas, each beside its label, and then the sentences."""
    from exactcov.notation import to_text
    from exactcov.render.blocks import Display, Item, Paragraph, Words
    from exactcov.render.markdown import blocks_markdown
    from exactcov.render.terminal import Shown

    if markdown:
        print(f"## {title}\n\n" if title else "", blocks_markdown(blocks), sep="")
        return
    width = max((len(block.label) for block in blocks if isinstance(block, Item)), default=0)
    shown: list[Block] = [Paragraph(((Words(title, "strong"),),))] if title else []
    for block in blocks:
        match block:
            case Item(label, [Display(node)]):
                indent = to_text(node).startswith(" ")  # a bare "≈ 74.8" brings a space of its own
                shown.append(Item(label.ljust(width + 1 - indent), block.blocks))
    shown += [block for block in blocks if not isinstance(block, Item)]
    console().print(Shown(tuple(shown)))

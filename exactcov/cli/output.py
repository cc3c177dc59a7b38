"""What every command shares: the console, JSON, progress bars and common options."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Markdown = Annotated[bool, typer.Option("--markdown", help="Print Markdown.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if that loses what it holds.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The encoding of a CSV that is not Unicode, such as cp1252.",
    ),
]
Folders = Annotated[
    list[Path] | None,
    typer.Option("--from", metavar="FOLDER", help="Also use the families in this folder."),
]


def require_one_format(as_json: bool, markdown: bool) -> None:
    if as_json and markdown:
        raise InputError("Choose --json or --markdown, not both.")


def console(*, stderr: bool = False) -> Console:
    """A console that takes strings literally, so that `[[1, 2]]` is never read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def note(message: str) -> None:
    """Tell the user something that is not the result, keeping standard output clean."""
    print(message, file=sys.stderr)


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2))


def progress[T](items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Show a bar on standard error while `items` are consumed, if that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.progress import track

    return track(items, description, total=total, console=console(stderr=True), transient=True)

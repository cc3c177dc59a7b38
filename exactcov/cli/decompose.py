"""`exactcov decompose`: the volume, shape and orientation of covariances."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import (
    AsJson,
    Encoding,
    Force,
    Markdown,
    note,
    print_json,
    require_one_format,
)
from exactcov.cli.results import JSON_DIGITS, ShownDigits, Where, show_blocks
from exactcov.cli.steps import Steps, StepsFile, StepsRequest
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.analysis import Decomposition


def decompose(
    matrices: Annotated[
        list[str],
        typer.Argument(
            metavar="MATRIX...",
            help="Such as '[[5/2, 3/2], [3/2, 5/2]]' or 'diag(4, 1)'; - reads standard input.",
        ),
    ],
    level: Annotated[
        str, typer.Option(metavar="C", help="The squared Mahalanobis distance of the contour.")
    ] = "1",
    where: Where = None,
    steps: Steps = False,
    output: StepsFile = None,
    digits: ShownDigits = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the contours in an SVG file (2 x 2).")
    ] = None,
    force: Force = False,
    encoding: Encoding = None,
    markdown: Markdown = False,
    as_json: AsJson = False,
) -> None:
    """Find a covariance's volume, shape and orientation.

    Of several covariances, also find what they share.
    """
    from exactcov import analysis

    require_one_format(as_json, markdown)
    working = StepsRequest(steps, output, markdown, as_json, force, digits)
    if steps and level != "1" and plot is None:
        raise InputError("The steps find the semiaxes at level 1, so leave out --level.")
    results = _decomposed(matrices, where, encoding)
    if (plot or len(results) > 1) and any(d.symbols for d in results):
        raise InputError("A matrix of symbols is decomposed alone, and cannot be plotted.")
    common = analysis.shared(d.exact.covariance for d in results) if len(results) > 1 else None
    if plot is not None:
        _draw(results, level, plot, force)
    if steps:
        working.deliver(results)
        return
    if as_json:
        reports = [d.to_json(digits or JSON_DIGITS, level) for d in results]
        print_json(
            {"decompositions": reports, "shared": common.to_json()} if common else reports[0]
        )
        return
    sections = {
        f"Matrix {number}" if common else "": d.blocks(digits, level)
        for number, d in enumerate(results, 1)
    } | ({"Together": common.blocks()} if common else {})
    for position, (title, blocks) in enumerate(sections.items()):
        if position:
            print()
        show_blocks(blocks, title, markdown=markdown)


def _decomposed(
    matrices: list[str], where: str | None, encoding: str | None
) -> list[Decomposition]:
    from exactcov import analysis

    results = []
    for number, text in enumerate(matrices, 1):
        if text.startswith("--"):  # unknown options are let through, for the sake of -A
            raise InputError(f"There is no option {text[:40]!r}; see exactcov decompose --help.")
        try:
            results.append(
                analysis.decompose(_standard_input(encoding) if text == "-" else text, where)
            )
        except InputError as error:
            if os.path.isfile(text):  # noqa: PTH113 (Path.is_file raises on a long text)
                raise InputError(f"{text} is a file. Run: exactcov decompose - < {text}") from None
            raise InputError(f"Matrix {number}: {error}") if len(matrices) > 1 else error from None
    return results


def _standard_input(encoding: str | None) -> str:
    from exactcov.interop import MAX_TEXT_LENGTH
    from exactcov.tables import decoded

    if sys.stdin is None:
        raise InputError("Standard input is closed, so there is no matrix to read.")
    return decoded("Standard input", sys.stdin.buffer.read(4 * MAX_TEXT_LENGTH + 4), encoding)


def _draw(results: list[Decomposition], level: str, path: Path, force: bool) -> None:
    from exactcov.analysis import plot

    plot(*(d.exact.covariance for d in results), level=level).save(path, force=force)
    note(f"Wrote {path}.")

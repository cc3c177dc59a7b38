"""`--steps`: a result of the engine's commands as a worked problem, shown or saved as a set is."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.delivery import Delivery
from exactcov.cli.output import progress
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.analysis import Comparison, Decomposition, Fit

Steps = Annotated[bool, typer.Option("--steps", help="Work it out as a problem, step by step.")]
StepsFile = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="With --steps: .md, .tex, .html or .pdf, or the set as .json.",
    ),
]


class StepsRequest:
    """Making one refuses a bad choice of options before any long work."""

    def __init__(
        self,
        steps: bool,
        output: Path | None,
        markdown: bool,
        as_json: bool,
        force: bool,
        digits: int | None,
        data: Path | None = None,
    ) -> None:
        if output and not steps:
            raise InputError("-o saves the worked steps, so add --steps.")
        if steps and digits:
            raise InputError("The steps show six digits, so leave out --digits.")
        if steps:
            self._delivery = Delivery(output, "solutions", markdown, as_json, force, source=data)

    def deliver(self, results: Iterable[Decomposition | Fit | Comparison]) -> None:
        from exactcov.calculator import as_set, worked

        self._delivery.deliver(as_set(*map(worked, progress(list(results), "Working"))))

"""`--plot` and the options that go with it, for `fit` and `compare`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from exactcov.cli.output import note
from exactcov.errors import InputError

PlotFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Draw the data and each model's contours in an SVG file."),
]
PlotVariables = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME...", help="The one or two variables to draw; all are still fitted."),
]
ContourLevel = Annotated[
    str | None, typer.Option(metavar="C", help="Draw contours at this squared distance.")
]
Probability = Annotated[
    str | None,
    typer.Option(metavar="P", help="Draw contours that hold this much; 0.95 if not given."),
]


@dataclass(frozen=True)
class PlotRequest:
    path: Path | None
    variables: list[str]
    level: str | None
    probability: str | None
    force: bool

    def __post_init__(self) -> None:
        if self.path is None and (self.variables or self.level or self.probability):
            raise InputError("--plot-variables, --level and --probability go with --plot FILE.svg.")

    def draw(self, subject: object) -> None:
        from exactcov.analysis import plot

        if self.path is not None:
            picture = plot(
                subject,
                variables=self.variables or None,
                level=self.level,
                probability=self.probability,
            )
            picture.save(self.path, force=self.force)
            note(f"Wrote {self.path}.")

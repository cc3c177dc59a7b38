"""`exactcov reference`: cases with known answers, for testing other software."""

import json
from pathlib import Path
from typing import Annotated

import typer

from exactcov.cli.output import AsJson, Force, note, print_json, progress
from exactcov.files import save_files
from exactcov.stamps import stamped


def reference(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    digits: Annotated[
        int, typer.Option(min=1, max=10_000, help="Significant digits of each decimal.")
    ] = 30,
    force: Force = False,
    as_json: AsJson = True,
) -> None:
    """Write cases for testing other software, as JSON."""
    from exactcov.reference import CASES, to_json

    report = to_json(progress(CASES, "Computing"), digits)
    if output is None:
        print_json(report)
        return
    text = json.dumps(report, indent=2) + "\n"
    save_files({output: stamped(text.encode(), ".json", "reference cases")}, force=force)
    note(f"Wrote {len(CASES)} cases to {output}.")

"""`exactcov export`: a set as a question bank for Moodle or Canvas."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from exactcov.cli.output import AsJson, Force, print_json, progress
from exactcov.errors import InputError
from exactcov.files import refuse_to_replace, save_files
from exactcov.plurals import counted


class Lms(StrEnum):
    moodle = "moodle"
    canvas = "canvas"


NEXT_STEP = {
    Lms.moodle: (
        'Import it as Moodle XML with "Get category from file" ticked. Then add one random '
        "question from each category to a quiz, with the marks above."
    ),
    Lms.canvas: "Import it as a QTI .zip file. It becomes an unpublished Classic quiz.",
}


def export(
    set_file: Annotated[Path, typer.Argument(metavar="SET", help="A set saved as .json.")],
    to: Annotated[Lms, typer.Option(case_sensitive=False, help="The LMS that will import it.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", help=".xml for Moodle, .zip for Canvas."),
    ],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a question bank for Moodle or Canvas.

    Each sheet of the set gives a variant of each problem.
    """
    from exactcov.bank import read_set
    from exactcov.lms import SUFFIXES, export_bank
    from exactcov.render.blocks import clean
    from exactcov.tutor.problem.worth import in_json, shown

    if output.suffix.lower() != SUFFIXES[to]:
        raise InputError(f"{to.capitalize()} imports a {SUFFIXES[to]} file; {output} is not one.")
    refuse_to_replace([output], set_file)
    problem_set = read_set(set_file)
    bank = export_bank(problem_set, to, progress)
    save_files({output: bank.data}, force=force)
    if as_json:
        problems = [asdict(each) | {"marks": in_json(each.marks)} for each in bank.problems]
        omissions = list(map(asdict, bank.omissions))
        print_json({"file": str(output), "problems": problems, "omissions": omissions})
        return
    for problem in bank.problems:
        marks, variants = (
            counted(shown(problem.marks), "mark"),
            counted(problem.variants, "variant"),
        )
        print(clean(f"Problem {problem.number} ({problem.family}): {marks}, {variants}."))
    for omission in bank.omissions:
        print(clean(str(omission)))
    if len(problem_set.sheets) == 1:
        print("Every student will get the same numbers. For variants, generate with --sheets 30.")
    print(f"Wrote {output}. {NEXT_STEP[to]}")

"""`exactcov grade`: responses in; a gradebook, feedback and a review queue out."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import AsJson, Encoding, Force, note, print_json, progress
from exactcov.errors import InputError
from exactcov.files import refuse_to_replace

if TYPE_CHECKING:
    from exactcov.classroom import Gradebook


class LayoutOption(StrEnum):
    plain = "plain"
    canvas = "canvas"
    moodle = "moodle"


class AttemptOption(StrEnum):
    latest = "latest"
    first = "first"
    best = "best"


def _share(of: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="SHARE", help=f"Credit, from 0 to 1, for {of}."
    )
    return option


def grade(
    problem_set: Annotated[Path, typer.Argument(metavar="SET", help="The set's .json file.")],
    responses: Annotated[
        Path | None,
        typer.Argument(
            metavar="RESPONSES", help="A plain table, Google Forms or Microsoft Forms file."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The gradebook. Feedback, a summary and the review queue go beside it.",
        ),
    ] = None,
    to: Annotated[LayoutOption, typer.Option(help="The gradebook's layout.")] = LayoutOption.plain,
    assignment: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The assignment's name in the LMS.")
    ] = None,
    out_of: Annotated[
        str | None, typer.Option(metavar="N", help="Scale the marks to this maximum in the LMS.")
    ] = None,
    attempt: Annotated[
        AttemptOption, typer.Option(help="Which attempt counts.")
    ] = AttemptOption.latest,
    rounded: Annotated[str, _share("a rounded answer")] = "1",
    carried: Annotated[str, _share("an answer that follows from an earlier wrong one")] = "1",
    unfinished: Annotated[str, _share("an answer that is equal but not worked out")] = "0",
    overrides: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Decisions, besides those in the queues beside -o."),
    ] = None,
    key: Annotated[bool, typer.Option("--key", help="Give the answers in the feedback.")] = False,
    id_column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column of student ids.")
    ] = None,
    encoding: Encoding = None,
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a blank table of responses instead.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Mark a class's responses into a gradebook."""
    from exactcov import classroom

    if template and not (responses or output):
        return _write_template(problem_set, template, force, as_json)
    if template or not responses:
        raise InputError(
            "Give a file of RESPONSES to mark, or --template FILE alone for a blank one."
        )
    if not output and (to != LayoutOption.plain or key or assignment or out_of):
        raise InputError(
            "--to, --assignment, --out-of and --key are about the files written: add -o FILE."
        )
    form = classroom.GradebookForm(to.value, assignment, out_of)
    if output:
        classroom.check_destination(output, to.value)
    book = classroom.grade(
        problem_set,
        responses,
        attempt=attempt.value,
        credit=classroom.Credit(rounded, carried, unfinished),
        overrides=overrides or (),
        gradebook=output,
        id_column=id_column,
        encoding=encoding,
        progress=progress,
    )
    written, remarks = {}, list[str]()
    if output:
        written = classroom.write_results(
            book,
            output,
            layout=to.value,
            assignment=assignment,
            out_of=out_of,
            key=key,
            force=force,
            note=remarks.append,
        )
    if as_json:
        print_json(classroom.gradebook_json(book))
    else:
        print("" if output else classroom.scores(book) + "\n", end="")
        print(classroom.summary(book, brief=bool(output)), end="")
    _next_steps(book, written, [*remarks, *classroom.import_advice(book, form)])
    return None


def _write_template(problem_set: Path, path: Path, force: bool, as_json: bool) -> None:
    from exactcov.bank import read_set
    from exactcov.classroom import write_template

    refuse_to_replace([path], problem_set)
    write_template(read_set(problem_set), path, force=force)
    note(f"Wrote {path}.")
    if as_json:
        print_json({"file": str(path)})


def _next_steps(book: Gradebook, written: dict[str, Path], remarks: list[str]) -> None:
    if written:
        note(f"\nWrote {', '.join(map(str, written.values()))}.")
    for remark in remarks:
        note(remark)
    if book.review and written:
        note(f"Write your decisions in {written['review']}, then run this again.")
    elif book.review:
        note("\nAdd -o FILE to write a gradebook, and a review queue for your decisions.")

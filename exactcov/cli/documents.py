"""`exactcov render`, and the writing of handouts for every command that has `-o`."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import AsJson, Force, console, note, print_json, progress
from exactcov.errors import InputError
from exactcov.files import refuse_to_replace, save_files

if TYPE_CHECKING:
    from exactcov.problems import ProblemSet
    from exactcov.render import Content

Solutions = Annotated[bool, typer.Option("--solutions", help="Show the worked solutions.")]
Key = Annotated[bool, typer.Option("--key", help="Show the answers alone.")]
PerStudent = Annotated[
    bool, typer.Option("--per-student", help="Write FILE-ID for each student, not one FILE.")
]


def render(
    set_file: Annotated[Path, typer.Argument(metavar="SET", help="A set saved as .json.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .md, .tex, .html or .pdf file."),
    ] = None,
    solutions: Solutions = False,
    key: Key = False,
    per_student: PerStudent = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print a set as handouts, as a key or as worked solutions."""
    from exactcov.bank import read_set

    content = content_of(solutions, key)
    if output is None:
        if per_student or as_json:
            raise InputError("Name the file to write, such as -o week1.pdf.")
        show_documents(read_set(set_file), content)
        return
    files = make_documents(read_set(set_file), output, content, per_student=per_student)
    refuse_to_replace(files, set_file)
    save_files(files, force=force)
    report_documents(files, content)
    if as_json:
        print_json({"files": [str(path) for path in files]})


def content_of(solutions: bool, key: bool) -> Content:
    if solutions and key:
        raise InputError("Choose --key or --solutions. The worked solutions hold the answers too.")
    return "solutions" if solutions else "key" if key else "questions"


def show_documents(problem_set: ProblemSet, content: Content) -> None:
    from exactcov.render.terminal import show_set

    console().print(show_set(problem_set, content))


def make_documents(
    problem_set: ProblemSet, path: Path, content: Content, *, per_student: bool
) -> dict[Path, bytes]:
    """All the handouts, in memory, so that a failure or an interruption touches no file."""
    from exactcov.render import FontWarning, document, documents_by_student

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FontWarning)
        if per_student:
            files = documents_by_student(problem_set, path, content=content, progress=progress)
        else:
            files = {path: document(problem_set, path.suffix, content=content, progress=progress)}
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        note(message)
    return files


def report_documents(files: dict[Path, bytes], content: Content) -> None:
    first, *others = files
    note(f"Wrote the {content} to {first}" + (f" and {len(others)} more." if others else "."))

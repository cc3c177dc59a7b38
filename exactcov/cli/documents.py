"""`exactcov render`, and the writing of handouts for every command that has `-o`."""

import json
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.output import AsJson, console, note, print_json, progress
from exactcov.errors import InputError
from exactcov.files import write_file

if TYPE_CHECKING:
    from exactcov.render import Content
    from exactcov.tutor import ProblemSet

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
    as_json: AsJson = False,
) -> None:
    """Print a set as handouts, as a key or as worked solutions."""
    from exactcov.bank import read_set

    if output is None:
        if per_student or as_json:
            raise InputError("Name the file to write, such as -o week1.pdf.")
        show_documents(read_set(set_file), solutions=solutions, key=key)
        return
    check_destination(output)
    written = write_documents(
        read_set(set_file), output, solutions=solutions, key=key, per_student=per_student
    )
    if as_json:
        print_json({"files": [str(path) for path in written]})


def show_documents(
    problem_set: "ProblemSet", *, solutions: bool = False, key: bool = False
) -> None:
    from exactcov.render.terminal import show_set

    console().print(show_set(problem_set, content_of(solutions, key)))


def write_documents(
    problem_set: "ProblemSet",
    path: Path,
    *,
    solutions: bool = False,
    key: bool = False,
    per_student: bool = False,
) -> list[Path]:
    """Write the handouts and say so. No file is touched until all of them have been made."""
    from exactcov.render import FontWarning, document, documents_by_student

    content = content_of(solutions, key)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FontWarning)
        if per_student:
            files = documents_by_student(problem_set, path, content=content, progress=progress)
        else:
            files = {path: document(problem_set, path.suffix, content=content, progress=progress)}
    for target in files:
        _protect_set(target)
    for target, data in files.items():
        write_file(target, data)
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        note(message)
    first, *others = files
    note(f"Wrote the {content} to {first}" + (f" and {len(others)} more." if others else "."))
    return list(files)


def check_destination(path: Path) -> None:
    """Refuse now, before any long work, a file that `write_documents` would refuse after it."""
    from exactcov.render import writer_for

    writer_for(path.suffix)
    _protect_set(path)


def content_of(solutions: bool, key: bool) -> "Content":
    if solutions and key:
        raise InputError("Choose --key or --solutions. The worked solutions hold the answers too.")
    return "solutions" if solutions else "key" if key else "questions"


def _protect_set(path: Path) -> None:
    """A handout can be made again, but its set cannot. None of our formats starts with a brace."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the name of a file.")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(256)
        if start.decode(json.detect_encoding(start), "ignore").lstrip().startswith("{"):
            raise InputError(f"{path} holds a set or other JSON. Give the handout another name.")

"""`exactcov list`, `generate` and `textbook`: what there is, and sets made from it."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from exactcov.cli.delivery import Delivery
from exactcov.cli.documents import Key, PerStudent, Solutions, content_of
from exactcov.cli.output import (
    AsJson,
    Encoding,
    Folders,
    Force,
    Markdown,
    console,
    note,
    print_json,
    progress,
)
from exactcov.errors import InputError

if TYPE_CHECKING:
    from exactcov.problems import ProblemSet
    from exactcov.tutor.problem.set_text import Student

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FAMILY|TOPIC",
        help="Topics: geometry, likelihood, both (problems that need the two), or your own.",
    ),
]
Level = Annotated[str | None, typer.Option(metavar="easy|medium|hard", help="Only this level.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="The set as .json, or .md, .tex, .html or .pdf."
    ),
]
Title = Annotated[str | None, typer.Option(help="The heading of each sheet.")]


def list_families(
    names: Names = None, level: Level = None, folders: Folders = None, as_json: AsJson = False
) -> None:
    """List the families of exercises, by topic and level."""
    from anyascii import anyascii

    from exactcov import bank

    found = bank.catalogue(bank.families(folders or ()), names or (), level)
    if as_json:
        fields = ("name", "title", "summary", "topic", "level", "version", "size")
        print_json({"families": [{f: getattr(family, f) for f in fields} for family in found]})
        return
    screen = console()
    legible = anyascii if screen.options.ascii_only else str
    width = max(len(family.name) for family in found)
    for topic, group in groupby(found, lambda family: family.topic):
        screen.print(topic, style="bold")
        for family in group:
            print(legible(f"  {family.name:{width}}  {family.level:6}  {family.title}"))


def generate(
    context: typer.Context,
    names: Names = None,
    n: Annotated[
        int | None,
        typer.Option(
            "-n", metavar="N", help="Problems on a sheet: 6, or one from each family named."
        ),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="The same seed gives the same set. Random if left out.")
    ] = None,
    level: Level = None,
    solutions: Solutions = False,
    key: Key = False,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A class list: a sheet for each student.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The roster's column of student ids.")
    ] = None,
    name_column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Its column of names. Repeat it to join two columns."),
    ] = None,
    email_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its column of addresses.")
    ] = None,
    encoding: Encoding = None,
    extend: Annotated[
        Path | None,
        typer.Option(metavar="SET", help="Keep the sheets of SET; add the roster's new students."),
    ] = None,
    sheets: Annotated[
        int | None, typer.Option(metavar="N", help="Anonymous sheets, such as variants for an LMS.")
    ] = None,
    output: Output = None,
    per_student: PerStudent = False,
    title: Title = None,
    markdown: Markdown = False,
    as_json: AsJson = False,
    force: Force = False,
    folders: Folders = None,
) -> None:
    """Make a set of problems with checked solutions."""
    from exactcov import bank

    content = content_of(solutions, key)
    delivery = Delivery(
        output,
        content,
        markdown,
        as_json,
        force,
        per_student,
        roster,
        extend,
        repeatable=seed is not None,
    )
    if roster is None and (extend or id_column or per_student):
        raise InputError(
            "--extend, --id-column and --per-student need the class: add --roster FILE."
        )
    if roster is None and (name_column or email_column or encoding):
        raise InputError("--name-column, --email-column and --encoding describe --roster FILE.")
    columns = (id_column, name_column or [], email_column)
    students = None if roster is None else _students(roster, *columns, encoding)
    if extend and students is not None:
        context.with_resource(delivery.reserved())
        problem_set = bank.retitled(_extended(extend, students, folders or []), title)
        if names or any(option is not None for option in (n, seed, level, sheets)):
            note(f"The families, the length and the seed are those of {extend}.")
    else:
        problem_set = bank.generate_set(
            *names or (),
            n=n,
            seed=seed,
            level=level,
            students=students,
            sheets=sheets,
            title=title,
            folders=folders or (),
            note=note,
            progress=progress,
        )
    delivery.deliver(problem_set)
    if seed is None and extend is None:
        note(f"To make this set again, add --seed {problem_set.seed}")


def textbook(
    solutions: Solutions = False,
    key: Key = False,
    output: Output = None,
    title: Title = None,
    markdown: Markdown = False,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Work through the lessons' own examples and questions."""
    from exactcov import bank

    delivery = Delivery(output, content_of(solutions, key), markdown, as_json, force)
    delivery.deliver(bank.retitled(bank.textbook_set(), title))


def _students(
    roster: Path, ids: str | None, names: list[str], emails: str | None, encoding: str | None
) -> tuple[Student, ...]:
    from exactcov.classroom import read_roster

    found = read_roster(roster, ids, name_column=names, email_column=emails, encoding=encoding)
    for message in found.notes:
        note(message)
    return found.students


def _extended(path: Path, students: tuple[Student, ...], folders: list[Path]) -> ProblemSet:
    from exactcov import bank

    before = bank.read_set(path)
    after = bank.extend_set(before, students, folders=folders, note=note, progress=progress)
    added = [
        repr(sheet.student.id) for sheet in after.sheets[len(before.sheets) :] if sheet.student
    ]
    more = f" and {len(added) - 10:,} more" if len(added) > 10 else ""
    note(f"New students: {', '.join(added[:10]) or 'none'}{more}.")
    return after

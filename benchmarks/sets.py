"""Generating sets, from one sheet to a large class, and exporting them to an LMS."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import exactcov as ec
from benchmarks.measure import Row, command, cpu_time

CLASSES = {100: "", 1000: "60 s, 500 MB, 12x above"}


def whole_process(work: str, *arguments: object, goal: str = "") -> Row:
    seconds, megabytes = command(*arguments)
    return Row(work, "command line", seconds, goal=goal, megabytes=megabytes)


def rows() -> Iterator[Row]:
    yield whole_process("List the families", "list")
    yield whole_process("Generate the default set, with solutions", "generate", "--solutions")
    yield whole_process("The textbook, with solutions", "textbook", "--solutions")
    ec.families()  # loading them is part of the rows above
    yield Row("Generate the default set", "Python", cpu_time(ec.generate_set))
    with TemporaryDirectory() as folder:
        yield from classes(Path(folder))
        yield from question_banks(Path(folder))


def classes(folder: Path) -> Iterator[Row]:
    """Both sizes use one seed, and so the same ten families, which nobody chose."""
    roster, seed = folder / "roster.csv", folder.name
    for size, goal in CLASSES.items():
        roster.write_text("id,name\n" + "".join(f"s{i},Student {i}\n" for i in range(size)))
        saved = folder / f"{size}.json"
        options = ("-n", 10, "--seed", seed, "--roster", roster, "-o", saved)
        yield whole_process(
            f"Generate {size:,} students x 10 problems", "generate", *options, goal=goal
        )
    yield Row("Read the set of 1,000 students", "Python", cpu_time(ec.read_set, saved))


def question_banks(folder: Path) -> Iterator[Row]:
    for lms, file in (("Moodle", "bank.xml"), ("Canvas", "bank.zip")):
        options = (folder / "100.json", "--to", lms, "-o", folder / file)
        yield whole_process(f"Verify and export 100 x 10 problems to {lms}", "export", *options)

"""Marking a class, and reading a large table of observations."""

import random
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, command, cpu_time, python
from exactcov.bank import generate_set, write_set
from exactcov.classroom import grade
from exactcov.tables import table_bytes
from exactcov.tutor import Part

READ = "import sys; from exactcov.tables import read_observations; read_observations(sys.argv[1])"


def rows() -> Iterator[Row]:
    chance = random.Random()
    with TemporaryDirectory() as name:
        folder = Path(name)
        small = homework(folder / "small", 100, chance)
        yield Row("Mark 100 students, 10 problems each", "Python", cpu_time(grade, *small))
        for size, goal in ((100, ""), (1000, "30 s, 500 MB; at most 12x the row above")):
            files = small if size == 100 else homework(folder / "large", size, chance)
            seconds, megabytes = command("grade", *files, "-o", folder / f"marks{size}.csv")
            work = f"Mark {size:,} students, 10 problems each, and write all files"
            yield Row(work, "command line", seconds, goal=goal, megabytes=megabytes)
        for size, suffix in ((10_000, ".csv"), (100_000, ".csv"), (10_000, ".xlsx")):
            cells = [
                [round(Decimal(chance.gauss(50, 9)), 6) for _ in range(10)] for _ in range(size)
            ]
            path = folder / f"observations{suffix}"
            path.write_bytes(table_bytes([[f"x{i}" for i in range(10)], *cells], suffix))
            seconds, megabytes = python("-c", READ, path)
            yield Row(
                f"Read {size:,} x 10 observations, {suffix}", "Python", seconds, megabytes=megabytes
            )


def homework(folder: Path, size: int, chance: random.Random) -> tuple[Path, Path]:
    """A set for a class of `size`, and the class's responses."""
    students = [f"s{number:05}" for number in range(size)]
    week = generate_set(n=10, students=students, note=lambda _: None)
    write_set(week, folder / "set.json")
    labels = [part.label for problem in week.sheets[0].problems for part in problem.parts]
    answers = [
        [student, *(answer(part, chance) for problem in sheet.problems for part in problem.parts)]
        for student, sheet in zip(students, week.sheets, strict=True)
    ]
    (folder / "responses.csv").write_bytes(table_bytes([["id", *labels], *answers], ".csv"))
    return folder / "set.json", folder / "responses.csv"


def answer(part: Part, chance: random.Random) -> str:
    """Right 70% of the time; otherwise wrong, blank or unreadable."""
    wrong = f"{chance.randint(2, 99)}/{chance.randint(2, 99)}*({part.answer})"
    if part.kind == "choice":
        wrong = chance.choice(part.options).letter
    return chance.choices([part.answer, wrong, "", "not sure"], [70, 25, 4, 1])[0]
